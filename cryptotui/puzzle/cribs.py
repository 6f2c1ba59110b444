"""Cribs: words that the plaintext is known to have, at no known place."""

import re
from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from cryptotui.errors import InputError
from cryptotui.language.alphabet import APOSTROPHE, Alphabet, code_points
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import without_clear

MOST_PLACEMENTS = 300
"""A text that offers more is long enough to solve without its crib."""


class Presence(IntEnum):
    """How a reading has a crib. A competition's tip may well be part of a word."""

    ABSENT = 0
    INSIDE = 1
    WHOLE = 2


class Placement(NamedTuple):
    """A place where a crib can lie."""

    cells: list[int]
    letters: dict[int, str]
    """The letters that were known, and those that the crib gives if it lies here."""
    presence: Presence


def presence(crib: str, puzzle: Puzzle, key: Key, alphabet: Alphabet) -> Presence:
    """How the reading under `key` has a crib, whatever their case and punctuation."""
    wanted, words = (
        re.findall(r"[^\W\d_]+", alphabet.fold(text).replace(APOSTROPHE, ""))
        for text in (crib, without_clear(puzzle.ciphertext).read(key.letters))
    )
    if f" {' '.join(wanted)} " in f" {' '.join(words)} ":
        return Presence.WHOLE
    return Presence("".join(wanted) in "".join(words))


def crib_warning(puzzle: Puzzle, key: Key, alphabet: Alphabet) -> str:
    """A sentence, if the reading under `key` lacks one of the puzzle's cribs."""
    for crib in puzzle.cribs:
        if not presence(crib, puzzle, key, alphabet):
            return f"No good reading has {crib} in it, so this one goes without."
    return ""


def keeps_rules(
    puzzle: Puzzle, pairs: Collection[tuple[int, str]], known: Mapping[int, str]
) -> bool:
    """Whether these symbols can have these letters, beside those that are `known`."""
    symbols = puzzle.ciphertext.symbols
    if puzzle.no_self and any(symbols[symbol] == letter for symbol, letter in pairs):
        return False
    return puzzle.family.allows((*pairs, *known.items()))


def placements(
    crib: str, puzzle: Puzzle, known: Mapping[int, str], alphabet: Alphabet
) -> Iterator[Placement]:
    """Each place, from the left, where `crib` keeps to the `known` letters and the rules."""
    text, letters = puzzle.ciphertext, alphabet.only_letters(crib)
    not_letters = [MARK, *(symbol for symbol, letter in known.items() if not letter.isalpha())]
    cells = np.flatnonzero(~np.isin(text.ids, not_letters))
    # An apostrophe does not end a word.
    apart = np.diff(np.cumsum(code_points(text.template) != ord(APOSTROPHE))[cells]) > 1
    symbols, at_edge = text.ids[cells].tolist(), [True, *apart.tolist(), True]
    for start, end in enumerate(range(len(letters), len(cells) + 1)):
        pairs = set(zip(symbols[start:end], letters, strict=True))
        if keeps_rules(puzzle, pairs, known):
            how = Presence.WHOLE if at_edge[start] and at_edge[end] else Presence.INSIDE
            yield Placement(cells[start:end].tolist(), dict(sorted(pairs | known.items())), how)


def distinct_placements(
    crib: str, puzzle: Puzzle, known: Mapping[int, str], alphabet: Alphabet
) -> list[Placement]:
    """Those that a search can tell apart, up to MOST_PLACEMENTS. Raises InputError if none."""
    distinct: dict[object, Placement] = {}
    for placement in placements(crib, puzzle, known, alphabet):
        distinct.setdefault((*placement.letters.items(), placement.presence), placement)
        if len(distinct) == MOST_PLACEMENTS:
            break
    if not distinct:
        given = " with the other letters that are given" if known else ""
        raise InputError(f"the crib {crib} fits nowhere in the text{given}")
    return list(distinct.values())
