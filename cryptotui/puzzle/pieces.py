"""A text without spaces, as a player's word breaks cut it.

A player marks only some of the breaks, so a piece may be one word or several. Its length says
which is likelier, and so does the share of the breaks that seem to have been marked.
"""

from bisect import bisect_right
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from math import exp

import numpy as np

from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.ciphertext import MARK, Ciphertext

MEAN_WORD = 4.4
FEWEST_UNMARKED = 0.05
"""The share of the breaks that even a thorough player is taken to have left out."""
LONGEST = 30
"""Pieces longer than this are all weighed alike."""


class Pieces:
    """The runs of symbols between the marked breaks, the printed marks and the ends."""

    def __init__(self, text: Ciphertext, breaks: Collection[int]) -> None:
        is_symbol = text.ids != MARK
        edges = sorted({0, *breaks, *(np.flatnonzero(np.diff(is_symbol)) + 1).tolist()})
        self.spans = [range(a, b) for a, b in pairwise([*edges, len(is_symbol)]) if is_symbol[a]]
        marked = len(breaks) * MEAN_WORD / int(is_symbol.sum())
        self.unmarked = max(round(1 - marked, 2), FEWEST_UNMARKED)
        """The share of the text's word breaks that the player seems not to have marked."""

    def at(self, cell: int) -> range:
        """The piece that holds an enciphered cell."""
        return self.spans[bisect_right(self.spans, cell, key=lambda span: span.start) - 1]

    def word_chance(self, span: range) -> float:
        """The probability, from its length alone, that a piece is one word."""
        any_words = _fillings(self.unmarked)[min(len(span), LONGEST)]
        return exp(length_log_prob(len(span))) / any_words


@lru_cache(maxsize=128)
def _fillings(unmarked: float) -> list[float]:
    """By length, the probability that words fill a piece exactly, with no break of it marked."""
    one_word = [exp(length_log_prob(length)) for length in range(LONGEST + 1)]
    fillings = [1.0]
    for length in range(1, LONGEST + 1):
        several = sum(one_word[first] * fillings[length - first] for first in range(1, length))
        fillings.append(one_word[length] + unmarked * several)
    return fillings
