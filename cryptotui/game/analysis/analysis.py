"""What the language says of a board, with no solver and no answer: the meter, and the words."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.game.analysis.meter import Guesses, LetterMeter, Meter, WordMeter
from cryptotui.game.rules.state import State
from cryptotui.language.model import Model
from cryptotui.puzzle.breaks import SAMPLE, split_log_odds
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.key import BREAK, MARKS
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import Role, Spelling, Word, find_words

ANALYSED_CELLS = 6000
"""How much of a long text is weighed."""
WORDS_IN_VIEW = 200
LONGEST_FIT = 12
"""Where no word breaks are known, the longest word that is tried at the cursor."""


class Fit(NamedTuple):
    """A dictionary word that could stand in some cells."""

    text: str
    probability: float
    cells: range
    letters: dict[int, str]
    """The guesses that would enter it."""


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
        self._division = lru_cache(maxsize=8)(self._divide)
        self._is_common = lru_cache(maxsize=4096)(model.lexicon.is_common)
        self.expected = max(self._division(frozenset(), frozenset()).meter.expected, 1.0)
        """The end of the meter's scale."""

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
        """The words of the text, given the player's word break. Corrected words are left out."""
        return self._division(frozenset(_marks(state).items()), frozenset(state.corrections))

    def score(self, state: State) -> float:
        """The meter's reading: zero for an empty board."""
        division = self.division(state)
        return division.odds + division.meter.score(self.guesses(state))

    def fits(self, word: Word, state: State, most: int) -> list[Fit]:
        """The likeliest readings of a word that keep to the guesses and use only free letters."""
        guesses = self.guesses(state)
        letters, shares = self._dictionary.fitting(word.spelling, guesses)
        blanks = [
            at for at, s in enumerate(word.spelling) if isinstance(s, int) and s not in guesses
        ]
        free = ~np.isin(letters[:, blanks], self._taken(guesses)).any(axis=1)
        letters, shares = letters[free], shares[free] / shares[free].sum()
        texts = map(self.model.alphabet.decode, letters[:most])
        return [
            Fit(text, share, word.cells, _entering(word.spelling, text))
            for text, share in zip(texts, shares.tolist(), strict=False)
        ]

    def fits_at(self, cell: int, state: State, most: int) -> list[Fit]:
        """Words for the cipher word at `cell`. Without word breaks, words that begin there."""
        if word := self.word_at(cell, state):
            return self.fits(word, state, most)
        ids = self.ciphertext.ids[cell : cell + LONGEST_FIT].tolist()
        room = ids.index(MARK) if MARK in ids else len(ids)
        words = (Word(range(cell, cell + n), tuple(ids[:n])) for n in range(2, room + 1))
        fits = [fit for word in words for fit in self.fits(word, state, most)]
        gains = np.array([self._gain(fit, state) for fit in fits])
        shares = np.exp(gains - np.logaddexp.reduce(gains))
        best = np.argsort(-gains)[:most]
        return [fits[at]._replace(probability=float(shares[at])) for at in best]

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

    def _gain(self, fit: Fit, state: State) -> float:
        """The log-odds of a word, against random letters that happen to repeat as it does."""
        confirmed = len(fit.text) - len(fit.letters.keys() - state.sound.keys())
        log_prob = self.model.lexicon.log_prob(fit.text)
        assert log_prob is not None
        return log_prob + confirmed * math.log(len(self._letter_ids))

    def _taken(self, guesses: Guesses) -> list[int]:
        """The ids of the letters that these guesses leave to no other symbol."""
        letters = self.model.alphabet.letters
        return [
            self._letter_ids[c] for c in self._family.taken(letters[g] for g in guesses.values())
        ]

    def _divide(self, marks: frozenset[tuple[int, str]], corrected: frozenset[int]) -> Division:
        text, ids = self.ciphertext, self._weighed(corrected)
        space = next((symbol for symbol, mark in marks if mark == BREAK), None)
        if text.spacing is not Spacing.WORDS and space is None:
            return Division([], LetterMeter(self.model, ids))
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


def _entering(word: Spelling, text: str) -> dict[int, str]:
    return {s: letter for s, letter in zip(word, text, strict=True) if isinstance(s, int)}
