"""How much a partial key looks like the language, as a log-likelihood ratio.

Each score compares the guesses with as many letters drawn at random. So an empty key scores
zero, a good guess raises the score, and a bad one lowers it. Where symbols may share a letter, the
random letters are drawn by their frequency, so that a common letter earns nothing for being common.
"""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.lexicon import Matches
from cryptotui.language.model import Model
from cryptotui.language.tables import UNIT
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.family import Family
from cryptotui.puzzle.sampling import Sampling
from cryptotui.puzzle.words import Spelling, Word

Guesses: TypeAlias = Mapping[int, int]
"""A letter id for each symbol id that has a guess. None of them clash."""

UNLISTED = 0.03
"""The chance that a word is a name or a misprint. It sets the floor of a word's score."""
WORD_SAMPLING = Sampling(opening=48, occurrences=4, context=0)
CELL_SAMPLING = Sampling(opening=2000, occurrences=4, context=3)
ORDER = 4
TYPICAL_WORDS = 500
# What a right reading gains on average for each letter, in text without word breaks.
NATS_PER_LETTER = 1.2
# What it gains besides for each word that is marked off.
NATS_PER_BREAK = 2.0
NATS_PER_SHARED_LETTER = 0.75
CROWDED_CELLS = 400
"""A longer text is taken to be this long, since its own letters stray from the usual shares."""
SOUND_BREAKS = 0.95
"""The share of pieces whose two breaks are taken to be right."""


class Meter(Protocol):
    """A score for the guesses at one text."""

    @property
    def expected(self) -> float:
        """About what the right key scores, judged from the ciphertext alone."""

    def score(self, guesses: Guesses) -> float:
        """The log-likelihood ratio of the guesses."""


def shares_letters(family: Family, model: Model) -> bool:
    """Whether several symbols may stand for one letter."""
    return not family.is_exclusive(model.alphabet.letters[0])


def crowding(guesses: Guesses, counts: NDArray[np.intp], model: Model) -> float:
    """The nats against letters that fill more of a text than their share: a Poisson deviance."""
    usual = np.exp(model.letter_log_probs(1), dtype=np.float64)
    filled = np.bincount(np.array([*guesses.values()], np.intp), counts[[*guesses]], len(usual))
    shares = np.maximum(filled / counts.sum(), usual)
    deviance = (shares * np.log(shares / usual) - shares + usual).sum()
    return float(deviance * min(counts.sum(), CROWDED_CELLS))


class WordMeter:
    """Each different word counts once, by the share of the words of its pattern that still fit."""

    def __init__(self, model: Model, family: Family, words: Iterable[Spelling]) -> None:
        self._model, self._family = model, family
        self._size = len(model.alphabet)
        self._rarities = -model.letter_log_probs(1) if shares_letters(family, model) else None
        self._matches: dict[Spelling, Matches] = {}
        distinct = list(dict.fromkeys(words))
        sample = compress(distinct, WORD_SAMPLING.of_words(distinct))
        self._words = [w for w in sample if len(self.fitting(w, {}).probabilities)]
        self._remembered = lru_cache(maxsize=4096)(self._word_score)
        self.expected = sum(map(self._expected, self._words))

    def score(self, guesses: Guesses) -> float:
        """The log-likelihood ratio of the guesses."""
        return sum(self.score_of(word, guesses) for word in self._words)

    def score_of(self, word: Spelling, guesses: Guesses) -> float:
        """The log-likelihood ratio of the guesses in any one word."""
        return self._remembered(word, _guessed(word, guesses))

    def fitting(self, word: Spelling, guesses: Guesses) -> Matches:
        """The words that `word` could be, each with its share among all words of that pattern."""
        if word not in self._matches:
            self._matches[word] = self._look_up(word)
        letters, shares = self._matches[word]
        for symbol, letter in _guessed(word, guesses):
            fit = np.flatnonzero(letters[:, word.index(symbol)] == letter)
            letters, shares = letters.take(fit, axis=0), shares[fit]
        return Matches(letters, shares)

    def _look_up(self, word: Spelling) -> Matches:
        letters, probabilities = self._family.matching(word, self._model.lexicon)
        for place, clear in enumerate(word):
            if isinstance(clear, str) and clear != APOSTROPHE:
                fit = letters[:, place] == self._model.alphabet.encode(clear)[0]
                letters, probabilities = letters[fit], probabilities[fit]
        return Matches(np.asarray(letters), probabilities / probabilities.sum())

    def _word_score(self, word: Spelling, guessed: tuple[tuple[int, int], ...]) -> float:
        if not guessed:
            return 0.0
        share = float(self.fitting(word, dict(guessed)).probabilities.sum())
        return math.log(UNLISTED + self._lift([letter for _, letter in guessed]) * share)

    def _lift(self, guessed: list[int]) -> float:
        """One over the chance that so many random letters would be the ones guessed."""
        if self._rarities is not None:
            return (1 - UNLISTED) * math.exp(self._rarities[guessed].sum())
        return (1 - UNLISTED) * max(self._family.count_keys(len(guessed), self._size), 1)

    def _expected(self, word: Spelling) -> float:
        letters, shares = self.fitting(word, {})
        places = [word.index(symbol) for symbol in set(word) if isinstance(symbol, int)]
        if self._rarities is None:
            lift = math.log(self._lift(places))
        else:
            likeliest = shares[:TYPICAL_WORDS]
            rarities = self._rarities[letters[:TYPICAL_WORDS, places]].sum(axis=1)
            lift = float(likeliest @ rarities / likeliest.sum())
        return lift + float(shares @ np.log(shares))


class LetterMeter:
    """For text without word breaks: each guessed letter, given the guessed ones just before it."""

    def __init__(self, model: Model, family: Family, ids: NDArray[np.int16]) -> None:
        """`ids` has a symbol id for each cell, and MARK for a cell to pass over."""
        self._costs = [np.asarray(costs).ravel() for costs in model.letter_costs[:ORDER]]
        self._size = len(model.alphabet)
        self._ids = np.where(CELL_SAMPLING.of_cells(ids), ids, MARK)
        self._rarities, gain = np.full(self._size, math.log(self._size)), NATS_PER_LETTER
        if shares_letters(family, model):
            self._rarities, gain = UNIT * self._costs[0].astype(np.float64), NATS_PER_SHARED_LETTER
        self.expected = gain * np.count_nonzero(self._ids != MARK)

    def score(self, guesses: Guesses) -> float:
        """The log-likelihood ratio of the guesses."""
        return float(self.gains(guesses).sum())

    def gains(self, guesses: Guesses) -> NDArray[np.float64]:
        """What each cell adds to the score."""
        # The extra last place is the one that MARK reads.
        key = np.full(max(self._ids.max(), *guesses, 0) + 2, -1, dtype=np.int32)
        key[list(guesses)] = list(guesses.values())
        letters = key[self._ids]
        cells = np.flatnonzero(letters >= 0)
        last_gap = np.maximum.accumulate(np.where(letters >= 0, -1, np.arange(len(letters))))
        orders = np.minimum(cells - last_gap[cells], ORDER)
        gains = np.zeros(len(letters))
        for order, costs in enumerate(self._costs, 1):
            ends = cells[orders == order]
            grams = sum(letters[ends - back] * self._size**back for back in range(order))
            gains[ends] = self._rarities[letters[ends]] - UNIT * costs[grams]
        return gains


class PieceMeter:
    """For text that the player has divided: each piece is either a word, or a run of letters."""

    def __init__(
        self, letters: LetterMeter, words: WordMeter, pieces: Mapping[Word, float]
    ) -> None:
        """`pieces` has those that may be words, each with the probability that it is."""
        self._letters, self._words = letters, words
        self._pieces = {piece: chance * SOUND_BREAKS for piece, chance in pieces.items()}
        self.expected = letters.expected + NATS_PER_BREAK * sum(pieces.values())

    def score(self, guesses: Guesses) -> float:
        """The log-likelihood ratio of the guesses."""
        gains = self._letters.gains(guesses)
        sums = [0.0, *gains.cumsum().tolist()]
        total = sums[-1]
        for (cells, spelling, _), chance in self._pieces.items():
            as_letters = sums[cells.stop] - sums[cells.start]
            as_word = self._words.score_of(spelling, guesses)
            total += math.log1p(chance * math.expm1(as_word - as_letters))
        return total


def _guessed(word: Spelling, guesses: Guesses) -> tuple[tuple[int, int], ...]:
    return tuple(
        (s, guesses[s]) for s in dict.fromkeys(word) if isinstance(s, int) and s in guesses
    )
