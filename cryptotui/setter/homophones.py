"""Homophonic keys: how many symbols each letter gets, which cells have which, and their signs."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np

from cryptotui.errors import InputError
from cryptotui.language.alphabet import Alphabet
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.setter.alphabets import SIGNS, Symbols

MOST_SYMBOLS = 1000
_USUAL_MOST = 99
"""Unless more are asked for, a number has two digits."""
_LIKE_CAPITALS = "cijklopsuvwxyz"
"""Small letters that are easily taken for capitals, and so are used last."""


def most_symbols(alphabet: Alphabet, symbols: Symbols) -> int:
    """How many symbols a key of this kind has, at most, if the setter names no number."""
    return len(_signs(alphabet, symbols, _USUAL_MOST))


def divided(plain: Ciphertext, size: int) -> Ciphertext:
    """A text whose symbols are its letters, with the common ones split to make `size` in all.

    The text alone, and not the key, decides which cells share a symbol.
    """
    counts = plain.counts.tolist()
    if size <= len(counts):
        raise InputError(
            f"the text has {len(counts)} different letters, so it needs more --homophones than that"
        )
    if size > sum(counts):
        raise InputError(f"the text has only {sum(counts)} letters, too few for {size} symbols")
    shares = Counter(range(len(counts)))
    for _ in range(size - len(counts)):
        shares[max(shares, key=lambda letter: counts[letter] / shares[letter])] += 1
    rng, ids = Random(plain.ids.tobytes()), plain.ids.copy()
    letters: list[str] = []
    for letter, share in shares.items():
        # Evenly, so that no symbol is rare; and in no order, which would be a clue.
        cells = rng.sample(np.flatnonzero(plain.ids == letter).tolist(), counts[letter])
        ids[cells] = len(letters) + np.arange(len(cells)) % share
        letters += [plain.symbols[letter]] * share
    return replace(plain, symbols=tuple(letters), ids=ids)


def signs_for(letters: str, alphabet: Alphabet, symbols: Symbols, rng: Random) -> list[str]:
    """A different sign for each of these letters. None is its own letter, in either case."""
    signs = _signs(alphabet, symbols, len(letters))
    while True:
        drawn = rng.sample(signs, len(letters))
        if all(sign.upper() != letter for sign, letter in zip(drawn, letters, strict=True)):
            return drawn


def _signs(alphabet: Alphabet, symbols: Symbols, wanted: int) -> list[str]:
    """The first so many, if there are so many, and never fewer than the alphabet has letters."""
    wanted = max(wanted, len(alphabet))
    if symbols is Symbols.NUMBERS:
        return [str(number) for number in range(1, wanted + 1)]
    small = sorted(alphabet.letters.lower(), key=_LIKE_CAPITALS.__contains__)
    return list(dict.fromkeys(SIGNS.get(symbols, [*alphabet.letters, *small])))[:wanted]
