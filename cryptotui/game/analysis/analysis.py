"""What the language says of a board, with no solver and no answer: the meter, and the words."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.game.analysis.meter import (
    Guesses,
    LetterMeter,
    Meter,
    PieceMeter,
    WordMeter,
    crowding,
    shares_letters,
)
from cryptotui.game.rules.state import State
from cryptotui.language.model import Model
from cryptotui.puzzle.breaks import SAMPLE, split_log_odds
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.key import BREAK, MARKS
from cryptotui.puzzle.pieces import Pieces
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import Role, Word, find_words

ANALYSED_CELLS = 6000
"""How much of a long text is weighed."""
WORDS_IN_VIEW = 200
WORTH_WEIGHING = 0.05
"""The probability from which a piece that the player marked off is tried as one word."""


class Division(NamedTuple):
    """The text as words, if it has any breaks, and the meter that suits it."""

    words: list[Word]
    meter: Meter
    odds: float = 0.0
    """What the player's choice of an enciphered space is worth by itself."""


class Analysis:
    """One puzzle's ciphertext, weighed by one model."""

    def __init__(self, puzzle: Puzzle, model: Model) -> None:
        self.ciphertext = puzzle.ciphertext
        self.model = model
        self._family = puzzle.family
        self._dictionary = WordMeter(model, puzzle.family, ())
        self._letter_ids = {letter: at for at, letter in enumerate(model.alphabet.letters)}
        self._division = lru_cache(maxsize=32)(self._divide)
        self._letter_meter = lru_cache(maxsize=4)(
            lambda c: LetterMeter(model, puzzle.family, self._weighed(c))
        )
        self._is_common = lru_cache(maxsize=4096)(model.lexicon.is_common)

    def scale(self, state: State) -> float:
        """Where the meter ends: what the right key should score, with the breaks as marked."""
        return max(self._division(frozenset(), frozenset(), state.breaks).meter.expected, 1.0)

    @cached_property
    def set_aside(self) -> list[int]:
        """The symbols that occur only in names and codes, of which the language says little."""
        text = self.ciphertext
        ids = text.ids[list({cell for cells in (*text.names, *text.codes) for cell in cells})]
        counts = np.bincount(ids[ids != MARK], minlength=len(text.symbols))
        return np.flatnonzero(counts == text.counts).tolist()

    def guesses(self, state: State) -> Guesses:
        """The guesses that count: letters of the alphabet that do not clash."""
        ids = self._letter_ids
        return {symbol: ids[letter] for symbol, letter in state.sound.items() if letter in ids}

    def division(self, state: State) -> Division:
        """The words of the text, given the player's breaks. Corrected words are left out."""
        marks = frozenset(_marks(state).items())
        return self._division(marks, frozenset(state.corrections), state.breaks)

    def score(self, state: State) -> float:
        """The meter's reading: zero for an empty board."""
        division, guesses = self.division(state), self.guesses(state)
        score = division.odds + division.meter.score(guesses)
        if shares_letters(self._family, self.model):
            score -= crowding(guesses, self.ciphertext.counts, self.model)
        return score

    def word_at(self, cell: int, state: State) -> Word | None:
        """The word that holds `cell`, anywhere in the text. None if no breaks are known."""
        marks = _marks(state)
        if self.ciphertext.spacing is not Spacing.WORDS and BREAK not in marks.values():
            return None
        return find_words(self.ciphertext, self.model.alphabet, marks).at(cell)

    def legible(self, state: State) -> frozenset[int]:
        """The cells, near the start, of the words that read as common ones."""
        return frozenset(
            cell
            for cells, text in self._words_read(state)
            if self._is_common(text)
            for cell in cells
        )

    def cells_reading(self, word: str, state: State) -> frozenset[int]:
        """The cells, near the start, that read as `word`."""
        return frozenset(
            c for cells, text in self._words_read(state) if text == word for c in cells
        )

    def _words_read(self, state: State) -> Iterator[tuple[range, str]]:
        return (
            (s.cells, s.read(state.guesses)) for s in self.division(state).words[:WORDS_IN_VIEW]
        )

    def _divide(
        self, marks: frozenset[tuple[int, str]], corrected: frozenset[int], breaks: frozenset[int]
    ) -> Division:
        text, ids = self.ciphertext, self._weighed(corrected)
        space = next((symbol for symbol, mark in marks if mark == BREAK), None)
        if text.spacing is not Spacing.WORDS and space is None:
            return self._in_pieces(ids, self._letter_meter(corrected), breaks)
        found = find_words(text, self.model.alphabet, dict(marks))
        words = [
            word
            for word in takewhile(lambda word: word.cells.stop <= len(ids), found)
            if word.role is Role.PROSE
            and corrected.isdisjoint(word.cells)
            and any(isinstance(cell, int) for cell in word.spelling)
        ]
        odds = 0.0
        if space is not None:
            odds = split_log_odds(text.ids[text.ids != MARK][:SAMPLE] == space)
        return Division(
            words, WordMeter(self.model, self._family, (word.spelling for word in words)), odds
        )

    def _in_pieces(
        self, ids: NDArray[np.int16], letters: LetterMeter, breaks: frozenset[int]
    ) -> Division:
        if not breaks:
            return Division([], letters)
        pieces, chances = Pieces(self.ciphertext, breaks), {}
        for span in takewhile(lambda span: span.stop <= len(ids), pieces.spans[:WORDS_IN_VIEW]):
            if (chance := pieces.word_chance(span)) >= WORTH_WEIGHING and MARK not in ids[span]:
                chances[Word(span, tuple(ids[span].tolist()))] = chance
        words = [word for word, chance in chances.items() if chance >= 1 / 2]
        return Division(words, PieceMeter(letters, self._dictionary, chances))

    def _weighed(self, corrected: frozenset[int]) -> NDArray[np.int16]:
        """The ids of the cells that should read as language, with MARK for the rest."""
        ids = self.ciphertext.ids[:ANALYSED_CELLS].copy()
        for cells in (*self.ciphertext.names, *self.ciphertext.codes):
            ids[cells.start : cells.stop] = MARK
        ids[[cell for cell in corrected if cell < len(ids)]] = MARK
        return ids


def _marks(state: State) -> dict[int, str]:
    """The symbols that are taken for the space or for punctuation."""
    # A corrected symbol is given as UNKNOWN only to take it out of play.
    return {
        symbol: guess
        for symbol, guess in state.sound.items()
        if guess == BREAK or (guess in MARKS and symbol not in state.given)
    }
