"""How probable a text's symbols are, given the letters that a many-to-one key makes of them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import NOT_A_LETTER
from cryptotui.language.model import Model
from cryptotui.language.tables import UNIT
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle

Floats = NDArray[np.float64]

EVENNESS = (1, 4, 30)
"""How evenly a setter may use a letter's symbols, as the concentration of a Dirichlet prior."""
_FLATTENING = 0.75
"""Setters allot symbols by the letters' frequencies, to about this power."""
_JUDGED, _FAR_BETTER = 600, 14.0


@cache
def log_shares(model: Model) -> Floats:
    """By letter: the log of the share of the symbols that it is likely to be allotted."""
    weights = _FLATTENING * model.letter_log_probs(1).astype(np.float64)
    return np.asarray(weights - np.logaddexp.reduce(weights))


def wants_a_second_symbol(puzzle: Puzzle, key: Key, model: Model) -> bool:
    """Whether some symbol of a one-to-one key would read far better as another's letter."""
    size, ids = len(model.alphabet), puzzle.ciphertext.ids[:_JUDGED]
    letters = model.alphabet.encode(key.letters).astype(np.intp)
    ids = ids[(ids != MARK) & (letters[ids] != NOT_A_LETTER)]
    text, usual = letters[ids], model.letter_costs[0].astype(np.intp)
    lifts = model.letter_costs[2]
    first, second, third = text[:-2], text[1:-1], text[2:]
    costs = np.tile(-usual, (len(text), 1))
    costs[:-2] += lifts[:, second, third].T
    costs[1:-1] += lifts[first, :, third]
    costs[2:] += lifts[first, second]
    costs -= costs[np.arange(len(text)), text][:, None]
    by_symbol = np.zeros((len(letters), size))
    np.add.at(by_symbol, ids[2:], costs[2:])
    return bool(-UNIT * by_symbol[:, text].min(initial=0) > _FAR_BETTER)


class Homophones:
    """The ways in which a setter may have come to one run of symbols."""

    def __init__(self, ids: NDArray[np.intp], symbols: int, model: Model) -> None:
        self.counts = np.bincount(ids, minlength=symbols)
        self._seen = self.counts > 0
        self._log_shares = log_shares(model)
        self._log_gammas = np.append([0, 0], np.log(np.arange(1, 31 * len(ids) + 31)).cumsum())
        self._evenness = evenness = np.array(EVENNESS)[:, None]
        self._unevenness = (
            self._log_gammas[evenness + self.counts] - self._log_gammas[evenness]
        ).sum(1)

    def log_probs(self, keys: NDArray[np.uint8]) -> Floats:
        """For each key: log P(key) + log P(the symbols | their letters, and the key)."""
        letters = len(self._log_shares)
        places = (keys + letters * np.arange(len(keys))[:, None]).ravel()
        sizes, cells = (
            np.bincount(places, np.tile(each, len(keys)), letters * len(keys))
            .astype(np.intp)
            .reshape(len(keys), letters)
            for each in (self._seen, self.counts)
        )
        return np.asarray(sizes @ self._log_shares + self._choices(sizes, cells))

    @property
    def as_noise(self) -> float:
        """The log-probability of symbols that stand for nothing: as if all for one letter."""
        return self._choices(np.array([[self._seen.sum()]]), np.array([[self.counts.sum()]])).item()

    def _choices(self, sizes: NDArray[np.intp], cells: NDArray[np.intp]) -> Floats:
        weights = self._evenness[..., None] * sizes
        each = (self._log_gammas[weights] - self._log_gammas[weights + cells]).sum(axis=2)
        return np.asarray(
            np.logaddexp.reduce(each.T + self._unevenness, axis=1) - np.log(len(each))
        )
