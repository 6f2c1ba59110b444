"""A text as numbers: each character's class is its row, and its column, in a transition matrix."""

import unicodedata
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import Alphabet, code_points
from cryptotui.language.transitions.symbols import SPACE
from cryptotui.language.transitions.values import Numbers, stationary

Ends: TypeAlias = Literal["spaces", "none", "stationary"]
"""What a score makes of a text's ends: a space beyond each, nothing, or the first symbol's rate."""

LEAST = float(np.finfo(np.float64).tiny)
"""Stands in for a probability of 0, so that a chain can tell one impossible pair from two."""


class Classes:
    """A symbol's class is its place in the alphabet. Two more classes follow: `gap` and `end`."""

    def __init__(self, symbols: str, folding: Alphabet) -> None:
        self.gap = len(symbols)
        """The class of any character outside the alphabet."""
        self.end = self.gap + 1
        """The class of what lies before and after a text."""
        self.space = symbols.index(SPACE) if SPACE in symbols else None
        self._symbols, self._folding = symbols, folding
        self._spellings: dict[int, str] = {}
        points = code_points(symbols)
        self._places = np.full(int(points.max()) + 2, self.gap, np.uint8)
        self._places[points] = np.arange(len(points))

    def of(self, text: str) -> NDArray[np.uint8]:
        """The classes of a text, once its case and its accents are folded into the alphabet."""
        text = unicodedata.normalize("NFC", text)
        for char in set(text):
            if ord(char) not in self._spellings:
                self._spellings[ord(char)] = self._spelling(char)
        return self._places.take(code_points(text.translate(self._spellings)), mode="clip")

    def of_each(self, characters: str) -> NDArray[np.uint8]:
        """One class for each character, even for one such as ß that folds to two."""
        table = {ord(char): int(self.of(char)[0]) for char in set(characters)}
        return np.frombuffer(characters.translate(table).encode("latin-1"), np.uint8)

    def merged(self, text: str) -> NDArray[np.uint8]:
        """The classes of a text, with one space for each run of spaces and gaps."""
        classes = self.of(text)
        if self.space is None:
            return classes.compress(classes != self.gap)
        classes[classes == self.gap] = self.space
        is_repeat = np.zeros(len(classes), np.bool_)
        is_repeat[1:] = (classes[1:] == self.space) & (classes[:-1] == self.space)
        return classes.compress(~is_repeat)

    def counted(self, is_gap: NDArray[np.bool_], ends: Ends) -> NDArray[np.bool_]:
        """Which characters are scored. A gap counts as a space, or at the ends as `ends` says."""
        if self.space is None:
            return ~is_gap
        if ends == "spaces":
            return np.ones_like(is_gap)
        begun, unfinished = (np.logical_or.accumulate(~is_gap[::way])[::way] for way in (1, -1))
        return np.logical_and(begun, unfinished)

    def scores(self, probabilities: Numbers, merges_spaces: bool, ends: Ends) -> Numbers:
        """What each pair of classes adds to a log-likelihood."""
        scores = np.pad(np.log(probabilities.clip(min=LEAST)), (0, 2))
        if (space := self.space) is not None:
            like_space = [self.gap, self.end] if ends == "spaces" else [self.gap]
            doubled = 0.0 if merges_spaces else scores[space, space]
            scores[space, space] = 0.0  # Beside a space, a gap or an end is no second one.
            scores[like_space, :] = scores[space, :]
            scores[:, like_space] = scores[:, [space]]
            scores[space, space] = doubled
        if ends == "stationary":
            scores[self.end, : self.gap] = np.log(stationary(probabilities).clip(min=LEAST))
        return scores

    def _spelling(self, char: str) -> str:
        """`char` as the alphabet writes it: as it is, or else folded, in its own case if it can."""
        folded = self._folding.fold(char).replace("“", '"').replace("”", '"')
        cases = (folded.lower(), folded) if char.islower() else (folded, folded.lower())
        return next((s for s in (char, *cases) if all(c in self._symbols for c in s)), char)
