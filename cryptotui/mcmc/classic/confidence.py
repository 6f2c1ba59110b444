"""How far to trust the best key of some chains."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np

from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.cribs import crib_warning
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.solution import Reading, Solution

if TYPE_CHECKING:
    from cryptotui.mcmc.sampler import Sampler

# A neighbour this many nats below the best key has less than a ten-thousandth of its likelihood.
REACH = 10.0
# A reading's fit is its mean score for a pair, less the reference text's own. Right readings of
# other books lie above this, and false peaks of a few hundred letters or more lie below it.
FALSE_PEAK = -0.45
# Without spaces, pairs that straddle two words cost a right reading about this much.
UNSPACED_COST = 0.45
# Shorter texts are read exactly less than half of the time.
SHORT = 800
_AMPLE = 100_000
"""Letters of reference text, past which more no longer help."""


def judge(puzzle: Puzzle, leader: Sampler, chains: Sequence[Sampler]) -> Solution:
    """The leader's best key, with its rivals, a confidence and perhaps a warning."""
    matrix = leader.likelihood.matrix
    readings = _readings(leader, chains)
    letters = int(puzzle.ciphertext.counts.sum())
    pairs = leader.likelihood.transitions(leader.state.best).sum()
    fit = leader.best_log_likelihood / max(pairs, 1)
    fit += matrix.entropy + UNSPACED_COST * (puzzle.ciphertext.spacing is Spacing.NONE)
    reference = matrix.reference_letters or _AMPLE
    confidence = _confidence(letters, readings[0].probability, fit, reference, len(matrix.marks))
    warning = ""
    if fit < FALSE_PEAK:
        warning = (
            f"This does not read as {matrix.language.name}. Either the chain stuck on a false "
            "peak, which restarts may mend, or the text is no simple substitution."
        )
    elif letters < SHORT and confidence < 0.5:
        warning = "The text is too short for letter pairs to decide, so expect wrong letters."
    if lacking := crib_warning(puzzle, readings[0].key, matrix.language.alphabet):
        confidence, warning = confidence / 2, f"{lacking} {warning}".strip()
    agreeing = sum(chain.best == leader.best for chain in chains)
    return Solution(
        puzzle, matrix.language, readings, confidence, warning, runs=len(chains), agreeing=agreeing
    )


def _confidence(
    letters: int, share: float, fit: float, reference_letters: int, marks: int
) -> float:
    """The probability that every letter is right.

    The best reading's share of the likelihood is far too sure alone, because the likeliest key is
    often not the true one. This is a logistic regression on 3,500 runs over passages of 20 to
    20,000 characters. Each term stops growing where more of it no longer helped. The last was
    fitted afterwards, on 800 runs with 1 and with 26 marks.
    """
    log_odds = (
        -4.9
        + 1.0 * math.log(min(letters, 1500))
        + 2.9 * math.log(max(share, 1e-9))
        + 12.0 * min(fit + 0.15, 0.0)
        + 0.34 * math.log(min(reference_letters + 1, _AMPLE) / _AMPLE)
        - 0.03 * marks
    )
    odds = math.exp(log_odds)
    return odds / (1 + odds)


def _readings(leader: Sampler, chains: Sequence[Sampler]) -> tuple[Reading, ...]:
    """The leader's best key first, then the other chains' and the keys one swap from it."""
    best = leader.likelihood.log_likelihood(leader.state.best)
    rivals = {chain.best: chain.best_log_likelihood for chain in chains}
    rivals.update(takewhile(lambda rival: rival[1] > best - REACH, leader.neighbours()))
    del rivals[leader.best]
    found = {leader.best: best, **dict(sorted(rivals.items(), key=lambda rival: -rival[1]))}
    total = np.logaddexp.reduce(list(found.values()))
    return tuple(Reading(key, score, math.exp(score - total)) for key, score in found.items())
