"""The prior on a repeating key: most are words, some are phrases or digits, and some are random."""

from functools import cache
from math import log

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.model import Model, load_model
from cryptotui.language.tables import LONGEST_WORD
from cryptotui.solver.diagnosis.urns import Ids

_RANDOM, _PHRASE, _WORD, _DIGITS = map(log, (0.2, 0.25, 0.5, 0.05))
"""The log of the share of keys of each kind."""
FLATTENING = 0.5
"""Setters like rarer words than writers do, so a word's frequency counts to this power."""
_MOST_WORDS = 8_000
"""So many words of each length are tried as keys."""
_USUAL_PERIOD = 10


def period_log_prob(period: int) -> float:
    """The prior on a period, which is level up to the usual ones and then falls away."""
    return -log(1.5 * _USUAL_PERIOD) - 3 * log(max(period / _USUAL_PERIOD, 1))


def keyword_log_prob(keyword: str, model: Model, letters: str) -> float:
    """Among the keys of its length in these letters."""
    ways = [_RANDOM - len(keyword) * log(len(letters))]
    if max(map(letters.index, keyword)) < 10:  # Gronsfeld's key is a number.
        ways.append(_DIGITS - len(keyword) * log(10))
    for each in _sources(model):
        ids = each.alphabet.encode(keyword)
        if ids.max() < len(each.alphabet):
            single, triple = (each.letter_log_probs(order) for order in (1, 3))
            spelled = single[ids[:2]].sum() + triple[ids[:-2], ids[1:-1], ids[2:]].sum()
            ways.append(_PHRASE + float(spelled))
        if (log_prob := each.lexicon.log_prob(keyword)) is not None:
            ways.append(_WORD + FLATTENING * log_prob - _words(each, len(keyword))[2])
    return float(np.logaddexp.reduce(ways))


def dictionary_keys(model: Model, letters: str, period: int) -> tuple[Ids, NDArray[np.float32]]:
    """The commoner words of this length, a column each in ids among `letters`, and their priors."""
    spellings, weights, total = _words(model, period)
    ids = np.array([*map(letters.find, model.alphabet.letters), -1])[spellings]
    fits = (ids >= 0).all(axis=0)
    return ids[:, fits], weights[fits] - total


def _sources(model: Model) -> set[Model]:
    """A keyword is often English, whatever the text is."""
    is_latin = set(ENGLISH.alphabet.letters) <= set(model.alphabet.letters)
    return {model, load_model(ENGLISH.code)} if is_latin else {model}


@cache
def _words(model: Model, length: int) -> tuple[NDArray[np.uint8], NDArray[np.float32], float]:
    """Spellings by position, the log of each word's weight, and the log of all their weight."""
    words = model.dictionary
    sizes = np.count_nonzero(words.patterns, axis=1).astype(np.uint8)
    entries = np.flatnonzero(sizes.repeat(np.diff(words.pattern_starts)) == length)
    if length > LONGEST_WORD or not len(entries):
        return np.empty((length, 0), np.uint8), np.empty(0, np.float32), 0.0
    weights = FLATTENING * words.log_probs[words.entries[entries]]
    best = np.argsort(-weights, kind="stable")[:_MOST_WORDS]
    total = log(np.exp(weights).sum())
    return words.spellings[:length].take(entries[best], axis=1), weights[best], total
