"""One chain of the lab, with the little of its past that the screen draws."""

from __future__ import annotations

from collections import deque
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.replay import Proposal

if TYPE_CHECKING:
    from cryptotui.mcmc.sampler import Batch, Sampler

MOVES_KEPT = 40
POINTS = 160
"""The most points in a trace: about one for each dot across a plot."""
HEADWAY = 5.0
"""Nats. A smaller gain is a reshuffle of rare letters, which even a stuck chain makes."""


class Verdict(IntEnum):
    """What became of a proposal."""

    UPHILL = 0
    DOWNHILL = 1
    LEVEL = 2
    REJECTED = 3


class Exchange(NamedTuple):
    """A proposal, with the two letters that it would exchange."""

    proposal: Proposal
    letters: tuple[str, str]
    verdict: Verdict


def verdicts(batch: Batch) -> NDArray[np.intp]:
    """The Verdict of each proposal."""
    change = batch.steps["change"]
    moved = np.where(change > 0, Verdict.UPHILL, Verdict.DOWNHILL)
    moved[change == 0] = Verdict.LEVEL
    return np.where(batch.steps["accepted"], moved, Verdict.REJECTED)


class Track:
    """Runs a chain. However long it runs, what is kept stays the same size."""

    def __init__(self, chain: Sampler, is_fresh: bool = True) -> None:
        self.chain = chain
        self.is_fresh = is_fresh
        """Whether it began from a random key, and not from one reached under another matrix."""
        self.tally = np.zeros(len(Verdict), dtype=np.int64)
        """How many proposals have had each Verdict."""
        self.improved_at = 0
        """The proposal at which the best key last made headway."""
        self._improved_to = chain.log_likelihood
        self._batches: deque[Batch] = deque(maxlen=MOVES_KEPT)
        self._stride = 1
        """`_sampled` has the log-likelihood after every so many proposals. It doubles as needed."""
        self._sampled = self._recent = np.array([chain.log_likelihood])

    def advance(self, proposals: int, temperature: float) -> None:
        """Make this many proposals."""
        batch = self.chain.advance(proposals, temperature)
        scores = batch.steps["log_likelihood"]
        if self.chain.best_log_likelihood > self._improved_to + HEADWAY:
            self._improved_to = self.chain.best_log_likelihood
            self.improved_at = (
                batch.before + 1 + int((scores > self._improved_to - HEADWAY).argmax())
            )
        self.tally += np.bincount(verdicts(batch), minlength=len(Verdict))
        self._batches.append(batch.last(MOVES_KEPT))
        self._recent = np.append(self._recent, scores[-POINTS:])[-POINTS:]
        while self.chain.proposals >= self._stride * POINTS:
            self._stride *= 2
            self._sampled = self._sampled[::2]
        first = -(batch.before + 1) % self._stride
        self._sampled = np.append(self._sampled, scores[first :: self._stride])

    def moves(self, count: int) -> list[Exchange]:
        """The latest proposals, the newest first."""
        meanings = self.chain.likelihood.constraints.meanings
        moves: list[Exchange] = []
        for kept in reversed(self._batches):
            if len(moves) == count:
                break
            batch = kept.last(count - len(moves))
            proposals = self.chain.describe(batch, range(len(batch.steps)))
            values = batch.steps[["first_value", "second_value"]].tolist()
            described = zip(proposals, values, verdicts(batch).tolist(), strict=True)
            moves += [
                Exchange(proposal, (meanings[first], meanings[second]), Verdict(verdict))
                for proposal, (first, second), verdict in described
            ][::-1]
        return moves

    def trace(self, zoomed: bool) -> tuple[list[int], list[float]]:
        """Proposal numbers and log-likelihoods: evenly through the run, or each of the latest."""
        now = self.chain.proposals
        if zoomed:
            return list(range(now + 1 - len(self._recent), now + 1)), self._recent.tolist()
        steps = range(0, now + 1, self._stride)
        return [*steps, now], [*self._sampled.tolist(), self.chain.log_likelihood]
