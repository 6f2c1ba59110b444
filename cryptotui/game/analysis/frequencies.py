"""What is common in the ciphertext, beside what is common in the language."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.rules.state import State
from cryptotui.language.model import Model
from cryptotui.language.tables import LONGEST_WORD
from cryptotui.puzzle.ciphertext import MARK


class Ranking(NamedTuple):
    """Two lists, each with the commonest first."""

    title: str
    cipher: Sequence[tuple[tuple[int, ...], int]]
    """Runs of symbol ids, with their counts."""
    language: list[tuple[str, float]]
    """Runs of letters, with their shares."""


def letters(analysis: Analysis) -> Ranking:
    """Single symbols and single letters."""
    counts = Counter({(s,): n for s, n in enumerate(analysis.ciphertext.counts.tolist())})
    shares = np.exp(analysis.model.letter_log_probs(1))
    return Ranking("Letters", counts.most_common(), _ranked(analysis.model, shares))


def rankings(analysis: Analysis, state: State, most: int) -> list[Ranking]:
    """Letters, pairs and doubles; and, where there are words, their first and last letters."""
    model, ids = analysis.model, analysis.ciphertext.ids.astype(np.intp)
    size = len(analysis.ciphertext.symbols)
    adjacent = (ids[:-1] != MARK) & (ids[1:] != MARK)
    codes, tally = np.unique((ids[:-1] * size + ids[1:])[adjacent], return_counts=True)
    pairs = Counter(
        {divmod(at, size): n for at, n in zip(codes.tolist(), tally.tolist(), strict=True)}
    )
    shares = np.exp(model.letter_log_probs(1)[:, np.newaxis] + model.letter_log_probs(2))
    doubles = [(pair, count) for pair, count in pairs.most_common() if pair[0] == pair[1]]
    tables = [
        letters(analysis),
        Ranking("Pairs", pairs.most_common(), _ranked(model, shares)),
        Ranking("Doubles", doubles, _ranked(model, np.diag(shares.diagonal()))),
    ]
    if words := analysis.division(state).words:
        for title, end in (("Word starts", 0), ("Word ends", -1)):
            edges: Counter[tuple[int, ...]] = Counter(
                (edge,) for word in words if isinstance(edge := word.spelling[end], int)
            )
            tables.append(Ranking(title, edges.most_common(), _ranked(model, _edges(model, end))))
    return [Ranking(title, cipher[:most], language[:most]) for title, cipher, language in tables]


def _edges(model: Model, end: int) -> NDArray[np.floating]:
    """The share of words that begin (0) or end (-1) with each letter."""
    words = model.dictionary
    lengths = np.count_nonzero(words.patterns.reshape(-1, LONGEST_WORD), axis=1)
    lengths = np.repeat(lengths, np.diff(words.pattern_starts))
    edges = words.spellings[lengths - 1 if end else 0, np.arange(len(lengths))]
    shares = np.bincount(edges, np.exp(words.log_probs[words.entries]))
    return np.asarray(shares[: len(model.alphabet)] / shares.sum())


def _ranked(model: Model, shares: NDArray[np.floating]) -> list[tuple[str, float]]:
    order = np.argsort(-shares, axis=None)[: len(model.alphabet)]
    runs = np.column_stack(np.unravel_index(order, shares.shape)).astype(np.uint8)
    return [(model.alphabet.decode(run), float(shares[tuple(run)])) for run in runs]
