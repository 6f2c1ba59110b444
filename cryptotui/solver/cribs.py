"""Cribs: words that the plaintext is known to have, at no known place."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

import numpy as np

from cryptotui.errors import InputError
from cryptotui.language.alphabet import APOSTROPHE, Alphabet, code_points
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import BREAK, Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Task

MOST_PLACEMENTS = 300
"""A text that offers more is long enough to solve without its crib."""


class Presence(IntEnum):
    """How a reading has a crib. A competition's tip may well be part of a word."""

    ABSENT = 0
    INSIDE = 1
    WHOLE = 2


def presence(crib: str, reading: str, alphabet: Alphabet) -> Presence:
    """How a reading has a crib, whatever their case and punctuation."""
    wanted, words = (
        re.findall(r"[^\W\d_]+", alphabet.fold(text).replace(APOSTROPHE, ""))
        for text in (crib, reading)
    )
    if f" {' '.join(wanted)} " in f" {' '.join(words)} ":
        return Presence.WHOLE
    return Presence("".join(wanted) in "".join(words))


def crib_warning(puzzle: Puzzle, key: Key, alphabet: Alphabet) -> str:
    """A sentence, if the reading under `key` lacks one of the puzzle's cribs."""
    for crib in puzzle.cribs:
        if not presence(crib, puzzle.ciphertext.read(key.letters), alphabet):
            return f"No good reading has {crib} in it, so this one goes without."
    return ""


def placements(task: Task, crib: str, alphabet: Alphabet) -> Iterator[tuple[Task, Presence]]:
    """The task with `crib` fixed at each place where its pattern fits the letters already fixed."""
    puzzle, known, letters = task.puzzle, task.known, alphabet.only_letters(crib)
    ids = puzzle.ciphertext.ids[code_points(puzzle.ciphertext.template) != ord(APOSTROPHE)]
    skipped = [MARK, *(symbol for symbol, letter in known.items() if letter == BREAK)]
    places = np.flatnonzero(~np.isin(ids, skipped))
    cells, at_edge = ids[places].tolist(), [True, *(np.diff(places) > 1).tolist(), True]
    seen: set[tuple[frozenset[tuple[int, str]], bool]] = set()
    for start, end in enumerate(range(len(letters), len(cells) + 1)):
        pairs = frozenset(zip(cells[start:end], letters, strict=True))
        merged, whole = pairs | known.items(), at_edge[start] and at_edge[end]
        one_to_one = len({s for s, _ in merged}) == len({c for _, c in merged}) == len(merged)
        selfish = puzzle.no_self and any(puzzle.ciphertext.symbols[s] == c for s, c in pairs)
        if one_to_one and not selfish and (pairs, whole) not in seen:
            seen.add((pairs, whole))
            yield replace(task, fixed=dict(sorted(merged))), Presence(1 + whole)
            if len(seen) == MOST_PLACEMENTS:
                return
    if not seen:
        given = " with the other letters that are given" * bool(known)
        raise InputError(f"the crib {crib} fits nowhere in the text{given}")
