"""Letter n-grams for a Gibbs sampler: smoother than a model's own, and laid out in rows.

They are derived from any model when they are first needed.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import SPELLING_ORDER, Model
from cryptotui.language.tables import UNIT

GRAM_UNIT = 1 / 12
"""The nats in one step of a row's costs."""
_CACHE_LINE = 64
_NARROW, _WIDE = 32, 64
"""The bytes in a row: the smaller that has one for each letter."""
_WEIGHTS = {4: (-0.6, 1.1, 1.4, 1.25), 5: (-0.6, 0.85, 1.3, 1.25, 1.2)}
"""By order: how much the cost of each letter counts, given those before it. These were tuned."""
_CAPS = {4: 13.5, 5: 15.0}
"""By order, the nats at which costs level off: to a chain, all gibberish is much alike."""
_SHARPNESS, _SOFTNESS = 0.5, 2.8
"""What all costs are multiplied by, and over how many nats the cap sets in."""
_FLOOR = 8.0
"""The first weight is negative, so a sum may be too: by at most so many nats."""
_WORDS_COUNTED, _SPELLED_WEIGHT = 120, 3e-6
"""Words that cost up to so many UNITs are counted. The rest go by their spelling alone."""
_SETTLING_STEPS = 20
"""Of the power iteration that finds how common each run of three letters or spaces is."""


class GramRows(NamedTuple):
    """N-gram costs, arranged so that one row scores every letter for a symbol at once.

    A symbol fills some set of an n-gram's places, written as a bit for each. For each such set, and
    each choice of letters for the other places, a row has the cost of each letter in that set.
    """

    table: NDArray[np.uint8]
    starts: NDArray[np.int32]
    """By set: its row where the other letters all have id 0."""
    strides: NDArray[np.int32]
    """By set and place: how far on the row is for each step of that place's letter."""
    width: int

    @property
    def order(self) -> int:
        """How many places there are."""
        return int(self.strides.shape[1])


def longest_order(model: Model) -> int:
    """That of the model's letter n-grams, unless its alphabet would make the rows too many."""
    return len(model.letter_costs) if len(model.alphabet) <= _NARROW else 4


@cache
def letter_rows(model: Model, order: int) -> GramRows:
    """For text without spaces."""
    return in_rows(_smoothed(model.letter_costs[:order]))


@cache
def word_rows(model: Model) -> GramRows:
    """For text with spaces. After the last letter's id comes that of the space."""
    onward = _next_letters(model)
    shares = np.full(onward.shape[:-1], 1 / onward[..., 0].size, np.float32)
    for _ in range(_SETTLING_STEPS):
        shares = np.einsum("abc,abcd->bcd", shares, onward)
    joint, costs = shares[..., None] * onward + np.float32(1e-20), []
    while joint.ndim:
        given = -np.log(joint / joint.sum(axis=-1, keepdims=True)) / UNIT
        costs.append(given.round().clip(max=255).astype(np.uint8))
        joint = joint.sum(axis=0)
    return in_rows(_smoothed(tuple(costs[::-1])))


def _smoothed(costs: tuple[NDArray[np.uint8], ...]) -> NDArray[np.uint8]:
    """A weighted sum of the costs of each n-gram's letters, softly capped."""
    cap, total = _CAPS[len(costs)], np.array(_FLOOR / UNIT, np.int16)
    for given, weight in zip(costs, _WEIGHTS[len(costs)], strict=True):
        total = total[..., None] + np.rint(weight * np.arange(256)).astype(np.int16)[given]
    nats = np.arange(total.max() + 1) * UNIT - _FLOOR
    capped = _SHARPNESS * (cap - _SOFTNESS * np.logaddexp(0, (cap - nats) / _SOFTNESS))
    steps = np.rint((capped - capped[0]) / GRAM_UNIT).astype(np.uint8)
    return np.asarray(steps.take(total, mode="clip"))


def in_rows(costs: NDArray[np.uint8]) -> GramRows:
    """The rows for a table with an axis for each letter of an n-gram."""
    order, size = costs.ndim, len(costs)
    width = _NARROW if size <= _NARROW else _WIDE
    room = np.zeros(((size + 1) ** order - size**order) * width + _CACHE_LINE, np.uint8)
    table = room[-room.ctypes.data % _CACHE_LINE :]
    starts, strides = np.zeros(1 << order, np.int32), np.zeros((1 << order, order), np.int32)
    at = 0
    for places in range(1, 1 << order):
        others = [place for place in range(order) if not places >> place & 1]
        rows = table[at : at + size ** len(others) * width].reshape(*[size] * len(others), width)
        axes = [place if place in others else order for place in range(order)]
        rows[..., :size] = np.einsum(costs, axes, [*others, order])
        starts[places], strides[places, others] = at, rows.strides[:-1]
        at += rows.size
    return GramRows(table, starts, strides, width)


def _next_letters(model: Model) -> NDArray[np.float32]:
    """P(letter or space | the three before), where words come at their frequencies, unrelated."""
    dictionary, space = model.dictionary, len(model.alphabet)
    common = np.flatnonzero(dictionary.entry_costs <= _WORDS_COUNTED)
    patterns = dictionary.pattern_starts.searchsorted(common, "right") - 1
    spellings = dictionary.spellings[:, common].T
    is_letter = (dictionary.patterns[patterns] > 0) & (spellings < space)
    padded = np.pad(spellings, ((0, 0), (SPELLING_ORDER - 1, 1)), constant_values=space)
    kept = np.pad(is_letter, ((0, 0), (SPELLING_ORDER - 1, 1)), constant_values=True)
    weights = np.exp(-UNIT * dictionary.entry_costs[common]).repeat(kept.sum(axis=1))
    shape = (space + 1,) * SPELLING_ORDER
    windows = np.lib.stride_tricks.sliding_window_view(padded[kept], SPELLING_ORDER)
    grams = np.ravel_multi_index(tuple(windows.T), shape)
    counts = np.bincount(grams, weights[SPELLING_ORDER - 1 :], np.prod(shape)).reshape(shape)
    without_apostrophe = np.ix_(*[[*range(space), space + 1]] * SPELLING_ORDER)
    counts += _SPELLED_WEIGHT * np.exp(-UNIT * model.spelling_costs[without_apostrophe])
    counts[..., space, space] = 0
    # What came before a space says nothing of what follows it.
    counts[:, space] = counts[space, space]
    counts[:, :, space] = counts[space, space, space]
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True), np.float32)
