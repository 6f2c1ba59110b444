"""Pilot runs: short chains that place punctuation and cribs before the real one starts."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from cryptotui.errors import InputError
from cryptotui.language.transitions.matrix import Matrix
from cryptotui.mcmc.classic.marks import place_marks
from cryptotui.mcmc.likelihood import likelihood_for
from cryptotui.mcmc.sampler import Sampler
from cryptotui.puzzle.cribs import MOST_PLACEMENTS, distinct_placements
from cryptotui.solver.engine import Progress, Task

_PROPOSALS = 10_000
"""Proposals for each place. With a few right letters held, a chain has its peak by then."""


def run_pilots(task: Task, matrix: Matrix) -> Generator[Progress, None, Task]:
    """`task` with its punctuation and its cribs fixed where short chains score best."""
    task = yield from place_marks(task, matrix)
    return (yield from _place_cribs(task, matrix, task.puzzle.cribs))


def _place_cribs(
    task: Task, matrix: Matrix, cribs: Sequence[str]
) -> Generator[Progress, None, Task]:
    """`task` with the letters of these cribs fixed. Raises InputError if they cannot all fit."""
    if not cribs:
        return task
    placements = distinct_placements(cribs[0], task.puzzle, task.known, matrix.language.alphabet)
    places = [replace(task, fixed=placement.letters) for placement in placements]
    if len(places) == MOST_PLACEMENTS:
        places = [task]  # Too many to try. The solution warns if the crib is then missing.
    scores = []
    for place in places:
        trial = Sampler(likelihood_for(place, matrix), task.seed)
        trial.advance(_PROPOSALS)
        scores.append(trial.best_log_likelihood)
        yield Progress(0, trial.best, trial.best_log_likelihood)
    *others, last = (places[at] for at in sorted(range(len(places)), key=lambda at: -scores[at]))
    for place in others:
        try:
            return (yield from _place_cribs(place, matrix, cribs[1:]))
        except InputError:  # This place leaves none for a later crib.
            continue
    return (yield from _place_cribs(last, matrix, cribs[1:]))
