"""What a practised solver knows of a language by heart, counted from its model."""

import math
import unicodedata
from bisect import bisect_left
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.lexicon import Matches
from cryptotui.language.model import Model
from cryptotui.language.tables import LONGEST_WORD, RARE, UNIT
from cryptotui.tutor.odds import Floats

COMMON = -12.0
"""The log frequency above which a word is common: some 8,000 words, in each shipped language."""
SHORT_COST = 0.7
"""For each letter under five: nearly every short string is somebody's word or initials."""
SHORTEST_STEM = 3
"""The letters that come before an ending."""
USUAL_ENDING = 0.015
"""The share of words that an ending must have to be known as one."""
ENDING_SIZES = (2, 3, 4)
_MOSTLY = 0.8
"""An ending that so often follows one letter is only a stump, as NG is of ING."""
_LEADING = 0.5
"""The share of a known ending that a longer one needs: TION has it of ION, but not TING of ING."""
_VOWELS = "AEIOU"


class Vocabulary(NamedTuple):
    """The common words, by pattern."""

    entries: NDArray[np.intp]
    """Their places in the dictionary's table of spellings."""
    lengths: NDArray[np.intp]
    shares: Floats


class Usage:
    """Tables of a language's habits. Each is counted when it is first wanted."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._size = len(model.alphabet)
        self.token = lru_cache(maxsize=4096)(self._token)
        self.log_prob = lru_cache(maxsize=4096)(model.lexicon.log_prob)
        self.lift = lru_cache(maxsize=1 << 14)(self._lift)
        self.endings = cache(self._endings)
        self.familiar_endings = cache(self._familiar_endings)
        self.runs = cache(self._runs)
        self.letter_log_probs = cache(model.letter_log_probs)
        bases = (unicodedata.normalize("NFD", letter)[0] for letter in model.alphabet.letters)
        self.vowels = np.array([base in _VOWELS for base in bases])

    @cached_property
    def letters(self) -> Floats:
        """Each letter's share of running text."""
        shares = np.exp(self.letter_log_probs(1), dtype=np.float64)
        return np.asarray(shares / shares.sum())

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The common words."""
        words = self._model.dictionary
        entries = np.flatnonzero(words.entry_costs < -COMMON / UNIT)
        patterns = words.patterns.reshape(-1, LONGEST_WORD)
        patterns = patterns[words.pattern_starts.searchsorted(entries, "right") - 1]
        shares = np.exp(words.log_probs[words.entries[entries]], dtype=np.float64)
        return Vocabulary(entries, np.count_nonzero(patterns, axis=1), shares)

    @cached_property
    def places(self) -> Floats:
        """The share that each letter has of the starts, the insides and the ends of words."""
        entries, lengths, shares = self.vocabulary
        letters = self._model.dictionary.spellings[:, entries]
        at = np.arange(len(letters))[:, None]
        weights = np.broadcast_to(shares * (lengths > 1), letters.shape)
        places = ((at == 0) & (at < lengths), (at > 0) & (at < lengths - 1), at == lengths - 1)
        tallies = [np.bincount(letters[here], weights[here], self._size + 1) for here in places]
        rows = np.array(tallies)[:, : self._size] + 1e-5
        return np.asarray(rows / rows.sum(axis=1, keepdims=True))

    @cached_property
    def neighbours(self) -> Floats:
        """For each letter, the share that each letter has of the places beside it."""
        pairs = self.letters[:, None] * np.exp(self.letter_log_probs(2))
        touching = pairs + pairs.T
        return np.asarray(touching / touching.sum(axis=1, keepdims=True))

    def has_vowel(self, word: str) -> bool:
        """Whether some letters can be said aloud. Y will do."""
        ids = [at for at in map(self._model.alphabet.letters.find, word) if at >= 0]
        return bool(self.vowels[ids].any() or "Y" in word or not self.vowels.any())

    def _lift(self, before: tuple[int, ...], token: int) -> float:
        """log P(token | the one or two tokens before it) - log P(token)."""
        grams, units = self._model.contexts, 0
        if len(before) > 1:
            pair = _find(grams.bigram_tokens, grams.bigram_starts, before[-2], before[-1])
            if pair is not None:
                triple = _find(grams.trigram_tokens, grams.trigram_starts, pair, token)
                if triple is not None:
                    return UNIT * grams.trigram_lifts.item(triple)
                units = grams.bigram_backoffs.item(pair)
        pair = _find(grams.bigram_tokens, grams.bigram_starts, before[-1], token)
        if pair is not None:
            return UNIT * (units + grams.bigram_lifts.item(pair))
        units += grams.unigram_backoffs.item(before[-1]) + grams.unigram_lifts.item(token)
        return UNIT * units

    def _token(self, word: str) -> int:
        token = self._model.lexicon.word_id(word)
        return token if token < len(self._model.contexts.unigram_lifts) else RARE

    def _endings(self, size: int) -> Matches:
        """The last `size` letters of long words, each with its share of them."""
        entries, lengths, shares = self.vocabulary
        long = lengths >= size + SHORTEST_STEM
        places = lengths[long, None] + np.arange(-size, 0)
        tails = self._model.dictionary.spellings[places, entries[long, None]]
        lettered = (tails < self._size).all(axis=1)
        codes = np.ravel_multi_index(tuple(tails[lettered].T), (self._size,) * size)
        return self._table(np.bincount(codes, shares[long][lettered]), size)

    def _familiar_endings(self, size: int) -> list[str]:
        """Those that a person would name, the commonest first: ED and ING, but not RS or TED."""
        letters, shares = self.endings(size)
        familiar = []
        for row in letters[shares >= USUAL_ENDING]:
            ending = self._model.alphabet.decode(row)
            if size == ENDING_SIZES[0]:
                stands_alone = self._extensions(row)[1][:1].sum() <= _MOSTLY
            elif ending[1:] in self.familiar_endings(size - 1):
                firsts, parts = self._extensions(row[1:])
                stands_alone = parts[firsts == row[0]].sum() > _LEADING
            else:
                stands_alone = True
            if stands_alone and self.has_vowel(ending):
                familiar.append(ending)
        return familiar

    def _extensions(self, ending: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], Floats]:
        """The letters that come before an ending, the commonest first, and the share of each."""
        letters, shares = self.endings(len(ending) + 1)
        rows = (letters[:, 1:] == ending).all(axis=1)
        return letters[rows, 0], shares[rows].astype(np.float64) / (shares[rows].sum() or 1)

    def _runs(self, size: int) -> Matches:
        """Runs of `size` letters in text without spaces, each with its share."""
        log_probs = self.letter_log_probs(1)
        for order in range(2, size + 1):
            log_probs = log_probs[..., None] + self.letter_log_probs(order)
        return self._table(np.exp(log_probs).ravel() * (log_probs.ravel() > COMMON), size)

    def _table(self, weights: NDArray[np.number], size: int) -> Matches:
        codes = np.argsort(-weights)[: np.count_nonzero(weights)]
        letters = np.column_stack(np.unravel_index(codes, (self._size,) * size))
        shares = weights[codes] / (weights.sum() or 1)
        return Matches(letters.astype(np.uint8), shares.astype(np.float32))


@lru_cache(maxsize=8)
def usage_of(model: Model) -> Usage:
    """The one set of tables for a model."""
    return Usage(model)


def common_among(shares: NDArray[np.floating], size: int) -> int:
    """How many of these words of one size are common, given their shares of running text."""
    return int(np.count_nonzero(shares > math.exp(COMMON + SHORT_COST * max(5 - size, 0))))


def is_common(word: str, model: Model) -> bool:
    """Whether a reader would know a word at once."""
    return bool(common_among(np.exp([model.lexicon.log_prob(word) or -np.inf]), len(word)))


def _find(
    tokens: NDArray[np.uint16], starts: NDArray[np.int32], context: int, token: int
) -> int | None:
    """The place of `token` among the sorted followers of `context`."""
    end = starts.item(context + 1)
    place = bisect_left(tokens.data, token, starts.item(context), end)
    return place if place < end and tokens.item(place) == token else None
