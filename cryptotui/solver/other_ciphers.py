"""A search for a substitution, which gives way if the text proves to be another kind of cipher."""

from collections.abc import Generator
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Source
from cryptotui.language.model import Model
from cryptotui.puzzle.family import FAMILIES, SIMPLE
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Progress, Solutions, Solving, Task
from cryptotui.solver.solution import Solution
from cryptotui.solver.tempered import TemperedEngine

if TYPE_CHECKING:
    from cryptotui.solver.diagnosis.examination import Examination

_SHORTEST, _A_SCRAP = 20, 5
_FIRST_LOOK, _DOUBTED, _HOPELESS = 3, -10.0, -60.0
"""A search wants a second opinion at such log-odds after so many rounds, or at worse after one."""
_WARMING = 24
"""A homophonic search has short rounds, and looks hopeless until the one that succeeds."""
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
    elif puzzle.cipher or puzzle.answer or _is_tiny(puzzle):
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
        size = progress.puzzle.ciphertext.counts.sum() if progress.puzzle else whole
        if _A_SCRAP * size >= whole:  # A reading that takes most of the text as clear is no hope.
            best = max(best, progress.log_odds)
        is_warming = progress.puzzle and progress.puzzle.family != SIMPLE and rounds < _WARMING
        if best < (_DOUBTED if rounds >= _FIRST_LOOK else _HOPELESS) and not is_warming:
            examination = examination or _examined(source, model)
            enough = max(_DECISIVE - _A_ROUND * rounds, _DECISIVE / 2)
            if rounds >= (_EXHAUSTED_IF_AMPLE if examination.is_ample else _EXHAUSTED):
                enough = _BENEFIT_OF_DOUBT
            if examination.is_ample and rounds >= _LAST_IF_AMPLE:
                enough = -_BENEFIT_OF_DOUBT  # So long a failure is evidence too.
            if examination.is_final and examination.margin > enough:
                return examination
    first = solutions[0]
    if len(solutions) > 1 or (first.log_odds > _BELIEVED and not first.unexplained):
        return solutions
    examination = examination or _examined(source, model)
    examination.count_in(first)
    if examination.margin > _BENEFIT_OF_DOUBT:
        return examination
    if first.warning and first.log_odds < 0:
        return [replace(first, warning=f"{first.warning} {examination.aside}".strip())]
    return solutions


def _is_tiny(puzzle: Puzzle) -> bool:
    return bool(puzzle.ciphertext.counts.sum() < _SHORTEST)


def _examined(source: Source, model: Model | None) -> "Examination":
    from cryptotui.solver.diagnosis.examination import Examination
    from cryptotui.solver.diagnosis.specimen import Specimen

    return Examination(Specimen.of(source), model)
