"""Ciphertext as a row of cells, each a symbol or a mark that was left in the clear."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import code_points, from_code_points

MARK = -1
"""The id of a cell that is not enciphered."""
UPPER, LOWER = "A", "a"
"""What stands in a template for a symbol, by the case in which it was printed."""

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


class Spacing(Enum):
    """How the ciphertext shows where its words end."""

    WORDS = "words"
    """By spaces, as in a newspaper."""
    NONE = "none"
    """Not at all. The spaces between groups of five are not cells."""
    ENCIPHERED = "enciphered"
    """By one of its symbols. A printed space is then a symbol like any other."""


@dataclass(frozen=True, eq=False)
class Ciphertext:
    """The enciphered part of a puzzle."""

    symbols: tuple[str, ...]
    """How each symbol id is written: a capital, a number or a grapheme."""
    ids: NDArray[np.int16]
    """Each cell's symbol id, or MARK."""
    template: str
    """A character for each cell: UPPER or LOWER for a symbol, and otherwise the mark itself.

    Quotes and apostrophes are straight. A mark may be an accented letter that the cipher skipped.
    """
    spacing: Spacing = Spacing.WORDS
    names: tuple[range, ...] = ()
    """The cells of authors and proper nouns, which need not be words of the language."""
    codes: tuple[range, ...] = ()
    """The cells of flags, addresses and passwords: deciphered, but not language at all."""
    clear: tuple[range, ...] = ()
    """The cells of words that were never enciphered. They are marks, and nothing scores them."""

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """How often each symbol occurs."""
        return np.bincount(self.ids[self.ids != MARK], minlength=len(self.symbols))

    def read(self, letters: Sequence[str]) -> str:
        """The text, a character a cell, with each symbol id replaced by its entry in `letters`."""
        template = code_points(self.template)
        upper = code_points("".join(letters))
        lower = code_points("".join(letter.lower()[0] for letter in letters))
        cased = np.where(self._small, lower[self.ids], upper[self.ids])
        return from_code_points(np.where(self.ids == MARK, template, cased))

    @cached_property
    def _small(self) -> NDArray[np.bool_]:
        """Which cells read in lower case. A symbol without case, like a space, follows the rest."""
        small: NDArray[np.bool_] = code_points(self.template) == ord(LOWER)
        caseless = np.array([symbol == symbol.lower() for symbol in self.symbols])
        if 2 * small.sum() > self.counts[~caseless].sum():
            small |= caseless[self.ids]
        return small
