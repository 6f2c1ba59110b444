"""The Metropolis chain itself, on numeric keys: the library, the engine and the lab all run it."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.mcmc.likelihood import Likelihood, Values
from cryptotui.puzzle.key import Assignment, Key
from cryptotui.solver.kernels.metropolis import STEP, ChainState, Target, metropolis, swap_changes
from cryptotui.solver.kernels.rng import seeded
from cryptotui.solver.replay import MoveKind, Proposal

_COLDEST = 1e-200
"""Stands in for a temperature of 0, which is hill climbing."""


class Batch(NamedTuple):
    """Consecutive proposals, as the kernel recorded them."""

    steps: NDArray[np.void]
    before: int
    """How many proposals the chain had made before these."""
    proposed: NDArray[np.uint8]
    """Each proposed key, if those were asked for."""

    def last(self, count: int) -> "Batch":
        """A copy of the last `count` proposals, or of all if there are fewer."""
        skipped = max(len(self.steps) - count, 0)
        steps, proposed = self.steps[skipped:].copy(), self.proposed[skipped:].copy()
        return Batch(steps, self.before + skipped, proposed)


class Sampler:
    """One Metropolis chain, which proposes random swaps and remembers the best key it has held."""

    def __init__(self, likelihood: Likelihood, seed: int, number: int = 0) -> None:
        """The same seed and number always give the same chain."""
        self.number = number
        rng = seeded(seed, number)
        self._begin(likelihood, likelihood.first_key(np.random.default_rng(rng)), rng)

    @property
    def key(self) -> Key:
        """The current key."""
        return self.likelihood.key(self.state.key)

    @property
    def best(self) -> Key:
        """The likeliest key so far."""
        return self.likelihood.key(self.state.best)

    @property
    def log_likelihood(self) -> float:
        """That of the current key."""
        return float(self.state.log_likelihoods[0])

    @property
    def best_log_likelihood(self) -> float:
        """That of the likeliest key so far."""
        return float(self.state.log_likelihoods[1])

    @property
    def can_move(self) -> bool:
        """Whether the clues leave two letters to swap."""
        return len(self._target.free) >= 2

    def advance(
        self,
        proposals: int,
        temperature: float | NDArray[np.float64] = 1.0,
        wanted: int | None = None,
        keys: bool = False,
    ) -> Batch:
        """Make this many proposals, or fewer if `wanted` of them are accepted sooner.

        `temperature` may have an entry for each. `keys` keeps each key that is proposed.
        """
        steps = np.empty(proposals if self.can_move else 0, STEP)
        wanted = proposals if wanted is None else min(wanted, proposals)
        proposed = np.empty((len(steps) * keys, len(self.state.key)), np.uint8)
        temperatures = np.maximum(temperature, _COLDEST, dtype=np.float64).reshape(-1)
        made = self._step(temperatures, wanted, steps, proposed)
        batch = Batch(steps[:made], self.proposals, proposed[:made])
        self.proposals += made
        self.accepted += int(np.count_nonzero(batch.steps["accepted"]))
        return batch

    def warm_up(self) -> None:
        """Load the kernels, or compile them if this is their first use. The chain does not move."""
        self.advance(0)
        next(self.neighbours(), None)

    def fork(self) -> "Sampler":
        """A copy, which will make the very proposals that this chain makes next."""
        twin = copy(self)
        twin.state = ChainState._make(part.copy() for part in self.state)
        return twin

    def move_to(self, likelihood: Likelihood) -> None:
        """Begin afresh from the current key, on the same puzzle under another matrix."""
        self._begin(likelihood, self.state.key, self.state.rng)

    def neighbours(self) -> Iterator[tuple[Key, float]]:
        """Each key one swap from the best, with its log-likelihood, the likeliest first."""
        changes = np.full(self._target.allowed.shape, -np.inf)
        swap_changes(self._target, self.state.best, changes)
        for flat in np.argsort(-changes, axis=None, kind="stable")[: np.isfinite(changes).sum()]:
            first, second = divmod(flat, len(changes))
            values = self.state.best.copy()
            values[[first, second]] = values[[second, first]]
            change = float(changes[first, second])
            yield self.likelihood.key(values), self.best_log_likelihood + change

    def describe(self, batch: Batch, rows: Sequence[int]) -> list[Proposal]:
        """Some of the proposals of a batch."""
        recorded = batch.steps[np.asarray(rows, dtype=np.intp)].tolist()
        return [
            Proposal(
                batch.before + row + 1,
                self.number,
                MoveKind.SWAP,
                self._move((first, second_value), (second, first_value)),
                "",
                change,
                log_likelihood,
                temperature,
                draw,
                accepted,
            )
            for row, (
                first, second, first_value, second_value, accepted,
                change, draw, temperature, log_likelihood,
            ) in zip(rows, recorded, strict=True)
        ]  # fmt: skip

    def _step(
        self,
        temperatures: NDArray[np.float64],
        wanted: int,
        steps: NDArray[np.void],
        proposed: NDArray[np.uint8],
    ) -> int:
        """Fill `steps` with proposals, as `metropolis` does. Returns how many were made."""
        return metropolis(self._target, self.state, temperatures, wanted, steps, proposed)

    def _move(self, *changes: tuple[int, int]) -> tuple[Assignment, ...]:
        """The assignments that give these places these values. Spare places have no symbol."""
        constraints = self.likelihood.constraints
        symbols, meanings = constraints.symbols, constraints.meanings
        return tuple(Assignment(at, meanings[value]) for at, value in changes if at < symbols)

    def _begin(self, likelihood: Likelihood, key: Values, rng: NDArray[np.uint64]) -> None:
        constraints = likelihood.constraints
        self.likelihood = likelihood
        self.state = ChainState(key, key.copy(), np.full(2, likelihood.log_likelihood(key)), rng)
        self.proposals = self.accepted = 0
        self._target = Target(
            likelihood.pairs, likelihood.scores, constraints.allowed, constraints.free
        )
