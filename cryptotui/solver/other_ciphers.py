"""A search for a substitution, which gives way if the text proves to be another kind of cipher."""

from collections.abc import Generator
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Source
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.family import FAMILIES, SIMPLE
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Progress, Solutions, Solving, Task
from cryptotui.solver.solution import Solution
from cryptotui.solver.tempered import TemperedEngine

if TYPE_CHECKING:
    from cryptotui.solver.diagnosis.examination import Examination

_SHORTEST = 20
"""With fewer symbols there is nothing to count."""
_LEAST_SHARE = 0.2
"""A reading that takes less of the text as ciphertext says nothing about the whole."""
_FIRST_LOOK, _DOUBTED, _HOPELESS = 3, -10.0, -60.0
"""A search wants a second opinion at such log-odds after so many rounds, or at worse after one."""
_LONGER_LOOK, _ONE_ALPHABET = 24, 0.055
"""The rounds for a search that `_may_yet_succeed`; and the least index of a language."""
_DECISIVE, _A_ROUND, _BENEFIT_OF_DOUBT = 14.0, 1.0, 2.0
"""The log-odds that end a search; what each round in vain adds; and those that hide its guess."""
_EXHAUSTED, _EXHAUSTED_IF_AMPLE, _LAST_IF_AMPLE = 150, 45, 70
"""So many rounds in vain leave no more hope than a search that has ended.

In an ample text they are just enough to try it backwards, and in other notations.
"""
_BELIEVED = 5.0
"""The log-odds of a substitution that needs no second opinion."""


def diagnosed(source: Source, search: Solutions, model: Model | None) -> Solutions:
    """What `search` finds, or else one solution with a diagnosis."""
    from cryptotui.solver.kernels.jit import loading_seconds

    began = perf_counter() - loading_seconds()
    puzzle = source if isinstance(source, Puzzle) else source.bare
    if puzzle.cipher and puzzle.cipher not in FAMILIES:
        found: list[Solution] | Examination = _examined(source, model)
    elif puzzle.cipher or puzzle.answer or puzzle.ciphertext.counts.sum() < _SHORTEST:
        return (yield from search)
    else:
        found = yield from _watched(source, puzzle, search, model)
    if isinstance(found, list):
        return found
    solution = found.solution()
    return [replace(solution, seconds=perf_counter() - loading_seconds() - began)]


def solved(engine: TemperedEngine, task: Task) -> Solving:
    """The engine's solution of a puzzle as it stands, or else a diagnosis."""

    def search() -> Solutions:
        return [(yield from engine.search(task))]

    return (yield from diagnosed(task.puzzle, search(), engine.model))[0]


def _watched(
    source: Source, puzzle: Puzzle, search: Solutions, model: Model | None
) -> Generator[Progress, None, "list[Solution] | Examination"]:
    """Run `search`, and examine the text if it goes badly. Ends with whichever does better."""
    examination, rounds, best = None, 0, -inf
    whole = puzzle.ciphertext.counts.sum()
    while True:
        try:
            progress = next(search)
        except StopIteration as end:
            solutions: list[Solution] = end.value
            break
        except InputError:  # A crib that no substitution can place may suit a keyword.
            if not (puzzle.cribs and (examination := _examined(source, model)).has_keyword):
                raise
            return examination
        yield progress
        rounds += 1
        tried = progress.puzzle or puzzle
        if tried.ciphertext.counts.sum() >= _LEAST_SHARE * whole:
            best = max(best, progress.log_odds)
        is_failing = best < (_DOUBTED if rounds >= _FIRST_LOOK else _HOPELESS)
        if is_failing and (rounds >= _LONGER_LOOK or not _may_yet_succeed(tried)):
            examination = examination or _examined(source, model)
            if examination.is_final and examination.margin > _lead_needed(examination, rounds):
                return examination
    first = solutions[0]
    if len(solutions) > 1 or (first.log_odds > _BELIEVED and not first.unexplained):
        return solutions
    examination = examination or _examined(source, model)
    examination.count_in(first)
    if examination.margin > _BENEFIT_OF_DOUBT:
        return examination
    if first.warning and first.log_odds < 0:
        return [replace(first, warning=examination.added_to(first.warning))]
    return solutions


def _may_yet_succeed(puzzle: Puzzle) -> bool:
    """Whether a few more rounds of its search are better spent than an examination.

    A homophonic search looks hopeless until the round that succeeds. With word breaks and a
    language's counts, a text is likely just in another language, and rounds are cheap.
    """
    counts = puzzle.ciphertext.counts
    is_uneven = counts @ (counts - 1) > _ONE_ALPHABET * counts.sum() * (counts.sum() - 1)
    return puzzle.family != SIMPLE or (puzzle.ciphertext.spacing is Spacing.WORDS and is_uneven)


def _lead_needed(examination: "Examination", rounds: int) -> float:
    """The log-odds by which another family must lead, to end a search after so many rounds."""
    if examination.is_ample and rounds >= _LAST_IF_AMPLE:
        return -_BENEFIT_OF_DOUBT  # So long a failure is evidence too.
    if rounds >= (_EXHAUSTED_IF_AMPLE if examination.is_ample else _EXHAUSTED):
        return _BENEFIT_OF_DOUBT
    return max(_DECISIVE - _A_ROUND * rounds, _DECISIVE / 2)


def _examined(source: Source, model: Model | None) -> "Examination":
    from cryptotui.solver.diagnosis.examination import Examination
    from cryptotui.solver.diagnosis.specimen import Specimen

    return Examination(Specimen.of(source), model)
