"""Cribs: words that the plaintext is known to have, at no known place."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cryptotui.errors import InputError
from cryptotui.language.alphabet import Alphabet
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import BREAK
from cryptotui.solver.engine import Task

MOST_PLACEMENTS = 300
"""A text that offers more is long enough to solve without its crib."""


def letters_of(text: str, alphabet: Alphabet) -> str:
    """A crib or a reading without its spaces and marks, which need not match."""
    return "".join(filter(str.isalpha, alphabet.fold(text)))


def placements(task: Task, crib: str, alphabet: Alphabet) -> Iterator[Task]:
    """The task with `crib` fixed at each place where its pattern fits the letters already fixed."""
    puzzle, letters = task.puzzle, letters_of(crib, alphabet)
    known = task.known
    skipped = [MARK, *(symbol for symbol, letter in known.items() if letter == BREAK)]
    cells = puzzle.ciphertext.ids[~np.isin(puzzle.ciphertext.ids, skipped)].tolist()
    seen: set[frozenset[tuple[int, str]]] = set()
    for start in range(len(cells) - len(letters) + 1):
        pairs = frozenset(zip(cells[start : start + len(letters)], letters, strict=True))
        merged = pairs | known.items()
        one_to_one = len({s for s, _ in merged}) == len({c for _, c in merged}) == len(merged)
        selfish = puzzle.no_self and any(puzzle.ciphertext.symbols[s] == c for s, c in pairs)
        if one_to_one and not selfish and pairs not in seen:
            seen.add(pairs)
            yield replace(task, fixed=dict(sorted(merged)))
            if len(seen) == MOST_PLACEMENTS:
                return
    if not seen:
        raise InputError(
            f"the crib {crib} fits nowhere in the text" + " with these clues" * bool(known)
        )
