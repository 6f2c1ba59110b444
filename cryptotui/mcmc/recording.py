"""A chain's proposals, kept as checkpoints and made again when they are asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from cryptotui.mcmc.chain import Batch, Chain
from cryptotui.solver.replay import Proposal, Replay

BATCH = 8192
"""Proposals between checkpoints: under a millisecond, so a search is never slow to pause."""


class Recording(Sequence[Proposal]):
    """Every proposal of a finished chain, and last its return to the best key that it passed.

    A chain is a function of its state, so a million proposals need only 123 small copies of it.
    """

    def __init__(self, checkpoints: Sequence[Chain], finished: Chain) -> None:
        """`checkpoints` are forks of the chain, made before each BATCH of its proposals."""
        self._checkpoints = checkpoints
        self._chain = finished
        self._ending = _return_to_best(finished)
        self._latest: Batch | None = None

    def replay(self) -> Replay:
        """The recording, with the key that it starts from."""
        first = self._checkpoints[0]
        return _QuickReplay(first.key, first.log_likelihood, self)

    def accepted(self) -> Iterator[tuple[int, Proposal]]:
        """The accepted proposals with their places, without the cost of describing the rest."""
        for batch in map(self._batch, range(len(self._checkpoints))):
            rows = np.flatnonzero(batch.steps["accepted"]).tolist()
            yield from ((made.step - 1, made) for made in self._chain.describe(batch, rows))
        yield from enumerate(self._ending, self._chain.proposals)

    def __len__(self) -> int:
        return self._chain.proposals + len(self._ending)

    def __iter__(self) -> Iterator[Proposal]:
        for batch in map(self._batch, range(len(self._checkpoints))):
            yield from self._chain.describe(batch, range(len(batch.steps)))
        yield from self._ending

    @overload
    def __getitem__(self, index: int) -> Proposal: ...
    @overload
    def __getitem__(self, index: slice) -> list[Proposal]: ...
    def __getitem__(self, index: int | slice) -> Proposal | list[Proposal]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index == self._chain.proposals:
            return self._ending[0]
        number, row = divmod(index, BATCH)
        return self._chain.describe(self._batch(number), [row])[0]

    def _batch(self, number: int) -> Batch:
        batch, checkpoint = self._latest, self._checkpoints[number]
        if batch is None or batch.before != checkpoint.proposals:
            size = min(BATCH, self._chain.proposals - checkpoint.proposals)
            batch = self._latest = checkpoint.fork().advance(size)
        return batch


@dataclass(frozen=True)
class _QuickReplay(Replay):
    proposals: Recording

    def accepted(self) -> Iterator[tuple[int, Proposal]]:
        return self.proposals.accepted()


def _return_to_best(chain: Chain) -> tuple[Proposal, ...]:
    move = chain.key.move_to(chain.best)
    if not move:
        return ()
    before, after = chain.log_likelihood, chain.best_log_likelihood
    return (Proposal.rerank(chain.proposals, chain.number, move, before, after),)
