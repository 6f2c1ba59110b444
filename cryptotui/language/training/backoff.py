"""Backoff trigram models in training: estimated from counts, mixed, and pruned."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import STOP

Floats = NDArray[np.float64]
Grams = NDArray[np.int64]
"""N-grams packed into integers, the last token in the lowest bits, so that they sort by context."""

BITS = 16
MAX_TOKENS = 1 << BITS
LAST = MAX_TOKENS - 1
LAST_TWO = (1 << 2 * BITS) - 1
TINY = 1e-12


class Level(NamedTuple):
    """The n-grams of one order."""

    grams: Grams
    probs: Floats
    """P(last token | the others)."""
    backoffs: Floats
    """With the n-gram as a context: the weight of the order below, for tokens not listed."""

    def find(self, grams: Grams) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """The place of each n-gram, and whether it is really there."""
        places = self.grams.searchsorted(grams).clip(max=len(self.grams) - 1)
        return places, self.grams[places] == grams


class Backoff(NamedTuple):
    """Unigrams for every token, then bigrams and trigrams."""

    levels: tuple[Level, ...]
    frequencies: Floats
    """The share of running text that each token makes up, which smoothed unigrams are not."""

    def prob(self, grams: Grams, order: int) -> Floats:
        """P(last token | the others) for n-grams of this order, listed or not."""
        if order == 1:
            return self.levels[0].probs[grams]
        if order > len(self.levels):
            return self.prob(_shorter(grams, order), order - 1)
        places, listed = self.levels[order - 1].find(grams)
        probs = self.levels[order - 1].probs[places]
        unlisted = grams[~listed]
        contexts, known = self.levels[order - 2].find(unlisted >> BITS)
        weights = np.where(known, self.levels[order - 2].backoffs[contexts], 1.0)
        probs[~listed] = weights * self.prob(_shorter(unlisted, order), order - 1)
        return probs


def pack(*columns: NDArray[np.integer]) -> Grams:
    """The n-grams whose tokens are in these columns."""
    grams = columns[0].astype(np.int64)
    for column in columns[1:]:
        grams = grams << BITS | column
    return grams


def distinct(grams: Grams) -> tuple[Grams, NDArray[np.intp]]:
    """The different n-grams in order, and how often each occurs."""
    return np.unique(grams, return_counts=True)


def kneser_ney(text: NDArray[np.uint16], size: int) -> Backoff:
    """Interpolated modified Kneser-Ney trigrams of a text of tokens. STOP resets the context."""
    within = text[1:-1] != STOP
    trigrams, counts = distinct(pack(text[:-2], text[1:-1], text[2:])[within])
    openings = pack(text[:-1], text[1:])[text[:-1] == STOP]
    bigrams, continuations = distinct(np.concatenate([trigrams & LAST_TWO, openings]))
    followed = np.bincount(bigrams & LAST, minlength=size)
    model = Backoff(
        (Level(np.arange(size), followed / followed.sum(), np.ones(size)),),
        np.bincount(text, minlength=size) / len(text),
    )
    for order, grams, seen in ((2, bigrams, continuations), (3, trigrams, counts)):
        below = model.levels[-1]
        contexts, _ = below.find(grams >> BITS)
        discounts = _discounts(seen)
        totals = np.bincount(contexts, seen, len(below.grams))
        spare = np.bincount(contexts, discounts, len(below.grams))
        np.divide(spare, totals, out=below.backoffs, where=totals > 0)
        lower = model.prob(_shorter(grams, order), order - 1)
        probs = (seen - discounts) / totals[contexts] + below.backoffs[contexts] * lower
        model = model._replace(levels=(*model.levels, Level(grams, probs, np.ones(len(grams)))))
    return model


def mix(models: Sequence[Backoff], limits: tuple[int, int]) -> Backoff:
    """One model that averages these, cut to the bigrams and trigrams that matter most."""
    frequencies = np.mean([model.frequencies for model in models], axis=0) + TINY
    unigrams = np.mean([model.levels[0].probs for model in models], axis=0) + TINY
    size = len(unigrams)
    mixed = Backoff((Level(np.arange(size), unigrams, np.ones(size)),), frequencies)
    for order, limit in zip((2, 3), limits, strict=True):
        below = mixed.levels[-1]
        listed = [model.levels[order - 1].grams for model in models if len(model.levels) >= order]
        grams, _ = distinct(np.concatenate(listed or [pack(*[np.array([STOP])] * order)]))
        grams = grams[below.find(grams >> BITS)[1]] if listed else below.grams[:1] << BITS
        contexts, _ = below.find(grams >> BITS)
        probs = _average(models, grams, order)
        lower = mixed.prob(_shorter(grams, order), order - 1)

        # An n-gram is worth what the model would lose by backing off in its place.
        reach = frequencies[grams >> BITS * (order - 1)] * (
            below.probs[contexts] if order > 2 else 1
        )
        fallback = _backoffs(contexts, probs, lower, len(below.grams))[contexts] * lower
        worth = reach * (probs * np.log(probs / fallback) - probs + fallback)
        kept = np.sort(np.argpartition(-worth, min(limit, len(worth) - 1))[:limit])

        below.backoffs[:] = _backoffs(contexts[kept], probs[kept], lower[kept], len(below.grams))
        level = Level(grams[kept], probs[kept], np.ones(len(kept)))
        mixed = mixed._replace(levels=(*mixed.levels, level))
    return mixed


def _shorter(grams: Grams, order: int) -> Grams:
    return grams & (LAST if order == 2 else LAST_TWO)


def _discounts(counts: NDArray[np.intp]) -> Floats:
    """Chen and Goodman's discounts for counts of one, two, and more."""
    seen = np.bincount(counts.clip(max=5), minlength=6) + 1
    ratio = seen[1] / (seen[1] + 2 * seen[2])
    times = np.arange(1, 4)
    discounts = (times - (times + 1) * ratio * seen[2:5] / seen[1:4]).clip(0.1, times - 0.05)
    return np.asarray(discounts[counts.clip(max=3) - 1])


def _average(models: Sequence[Backoff], grams: Grams, order: int) -> Floats:
    """Weights each model by how often it met the previous token: an ARPA one knows no commas."""
    total, weights = np.full(len(grams), TINY**2), np.full(len(grams), TINY)
    for model in models:
        weight = np.sqrt(model.frequencies)[grams >> BITS & LAST]
        total += weight * model.prob(grams, order)
        weights += weight
    return np.asarray(total / weights)


def _backoffs(contexts: NDArray[np.intp], probs: Floats, lower: Floats, size: int) -> Floats:
    """The weights that make each context's probabilities sum to one."""
    left, left_below = (1 - np.bincount(contexts, shares, size) for shares in (probs, lower))
    return np.asarray(left.clip(min=1e-4) / left_below.clip(min=1e-4))
