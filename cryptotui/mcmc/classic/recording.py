"""A chain's proposals, kept as checkpoints and made again when they are asked for."""

from collections.abc import Iterator, Sequence

import numpy as np

from cryptotui.mcmc.sampler import Batch, Sampler
from cryptotui.solver.replay import Proposal, Recording, Replay

BATCH = 8192
"""Proposals between checkpoints: under a millisecond, so a search is never slow to pause."""


class ChainRecord(Recording):
    """Every proposal of a finished chain.

    A chain is a function of its state, so a million proposals need only 123 small copies of it.
    """

    def __init__(
        self, checkpoints: Sequence[Sampler], finished: Sampler, temperature: float
    ) -> None:
        """`checkpoints` are forks of the chain, made before each BATCH of its proposals."""
        self._checkpoints = checkpoints
        self._chain, self._temperature = finished, temperature
        self._latest: Batch | None = None

    def replay(self) -> Replay:
        """The recording, with the key that it starts from."""
        first = self._checkpoints[0]
        chain = self._chain
        held = frozenset(chain.likelihood.constraints.fixed)
        return Replay(
            first.key,
            first.log_likelihood,
            self,
            chain.key,
            chain.best,
            chain.best_log_likelihood,
            held,
        )

    def accepted(self) -> Iterator[Proposal]:
        for batch in map(self._batch, range(len(self._checkpoints))):
            rows = np.flatnonzero(batch.steps["accepted"]).tolist()
            yield from self._chain.describe(batch, rows)

    def __len__(self) -> int:
        return self._chain.proposals

    def __iter__(self) -> Iterator[Proposal]:
        for batch in map(self._batch, range(len(self._checkpoints))):
            yield from self._chain.describe(batch, range(len(batch.steps)))

    def at_step(self, step: int) -> Proposal:
        number, row = divmod(step - 1, BATCH)
        return self._chain.describe(self._batch(number), [row])[0]

    def _batch(self, number: int) -> Batch:
        batch, checkpoint = self._latest, self._checkpoints[number]
        if batch is None or batch.before != checkpoint.proposals:
            size = min(BATCH, self._chain.proposals - checkpoint.proposals)
            batch = self._latest = checkpoint.fork().advance(size, self._temperature)
        return batch
