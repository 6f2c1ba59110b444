"""The classic engine: run the chain until told to stop, and report the best key that it passed."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import comb
from typing import TYPE_CHECKING

from cryptotui.formats.pack.pack import Source
from cryptotui.language.transitions.matrix import Matrix, load_matrix
from cryptotui.mcmc.classic.confidence import judge
from cryptotui.mcmc.likelihood import likelihood_for
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Progress, Solving, Task

if TYPE_CHECKING:
    from cryptotui.mcmc.sampler import Sampler

ACCEPTED = 2000
"""The published stopping rule."""
# On a long text a chain at its peak accepts next to nothing, so that rule alone may never end.
MIN_CAP = 1_000_000
CAP_PER_ACCEPTED = 500
_PLAIN_SWAPS = comb(27, 2)
"""How many swaps there are among A to Z and the space."""
_FIRST_BATCH = 64
"""Doubled again and again, it comes to the BATCH between checkpoints."""


@dataclass(frozen=True)
class ClassicEngine:
    """Plain Metropolis. A run ends at `proposals` or at `accepted`, whichever comes first.

    With neither, it ends at 2,000 accepted moves, or more if the matrix has marks. Each restart is
    one more run from a random key.
    """

    matrix: Matrix = field(default_factory=load_matrix)
    proposals: int | None = None
    accepted: int | None = None
    restarts: int = 0
    temperature: float = 1.0

    def score(self, text: str) -> float:
        """The log-likelihood of a text as it stands."""
        return self.matrix.score(text)

    def read(self, source: Source) -> Puzzle:
        """The puzzle, with the matrix's marks as symbols if it hides its spaces."""
        from cryptotui.mcmc.classic.paste import puzzle_for

        return puzzle_for(source, self.matrix)

    def search(self, task: Task) -> Solving:
        """Start on `task`. Raises InputError if no key can satisfy it."""
        from cryptotui.mcmc.classic.pilot_runs import run_pilots
        from cryptotui.mcmc.classic.recording import ChainRecord
        from cryptotui.mcmc.sampler import Sampler

        Sampler(likelihood_for(task, self.matrix), task.seed).warm_up()
        began = time.perf_counter()
        task = yield from run_pilots(task, self.matrix)
        likelihood = likelihood_for(task, self.matrix)
        chains: list[Sampler] = []
        leader, leader_checkpoints = None, []
        steps = 0
        for number in range(self.restarts + 1):
            if number == 1:  # The starting letters are for the first run alone.
                likelihood = likelihood_for(replace(task, start={}), self.matrix)
            chain = Sampler(likelihood, task.seed, number)
            checkpoints = []
            for checkpoint in self._run(chain):
                if task.record and checkpoint:
                    checkpoints.append(checkpoint)
                if leader is None or chain.best_log_likelihood > leader.best_log_likelihood:
                    leader, leader_checkpoints = chain, checkpoints
                best = leader.best, leader.best_log_likelihood
                yield Progress(steps + chain.proposals, *best, task.puzzle, self.matrix.language)
            steps += chain.proposals
            chains.append(chain)
        assert leader is not None
        record = ChainRecord(leader_checkpoints, leader, self.temperature)
        return replace(
            judge(task.puzzle, leader, chains),
            steps=steps,
            seconds=time.perf_counter() - began,
            replay=record.replay() if task.record else None,
        )

    def _run(self, chain: Sampler) -> Iterator[Sampler | None]:
        """Advance the chain to its end, and yield after each batch.

        What is yielded is a copy of the chain from before the batch, if a recording needs one.
        """
        from cryptotui.mcmc.classic.recording import BATCH

        proposals, accepted = self._limits()
        while True:
            before = None if chain.proposals % BATCH else chain.fork()
            # The first batches are short, since it is then that the reading changes most.
            size = min(max(chain.proposals, _FIRST_BATCH), BATCH, proposals - chain.proposals)
            chain.advance(size, self.temperature, wanted=accepted - chain.accepted)
            yield before
            if chain.proposals >= proposals or chain.accepted >= accepted or not chain.can_move:
                return

    def _limits(self) -> tuple[int, int]:
        """The most proposals, and the most accepted moves, for one run."""
        if self.proposals is not None:
            return self.proposals, self.proposals if self.accepted is None else self.accepted
        # Each mark brings more swaps to try, and a swap of two that the text lacks is accepted.
        scale = (
            max(comb(len(self.matrix.alphabet), 2) / _PLAIN_SWAPS, 1) if self.matrix.marks else 1
        )
        accepted = round(ACCEPTED * scale) if self.accepted is None else self.accepted
        return max(MIN_CAP, CAP_PER_ACCEPTED * accepted), accepted
