"""A ciphertext as the beam reads it: its symbols in a row, and what it shows of its words."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE, Alphabet, code_points
from cryptotui.language.tables import COMMA, STOP
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.puzzle.words import cells_in, find_words, pauses
from cryptotui.solver.kernels.beam import (
    ANY_WAY,
    CELL,
    NEW_WORD,
    NO_PAUSE,
    PAST_APOSTROPHE,
    SAME_WORD,
)


class Passage(NamedTuple):
    """Some of a text's enciphered cells."""

    places: NDArray[np.intp]
    cells: NDArray[np.void]
    """A CELL for each."""
    is_spaced: bool = False
    """Whether the text shows where its words end."""

    @property
    def ids(self) -> NDArray[np.intp]:
        """The symbol in each."""
        return self.cells["symbol"].astype(np.intp)

    def part(self, taken: NDArray[np.bool_]) -> "Passage":
        """These cells, and the rest of any word that is seen to hold one. A cut ends a word."""
        if taken.all():
            return self
        words = ((self.cells["ways"] & NEW_WORD) > 0).cumsum()
        taken = np.isin(words, words[taken])
        cells = self.cells[taken]
        cells["ways"][np.diff(np.flatnonzero(taken), prepend=-2) > 1] = NEW_WORD
        return Passage(self.places[taken], cells, self.is_spaced)


def prose_cells(ciphertext: Ciphertext) -> NDArray[np.intp]:
    """The enciphered cells outside any code; or all of them, if the text is nothing but codes."""
    enciphered = ciphertext.ids != MARK
    prose = enciphered & ~cells_in(ciphertext.codes, len(enciphered))
    return np.flatnonzero(prose if prose.any() else enciphered)


def unspaced_passage(ciphertext: Ciphertext, places: NDArray[np.intp]) -> Passage:
    """These cells end to end, where a word may end anywhere."""
    cells = np.zeros(len(places), CELL)
    cells["symbol"], cells["ways"], cells["pause"] = ciphertext.ids[places], ANY_WAY, NO_PAUSE
    cells["ways"][:1] = NEW_WORD
    return Passage(places, cells)


def spaced_passage(ciphertext: Ciphertext, alphabet: Alphabet, marks: Mapping[int, str]) -> Passage:
    """The prose in the words that it shows. `marks` has the symbols that stand for no letter."""
    words, places = find_words(ciphertext, alphabet, marks), prose_cells(ciphertext)
    places = places[words.ids[places] != MARK]
    cells = unspaced_passage(ciphertext, places).cells
    follows_apostrophe = code_points(words.shape)[places - 1] == ord(APOSTROPHE)
    cells["ways"] = np.where(follows_apostrophe, PAST_APOSTROPHE, SAME_WORD)
    numbers, firsts = np.unique(words.stops.searchsorted(places, "right"), return_index=True)
    cells["ways"][firsts] = NEW_WORD
    pause_of = {gap: _pause(pauses(gap, alphabet)) for gap in set(words.gaps)}
    cells["pause"][firsts[1:]] = [pause_of[words.gaps[number]] for number in numbers[1:].tolist()]
    return Passage(places, cells, is_spaced=True)


def _pause(tokens: tuple[int, ...]) -> int:
    return next((token for token in (STOP, COMMA, *tokens) if token in tokens), NO_PAUSE)
