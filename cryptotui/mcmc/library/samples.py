"""The record of some chains: every step, as arrays of chains by steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cryptotui import notebook
from cryptotui.arguments import expect, whole
from cryptotui.errors import InputError
from cryptotui.mcmc.library.key_space import KeySpace
from cryptotui.mcmc.library.keys import decipher
from cryptotui.phrasing import counted, shortened
from cryptotui.puzzle.ciphertext import MARK

RECORDED = ("log_likelihood", "accepted", "change", "draw", "temperature")
"""The arrays of `Samples` that have one number for each step."""
_MOST_SHOWN = 8
"""Chains in a notebook's display."""


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """What `sample` returns. Each array has a row for each chain and a column for each step."""

    log_likelihood: NDArray[np.float64]
    """Of the chain's key after the step."""
    accepted: NDArray[np.bool_]
    change: NDArray[np.float64]
    """What the proposal would add to the log-likelihood."""
    draw: NDArray[np.float64]
    """The uniform number that was compared with the probability of acceptance."""
    temperature: NDArray[np.float64]
    proposed: NDArray[np.uint8]
    """The key that was proposed, in the form of `keys`."""
    start: NDArray[np.uint8]
    """Each chain's key before its first step, in the same form."""
    seed: int
    """The seed that was given or drawn."""
    _space: KeySpace

    @property
    def symbols(self) -> str:
        """The cipher symbols, in the order of the last axis of `keys`."""
        return self._space.symbols

    @property
    def meanings(self) -> str:
        """What the numbers in `keys` stand for."""
        return self._space.meanings

    @cached_property
    def keys(self) -> NDArray[np.uint8]:
        """The key after each step, by chain, step and symbol: the place in `meanings` of each."""
        return np.stack([held[which] for held, which in map(self._visits, range(len(self.start)))])

    @property
    def acceptance_rate(self) -> NDArray[np.float64]:
        """The share of each chain's proposals that were accepted."""
        return np.asarray(self.accepted.mean(axis=1))

    @property
    def best(self) -> str:
        """The likeliest reading that any chain had after any step."""
        return self._space.reading(self._values(*self._best))

    @property
    def best_key(self) -> dict[str, str]:
        """The key of that reading."""
        return self._space.key(self._values(*self._best))

    @property
    def best_log_likelihood(self) -> float:
        """Its log-likelihood."""
        return float(self.log_likelihood[self._best])

    def key(self, chain: int = 0, step: int = -1) -> dict[str, str]:
        """A chain's key after a step, by default its last."""
        return self._space.key(self._values(chain, step))

    def reading(self, chain: int = 0, step: int = -1) -> str:
        """The text under that key."""
        return self._space.reading(self._values(chain, step))

    def accuracy(self, truth: Mapping[str, str] | str) -> NDArray[np.float64]:
        """After each step, the share of the enciphered characters that are read right.

        `truth` is the true key, or the plaintext.
        """
        expect("truth", truth, Mapping | str, "the true key or the plaintext")
        space, matrix = self._space, self._space.matrix
        cells = np.flatnonzero(space.ids != MARK)
        plain = truth if isinstance(truth, str) else decipher(space.text, truth)
        if len(plain) != len(space.text) and len(matrix.clean(plain)) == len(space.text):
            plain = matrix.clean(plain)
        if len(plain) <= cells[-1] or plain[len(space.text) :].strip():
            raise InputError(f"truth has {len(plain)} characters, the ciphertext {len(space.text)}")
        true = matrix.classes.of_each(plain)[cells]
        # By symbol and meaning: how many characters are right if the symbol has that meaning.
        right = np.zeros((len(self.symbols), matrix.classes.gap + 1))
        np.add.at(right, (space.ids[cells], true), 1)
        right = right[:, [matrix.alphabet.index(meaning) for meaning in self.meanings]]
        visits = map(self._visits, range(len(self.start)))
        counts = [right[range(len(right)), held].sum(axis=1)[which] for held, which in visits]
        return np.asarray(np.stack(counts) / len(cells))

    def posterior(
        self, discard: int | None = None, chain: int | None = None
    ) -> dict[str, dict[str, float]]:
        """For each symbol of the text, the share of steps in which it had each meaning.

        The likeliest come first. The first `discard` steps are left out, by default half of them.
        All chains are pooled, stuck ones too, unless `chain` picks one.
        """
        chains, steps = self.accepted.shape
        discard = steps // 2 if discard is None else whole("discard", discard, 0)
        if discard >= steps:
            raise InputError(f"discard must be less than the {steps} steps, not {discard}")
        size = len(self.symbols)
        counts = np.zeros((size, size))
        for number in range(chains) if chain is None else [_index("chain", chain, chains)]:
            held, which = self._visits(number)
            stays = np.bincount(which[discard:], minlength=len(held))
            counts += [np.bincount(values, stays, size) for values in held.T]
        shares = (counts / counts[0].sum()).tolist()
        return {
            self.symbols[place]: dict(
                sorted(zip(self.meanings, shares[place], strict=True), key=lambda pair: -pair[1])
            )
            for place in np.unique(self._space.ids[self._space.ids != MARK]).tolist()
        }

    def columns(self) -> dict[str, NDArray[Any]]:
        """The record as one long table, for `pandas.DataFrame`: a row for each chain and step."""
        chain, step = np.indices(self.accepted.shape)
        arrays = {"chain": chain, "step": step} | {name: getattr(self, name) for name in RECORDED}
        return {name: array.ravel() for name, array in arrays.items()}

    def __repr__(self) -> str:
        best = f"best {self.best_log_likelihood:,.2f} {notebook.brief(self.best)!r}"
        return f"<Samples of {self._size}, {best}>"

    def _repr_html_(self) -> str:
        best = self.best
        rows = [("Best", f"log-likelihood {self.best_log_likelihood:,.2f}, in {self._size}")]
        for chain, scores in enumerate(self.log_likelihood[:_MOST_SHOWN]):
            rate, reading = self.acceptance_rate[chain], notebook.brief(self.reading(chain), 44)
            rows.append(
                (f"Chain {chain}", f"ends at {scores[-1]:,.1f}, {rate:.1%} accepted: {reading}")
            )
        shown = shortened(best, notebook.LONGEST)
        return notebook.card(notebook.passage([(shown, "")]), notebook.facts(rows))

    @property
    def _size(self) -> str:
        chains, steps = self.accepted.shape
        return f"{counted(chains, 'chain')} × {counted(steps, 'step')}"

    @cached_property
    def _best(self) -> tuple[int, int]:
        return divmod(int(self.log_likelihood.argmax()), len(self.log_likelihood[0]))

    def _visits(self, chain: int) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """The keys that a chain has held, in order, and which of them it had after each step."""
        accepted = self.accepted[chain]
        return np.vstack([self.start[chain], self.proposed[chain, accepted]]), accepted.cumsum()

    def _values(self, chain: int, step: int) -> NDArray[np.uint8]:
        """A chain's numeric key after a step: the last that it accepted, or else its start."""
        chains, steps = self.accepted.shape
        chain, step = _index("chain", chain, chains), _index("step", step, steps)
        latest = step - int(self.accepted[chain, step::-1].argmax())
        values = self.proposed[chain, latest] if self.accepted[chain, latest] else self.start[chain]
        return np.asarray(values)


def _index(name: str, index: int, size: int) -> int:
    if not -size <= whole(name, index) < size:
        raise InputError(f"{name} must be from 0 to {size - 1}, not {index}")
    return int(index) % size
