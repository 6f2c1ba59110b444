"""A second opinion on the best readings, from evidence that is too slow to search with."""

from collections import Counter
from operator import eq

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.cloze import Cloze
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import Key
from cryptotui.solver.confidence.key_priors import completions, keyword_log_odds, shifts
from cryptotui.solver.search.search import Found, Search
from cryptotui.solver.search.tempering import Wording

# Fitted by logistic regression on solved puzzles. The trigrams alone are too sure of themselves,
# and the network takes over about half of their say on context.
LIKELIHOOD, TRIGRAMS_GIVE_UP, NETWORK = 0.93, 0.47, 0.48
# The network is asked about at most this many readings, within this many nats of the best.
_MOST_ASKED, _REACH = 20, 7.5


def patterned_keys(search: Search) -> list[Key]:
    """Keys that the words alone might not suggest, but that are likely for their pattern."""
    ciphertext, letters = search.task.puzzle.ciphertext, search.model.alphabet.letters
    best, symbols = search.best.key, ciphertext.symbols
    keys = [
        key
        for key in shifts(symbols, letters)
        if not search.convincing or sum(map(eq, key.letters, best.letters)) > len(symbols) / 2
    ]
    in_codes = Counter(s for code in ciphertext.codes for s in ciphertext.ids[code].tolist())
    spare = [s for s, count in in_codes.items() if s != MARK and count == ciphertext.counts[s]]
    keys += completions(best, spare, symbols, letters)
    return list(filter(search.tempering.constraints.admits, dict.fromkeys(keys)))


def rerank(found: list[Found], search: Search) -> NDArray[np.float64]:
    """The probability of each of a search's readings."""
    scores = LIKELIHOOD * np.array([reading.log_likelihood for reading in found])
    if len(found) > 1:
        puzzle, letters = search.task.puzzle, search.model.alphabet.letters
        symbols, counts = puzzle.ciphertext.symbols, puzzle.ciphertext.counts.tolist()
        scores += [keyword_log_odds(reading.key, symbols, letters) for reading in found]
        scores += [puzzle.family.log_emission(reading.key, counts) for reading in found]
    asked = np.argsort(-scores, kind="stable")[:_MOST_ASKED]
    asked = asked[scores[asked] > scores.max() - _REACH]
    if search.model.cloze and len(asked) > 1:
        wordings = [search.wording(found[row]) for row in asked.tolist()]
        contexts = np.array([wording.context for wording in wordings])
        changes = NETWORK * _gains(search.model.cloze, wordings)
        scores[asked] += changes - TRIGRAMS_GIVE_UP * (contexts - contexts[0])
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())


def _gains(cloze: Cloze, wordings: list[Wording]) -> NDArray[np.float64]:
    """How much better each wording's own words fit their gaps than those that the first has."""
    places = [
        {word: place for place, word in enumerate(zip(*w[:2], strict=True))} for w in wordings
    ]
    gaps: dict[tuple[int, int], int] = {}
    terms = [
        (row, sign, gaps.setdefault((one, place), len(gaps)))
        for row in range(1, len(wordings))
        for one, other, sign in ((row, 0, 1), (0, row, -1))
        for word, place in places[one].items()
        if word not in places[other]
    ]
    if not terms:
        return np.zeros(len(wordings))
    lifts = cloze.lifts([(wordings[row].tokens, place) for row, place in gaps])
    rows, signs, numbers = np.array(terms).T
    return np.asarray(np.bincount(rows, signs * lifts[numbers], len(wordings)))
