"""Which symbol, if any, is the enciphered space: the one that cuts the text into likely words."""

from math import log

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import code_points
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing

SAMPLE = 3000
"""Cells that are enough to judge by."""

_LENGTH_SHARES = (4, 18, 20, 16, 11.5, 9, 7.5, 5.2, 3.6, 2.3, 1.3, 0.75, 0.4, 0.2, 0.1)
"""Per cent of words with 1, 2, 3... letters: English, with a longer tail for other languages."""
_LENGTH_LOG_PROBS = (log(0.002), *(log(share / 100) for share in _LENGTH_SHARES))
"""From length 0, a doubled space."""
_LONGER = log(0.55)
"""What each letter past the end of the table costs."""
_LETTER_RATES = [(log(rate), log(1 - rate)) for rate in (0.003, 0.01, 0.03, 0.06, 0.09, 0.12, 0.15)]
"""The shares of a text that one letter may make up."""
_LEAST_SHARE = 0.08
"""A space is about 18% of a text; a rarer symbol than this is not worth weighing."""
_MOST_FOR_BAD_SPACES = 6.0


def length_log_prob(length: int) -> float:
    """The log of the share of words that have this length."""
    last = len(_LENGTH_LOG_PROBS) - 1
    return _LENGTH_LOG_PROBS[min(length, last)] + max(0, length - last) * _LONGER


def break_candidates(ciphertext: Ciphertext) -> list[tuple[int, float]]:
    """The symbol ids that could be the word break, best first, each with its log-odds.

    The odds are against there being no such symbol: against the printed spaces where those
    are taken as breaks, and otherwise against a text without breaks.
    """
    ids, printed = ciphertext.ids[:SAMPLE], 0.0
    spaced = ciphertext.spacing is Spacing.WORDS
    is_space = np.isin(code_points(ciphertext.template[:SAMPLE]), [ord(" "), ord("\n")]) & spaced
    cells = ids[(ids != MARK) | is_space]
    if is_space.any():  # Spaces that cut the text badly do not make any other symbol cut it well.
        printed = max(split_log_odds(cells == MARK), -_MOST_FOR_BAD_SPACES)
    frequent = np.flatnonzero(np.bincount(cells[cells != MARK]) >= _LEAST_SHARE * len(cells))
    ranked = [(symbol, split_log_odds(cells == symbol) - printed) for symbol in frequent.tolist()]
    return sorted(ranked, key=lambda candidate: -candidate[1])


def split_log_odds(is_break: NDArray[np.bool_]) -> float:
    """How much likelier these places are for a word break than for some letter."""
    lengths = (np.diff(np.flatnonzero(is_break), prepend=-1, append=len(is_break)) - 1).tolist()
    breaks = len(lengths) - 1
    others = len(is_break) - breaks
    as_letter = max(breaks * present + others * absent for present, absent in _LETTER_RATES)
    return sum(map(length_log_prob, lengths)) - as_letter
