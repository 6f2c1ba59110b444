"""The ways in which some symbols could be filled, and how likely each way is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import MAX_LETTERS

Floats = NDArray[np.float64]

RIVAL = 0.03
"""The least probability of a way that is worth naming."""
WAYS_JOINED = 120
"""The ways of each side that a join tries. The rest count as unlisted."""
COINCIDENCE = 0.08
"""The chance that an unlisted word happens to have the letter that another word needs."""


@dataclass(frozen=True, eq=False)
class Odds:
    """A table with a row for each way, the likeliest first."""

    symbols: tuple[int, ...]
    letters: NDArray[np.uint8]
    """A letter id for each way and symbol."""
    shares: Floats
    """What they lack of 1 is the chance of some way that is not listed, such as a name."""

    @classmethod
    def of(
        cls,
        symbols: tuple[int, ...],
        letters: NDArray[np.uint8],
        weights: Floats,
        unlisted: float = 0.0,
    ) -> "Odds":
        """The table of ways with these weights, of which `unlisted` is one more."""
        order = (-weights).argsort(kind="stable")[: np.count_nonzero(weights)]
        return cls(
            symbols,
            letters.take(order, axis=0),
            weights.take(order) / (weights.sum() + unlisted or 1),
        )

    @classmethod
    def of_symbol(cls, symbol: int, weights: Floats) -> "Odds":
        """The table for one symbol, from a weight for each letter."""
        return cls.of((symbol,), np.arange(len(weights), dtype=np.uint8)[:, None], weights)

    @property
    def best(self) -> float:
        """The probability of the likeliest way."""
        return float(self.shares[0]) if len(self.shares) else 0.0

    @property
    def unlisted(self) -> float:
        """The probability that no row is right."""
        return max(1 - float(self.shares.sum()), 0.0)

    def rivals(self, most: int = 2) -> range:
        """The rows after the first that are worth naming."""
        return range(1, np.count_nonzero(self.shares[: most + 1] >= RIVAL))

    def column(self, symbol: int) -> NDArray[np.uint8]:
        """The letter that each way gives to `symbol`."""
        return self.letters[:, self.symbols.index(symbol)]

    def first_with(self, part: "Odds") -> int:
        """The likeliest row that has the best letters of `part`, which has some of the symbols."""
        return int(self.rows_with(part).argmax())

    def rows_with(self, part: "Odds") -> NDArray[np.bool_]:
        """Which rows have those letters."""
        columns = [self.symbols.index(symbol) for symbol in part.symbols]
        return np.asarray((self.letters[:, columns] == part.letters[0]).all(axis=1))

    def weighted(self, lifts: Floats, unlisted: float = 1.0) -> "Odds":
        """The odds after evidence that multiplies each way, and those unlisted, by so much."""
        return self.of(self.symbols, self.letters, self.shares * lifts, self.unlisted * unlisted)

    def marginal(self, symbols: Sequence[int]) -> "Odds":
        """The odds for some of the symbols, whatever the others are."""
        _, firsts, ways = np.unique(self._codes(symbols), return_index=True, return_inverse=True)
        letters = self.letters[firsts][:, [self.symbols.index(symbol) for symbol in symbols]]
        weights = np.bincount(ways, self.shares).astype(np.float64)
        return self.of(tuple(symbols), letters, weights, self.unlisted)

    def joined(self, other: "Odds", distinct: bool) -> "Odds":
        """The ways that suit both tables. If `distinct`, no two symbols may take one letter."""
        ours, theirs = self._likeliest(), other._likeliest()
        shared = [symbol for symbol in ours.symbols if symbol in theirs.symbols]
        added = [at for at, symbol in enumerate(theirs.symbols) if symbol not in shared]
        agree = ours._codes(shared)[:, None] == theirs._codes(shared)
        left, right = np.nonzero(agree)
        letters = np.hstack([ours.letters[left], theirs.letters[right][:, added]])
        weights = ours.shares[left] * theirs.shares[right]
        if distinct:
            weights *= all_different(letters)
        missing = 1 - (1 - ours.unlisted) * (1 - theirs.unlisted)
        symbols = ours.symbols + tuple(theirs.symbols[at] for at in added)
        return self.of(symbols, letters, weights, missing * COINCIDENCE ** len(shared))

    def _likeliest(self) -> "Odds":
        return Odds(self.symbols, self.letters[:WAYS_JOINED], self.shares[:WAYS_JOINED])

    def _codes(self, symbols: Sequence[int]) -> NDArray[np.uint64]:
        """One number for each way's letters at these symbols."""
        codes = np.zeros(len(self.shares), np.uint64)
        for symbol in symbols:
            codes = codes * np.uint64(MAX_LETTERS + 1) + self.column(symbol)
        return codes


def all_different(letters: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Which rows have no letter twice."""
    return np.asarray(np.diff(np.sort(letters), axis=1).all(axis=1))
