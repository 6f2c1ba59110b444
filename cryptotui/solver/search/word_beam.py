"""The beam over the dictionary, which judges a many-to-one key or chooses anew for a part."""

import threading
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.solver.confidence.homophones import Homophones, log_shares
from cryptotui.solver.kernels.beam import MAY_SLIP, BeamText, read_beam, word_starts
from cryptotui.solver.kernels.frontier import new_frontier
from cryptotui.solver.kernels.lookup import new_memo
from cryptotui.solver.search.annealing import Values
from cryptotui.solver.search.segmenter import NO_SYMBOLS

CYCLED = 5.0
"""A key that owes so many nats to cycles is taken to have them."""
_RESCORED, _REACH = 3, 14.0
"""So many readings beyond those wanted get their exact score, within so many nats of the best."""
_WIDTH, _SLIPS_WIDTH = 4, 24
"""Enough to find the breaks under a whole key: without slips, and with them."""
_BROKEN_OFF = 7.5
"""The nats for half a word. Grids cut texts short, and half a word is a step to the truth."""
_BEHIND = 24.0
"""The beam drops a reading that trails by so many nats, and so is narrow wherever it is sure."""
_LOOKAHEAD = 0.75
"""Letter trigrams are only a rough guide to how the rest will read as words."""
_GRAM, _RARITY_EXCUSED = 4, 0.5
"""Misfits are judged by n-grams so long, and a letter is only partly to blame for being rare."""


class Candidate(NamedTuple):
    """A key, with the log-probability of all that it implies: words, allotment and symbols."""

    score: float
    values: Values
    starts: NDArray[np.bool_]
    """Which cells begin a word."""
    cycles: float
    """The part of its score that is owed to the order in which a letter's symbols come."""


class WordBeam:
    """Reads some cells as words. Threads may share it."""

    def __init__(self, cells: NDArray[np.void], allowed: NDArray[np.bool_], model: Model) -> None:
        self.cells, self._model = cells, model
        ids = cells["symbol"].astype(np.intp)
        self.homophones = Homophones(ids, len(allowed), model)
        self._firsts, self._lasts = np.zeros((2, len(allowed)), np.intp)
        self._firsts[ids[::-1]], self._lasts[ids] = np.arange(len(ids))[::-1], np.arange(len(ids))
        # The beam needs a key's own cost symbol by symbol, so letters get their usual frequencies.
        usual = np.exp(model.letter_log_probs(1))
        counts = self.homophones.counts[:, None]
        biases = log_shares(model) - counts * np.log(len(ids) * usual + counts / np.e)
        biases -= (biases @ usual)[:, None]
        self._biases = np.where(allowed, biases, -np.inf).astype(np.float32)
        self._own = threading.local()

    def misfits(self, key: Values) -> NDArray[np.float64]:
        """For each symbol, how much worse than the rest the letters around it read."""
        ids, log_probs = self.cells["symbol"], self._model.letter_log_probs
        if len(ids) < _GRAM:
            return np.zeros(len(key))
        grams = sliding_window_view(key[ids], _GRAM).T
        surprise = _RARITY_EXCUSED * log_probs(1)[grams[-1]] - log_probs(_GRAM)[*grams]
        by_cell = np.convolve(surprise - surprise.mean(), np.ones(_GRAM))
        by_symbol = np.bincount(ids, by_cell, len(key))
        return np.asarray(by_symbol / np.sqrt(self.homophones.counts.clip(1)))

    def read(
        self,
        key: Values,
        reopened: NDArray[np.intp] = NO_SYMBOLS,
        width: int = 0,
        most: int = 1,
        slips: bool = False,
    ) -> list[Candidate]:
        """Up to `most` readings, the best first, with the `reopened` symbols chosen afresh."""
        model, cells, letters = self._model, self.cells.copy(), len(self._model.alphabet)
        reopened = reopened[self.homophones.counts[reopened] > 0]
        cells["toggles"][self._firsts[reopened]] = True
        if most == 1:  # Readings that differ only in symbols that are done with need not all live.
            cells["toggles"][self._lasts[reopened]] ^= True
        if slips:  # A symbol that comes only once may as well be given the letter that was meant.
            cells["ways"][self.homophones.counts[cells["symbol"]] > 1] |= MAY_SLIP
        values, width = key.copy(), width or (_SLIPS_WIDTH if slips else _WIDTH)
        values[reopened], biases = letters, self._biases
        if len(reopened) and self.homophones.log_probs(key)[1] > CYCLED:
            shared = self.homophones.affinities @ (values[:, None] == np.arange(letters))
            biases = biases + shared.astype(np.float32)
        if not hasattr(self._own, "memo"):
            self._own.memo = new_memo()
        text = BeamText(
            cells,
            biases,
            False,
            _BROKEN_OFF,
            _lookahead(model).ravel(),
            model.dictionary,
            model.contexts,
            model.spelling_costs.ravel(),
            letters,
            self._own.memo,
            np.empty(len(cells), np.int32),
            np.empty(letters + 1),
        )
        front = new_frontier(values, letters, len(cells), width, _BEHIND)
        count = read_beam(text, front, 0, len(cells), 1)
        keys, scores = front.keys[len(cells) % 2], front.readings["score"][:count]
        found: dict[bytes, Candidate] = {}
        for row in (-scores).argsort(kind="stable").tolist():
            if len(found) == most + _RESCORED or scores[row] < scores.max() - _REACH:
                break
            if (spelled := keys[row].tobytes()) not in found:
                word_starts(front.trail, row, starts := np.empty(len(cells), np.bool_))
                words = scores.item(row) - biases[reopened, keys[row, reopened]].sum()
                symbols, cycles = self.homophones.log_probs(keys[row])
                found[spelled] = Candidate(float(words + symbols), keys[row].copy(), starts, cycles)
        return sorted(found.values(), key=lambda each: -each.score)[:most]


@cache
def _lookahead(model: Model) -> NDArray[np.float32]:
    """What three letters in a row promise for the last. An open symbol may be any letter."""
    single, pair, triple = (model.letter_log_probs(order) for order in (1, 2, 3))
    joint = np.pad(np.exp(single[:, None, None] + pair[..., None] + triple), (0, 1))
    for axis in range(3):
        np.moveaxis(joint, axis, 0)[-1] = joint.sum(axis=axis)
    given = np.log(joint / joint[..., -1:])
    alone = given[-1, -1]
    average = np.append(np.full(len(single), np.exp(single) @ single), 0)
    return np.asarray(_LOOKAHEAD * (given - alone) + alone - average, np.float32)
