"""Word n-gram models in the ARPA text format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.tables import RARE, STOP
from cryptotui.language.training.backoff import Backoff, Floats, Level, pack

_SECTION = re.compile(r"^\\\d+-grams:\s*$", re.MULTILINE)
_LAST_LINE = re.compile(r"^\\end\\\s*$", re.MULTILINE)
_DATA = re.compile(r"^\\data\\\s*$", re.MULTILINE)
"""On a line of its own. Toolkits write a preamble above it, which mentions it and the sections."""
_LONGEST_PREAMBLE = 100_000
_START, _END = "<s>", "</s>"
_ABSENT = -1
_NEVER = 1e-30
_MOST_LOG_PROB, _MOST_LOG_BACKOFF = 0.01, 100.0
"""In base 10. Rounding may take a probability just past 1, and toolkits write 99 for infinity."""


def is_arpa(text: str) -> bool:
    """Whether a file's text is an ARPA model."""
    return _DATA.search(text, 0, _LONGEST_PREAMBLE) is not None


@dataclass(frozen=True)
class Arpa:
    """An ARPA model's first three orders, over its own vocabulary."""

    words: list[str]
    orders: list[tuple[NDArray[np.int32], Floats, Floats]]
    """For each order: its n-grams as rows of word numbers, their probabilities and backoffs."""

    @classmethod
    def parse(cls, text: str, name: str) -> "Arpa":
        """Read the text of an ARPA file."""
        numbers: dict[str, int] = {}
        body, *after_end = _LAST_LINE.split(_DATA.split(text, maxsplit=1)[-1], maxsplit=1)
        sections = _SECTION.split(body)[1:] if after_end else []
        try:
            orders = [
                _parse_section(section, order, numbers)
                for order, section in enumerate(sections[:3], start=1)
            ]
        except ValueError as error:
            raise InputError(f"{name} is not a valid ARPA file: {error}") from error
        if len(orders) < 2 or not all(len(probs) for _, probs, _ in orders):
            raise InputError(f"{name} is not a whole ARPA file with bigrams")
        return cls(list(numbers), orders)

    @property
    def unigrams(self) -> dict[str, float]:
        """The probability of each word."""
        rows, probs, _ = self.orders[0]
        return {self.words[n]: p for n, p in zip(rows[:, 0].tolist(), probs.tolist(), strict=True)}

    def over(self, tokens: Mapping[str, int], size: int) -> Backoff:
        """The same model over these tokens. N-grams of words that have none are dropped.

        Words that differ only in case or accents share a token, and their entries are merged.
        """
        known = {**tokens, _START: STOP, _END: STOP}
        token_of = np.array([known.get(word, _ABSENT) for word in self.words])
        rows, probs, backoffs = self.orders[0]
        unigrams = token_of[rows[:, 0]]
        is_end = np.array([self.words[number] == _END for number in rows[:, 0]])
        frequencies = np.zeros(size)
        np.add.at(frequencies, np.where(unigrams == _ABSENT, RARE, unigrams), probs)
        commonness = np.full(len(self.words), _NEVER)
        commonness[rows[:, 0]] = np.maximum(probs, _NEVER)
        weights = np.ones(size)
        is_context = (unigrams != _ABSENT) & ~is_end
        contexts, merged = np.unique(unigrams[is_context], return_inverse=True)
        weights[contexts] = _mean(merged, backoffs[is_context], commonness[rows[is_context, 0]])
        levels = [Level(np.arange(size), frequencies, weights)]
        for rows, probs, backoffs in self.orders[1:]:
            if not (usable := (token_of[rows] != _ABSENT).all(axis=1)).any():
                break
            entries = rows[usable], probs[usable], backoffs[usable]
            levels.append(_merged(*entries, token_of, commonness))
        return Backoff(tuple(levels), frequencies)


def _merged(
    rows: NDArray[np.int32],
    probs: Floats,
    backoffs: Floats,
    token_of: NDArray[np.intp],
    commonness: Floats,
) -> Level:
    """The spellings of a last word add up. Those of a context count as often as each is met."""
    grams, merged = np.unique(pack(*token_of[rows].T), return_inverse=True)
    met = commonness[rows[:, :-1]].prod(axis=1)
    # One row for each spelling of a context that an n-gram has.
    _, firsts = np.unique(np.column_stack([merged, rows[:, :-1]]), axis=0, return_index=True)
    totals = np.bincount(merged[firsts], met[firsts])
    shared = np.bincount(merged, met * probs) / totals
    return Level(grams, shared, _mean(merged, backoffs, met * np.maximum(probs, _NEVER)))


def _mean(groups: NDArray[np.intp], values: Floats, weights: Floats) -> Floats:
    return np.asarray(np.bincount(groups, values * weights) / np.bincount(groups, weights))


def _parse_section(
    section: str, order: int, numbers: dict[str, int]
) -> tuple[NDArray[np.int32], Floats, Floats]:
    words: list[int] = []
    log_probs, log_backoffs = [], []
    for line in section.splitlines():
        if fields := line.split():
            if len(fields) <= order:
                raise ValueError(f"{line.strip()[:40]!r} is not a {order}-gram")
            log_prob = float(fields[0])
            log_backoff = float(fields[-1]) if len(fields) > order + 1 else 0.0
            if not (log_prob < _MOST_LOG_PROB and log_backoff <= _MOST_LOG_BACKOFF):
                raise ValueError(f"{line.strip()[:40]!r} has a number out of range")
            log_probs.append(log_prob)
            log_backoffs.append(log_backoff)
            words += [numbers.setdefault(word, len(numbers)) for word in fields[1 : order + 1]]
    rows = np.array(words, dtype=np.int32).reshape(-1, order)
    return rows, 10 ** np.array(log_probs), 10 ** np.array(log_backoffs)
