"""Which symbol, if any, is the enciphered space: the one that cuts the text into likely words."""

from collections import Counter
from collections.abc import Iterator
from math import log

import numpy as np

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
_FIRST_SYMBOL = 0x100


def length_log_prob(length: int) -> float:
    """The log of the share of words that have this length."""
    last = len(_LENGTH_LOG_PROBS) - 1
    return _LENGTH_LOG_PROBS[min(length, last)] + max(0, length - last) * _LONGER


def break_candidates(ciphertext: Ciphertext) -> list[tuple[int, float]]:
    """The symbol ids that could be the word break, best first, each with its log-odds.

    The odds are against there being no such symbol: against the printed spaces where those
    are taken as breaks, and otherwise against a text without breaks.
    """
    ids = ciphertext.ids[:SAMPLE]
    cells = np.where(ids == MARK, 0, ids + _FIRST_SYMBOL)
    if ciphertext.spacing is Spacing.WORDS:
        cells[[at for at, mark in enumerate(ciphertext.template[:SAMPLE]) if mark.isspace()]] = 32
    text = "".join(map(chr, cells[cells > 0].tolist()))
    return [(ord(cell) - _FIRST_SYMBOL, log_odds) for cell, log_odds in rank_breaks(text)]


def rank_breaks(text: str) -> list[tuple[str, float]]:
    """`break_candidates` for a text of nothing but symbols, a character each, and spaces."""
    printed = split_log_odds(text, " ") if " " in text else 0.0
    ranked = [(cell, _against(split_log_odds(text, cell), printed)) for cell in _frequent(text)]
    return sorted(ranked, key=lambda candidate: -candidate[1])


def split_log_odds(text: str, cell: str) -> float:
    """How much likelier the places of `cell` are for a word break than for some letter."""
    lengths = list(map(len, text.split(cell)))
    breaks = len(lengths) - 1
    others = len(text) - breaks
    as_letter = max(breaks * present + others * absent for present, absent in _LETTER_RATES)
    return sum(map(length_log_prob, lengths)) - as_letter


def _against(log_odds: float, printed: float) -> float:
    """Spaces that cut the text badly do not make any other symbol cut it well."""
    return log_odds - max(printed, -_MOST_FOR_BAD_SPACES)


def _frequent(text: str) -> Iterator[str]:
    least = _LEAST_SHARE * len(text)
    return (cell for cell, count in Counter(text).items() if count >= least and cell != " ")
