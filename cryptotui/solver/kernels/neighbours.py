"""Climbing from the best readings to every reading one move away, which are their rivals."""

import numpy as np

from cryptotui.solver.kernels.chains import EVERY_PLACE, TRIAL, Chains, Rules, adopt_trial, copy_key
from cryptotui.solver.kernels.intrinsics import copy, maximum
from cryptotui.solver.kernels.jit import inline, inner
from cryptotui.solver.kernels.moves import FORBIDDEN, cost_entries, force_word, swap, weigh_supports
from cryptotui.solver.kernels.shortlist import Shortlist, offer
from cryptotui.solver.kernels.words import WordText, score_words

_ROW = TRIAL + 1
# Neighbours of a reading that is further behind than this hold next to no probability.
_REACH = 5.0
_MOST_READINGS = 24
_MOST_WORDS = 24


@inline
def explore(text: WordText, rules: Rules, chains: Chains, shortlist: Shortlist) -> None:
    """Offer the shortlist the neighbours of its best unexplored readings."""
    for _ in range(_MOST_READINGS):
        listed = _best_unexplored(shortlist)
        if listed < 0:
            return
        shortlist.explored[listed] = True
        copy(shortlist.keys[listed], chains.keys[TRIAL])
        _try(text, rules, chains, shortlist, EVERY_PLACE, -np.inf)
        adopt_trial(chains, _ROW)
        for one in range(rules.free_symbols):
            for other in range(one + 1, len(rules.free)):
                changed = swap(rules, chains, rules.free[one], rules.free[other])
                _try_neighbour(text, rules, chains, shortlist, changed)
        for number in range(len(text.words)):
            if text.words[number]["last_entry"] > text.words[number]["first_entry"]:
                _try_words(text, rules, chains, shortlist, number)


@inner
def _best_unexplored(shortlist: Shortlist) -> int:
    best, chosen, chosen_total = -np.inf, -1, -np.inf
    for row in range(len(shortlist.totals)):
        best = maximum(best, shortlist.totals[row])
        if not shortlist.explored[row] and shortlist.totals[row] > chosen_total:
            chosen, chosen_total = row, shortlist.totals[row]
    return chosen if chosen_total > best - _REACH else -1


@inline
def _try_words(
    text: WordText, rules: Rules, chains: Chains, shortlist: Shortlist, number: int
) -> None:
    """Try the commonest readings of one word that leave every other word as it is."""
    weigh_supports(text, chains, _ROW, number, FORBIDDEN, FORBIDDEN)
    count = cost_entries(text, rules, chains, _ROW, number, FORBIDDEN, len(text.entry_costs))
    tried = 0
    for entry in range(count):
        if text.entry_costs[entry] < FORBIDDEN and tried < _MOST_WORDS:
            tried += 1
            first = text.words[number]["first_entry"]
            changed = force_word(text, rules, chains, number, first + entry)
            _try_neighbour(text, rules, chains, shortlist, changed)


@inline
def _try_neighbour(
    text: WordText, rules: Rules, chains: Chains, shortlist: Shortlist, changed: np.uint64
) -> None:
    if changed:
        _try(text, rules, chains, shortlist, changed, shortlist.bar[0] - chains.totals[_ROW])
    copy_key(chains, _ROW, TRIAL)


@inline
def _try(
    text: WordText,
    rules: Rules,
    chains: Chains,
    shortlist: Shortlist,
    changed: np.uint64,
    least: float,
) -> None:
    chains.totals[TRIAL] = score_words(text, chains, _ROW, changed, least)
    if chains.totals[TRIAL] > shortlist.bar[0]:
        offer(shortlist, rules, chains)
