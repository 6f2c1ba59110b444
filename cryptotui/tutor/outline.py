"""What can be seen of a text before any letter is known: its words, in order, and its pauses."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from cryptotui.language.lexicon import Matches
from cryptotui.language.tables import LONGEST_WORD, RARE, STOP
from cryptotui.puzzle.sampling import Sampling
from cryptotui.puzzle.words import Role, Spelling, Words, pauses

OPENING = 3000
"""The cells of a long text that are read through."""
LOOKED_AT = Sampling(OPENING, occurrences=4, context=0)
"""Beyond the opening, only the first few words that have each symbol are looked at."""
IN_VIEW, COMMONEST_WORDS = Sampling(opening=30, occurrences=4, context=0), 10
"""The different words that are reasoned about: the first, a few for each symbol, the commonest."""


class Item(NamedTuple):
    """A cipher word, or else the token of a pause."""

    cells: range = range(0)
    word: Spelling = ()
    token: int = RARE
    gap: str = ""
    """What is printed after the word, or all that is printed in the pause."""


class Outline:
    """The words that the tutor looks at."""

    def __init__(
        self, words: Words, matching: Callable[[Spelling], Matches], skipped: frozenset[int]
    ) -> None:
        """A word with a `skipped` cell, or in a code, is not taken for language."""
        self.items = [Item(token=STOP)]
        self.places: dict[Spelling, list[int]] = defaultdict(list)
        """Where each word stands in `items`."""
        self.in_prose: set[Spelling] = set()
        """The words that are not only names."""
        self.matching = cache(matching)
        self.agreeing: dict[tuple[Spelling, str], Matches] = {}
        """The matches of a word while it reads so, which most steps leave as they were."""
        previous = -1
        for number in _numbers(words):
            cells, spelling, role = words[number]
            gap = words.gaps[number + 1]
            if number > previous + 1:
                self.items.append(Item())
            if role is Role.CODE or not skipped.isdisjoint(cells) or not _is_guessable(spelling):
                self.items.append(Item(cells))
            else:
                self.places[spelling].append(len(self.items))
                self.items.append(Item(cells, spelling, gap=gap))
                if role is Role.PROSE:
                    self.in_prose.add(spelling)
            self.items += [Item(token=token, gap=gap) for token in pauses(gap, words.alphabet)]
            previous = number
        self.in_view = self._sample()

    def cells(self, word: Spelling, part: slice = slice(None)) -> frozenset[int]:
        """The cells of every copy of `word`, or of a part of it."""
        return frozenset(c for place in self.places[word] for c in self.items[place].cells[part])

    def in_question(self, place: int) -> bool:
        """Whether the sentence that holds an item ends in a question mark."""
        return next(("?" in item.gap for item in self.items[place:] if item.token == STOP), False)

    def _sample(self) -> list[Spelling]:
        commonest = sorted(self.places, key=lambda word: -len(self.places[word]))[:COMMONEST_WORDS]
        taken = zip(self.places, IN_VIEW.of_words(list(self.places)), strict=True)
        return [word for word, is_taken in taken if is_taken or word in commonest]


def _is_guessable(word: Spelling) -> bool:
    return len(word) <= LONGEST_WORD and any(isinstance(symbol, int) for symbol in word)


def _numbers(words: Words) -> list[int]:
    """The words of the opening, and the first few that hold each symbol."""
    taken = np.logical_or.reduceat(LOOKED_AT.of_cells(words.ids), words.starts)
    return list(np.flatnonzero(taken).tolist())
