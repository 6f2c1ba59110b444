"""Word n-gram models in the ARPA text format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.tables import RARE, STOP
from cryptotui.language.training.backoff import Backoff, Floats, Level, pack

_SECTION = re.compile(r"^\\(?:\d+-grams:|end\\)\s*$", re.MULTILINE)
_START, _END = "<s>", "</s>"
_ABSENT = -1


def is_arpa(text: str) -> bool:
    """Whether a file's text is an ARPA model."""
    return "\\data\\" in text[:1000]


@dataclass(frozen=True)
class Arpa:
    """An ARPA model's first three orders, over its own vocabulary."""

    words: list[str]
    orders: list[tuple[NDArray[np.int32], Floats, Floats]]
    """For each: a row of word numbers an n-gram, the probabilities, and the backoff weights."""

    @classmethod
    def parse(cls, text: str, name: str) -> "Arpa":
        """Read the text of an ARPA file."""
        numbers: dict[str, int] = {}
        try:
            orders = [
                _parse_section(section, order, numbers)
                for order, section in enumerate(_SECTION.split(text)[1:-1][:3], start=1)
            ]
        except (ValueError, IndexError) as error:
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
        """The same model over these tokens. N-grams of words that have none are dropped."""
        known = {**tokens, _START: STOP, _END: STOP}
        token_of = np.array([known.get(word, _ABSENT) for word in self.words])
        rows, probs, backoffs = self.orders[0]
        unigrams = token_of[rows[:, 0]]
        is_end = np.array([self.words[number] == _END for number in rows[:, 0]])
        frequencies = np.zeros(size)
        np.add.at(frequencies, np.where(unigrams == _ABSENT, RARE, unigrams), probs)
        weights = np.ones(size)
        is_context = (unigrams != _ABSENT) & ~is_end
        weights[unigrams[is_context]] = backoffs[is_context]
        levels = [Level(np.arange(size), frequencies, weights)]
        for rows, probs, backoffs in self.orders[1:]:
            usable = (token_of[rows] != _ABSENT).all(axis=1)
            grams, firsts = np.unique(pack(*token_of[rows[usable]].T), return_index=True)
            if len(grams):
                levels.append(Level(grams, probs[usable][firsts], backoffs[usable][firsts]))
        return Backoff(tuple(levels), frequencies)


def _parse_section(
    section: str, order: int, numbers: dict[str, int]
) -> tuple[NDArray[np.int32], Floats, Floats]:
    words: list[int] = []
    log_probs, log_backoffs = [], []
    for line in section.splitlines():
        if fields := line.split():
            if len(fields) <= order:
                raise ValueError(f"{line.strip()[:40]!r} is not a {order}-gram")
            log_probs.append(float(fields[0]))
            words += [numbers.setdefault(word, len(numbers)) for word in fields[1 : order + 1]]
            log_backoffs.append(float(fields[-1]) if len(fields) > order + 1 else 0.0)
    rows = np.array(words, dtype=np.int32).reshape(-1, order)
    return rows, 10 ** np.array(log_probs), 10 ** np.array(log_backoffs)
