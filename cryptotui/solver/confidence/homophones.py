"""How probable a text's symbols are, given the letters that a many-to-one key makes of them.

Nobody says how a setter allotted the symbols or chose among them, so each manner has its share.
"""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import NOT_A_LETTER
from cryptotui.language.model import Model
from cryptotui.language.tables import UNIT
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.puzzle.key import Key

Floats = NDArray[np.float64]

_EVENNESS = np.array([1, 4, 30])[:, None]
"""How evenly a letter's symbols may be used, as the concentration of a Dirichlet prior."""
_FLATTENING = 0.75
"""Setters allot symbols by the letters' frequencies, to about this power."""
_QUOTA_SPREAD, _QUOTA_SHARE = 0.35, 0.22
"""Where they work it out exactly, a letter's symbols have this variance, and this for each."""
_CYCLES = np.array([(0.9, 0.05), (0.7, 0.45)])
"""For strict and loose cycles: how often the order is kept, and the odds of each further skip."""
_MOST_CYCLED = 200_000
"""Cells times symbols. A larger text is plain enough without its cycles."""
_SIGNIFICANT, _SIZEABLE = 1.9, 0.2
"""How slow to recur symbols must be: in standard deviations, and for each gap. A loose cycle
gives about 0.3 a gap, and random choices under 0.1."""
_IN_TURN, _OUT_OF_TURN = 0.3, 1.2
"""For a chain: the nats for and against two symbols' sharing a letter, each time one comes."""
_JUDGED, _FAR_BETTER = 600, 14.0
"""The cells in which a second symbol for some letter is looked for, and the nats it must gain."""


@cache
def log_shares(model: Model) -> Floats:
    """By letter: the log of the share of the symbols that it is likely to be allotted."""
    weights = _FLATTENING * model.letter_log_probs(1).astype(np.float64)
    return np.asarray(weights - np.logaddexp.reduce(weights))


def wants_a_second_symbol(ciphertext: Ciphertext, key: Key, model: Model) -> bool:
    """Whether some symbol of a one-to-one key would read far better as another's letter."""
    letters, ids = model.alphabet.encode(key.letters).astype(np.intp), ciphertext.ids[:_JUDGED]
    ids = ids[(ids != MARK) & (letters[ids] != NOT_A_LETTER)]
    text, trigrams = letters[ids], model.letter_costs[2]
    first, second, third = text[:-2], text[1:-1], text[2:]
    costs = np.tile(-model.letter_costs[0].astype(np.intp), (len(text), 1))
    costs[:-2] += trigrams[:, second, third].T
    costs[1:-1] += trigrams[first, :, third]
    costs[2:] += trigrams[first, second]
    costs -= costs[np.arange(len(text)), text][:, None]
    by_symbol = np.zeros((len(letters), len(model.alphabet)), np.intp)
    np.add.at(by_symbol, ids[2:], costs[2:])
    return bool(-UNIT * by_symbol[:, text].min(initial=0) > _FAR_BETTER)


class Homophones:
    """The ways in which a setter may have come to one run of symbols."""

    def __init__(self, ids: NDArray[np.intp], symbols: int, model: Model) -> None:
        self._ids, self.counts = ids, np.bincount(ids, minlength=symbols)
        self._seen = (self.counts > 0).astype(np.float64)
        largest = (int(_EVENNESS.max()) + 1) * int(self._seen.sum()) + len(ids)
        self._log_gammas = gammas = np.append([0, 0], np.log(np.arange(1, largest + 31)).cumsum())
        self._unevenness = (gammas[_EVENNESS + self.counts] - gammas[_EVENNESS]).sum(axis=1)
        self._log_shares, self._letters = log_shares(model), np.arange(len(model.alphabet))
        self._quotas = self._quota_odds(np.exp(model.letter_log_probs(1)))

    @property
    def as_noise(self) -> float:
        """The log-probability of symbols that stand for nothing: as if all for one letter."""
        return self._at_random(np.array([np.count_nonzero(self.counts)]), self.counts.sum())

    def log_probs(self, key: NDArray[np.uint8]) -> tuple[float, float]:
        """log P(key) + log P(symbols | letters, key); and how much of that is owed to cycles."""
        sizes = np.bincount(key, self._seen, len(self._letters)).astype(np.intp)
        cells = np.bincount(key, self.counts, len(self._letters)).astype(np.intp)
        allotted = sizes @ self._log_shares
        allotted += np.logaddexp(0, self._quotas[self._letters, sizes].sum()) - np.log(2)
        at_random = either = self._at_random(sizes, cells)
        if self.may_cycle:
            either = np.logaddexp(at_random, self._in_turn(key, sizes))
        return float(allotted + either), float(either - at_random)

    @cached_property
    def may_cycle(self) -> bool:
        """Whether symbols are slower to come again than they would be by chance."""
        ids, counts = self._ids, self.counts
        if len(ids) * len(counts) > _MOST_CYCLED:
            return False
        order = ids.argsort(kind="stable")
        again = np.diff(ids[order]) == 0
        gaps, count = np.diff(order)[again], counts[ids[order[1:][again]]]
        sooner = 1 - (1 - (gaps - 0.5) / len(ids)) ** count  # Uniform, if they come at random.
        delay = (np.log(sooner) + 1).sum()
        return bool(delay > max(_SIGNIFICANT * np.sqrt(len(gaps)), _SIZEABLE * len(gaps)))

    @cached_property
    def affinities(self) -> Floats:
        """For each two symbols: the log-odds that they take turns. Empty if none seem to."""
        if not self.may_cycle:
            return np.zeros((0, 0))
        others, own = self._last_seen
        odds = _IN_TURN * (others > own) - _OUT_OF_TURN * ((others < own) & (own > 0))
        pairs = np.zeros((len(self.counts),) * 2)
        np.add.at(pairs, self._ids, odds)
        return pairs + pairs.T

    @cached_property
    def _last_seen(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """By cell: where each symbol came last, counted from 1; and where its own did."""
        places = np.zeros((len(self._ids) + 1, len(self.counts)), np.intp)
        places[np.arange(1, len(places)), self._ids] = np.arange(1, len(places))
        last = np.maximum.accumulate(places)[:-1]
        return last, last[np.arange(len(last)), self._ids][:, None]

    @cached_property
    def _older(self) -> NDArray[np.uint64]:
        """By cell, as bits: the symbols that have waited longer than its own; and no less long."""
        others, own = self._last_seen
        return _packed(np.array([others < own, others <= own]) & (self.counts > 0))

    def _in_turn(self, key: NDArray[np.uint8], sizes: NDArray[np.intp]) -> float:
        """The log-probability of the symbols, if each letter's come round in turn, or nearly."""
        letters = key[self._ids]
        siblings = _packed(key == self._letters[:, None])[letters]
        ahead, through = np.bitwise_count(self._older & siblings).sum(axis=2, dtype=np.intp)
        size, (kept, skip) = sizes[letters], _CYCLES.T[..., None]
        powers = skip ** np.arange(size.max() + 1)
        in_order = (powers[:, ahead] - powers[:, through]) / (1 - powers[:, size])
        chances = kept * in_order / (through - ahead) + (1 - kept) / size
        return float(np.logaddexp.reduce(np.log(chances).sum(axis=1)) - np.log(len(_CYCLES)))

    def _at_random(self, sizes: NDArray[np.intp], cells: NDArray[np.intp]) -> float:
        weights = _EVENNESS * sizes
        each = (self._log_gammas[weights] - self._log_gammas[weights + cells]).sum(axis=1)
        return float(np.logaddexp.reduce(each + self._unevenness) - np.log(len(each)))

    def _quota_odds(self, usual: NDArray[np.float32]) -> Floats:
        """By letter and number of symbols: log-odds that those were worked out, and not drawn."""
        sizes = np.arange(np.count_nonzero(self.counts) + 1)
        present = 1 - np.exp(-usual * len(self._ids))
        means = np.maximum(usual * sizes[-1], present)
        means = (means * sizes[-1] / means.sum())[:, None]
        exact = -((sizes - means) ** 2) / (2 * (_QUOTA_SPREAD + _QUOTA_SHARE * means))
        exact -= np.logaddexp.reduce(exact, axis=1, keepdims=True)
        rates = np.exp(self._log_shares)[:, None] * sizes[-1]
        return np.asarray(exact - (sizes * np.log(rates) - rates - self._log_gammas[sizes + 1]))


def _packed(sets: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """The last axis as bits."""
    bits = np.zeros((*sets.shape[:-1], -(-sets.shape[-1] // 64) * 64), np.bool_)
    bits[..., : sets.shape[-1]] = sets
    return np.packbits(bits, axis=-1).view(np.uint64)
