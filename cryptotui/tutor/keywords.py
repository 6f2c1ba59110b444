"""The alphabet that each word of the dictionary would make as a keyword."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.language.tables import LONGEST_WORD, UNIT
from cryptotui.puzzle.keying import Keying

RAREST = -16.0
"""The log frequency of the rarest keyword: some 60,000 words, in English."""
SHORTEST = 3
FLATTENING = 0.5
"""The power of its frequency by which a word is chosen: setters favour the rarer ones."""


class Keywords:
    """Words, each with its weight as a keyword and the place of every letter in its alphabet."""

    def __init__(self, model: Model, rarest: float) -> None:
        words, size = model.dictionary, len(model.alphabet)
        patterns = words.patterns.reshape(-1, LONGEST_WORD)
        lengths = np.repeat(np.count_nonzero(patterns, axis=1), np.diff(words.pattern_starts))
        entries = np.flatnonzero((words.entry_costs < -rarest / UNIT) & (lengths >= SHORTEST))
        self._alphabet, self._lengths = model.alphabet, lengths[entries]
        self._spellings = np.asarray(words.spellings).take(entries, axis=1)
        # The extra row is the apostrophe's.
        places = np.full((size + 1, len(entries)), -1, np.int8)
        used = np.zeros(len(entries), np.int8)
        for at, letters in enumerate(self._spellings):
            rows = np.flatnonzero(at < self._lengths)
            rows = rows[places[letters[rows], rows] < 0]
            places[letters[rows], rows] = used[rows]
            used[rows] += 1
        for row in places[:size]:
            unused = row < 0
            np.copyto(row, used, where=unused)
            used += unused
        self._places = places[:size]
        weights = np.exp(FLATTENING * words.log_probs[words.entries[entries]], dtype=np.float64)
        weights *= places[size] < 0
        self.weights = weights / weights.sum()

    def fitting(self, keying: Keying, pairs: Iterable[tuple[int, int]]) -> NDArray[np.intp]:
        """The words whose K1, K2 or K3 key, at some shift, has these cipher and plain letters."""
        first, *others = pairs
        rows = np.arange(len(self.weights))
        for pair in others:
            rows = rows[self._shifts(keying, pair, rows) == self._shifts(keying, first, rows)]
        return rows

    def spelling(self, row: int) -> str:
        """One of the words."""
        return self._alphabet.decode(self._spellings[: self._lengths[row], row])

    def _shifts(
        self, keying: Keying, pair: tuple[int, int], rows: NDArray[np.intp]
    ) -> NDArray[np.int8]:
        """For each of these keywords, how far its rows must be slid to bring a pair together."""
        cipher, plain = pair
        below = cipher if keying is Keying.K1 else self._places[cipher].take(rows)
        above = plain if keying is Keying.K2 else self._places[plain].take(rows)
        return np.asarray((below - above) % len(self._alphabet))


@lru_cache(maxsize=4)
def keywords_in(model: Model, rarest: float = RAREST) -> Keywords:
    """A language's keywords, worked out once."""
    return Keywords(model, rarest)
