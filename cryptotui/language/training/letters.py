"""Letter n-gram tables: for text without spaces, and for the spelling of unknown words."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import Alphabet
from cryptotui.language.model import SPELLING_ORDER
from cryptotui.language.tables import UNIT
from cryptotui.language.training.backoff import Floats

# Letters are counted this many at a time, to bound the memory that it takes.
_CHUNK = 20_000_000
# How many sightings the order below is worth, for each different letter seen after a context.
_CAUTION = 3.0


def as_costs(probs: Floats, coarseness: int = 1) -> NDArray[np.uint8]:
    """Probabilities as bytes: minus their logs, in multiples of `coarseness` UNITs."""
    steps = np.rint(-np.log(probs) / (UNIT * coarseness)) * coarseness
    return np.asarray(steps.clip(0, 255), dtype=np.uint8)


def letter_tables(texts: Iterable[NDArray[np.uint8]], size: int, order: int) -> list[Floats]:
    """P(letter | those before) for each order up to `order`, from runs of letter ids."""
    counts = np.zeros(size**order)
    for text in texts:
        for start in range(0, len(text) - order + 1, _CHUNK):
            chunk = text[start : start + _CHUNK + order - 1]
            counts += np.bincount(_windows(chunk, size, order), minlength=len(counts))
    return _witten_bell(counts.reshape((size,) * order))


def spelling_table(words: Iterable[str], alphabet: Alphabet) -> Floats:
    """P(letter or edge | the three before), over words that each count once."""
    edge, size = len(alphabet) + 1, len(alphabet) + 2
    padding = " " * (SPELLING_ORDER - 1)
    text = alphabet.encode(padding + padding.join(words) + " ").clip(max=edge)
    windows = _windows(text, size, SPELLING_ORDER)
    in_padding = windows % size**2 == edge * size + edge
    counts = np.bincount(windows[~in_padding], minlength=size**SPELLING_ORDER).astype(np.float64)
    return _witten_bell(counts.reshape((size,) * SPELLING_ORDER))[-1]


def _windows(text: NDArray[np.uint8], size: int, order: int) -> NDArray[np.int32]:
    """Each run of `order` letters, as a number in base `size`."""
    count = len(text) - order + 1
    windows = np.zeros(count, dtype=np.int32)
    for place in range(order):
        windows *= size
        windows += text[place : place + count]
    return windows


def _witten_bell(counts: Floats) -> list[Floats]:
    """Conditional probabilities of each order, each leaning on the one below where it is unsure."""
    if counts.ndim == 1:
        return [(counts + 1) / (counts + 1).sum()]
    lower = _witten_bell(counts.sum(axis=0))
    caution = _CAUTION * np.count_nonzero(counts, axis=-1, keepdims=True).clip(min=1)
    return [*lower, (counts + caution * lower[-1]) / (counts.sum(axis=-1, keepdims=True) + caution)]
