"""Evidence from the key itself: many setters make their alphabet from a keyword, or a shift.

In a K1 or K2 alphabet one row is straight, and the other is a keyword followed by the rest of
the letters in order. A doubtful symbol that falls between U and W is then very likely V.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, starmap
from math import comb, factorial, gcd, log, perm

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.language.tables import UNIT
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.puzzle.key import Assignment, Key

# The shares of puzzles that are taken to have a keyword alphabet, a shifted or reversed one, and
# any other affine one.
KEYED_SHARE, SHIFTED_SHARE, AFFINE_SHARE = 0.35, 0.1, 0.03
LONGEST_KEYWORD = 14
"""In different letters."""
PLAINLY_KEYED = 3.0
"""The log-odds above which a key's open symbols are worth filling in from its pattern."""
_COMPLETIONS = 12
_GAP = -1
_MORSE_A_TO_Z = """.- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... -
..- ...- .-- -..- -.-- --.."""
_MORSE = _MORSE_A_TO_Z.split()
_JUDGED, _TRIGRAMS = 120, 4_000
"""Affine keys are judged on so many cells: by trigrams, as far as this budget of them goes."""


@lru_cache(maxsize=8)
def ordinals(symbols: tuple[str, ...], letters: str) -> tuple[int, ...]:
    """Each symbol's place in its own order, with 0 for A, for 1, and for Morse's A."""
    base = 2 if all(len(symbol) >= 5 and not symbol.strip("01") for symbol in symbols) else 10

    def ordinal(symbol: str) -> int:
        if symbol.isdecimal():
            return int(symbol[-9:], base) - 1
        if symbol in _MORSE and not any(map(str.isalnum, symbols)):
            return _MORSE.index(symbol)
        return letters.index(symbol) if symbol in set(letters) else ord(symbol[0])

    return tuple(ordinal(symbol) % len(letters) for symbol in symbols)


def likely_shifts(
    ciphertext: Ciphertext, known: Mapping[int, str], model: Model, every_shift: bool = False
) -> dict[Key, float]:
    """The affine keys, such as shifts, that read like the language, each with its log-odds."""
    letters = model.alphabet.letters
    others = {symbol: letter for symbol, letter in known.items() if letter not in letters}
    places = np.array(ordinals(ciphertext.symbols, letters))
    lettered = np.array([symbol not in others for symbol in range(len(places))] + [False])
    cells = ciphertext.ids[:_JUDGED]
    cells = places[cells[lettered[cells]]]
    if len(set(places[lettered[:MARK]].tolist())) < lettered.sum() or len(cells) < 3:
        return {}
    rows = _affine_rows(len(letters))
    costs = model.letter_costs[0][rows] @ np.bincount(cells, minlength=len(letters))
    shifts = np.arange(2 * len(letters) * every_shift)
    tried = np.append(shifts, costs.argsort()[: _TRIGRAMS // len(cells)])
    read = rows[tried][:, cells]
    costs = model.letter_costs[2][read[:, :-2], read[:, 1:-1], read[:, 2:]].sum(axis=1)
    odds = (len(cells) - 2) * log(len(letters)) - UNIT * costs
    kept = np.flatnonzero((odds > 0) | (np.arange(len(tried)) < len(shifts))).tolist()
    keys = {Key(model.alphabet.decode(rows[tried[at], places])): odds[at] for at in kept}
    return {key.after(starmap(Assignment, others.items())): odds for key, odds in keys.items()}


def shift_name(key: Key, symbols: tuple[str, ...], letters: str) -> str:
    """What the alphabet is, if it is shifted, reversed or affine."""
    if (found := _affine(key, symbols, letters)) is None:
        return ""
    step, shift = found
    if step == 1:
        return f"shifted by {shift}" if shift else "in its usual order"
    if step == shift == len(letters) - 1:
        return "reversed (Atbash)"
    return f"affine ({step}x + {shift})"


def _affine(key: Key, symbols: tuple[str, ...], letters: str) -> tuple[int, int] | None:
    """The step and the shift that take each letter's place to its symbol's, if any do."""
    size, places = len(letters), ordinals(symbols, letters)
    pairs = [
        (letters.find(c), at) for c, at in zip(key.letters, places, strict=True) if c in letters
    ]
    for step in _steps(size) if pairs else ():
        shift = (pairs[0][1] - step * pairs[0][0]) % size
        for plain, cipher in pairs:
            if (step * plain + shift) % size != cipher:
                break
        else:
            return step, shift
    return None


@cache
def _steps(size: int) -> list[int]:
    """Those of affine keys: first 1, which shifts, and -1, which reverses."""
    return sorted((n for n in range(1, size) if gcd(n, size) == 1), key=lambda n: min(n, size - n))


@cache
def _affine_rows(size: int) -> NDArray[np.uint8]:
    rows = [
        (step * np.arange(size) + shift) % size for step in _steps(size) for shift in range(size)
    ]
    return np.array(rows, np.uint8)


def completions(key: Key, spare: Sequence[int], symbols: Sequence[str], letters: str) -> list[Key]:
    """If the other symbols show a keyword alphabet, its likeliest letters for the `spare` ones."""
    settled = {s: letter for s, letter in enumerate(key.letters) if s not in spare}

    def log_odds(known: dict[int, str]) -> float:
        written = tuple(symbols[symbol] for symbol in known)
        return keyword_log_odds(Key("".join(known.values())), written, letters)

    if not spare or log_odds(settled) < PLAINLY_KEYED:
        return []
    beam = [settled]
    for symbol in spare:
        wider = [k | {symbol: c} for k in beam for c in letters if c not in k.values()]
        beam = sorted(wider, key=log_odds, reverse=True)[:_COMPLETIONS]
    return [Key("".join(known[symbol] for symbol in sorted(known))) for known in beam]


def keyword_log_odds(key: Key, symbols: tuple[str, ...], letters: str) -> float:
    """How much likelier this key is than a random one, given that some alphabets have a pattern."""
    size, shifted, keyed = len(letters), 0.0, 1.0
    if affine := _affine(key, symbols, letters):
        is_shift = affine[0] == 1 or affine == (size - 1, size - 1)
        share = SHIFTED_SHARE / size if is_shift else AFFINE_SHARE / len(_affine_rows(size))
        shifted = share * perm(size, sum(letter in letters for letter in key.letters))
    if set(key.letters).union(symbols) <= set(letters):
        by_cipher, by_plain = [_GAP] * size, [_GAP] * size
        for cipher, plain in zip(
            map(letters.find, symbols), map(letters.find, key.letters), strict=True
        ):
            by_cipher[cipher], by_plain[plain] = plain, cipher
        keyed = (_keyed_odds(by_cipher) + _keyed_odds(by_plain)) / 2
    return log(1 - KEYED_SHARE - SHIFTED_SHARE - AFFINE_SHARE + KEYED_SHARE * keyed + shifted)


def _keyed_odds(row: list[int]) -> float:
    """P(row | a keyword of any length, begun anywhere) / P(row | a random alphabet)."""
    size, gaps = len(row), row.count(_GAP)
    used = set(row)
    unused_below = [0, *accumulate(letter not in used for letter in range(size))]
    total = 0
    for end in range(size):
        # Walk back from where the alphabet would end, for as long as it can be in order.
        ways, above, pending, filled = 1, size, 0, 0
        for ordered in range(1, size + 1):
            letter = row[end - ordered]
            if letter == _GAP:
                pending += 1
            elif letter > above:
                break
            else:
                ways *= comb(unused_below[above] - unused_below[letter], pending) if pending else 1
                above, filled, pending = letter, filled + pending, 0
            if ordered >= size - LONGEST_KEYWORD:
                in_keyword = factorial(gaps - filled - pending)
                total += ways * comb(unused_below[above], pending) * in_keyword * factorial(ordered)
    return total / (size * (LONGEST_KEYWORD + 1) * factorial(gaps))
