"""The best keys so far, no two of them much alike."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.search.rewording import Candidate

SIZE = 48
ALIKE = 0.6
"""Two keys that read this share of a text alike are one lead, and only the better is kept."""
_GAIN = 0.01


class Leads:
    """A population of candidates, each with its fitness."""

    def __init__(self, counts: NDArray[np.intp]) -> None:
        self._shares = counts / counts.sum()
        self._keys = np.full((SIZE, len(counts)), 255, np.uint8)
        self._fitness = np.full(SIZE, -np.inf)
        self._candidates: dict[int, Candidate] = {}
        self._sightings = np.zeros(SIZE, np.intp)

    def __bool__(self) -> bool:
        return bool(self._candidates)

    @property
    def best(self) -> Candidate:
        """The fittest."""
        return self._candidates[int(self._fitness.argmax())]

    @property
    def sightings(self) -> int:
        """How many fresh runs have ended near the fittest."""
        return max(1, int(self._sightings[self._fitness.argmax()]))

    def ranked(self) -> list[Candidate]:
        """All of them, the fittest first."""
        order = (-self._fitness).argsort(kind="stable")[: len(self._candidates)]
        return [self._candidates[place] for place in order.tolist()]

    def offer(self, candidate: Candidate, fitness: float, is_fresh: bool = False) -> None:
        """Let a candidate replace its like, or else the weakest, if it is fitter than that."""
        shared = (self._keys == candidate.values) @ self._shares
        is_like = shared.max() > ALIKE
        place = int(shared.argmax() if is_like else self._fitness.argmin())
        self._sightings[place] += is_fresh and is_like
        if fitness > self._fitness[place] + _GAIN:
            self._keys[place], self._fitness[place] = candidate.values, fitness
            self._candidates[place] = candidate
            if not is_like:
                self._sightings[place] = is_fresh

    def forget_fitness(self) -> list[Candidate]:
        """All of them, to be offered again under a new measure."""
        ranked = self.ranked()
        self._fitness[list(self._candidates)] = np.finfo(np.float64).min
        return ranked
