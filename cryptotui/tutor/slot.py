"""A cipher word that still has blanks, and the dictionary words that could fill it."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.lexicon import Matches
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import COINCIDENCE, Floats, Odds
from cryptotui.tutor.outline import Outline
from cryptotui.tutor.usage import common_among
from cryptotui.tutor.wording import CHOICES, GAP, listed, plural

if TYPE_CHECKING:
    from cryptotui.tutor.position import Position

UNLISTED_WORDS, UNLISTED_NAMES = 0.02, 0.5
"""The shares of words, and of names, that the dictionary lacks."""
LONG_WORD = 6
"""The length from which a person cannot name a word until half of it is known."""
MOST_WORDS = 1500
"""With homophones a pattern rules out few words, so only the commonest that fit are weighed."""
SHARED_TRUST = 0.85
"""The power that evens out their odds: among so many, the favourite is overrated."""


class Slot:
    """A cipher word with blanks, wherever it stands."""

    def __init__(self, position: "Position", outline: Outline, word: Spelling) -> None:
        self.position, self.outline, self.word = position, outline, word
        self.places = outline.places[word]
        self.blanks = position.blanks_in(word)
        self.reads = position.read(word)
        self.size = len(word) - word.count(APOSTROPHE)
        self.filled = 1 - self.reads.count(GAP) / self.size
        """The share of its letters that are known."""

    @cached_property
    def name(self) -> str:
        """The word as it is written."""
        return self.position.spell(self.word)

    @property
    def shown(self) -> str:
        """The word as it is written and, if any of it is known, as it reads."""
        return self.position.shown(self.word)

    @property
    def cells(self) -> frozenset[int]:
        """The cells of all its copies."""
        return self.outline.cells(self.word)

    @property
    def within_reach(self) -> bool:
        """Whether a person could be asked to name it: it is short, or half of it is known."""
        return self.size < LONG_WORD or self.filled >= 0.5

    @property
    def has_repeats(self) -> bool:
        """Whether a blank symbol stands in it twice."""
        return self.reads.count(GAP) > len(self.blanks)

    @cached_property
    def agreeing(self) -> Matches:
        """The words with its pattern and its known letters, whether or not the rest are free."""
        found, seen = self.outline.agreeing, (self.word, self.reads)
        if seen not in found:
            letters, shares = self.position.agreeing(self.word, self.outline.matching(self.word))
            most = None if self.position.distinct else MOST_WORDS
            found[seen] = Matches(letters[:most], shares[:most])
        return found[seen]

    @cached_property
    def odds(self) -> Odds:
        """The words that it could be, by how common they are."""
        letters, weights = self._fitting[0], self._weights
        if not self.position.distinct:
            return Odds.of(self.blanks, letters, weights, max(self.total - weights.sum(), 0.0))
        return Odds(self.blanks, letters, weights / self.total)

    @cached_property
    def total(self) -> float:
        """The share of running text that could stand here, in the dictionary or not."""
        position = self.position
        shares = position.usage.letters
        room = position.free if position.distinct else position.room[0]
        spelling = float(shares @ room) ** len(self.blanks)
        spelling *= COINCIDENCE ** (self.reads.count(GAP) - len(self.blanks))
        known = (at for at in map(position.letters.find, self.reads) if at >= 0)
        spelling *= math.prod(map(shares.item, known))
        rate = UNLISTED_WORDS if self.word in self.outline.in_prose else UNLISTED_NAMES
        unlisted = rate * math.exp(length_log_prob(self.size)) * spelling
        return float(self._weights.sum() + unlisted) or 1.0

    def choices(self, letters: Mapping[int, str]) -> str:
        """The word with these letters and its likeliest rivals, in no order that betrays it."""
        likeliest = self.position.likeliest(self.word, self.odds)
        words = decent(dict.fromkeys([self.position.read(self.word, letters), *likeliest]))
        words = sorted(words[:CHOICES])
        if len(self.odds.shares) > len(words):
            words.append("another word")
        return listed(words, "or")

    @property
    def common(self) -> int:
        """How many common words fit."""
        return common_among(self._fitting[1], self.size)

    @cached_property
    def _weights(self) -> Floats:
        letters, frequencies = self._fitting
        if self.position.distinct or not len(letters):
            return frequencies
        weights = frequencies * self.position.openness(letters)
        flattened = weights**SHARED_TRUST
        return np.asarray(flattened * weights.sum() / flattened.sum())

    @cached_property
    def _fitting(self) -> tuple[NDArray[np.uint8], Floats]:
        return self.position.filling(self.word, self.agreeing)


def cipher_words(slots: Iterable[Slot]) -> str:
    """`cipher words DKT (TH_) and CKTP`."""
    return plural("cipher word", [slot.shown for slot in slots])
