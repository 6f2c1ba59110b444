"""The most promising keys so far, no two of them much alike."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.search.annealing import Values
from cryptotui.solver.search.word_beam import Candidate

SIZE = 48
ALIKE = 0.6
"""Two keys that read this share of a text alike count as one, and only the better is kept."""
FAVOUR = 2.5
"""A parent's rank is a uniform number to this power."""
WEARING = 1.0
"""The nats of standing that a key loses each time it is a parent, until a fitter child replaces it.
Without that, polished gibberish would keep out every rough new key that is nearer the truth."""
_GAIN = 0.01
"""A smaller gain in fitness is only rounding."""


class Population:
    """Keys with their fitness, and `best`, the fittest candidate that it was ever offered."""

    def __init__(self, counts: NDArray[np.intp]) -> None:
        self._shares = counts / counts.sum()
        self._keys = np.full((SIZE, len(counts)), 255, np.uint8)
        self._fitness, self._standing = np.full((2, SIZE), -np.inf)
        self._record = -np.inf
        self.best: Candidate

    def draw(self, shares: NDArray[np.float64], wears: bool = True) -> NDArray[np.uint8]:
        """A copy of a key for each uniform number. A low number picks a key that stands high."""
        ranks = (np.isfinite(self._standing).sum() * shares**FAVOUR).astype(np.intp)
        places = (-self._standing).argsort(kind="stable")[ranks]
        np.subtract.at(self._standing, places, WEARING * wears)
        return np.asarray(self._keys[places])

    def offer(self, candidate: Candidate, fitness: float) -> None:
        """Let a candidate replace its like if it is fitter; or else the key that stands lowest."""
        shared = self.likeness(self._keys, candidate.values)
        if shared.max() > ALIKE:
            place, to_beat = shared.argmax(), self._fitness
        else:
            place, to_beat = self._standing.argmin(), self._standing
        if fitness > to_beat[place] + _GAIN:
            self._keys[place] = candidate.values
            self._fitness[place] = self._standing[place] = fitness
        if fitness > self._record + _GAIN:
            self.best, self._record = candidate, fitness

    def likeness(self, keys: NDArray[np.uint8], key: Values) -> NDArray[np.float64]:
        """The share of the text that each of some keys reads as this one does."""
        return np.asarray((keys == key) @ self._shares)
