"""The part of a long text that is worth scoring: its opening, and more of its rarer symbols."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.words import Spelling


class Sampling(NamedTuple):
    """How much to take, in cells or in words."""

    opening: int
    occurrences: int
    """How many of each symbol's first occurrences are taken, wherever they are."""
    context: int
    """How much is taken on either side of each of those."""
    whole: int = 0
    """A text no longer than this is taken whole."""

    def of_cells(self, ids: NDArray[np.int16]) -> NDArray[np.bool_]:
        """Which of the cells with these symbol ids are taken."""
        symbols = range(int(ids.max(initial=MARK)) + 1)
        return self._take(len(ids), (np.flatnonzero(ids == symbol) for symbol in symbols))

    def of_words(
        self, words: Sequence[Spelling], symbols: Iterable[int] | None = None
    ) -> NDArray[np.bool_]:
        """Which words are taken, for all symbols or for some. A word's repeats add nothing."""
        if len(words) <= max(self.opening, self.whole):
            return np.ones(len(words), np.bool_)
        firsts = dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
        places: dict[int | str, list[int]] = {}
        for place in sorted(firsts.values()):
            for cell in set(words[place]):
                places.setdefault(cell, []).append(place)
        wanted = (s for s in places if isinstance(s, int)) if symbols is None else symbols
        return self._take(len(words), (places.get(symbol, []) for symbol in wanted))

    def _take(
        self, length: int, places: Iterable[list[int] | NDArray[np.intp]]
    ) -> NDArray[np.bool_]:
        if length <= max(self.opening, self.whole):
            return np.ones(length, np.bool_)
        taken = np.arange(length) < self.opening
        for occurrences in places:
            for place in occurrences[: self.occurrences]:
                taken[max(place - self.context, 0) : place + self.context + 1] = True
        return taken
