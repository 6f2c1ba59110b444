"""Where letters have several symbols: how far each letter is still open to another.

No letter is ever taken, but one that has its due of symbols is a poor guess for the next. The
symbols beyond one for each letter are taken to go to the letters roughly by their frequency.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import lgamma
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.tutor.odds import Floats
from cryptotui.tutor.usage import usage_of

EVENNESS = 6.0
"""The shape of a negative binomial: how closely setters go by frequency."""
FEWEST_SPARE = 2.0
"""The fewest symbols, beyond one for each letter, that a key is taken to have."""
SIZES_TRIED = 30
LEAST_ROOM = 0.01
"""No letter is ever quite ruled out."""


class Allotment(NamedTuple):
    """How many symbols each letter may have."""

    sizes: Floats
    """Every small number, and some of the large ones."""
    chances: Floats
    """By size and letter."""

    def to_come(self, held: NDArray[np.intp]) -> Floats:
        """By size and letter: the symbols still unknown, times the chance of that size now."""
        spare = self.sizes[:, None] - held
        possible = self.chances * (spare >= 0)
        return np.asarray(possible * spare / (possible.sum(axis=0) + 1e-300))

    def room(self, held: NDArray[np.intp]) -> Floats:
        """By letter: the share of its cells that should still be blank, if it has so many."""
        shares = (self.to_come(held) / self.sizes[:, None]).sum(axis=0)
        return np.asarray(np.maximum(shares, LEAST_ROOM))


@lru_cache(maxsize=4)
def allotment(text: Ciphertext, model: Model) -> Allotment:
    """How many symbols each letter may have, judging by how many the text has in all."""
    shares, symbols = usage_of(model).letters, len(text.symbols)
    present = -np.expm1(-shares * text.counts.sum()).sum()
    means = max(symbols - present, FEWEST_SPARE) * shares
    sizes = np.unique(np.geomspace(1, symbols + 1, SIZES_TRIED).round())
    ways = np.array([lgamma(size - 1 + EVENNESS) - lgamma(size) for size in sizes])
    logs = ways[:, None] + (sizes[:, None] - 1) * np.log(means / (means + EVENNESS))
    weights = np.exp(logs - logs.max(axis=0)) * np.gradient(sizes)[:, None]
    return Allotment(sizes, weights / weights.sum(axis=0))


def holdings(guesses: Iterable[str], letters: str) -> NDArray[np.intp]:
    """By letter, how many symbols have it."""
    ids = [letters.index(guess) for guess in guesses if guess in letters]
    return np.bincount(np.array(ids, np.intp), minlength=len(letters))
