"""The most promising keys so far, no two of them much alike."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.search.annealing import Values
from cryptotui.solver.search.rewording import Candidate

SIZE = 48
ALIKE = 0.6
"""Two keys that read this share of a text alike are one lead, and only the better is kept."""
FAVOUR = 2.5
"""A parent's rank is a uniform number to this power."""
WEARING = 1.0
"""The nats of standing that a lead loses for each child, until one is fitter than itself.
Without that, polished gibberish would keep out every rough new key that is nearer the truth."""
_GAIN = 0.01


class Leads:
    """A population of keys, and the fittest candidate that it has ever had."""

    def __init__(self, counts: NDArray[np.intp]) -> None:
        self._shares = counts / counts.sum()
        self._keys = np.full((SIZE, len(counts)), 255, np.uint8)
        self._fitness, self._standing = np.full((2, SIZE), -np.inf)
        self._record = -np.inf
        self.best: Candidate

    def draw(self, shares: NDArray[np.float64], wears: bool = True) -> NDArray[np.uint8]:
        """A copy of a key for each number from 0 to 1. The lower, the better its standing."""
        ranks = (np.isfinite(self._standing).sum() * shares**FAVOUR).astype(np.intp)
        places = (-self._standing).argsort(kind="stable")[ranks]
        np.subtract.at(self._standing, places, WEARING * wears)
        return np.asarray(self._keys[places])

    def offer(self, candidate: Candidate, fitness: float) -> None:
        """Let a candidate replace its like if it is fitter; or else the lead that stands lowest."""
        shared = self.likeness(self._keys, candidate.values)
        place = shared.argmax() if shared.max() > ALIKE else self._standing.argmin()
        if fitness > (self._fitness if shared.max() > ALIKE else self._standing)[place] + _GAIN:
            self._keys[place] = candidate.values
            self._fitness[place] = self._standing[place] = fitness
        if fitness > self._record + _GAIN:
            self.best, self._record = candidate, fitness

    def likeness(self, keys: NDArray[np.uint8], key: Values) -> NDArray[np.float64]:
        """The share of the text that each of some keys reads as this one does."""
        return np.asarray((keys == key) @ self._shares)
