"""The words of a language, looked up by spelling or by their pattern of repeats."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE, Alphabet
from cryptotui.language.tables import LONGEST_WORD, RARE, Dictionary

_APOSTROPHE_PLACE = 255
_RARE_WORD = -12.5
"""The log-probability that divides common words from rare ones: about one in 270,000."""
_MUCH_LIKELIER = 4.0
"""A rare word looks misspelt if one letter changed gives a word that is so many nats likelier."""
_SHORTEST_ODD = 6
"""Every shorter word is one letter away from some common one."""
_SHORT_COST = 2.5
"""Added to _RARE_WORD for each letter under four, as nearly every short string is some word."""


def pattern_of(word: Iterable[Hashable]) -> bytes:
    """Number a word's letters or symbols as they first appear: THAT and DKBD are both 1231."""
    places: dict[Hashable, int] = {APOSTROPHE: _APOSTROPHE_PLACE}
    return bytes([places.setdefault(symbol, len(places)) for symbol in word])


class Matches(NamedTuple):
    """Dictionary words of one pattern, the likeliest first."""

    letters: NDArray[np.uint8]
    """A row of letter ids for each word; `Alphabet.decode` spells one."""
    probabilities: NDArray[np.float32]
    """The share of running text that each word makes up."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A dictionary with word frequencies."""

    alphabet: Alphabet
    dictionary: Dictionary

    def matching(self, word: Iterable[Hashable]) -> Matches:
        """The words with the pattern of `word`: letters or symbol ids, and APOSTROPHEs."""
        pattern = pattern_of(word)
        (start,), (end,) = self.locate([pattern])
        if start == end:
            return Matches(np.empty((0, len(pattern)), np.uint8), np.empty(0, np.float32))
        letters = self.dictionary.spellings[: len(pattern), start:end].T
        ids = self.dictionary.entries[start:end]
        return Matches(letters, np.exp(self.dictionary.log_probs[ids]))

    def repeating(self, word: Iterable[Hashable]) -> Matches:
        """The words that repeat a letter wherever `word` does, and perhaps elsewhere too."""
        pattern = pattern_of(word)
        if len(pattern) > LONGEST_WORD:
            return self.matching(pattern)
        return self._repeating(pattern)

    @cached_property
    def _repeating(self) -> Callable[[bytes], Matches]:
        """Most words of a homophonic cipher repeat no symbol, and so share a few patterns."""
        return lru_cache(maxsize=256)(self._find_repeating)

    def _find_repeating(self, pattern: bytes) -> Matches:
        entries, wanted = self._by_length[len(pattern)], np.frombuffer(pattern, np.uint8)
        letters = self.dictionary.spellings[: len(pattern)].take(entries, axis=1)
        fits = ((letters == len(self.alphabet)) == (wanted == _APOSTROPHE_PLACE)[:, None]).all(0)
        fits &= (letters == letters[[pattern.index(place) for place in pattern]]).all(0)
        ids = self.dictionary.entries[entries[fits]]
        return Matches(letters[:, fits].T, np.exp(self.dictionary.log_probs[ids]))

    def locate(self, patterns: list[bytes]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Where the entries of each pattern begin, and where they end."""
        wanted = np.array(patterns, dtype=f"S{LONGEST_WORD}")
        places = self._patterns.searchsorted(wanted).clip(max=len(self._patterns) - 1)
        starts = self.dictionary.pattern_starts
        return starts[places], starts[places + (self._patterns[places] == wanted)]

    def log_prob(self, word: str) -> float | None:
        """The log of the share of running text that a word in capitals makes up, if it is known."""
        return self._log_prob_at(self._walk(0, self.alphabet.encode(word).tolist()))

    def word_id(self, word: str) -> int:
        """The id of a word in capitals, or RARE if it is unknown."""
        node = self._walk(0, self.alphabet.encode(word).tolist())
        return int(self.dictionary.trie.item(node)[2])

    def is_odd(self, word: str) -> bool:
        """Whether a word is unknown, or is rare and one letter away from a common one."""
        log_prob = self.log_prob(word)
        if log_prob is None or log_prob > _RARE_WORD or len(word) < _SHORTEST_ODD:
            return log_prob is None
        letters, node = self.alphabet.encode(word).tolist(), 0
        for place, letter in enumerate(letters, start=1):
            children, first_child, _ = self.dictionary.trie.item(node)
            for other in range(first_child, first_child + children.bit_count()):
                near = self._log_prob_at(self._walk(other, letters[place:]))
                if near is not None and near > log_prob + _MUCH_LIKELIER:
                    return True
            node = self._walk(node, [letter])
        return False

    def is_common(self, word: str) -> bool:
        """Whether a reader knows a word in capitals at sight."""
        log_prob = self.log_prob(word)
        return log_prob is not None and log_prob > _RARE_WORD + _SHORT_COST * max(4 - len(word), 0)

    def _walk(self, node: int, letters: list[int]) -> int:
        """The trie node that `letters` lead to; or the root, where no word ends, if none."""
        for letter in letters:
            children, first_child, _ = self.dictionary.trie.item(node)
            if not children >> letter & 1:
                return 0
            node = first_child + (children & ((1 << letter) - 1)).bit_count()
        return node

    def _log_prob_at(self, node: int) -> float | None:
        word = self.dictionary.trie.item(node)[2]
        return None if word == RARE else float(self.dictionary.log_probs[word])

    @cached_property
    def _by_length(self) -> list[NDArray[np.intp]]:
        """The entries of each length, the likeliest first."""
        sizes = np.count_nonzero(self.dictionary.patterns, axis=1).astype(np.uint8)
        lengths = sizes.repeat(np.diff(self.dictionary.pattern_starts))
        order = np.lexsort((self.dictionary.entry_costs, lengths))
        return np.split(order, np.bincount(lengths, minlength=LONGEST_WORD).cumsum())

    @cached_property
    def _patterns(self) -> NDArray[np.bytes_]:
        return self.dictionary.patterns.view(f"S{LONGEST_WORD}").ravel()
