"""Which symbols are punctuation, where that is enciphered along with the space.

A matrix of letters has one class for all that is no letter, and a run of it is free. So a chain
that could call any symbol a mark would call too many so, and one that could not must read the full
stop as some rare letter. Pilot runs settle it first, with a penalty for each mark that they claim.
"""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from cryptotui.language.transitions.matrix import Matrix
from cryptotui.mcmc.likelihood import Likelihood, likelihood_for
from cryptotui.mcmc.sampler import Sampler
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK, UNKNOWN
from cryptotui.solver.engine import Progress, Task

MOST_MARKS = 6
"""Unless the symbols outnumber the letters and the space by more."""
MARK_PRIOR = 6.0
"""The nats by which a symbol must read better as a mark than as a letter."""
_COMMONEST_MARK = 0.2
"""No mark comes after more than this share of words."""
_TOO_COMMON = 4.0
"""The further nats that each occurrence of a commoner symbol costs, as a mark."""
_BEFORE_A_LETTER = 2.0
"""The nats that a mark costs before a letter. That is what tells a full stop from a Y."""
# About half of all chains stick on a false peak.
_TRIALS, _PROPOSALS = 8, 10_000


def _penalised(task: Task, matrix: Matrix) -> Likelihood:
    """A likelihood with spare marks, and a penalty for each symbol that is read as one."""
    likelihood = likelihood_for(task, matrix, MOST_MARKS)
    counts, meanings = task.puzzle.ciphertext.counts, likelihood.constraints.meanings
    # A mark takes its share of the class from the space, which is the commonest symbol.
    shares = counts.clip(min=1) / counts.max()
    log_priors = (
        counts * (np.log(shares) - 1 - _TOO_COMMON * (shares > _COMMONEST_MARK)) - MARK_PRIOR
    )
    # The kernel only sums pairs times scores. So the prior goes in as one more fixed place: its
    # pair count with a symbol is that symbol's log prior, and its score beside any mark is 1.
    likelihood.classes = np.append(likelihood.classes, likelihood.classes[-1])
    likelihood.pairs, likelihood.scores = (
        np.pad(likelihood.pairs, (0, 1)),
        np.pad(likelihood.scores, (0, 1)),
    )
    likelihood.pairs[: len(log_priors), -1] = log_priors
    marks = np.flatnonzero([meaning == UNKNOWN for meaning in meanings])
    likelihood.scores[marks, -1] = 1
    likelihood.scores[marks, : meanings.index(BREAK)] -= _BEFORE_A_LETTER
    return likelihood


def place_marks(task: Task, matrix: Matrix) -> Generator[Progress, None, Task]:
    """`task` with UNKNOWN fixed for each symbol that reads best as a digit or punctuation."""
    if task.puzzle.ciphertext.spacing is not Spacing.ENCIPHERED or matrix.marks:
        return task
    likelihood = _penalised(replace(task, start={}), matrix)
    trials = [Sampler(likelihood, task.seed, number) for number in range(_TRIALS)]
    for trial in trials:
        trial.advance(_PROPOSALS)
        yield Progress(0, trial.best, trial.best_log_likelihood)
    best = max(trials, key=lambda trial: trial.best_log_likelihood).best
    marks = {symbol: letter for symbol, letter in enumerate(best.letters) if letter == UNKNOWN}
    return replace(task, fixed={**marks, **task.fixed})
