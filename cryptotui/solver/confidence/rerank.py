"""A second opinion on the best readings, from evidence that is too slow to search with."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import code_points
from cryptotui.language.cloze import Cloze
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.family import SIMPLE
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.words import find_words
from cryptotui.solver.confidence.key_priors import (
    completions,
    keyword_log_odds,
    likely_shifts,
    shift_name,
)
from cryptotui.solver.search.addresses import count_usual
from cryptotui.solver.search.search import Found, Search
from cryptotui.solver.search.tempering import Wording

if TYPE_CHECKING:
    from cryptotui.solver.confidence.neural.judge import NeuralJudge

# Fitted by logistic regression on solved puzzles. The trigrams alone are too sure of themselves,
# and the network takes over about half of their say on context.
LIKELIHOOD, TRIGRAMS_GIVE_UP, NETWORK = 0.93, 0.47, 0.48
# The network is asked about at most this many readings, within this many nats of the best.
_MOST_ASKED, _REACH = 20, 7.5
_TELLING = 5
"""If a convincing key's commonest symbols, so many of them, show no pattern, it has none."""
ADDRESS_WORD = 6.0
"""The nats that a reading gains for each COM or ORG in an address."""
NEAR_TIE = 0.5
"""A reading with this share of the best one's probability is within the model's own error of it."""
_TO_WIN = 1.05


def patterned_keys(search: Search) -> list[Key]:
    """Keys that the words alone might not suggest, but that are likely for their pattern."""
    if search.task.puzzle.family != SIMPLE:
        return []
    ciphertext, letters = search.task.puzzle.ciphertext, search.model.alphabet.letters
    best, symbols = search.best.key, ciphertext.symbols
    common = ciphertext.counts.argsort()[-_TELLING:].tolist()
    core = Key("".join(best.letters[s] for s in common)), tuple(symbols[s] for s in common)
    keys: list[Key] = []
    if not search.convincing or shift_name(*core, letters):
        keys += likely_shifts(ciphertext, search.task.known, search.model, search.log_odds < 0)
    in_codes = Counter(s for code in ciphertext.codes for s in ciphertext.ids[code].tolist())
    spare = [s for s, count in in_codes.items() if s != MARK and count == ciphertext.counts[s]]
    keys += completions(best, spare, symbols, letters)
    return list(filter(search.tempering.constraints.admits, dict.fromkeys(keys)))


def rerank(
    found: list[Found], search: Search, judge: "NeuralJudge | None" = None
) -> NDArray[np.float64]:
    """The probability of each of a search's readings."""
    scores = LIKELIHOOD * np.array([reading.log_likelihood for reading in found])
    keys = [reading.key for reading in found]
    if len(found) > 1:
        puzzle, letters = search.task.puzzle, search.model.alphabet.letters
        if puzzle.family == SIMPLE:
            scores += [keyword_log_odds(key, puzzle.ciphertext.symbols, letters) for key in keys]
        if puzzle.ciphertext.codes:
            words = find_words(puzzle.ciphertext, search.model.alphabet)
            scores += ADDRESS_WORD * count_usual(words, keys)
    asked = np.argsort(-scores, kind="stable")[:_MOST_ASKED]
    asked = asked[scores[asked] > scores.max() - _REACH]
    if search.model.cloze and len(asked) > 1:
        wordings = [search.wording(found[row]) for row in asked.tolist()]
        contexts = np.array([wording.context for wording in wordings])
        changes = NETWORK * _gains(search.model.cloze, wordings)
        scores[asked] += changes - TRIGRAMS_GIVE_UP * (contexts - contexts[0])
    if judge:
        scores = judge.rescored(scores, found, search)
    weights = np.exp(scores - scores.max())
    return _by_consensus(weights / weights.sum(), keys)


def _by_consensus(shares: NDArray[np.float64], keys: list[Key]) -> NDArray[np.float64]:
    """The shares, with a near tie won by the reading whose letters are each the likeliest.

    Where many symbols are doubtful, the top reading may well give one a letter that most of the
    others do not. Its candidates would then seem to contradict it.
    """
    if shares.max() > 0.5:
        return shares
    letters = code_points("".join(key.letters for key in keys)).reshape(len(keys), -1)
    agreement = letters[:, None] == letters
    tied = np.flatnonzero(shares >= NEAR_TIE * shares.max())
    top, agreed = shares.argmax(), tied[(agreement[tied].sum(axis=2) @ shares).argmax()]
    shares[[top, agreed]] = shares[[agreed, top]]
    # Two symbols may both favour one letter. Such a tie also goes to the reading, if it is near.
    support = shares @ agreement
    shortfall = (support.max(axis=0) - support[agreed]).max()
    if shortfall <= shares[agreed] / NEAR_TIE:
        shares[agreed] += _TO_WIN * shortfall
    return np.asarray(shares / shares.sum())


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
