"""Is this a substitution of this language at all? Odds against the text's being mere letters.

A search always finds some best key, even for noise. What tells the two apart is whether the
language, averaged over all keys, explains the text better than unrelated letters would.
"""

from collections.abc import Iterable, Sequence
from math import lgamma, log

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.language.tables import UNIT
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.puzzle import Puzzle


def baseline(
    counts: NDArray[np.intp], puzzle: Puzzle, model: Model, lengths: Iterable[int] = ()
) -> float:
    """The log-likelihood above which a reading is evidence for a substitution.

    `counts` are those of the symbols, and `lengths` those of any words that printed spaces show.
    """
    kinds, total = max(len(model.alphabet), len(counts)), int(counts.sum())
    seen = [count for count in counts.tolist() if count]
    even = -total * log(kinds)  # Random letters, or a long key.
    uneven = lgamma(kinds) - lgamma(kinds + total) + sum(lgamma(count + 1) for count in seen)
    letters = max(even, uneven, _as_transposition(counts, puzzle.ciphertext.symbols, model))
    keys = log(puzzle.family.count_keys(len(seen), kinds))
    return letters + sum(map(length_log_prob, lengths)) + keys


def _as_transposition(counts: NDArray[np.intp], symbols: Sequence[str], model: Model) -> float:
    """The log-likelihood of the language's own letters, shuffled."""
    ids = [model.alphabet.letters.find(symbol) for symbol in symbols]
    return -np.inf if -1 in ids else -UNIT * float(counts @ model.letter_costs[0][ids])
