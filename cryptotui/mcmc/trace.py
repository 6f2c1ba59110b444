"""The reading after each accepted move of a recorded run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import Key
from cryptotui.solver.solution import Solution

PREVIEW = 2000
"""How many characters of a reading are shown, so that a novel is as quick to follow as a page."""


class Row(NamedTuple):
    """The chain just after a move. Row 0 is its random start."""

    accepted: int
    proposal: int
    log_likelihood: float
    reading: str


def preview(ciphertext: Ciphertext, key: Key) -> str:
    """The start of the text under `key`, on one line, with a character for each cell."""
    start = replace(
        ciphertext, ids=ciphertext.ids[:PREVIEW], template=ciphertext.template[:PREVIEW]
    )
    return start.read(key.letters).replace("\n", " ")


def trace(solution: Solution) -> Iterator[Row]:
    """The rows of the run that found the best key. `solution` must have been recorded."""
    ciphertext, replay = solution.puzzle.ciphertext, solution.replay
    assert replay is not None
    key = replay.start
    yield Row(0, 0, replay.log_likelihood, preview(ciphertext, key))
    for number, proposal in enumerate(replay.proposals.accepted(), 1):
        key = key.after(proposal.move)
        yield Row(number, proposal.step, proposal.log_likelihood, preview(ciphertext, key))
