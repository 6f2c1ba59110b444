"""The beam over the dictionary, which finds word breaks and chooses letters for open symbols."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import Key
from cryptotui.solver.kernels.beam import BeamText, read_beam, word_starts
from cryptotui.solver.kernels.frontier import Frontier, new_frontier
from cryptotui.solver.kernels.lookup import new_memo
from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.replay import Partial, Sweep
from cryptotui.solver.search.constraints import Constraints
from cryptotui.solver.search.passage import unspaced_passage
from cryptotui.solver.search.search import Found

DIVIDING_WIDTH = 8
"""Enough to find the breaks under a whole key."""
NO_SYMBOLS = np.arange(0)
_BROKEN_OFF = 25.0
"""No good reading pays so much, but it means that some reading lives."""
_MOST_READINGS = 48
_LEADERS = 12
"""How many readings a sweep notes after each cell."""
_HEURISTIC_WEIGHT = np.float32(0.75)
"""Letter trigrams are only a rough guide to how the rest will read as words."""


class Segmenter:
    """Reads cells of one ciphertext as words."""

    def __init__(self, ciphertext: Ciphertext, model: Model, constraints: Constraints) -> None:
        self.ciphertext, self.model, self.constraints = ciphertext, model, constraints
        self._open = len(model.alphabet)
        self._memo = new_memo()

    def afresh(self) -> "Segmenter":
        """The same, with a memo of its own."""
        return Segmenter(self.ciphertext, self.model, self.constraints)

    def read(
        self,
        cells: NDArray[np.intp],
        key: Key,
        reopened: NDArray[np.intp] = NO_SYMBOLS,
        width: int = DIVIDING_WIDTH,
    ) -> list[Found]:
        """The best readings of these cells, end to end, with `reopened` symbols chosen afresh."""
        text, front = self._begin(cells, key, reopened, width)
        scores = front.readings["score"][: read_beam(text, front, 0, len(cells), 1)]
        found: dict[Key, Found] = {}
        starts = np.empty(len(cells), np.bool_)
        for row in np.argsort(-scores, kind="stable").tolist():
            if not scores[row] > scores.max() - WINDOW or len(found) == _MOST_READINGS:
                break
            if (chosen := self._completed(front.keys[len(cells) % 2, row])) not in found:
                word_starts(front.trail, row, starts)
                found[chosen] = Found(float(scores[row]), chosen, tuple(cells[starts][1:].tolist()))
        return list(found.values())

    def sweep(
        self, cells: NDArray[np.intp], key: Key, reopened: NDArray[np.intp], width: int
    ) -> Sweep | None:
        """As `read`, noting the best readings after each cell. None if no reading survives."""
        text, front = self._begin(cells, key, reopened, width)
        chosen = frozenset(np.flatnonzero(front.keys[0, 0] == self._open).tolist())
        count, leaders = 1, []
        for stop in range(1, len(cells) + 1):
            if not (count := read_beam(text, front, stop - 1, stop, count)):
                return None
            promise = front.readings["score"][:count]
            if stop < len(cells):
                promise = promise + front.readings["heuristic"][:count]
            leaders.append(self._leaders(front, cells[:stop], promise))
        best = self._completed(front.keys[len(cells) % 2, promise.argmax()])
        return Sweep(cells.tolist(), leaders, width, chosen, best)

    def _begin(
        self, cells: NDArray[np.intp], key: Key, reopened: NDArray[np.intp], width: int
    ) -> tuple[BeamText, Frontier]:
        model, values = self.model, self.constraints.values(key)[: self.constraints.symbols]
        values[reopened] = self._open
        for symbol, value in self.constraints.fixed.items():
            values[symbol] = value
        passage = unspaced_passage(self.ciphertext, cells)
        symbols, firsts = np.unique(passage.ids, return_index=True)
        passage.cells["toggles"][firsts] = values[symbols] == self._open
        text = BeamText(
            passage.cells,
            np.where(self.constraints.allowed, 0, -np.inf).astype(np.float32),
            True,
            _BROKEN_OFF,
            _heuristic(model).ravel(),
            model.dictionary,
            model.contexts,
            model.spelling_costs.ravel(),
            self._open,
            self._memo,
            np.empty(len(cells), np.int32),
            np.empty(self._open + 1),
        )
        return text, new_frontier(values, self._open, len(cells), width)

    def _leaders(
        self, front: Frontier, cells: NDArray[np.intp], promise: NDArray[np.float64]
    ) -> list[Partial]:
        """The best few readings of these cells that look different."""
        meanings = [*self.constraints.meanings[: self._open], ""]
        starts = np.empty(len(cells), np.bool_)
        behind: dict[tuple[tuple[str, ...], tuple[int, ...]], float] = {}
        for row in np.argsort(-promise, kind="stable")[:_LEADERS].tolist():
            word_starts(front.trail[: len(cells)], row, starts)
            letters = tuple(meanings[value] for value in front.keys[len(cells) % 2, row].tolist())
            look = letters, tuple(cells[starts][1:].tolist())
            behind.setdefault(look, float(promise.max() - promise[row]))
        return [Partial(*look, nats) for look, nats in behind.items()]

    def _completed(self, values: NDArray[np.uint8]) -> Key:
        """A key in which any open symbol that the beam never met has some free letter."""
        for symbol in np.flatnonzero(values == self._open).tolist():
            free = np.setdiff1d(range(self._open), values)
            values[symbol] = free[self.constraints.allowed[symbol, free].argmax()]
        return self.constraints.key(values)


@cache
def _heuristic(model: Model) -> NDArray[np.float32]:
    """Letter trigrams against the average letter, with shorter ones where a symbol is open."""
    single, pair, triple = (model.letter_log_probs(order) for order in (1, 2, 3))
    average = np.exp(single) @ single
    heuristic = np.zeros((len(single) + 1,) * 3, np.float32)
    heuristic[:, -1, :-1] = single - average
    heuristic[-1, :-1, :-1] = pair - average
    heuristic[:-1, :-1, :-1] = triple - average
    return _HEURISTIC_WEIGHT * heuristic
