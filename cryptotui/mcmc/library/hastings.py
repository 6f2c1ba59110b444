"""Metropolis–Hastings in plain Python, for a proposal or a score that the user wrote."""

import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cryptotui.arguments import expect
from cryptotui.errors import InputError
from cryptotui.mcmc.library.key_space import KeySpace
from cryptotui.mcmc.library.keys import swap
from cryptotui.mcmc.likelihood import Likelihood, Values
from cryptotui.mcmc.sampler import Sampler
from cryptotui.solver.kernels.metropolis import STEP

Proposer: TypeAlias = Callable[
    [dict[str, str], np.random.Generator], Mapping[str, str] | tuple[Mapping[str, str], float]
]
"""From a copy of the key to another key; or to that and log q(old | new) − log q(new | old)."""
Scorer: TypeAlias = Callable[[str], float]
"""From a reading to its log-likelihood."""


class HastingsSampler(Sampler):
    """A `Sampler` that calls the user's functions in place of the kernel, and records the same."""

    def __init__(
        self,
        space: KeySpace,
        likelihood: Likelihood,
        seed: int,
        number: int,
        proposal: Proposer | None,
        score: Scorer | None,
    ) -> None:
        super().__init__(likelihood, seed, number)
        self._space, self._propose, self._score = space, proposal or swap, score
        self._rng = np.random.default_rng([seed, number, 1])
        self._free = likelihood.constraints.free.tolist()
        self._values = {meaning: value for value, meaning in enumerate(space.meanings)}
        self.state.log_likelihoods[:] = self._scored(self.state.key)

    def _step(
        self,
        temperatures: NDArray[np.float64],
        wanted: int,
        steps: NDArray[np.void],
        proposed: NDArray[np.uint8],
    ) -> int:
        key, best, log_likelihoods, _ = self.state
        now, records = float(log_likelihoods[0]), []
        for made, temperature in enumerate(np.broadcast_to(temperatures, len(steps)).tolist()):
            values, correction = self._proposed(key)
            score = self._scored(values)
            change = 0.0 if score == now else score - now  # Both may be impossible.
            draw = self._rng.random()
            if accepted := draw < math.exp(min(change / temperature + correction, 0.0)):
                key[:] = values
                log_likelihoods[0] = now = score
                if now > log_likelihoods[1]:
                    best[:], log_likelihoods[1] = key, now
            proposed[made] = values
            # The first four fields describe a swap, which this need not be.
            records.append((0, 0, 0, 0, accepted, change, draw, temperature, now))
        steps[:] = np.array(records, STEP)
        return len(steps)

    def _proposed(self, key: Values) -> tuple[Values, float]:
        """The proposal sees only the symbols that are free, so it cannot move a fixed one."""
        symbols, meanings, now = self._space.symbols, self._space.meanings, key.tolist()
        result = self._propose({symbols[at]: meanings[now[at]] for at in self._free}, self._rng)
        new, correction = result if isinstance(result, tuple) and len(result) == 2 else (result, 0)
        expect("what proposal returns", new, Mapping, "a key, or a key and a log ratio")
        values = now.copy()
        for at in self._free:
            values[at] = self._values.get(new.get(symbols[at], ""), -1)
        if len(new) != len(self._free) or set(values) != set(now):
            raise InputError(
                "proposal must return the key that it was given with its values in another "
                f"order, not {dict(new)!r}"
            )
        correction = _number("the log ratio that proposal returns", correction)
        return np.array(values, np.uint8), correction

    def _scored(self, values: Values) -> float:
        if self._score is None:
            return self.likelihood.log_likelihood(values)
        return _number("what score returns", self._score(self._space.reading(values)))


def _number(name: str, value: float) -> float:
    expect(name, value, Real, "a number")
    if not value < math.inf:
        raise InputError(f"{name} must be a number or -inf, not {value}")
    return float(value)
