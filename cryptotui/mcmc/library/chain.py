"""Metropolis chains over the keys of a ciphertext: in bulk, or a proposal at a time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cryptotui import notebook
from cryptotui.arguments import expect, whole
from cryptotui.errors import InputError
from cryptotui.language.transitions.classes import Ends
from cryptotui.language.transitions.matrix import Matrix
from cryptotui.mcmc.library.hastings import HastingsSampler, Proposer, Scorer
from cryptotui.mcmc.library.key_space import KeySpace
from cryptotui.mcmc.library.keys import Seed, seed_number
from cryptotui.mcmc.library.samples import RECORDED, Samples
from cryptotui.mcmc.sampler import Sampler

Temperature: TypeAlias = float | Sequence[float] | NDArray[np.float64] | Callable[[int], float]
"""One for the whole run, one for each step, or a function of the step, which counts from 0."""

MOST_BYTES = 2 * 10**9
"""The largest record of one run."""
_STEP_BYTES = 33
"""Those of the RECORDED arrays. Each step also takes a byte for each symbol."""
_BATCH = 2**15
"""Steps between chances for Ctrl+C."""


class Step(NamedTuple):
    """One proposal, and what became of it."""

    move: dict[str, str]
    """The entries of the key that the proposal would change, with their new values."""
    change: float
    """What the proposed key would add to the log-likelihood."""
    temperature: float
    draw: float
    """The uniform number that was compared with the probability of acceptance."""
    accepted: bool
    log_likelihood: float
    """The chain's, after the step."""


class Chain:
    """One chain, which goes on from where it stopped. Its arguments are those of `sample`."""

    def __init__(
        self,
        ciphertext: str,
        matrix: Matrix | None = None,
        *,
        seed: Seed = None,
        start: Mapping[str, str] | None = None,
        fixed: Mapping[str, str] | None = None,
        symbols: Iterable[str] | None = None,
        ends: Ends = "spaces",
        proposal: Proposer | None = None,
        score: Scorer | None = None,
    ) -> None:
        expect("proposal", proposal, Callable | None, "a function of a key and a generator")
        expect("score", score, Callable | None, "a function of a reading")
        self.seed = seed_number(seed)
        self._space = KeySpace(ciphertext, Matrix.load() if matrix is None else matrix, symbols)
        self._likelihood = self._space.likelihood(
            {} if start is None else start, {} if fixed is None else fixed, ends
        )
        if len(self._likelihood.constraints.free) < 2:
            raise InputError("fixed leaves no two symbols to swap")
        self._own = proposal, score
        self._sampler = self._begin(0)

    @property
    def key(self) -> dict[str, str]:
        """The current key."""
        return self._space.key(self._sampler.state.key)

    @property
    def reading(self) -> str:
        """The text under that key."""
        return self._space.reading(self._sampler.state.key)

    @property
    def log_likelihood(self) -> float:
        """That of the current key."""
        return self._sampler.log_likelihood

    @property
    def best(self) -> str:
        """The likeliest reading so far."""
        return self._space.reading(self._sampler.state.best)

    @property
    def steps(self) -> int:
        """How many proposals it has made."""
        return self._sampler.proposals

    def step(self, temperature: float = 1.0) -> Step:
        """Make one proposal."""
        temperatures, key = _schedule(temperature, 1, self.steps), self.key
        batch = self._sampler.advance(1, temperatures, keys=True)
        *_, accepted, change, draw, _, log_likelihood = batch.steps.item()
        proposed = self._space.key(batch.proposed[0])
        move = {symbol: meaning for symbol, meaning in proposed.items() if meaning != key[symbol]}
        return Step(move, change, temperatures.item(), draw, bool(accepted), log_likelihood)

    def run(self, steps: int, temperature: Temperature = 1.0) -> Samples:
        """Make many proposals. A schedule's function counts from the chain's very first step."""
        return self._record(1, steps, temperature)

    def __repr__(self) -> str:
        reading = notebook.brief(self.reading)
        return f"<Chain after {self.steps:,} steps, {self.log_likelihood:,.2f} {reading!r}>"

    def _begin(self, number: int) -> Sampler:
        if self._own == (None, None):
            return Sampler(self._likelihood, self.seed, number)
        return HastingsSampler(self._space, self._likelihood, self.seed, number, *self._own)

    def _record(self, chains: int, steps: int, temperature: Temperature) -> Samples:
        """Run this chain, and new ones beside it."""
        chains, steps = whole("chains", chains, 1), whole("steps", steps, 1)
        size = len(self._space.symbols)
        if chains * steps > (most := MOST_BYTES // (size + _STEP_BYTES)):
            raise InputError(
                f"steps times chains may be at most {most:,} with {size} "
                "symbols, as each step is kept. Chain.run goes on in pieces"
            )
        temperatures = _schedule(temperature, steps, self.steps)
        arrays: dict[str, NDArray[Any]] = {
            name: np.empty((chains, steps), np.bool_ if name == "accepted" else np.float64)
            for name in RECORDED
        }
        proposed = np.empty((chains, steps, size), np.uint8)
        start = np.empty((chains, size), np.uint8)
        for number in range(chains):
            sampler = self._begin(number) if number else self._sampler
            start[number] = sampler.state.key[:size]
            for first in range(0, steps, _BATCH):
                part = slice(first, first + _BATCH)
                batch = sampler.advance(len(temperatures[part]), temperatures[part], keys=True)
                proposed[number, part] = batch.proposed[:, :size]
                for name, array in arrays.items():
                    array[number, part] = batch.steps[name]
        arrays["temperature"][:] = temperatures  # The sampler records 0 as a tiny number.
        return Samples(**arrays, proposed=proposed, start=start, seed=self.seed, _space=self._space)


def sample(
    ciphertext: str,
    matrix: Matrix | None = None,
    *,
    steps: int = 20_000,
    chains: int = 4,
    temperature: Temperature = 1.0,
    seed: Seed = None,
    start: Mapping[str, str] | None = None,
    fixed: Mapping[str, str] | None = None,
    symbols: Iterable[str] | None = None,
    ends: Ends = "spaces",
    proposal: Proposer | None = None,
    score: Scorer | None = None,
) -> Samples:
    """Run independent Metropolis chains over the keys of a ciphertext, and record every step.

    At a steady temperature T, a chain visits each key in proportion to its likelihood to the
    power 1 / T.

    Args:
        ciphertext: All of it is taken as it stands.
        matrix: By default, that of War and Peace.
        steps: Proposals for each chain, whether accepted or not.
        chains: Each has its own random start.
        temperature: A number, a sequence with one for each step, or a function of the step.
            0 is hill climbing.
        seed: A number always gives the same chains. By default they are new each time.
        start: The key to start from, or a part of it. The rest is random.
        fixed: Entries of the key that never change, such as `{"X": "E"}`.
        symbols: The characters that are enciphered. By default the matrix's alphabet, less the
            space and the punctuation where those are plainly in the clear.
        ends: As for `Matrix.score`.
        proposal: `proposal(key, rng)` returns another key, in place of `swap`. If it is not
            symmetric, it returns the key and log q(old | new) − log q(new | old).
        score: `score(reading)` returns a log-likelihood, in place of the matrix's.

    Raises:
        InputError: An argument cannot be used. The message names it.
    """
    chain = Chain(
        ciphertext,
        matrix,
        seed=seed,
        start=start,
        fixed=fixed,
        symbols=symbols,
        ends=ends,
        proposal=proposal,
        score=score,
    )
    return chain._record(chains, steps, temperature)


def _schedule(temperature: Temperature, steps: int, first: int) -> NDArray[np.float64]:
    """The temperature of each step."""
    if callable(temperature):
        temperature = [temperature(step) for step in range(first, first + steps)]
    given = np.asarray(temperature)
    if given.dtype.kind not in "fiu":
        raise InputError("temperature must be a number, a sequence of them, or a function for them")
    if given.shape not in ((), (steps,)):
        raise InputError(f"temperature has {given.size:,} entries, for {steps:,} steps")
    if not (is_usable := (given >= 0) & (given < np.inf)).all():
        raise InputError(f"temperature must be 0 or more, and finite, not {given[~is_usable][0]}")
    return np.full(steps, given, np.float64)
