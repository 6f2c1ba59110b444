"""Where the words of a text without breaks may lie.

Words are laid like tiles wherever their pattern and the known letters allow. The forward and
backward sums over all the ways to cover the text then give each tile's probability.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.lexicon import pattern_of
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.tutor.odds import Floats
from cryptotui.tutor.position import Position
from cryptotui.tutor.usage import usage_of

LONGEST = 14
"""The longest word that is laid."""
RARE_WORDS = 100
"""Where a pattern has few common words, so many of its likeliest are laid all the same."""
UNLISTED_LETTER = 0.06
"""The weight, against a random letter, of a cell that no tile covers: one in a name, say."""
NEGLIGIBLE_TILE = 1e-4
"""The probability below which a tile is dropped."""


class Layer(NamedTuple):
    """The tiles of one length."""

    starts: NDArray[np.intp]
    """Counted from the first cell that is tiled."""
    letters: NDArray[np.uint8]
    """By place in the word, and then by tile."""
    weights: Floats

    def keeping(self, tiles: NDArray[np.intp], weights: Floats) -> "Layer":
        """Some of the tiles, with new weights."""
        return Layer(self.starts[tiles], self.letters[:, tiles], weights)


def tiling(position: Position, cells: range) -> list[Layer]:
    """By length from 1, the words that may lie in these cells, weighted by their probability."""
    ids = position.text.ids[cells]
    layers = _laid(position.text, position.model, cells)
    if breaks := position.jottings.breaks:
        layers = _between(layers, np.cumsum([cell in breaks for cell in cells]))
    return _summed(position, ids, _allowed(position, ids, layers))


def letter_chance(layers: list[Layer], cell: int, letter: int) -> float:
    """The probability that a cell has this letter, whichever tile covers it."""
    total = 0.0
    for size, (starts, letters, weights) in enumerate(layers, 1):
        over = np.flatnonzero((starts <= cell) & (cell < starts + size))
        total += weights[over] @ (letters[cell - starts[over], over] == letter)
    return total


def surroundings(mass: Floats) -> Floats:
    """By length and start, the weight of all that can lie around a tile, over that of the whole.

    `mass` is the weight of the tiles themselves, by length from 1 and by start.
    """
    longest, count = mass.shape
    forward, backward = np.zeros(count + longest + 1), np.zeros(count + longest + 1)
    forward[0] = backward[count] = 1.0
    for start in range(count):
        forward[start + 1 : start + longest + 1] += forward[start] * mass[:, start]
    for start in reversed(range(count)):
        backward[start] = mass[:, start] @ backward[start + 1 : start + longest + 1]
    after = [backward[size : size + count] for size in range(1, longest + 1)]
    return np.asarray(forward[:count] * np.array(after) / forward[count])


@lru_cache(maxsize=4)
def _laid(text: Ciphertext, model: Model, cells: range) -> list[Layer]:
    """Words at each place where the symbols have their pattern, weighted by frequency."""
    ids, words = text.ids[cells].tolist(), model.dictionary
    common, layers = usage_of(model).vocabulary.entries, []
    for size in range(1, LONGEST + 1):
        places = [at for at in range(len(ids) - size + 1) if MARK not in ids[at : at + size]]
        firsts, ends = model.lexicon.locate([pattern_of(ids[at : at + size]) for at in places])
        counts = common.searchsorted(ends) - common.searchsorted(firsts)
        counts = np.maximum(counts, np.minimum(ends - firsts, RARE_WORDS))
        entries = np.arange(counts.sum()) + np.repeat(firsts - counts.cumsum() + counts, counts)
        letters = words.spellings[:size].take(entries, axis=1)
        shares = np.exp(words.log_probs[words.entries[entries]], dtype=np.float64)
        layers.append(Layer(np.repeat(np.array(places, np.intp), counts), letters, shares))
    return layers


def _between(layers: list[Layer], pieces: NDArray[np.intp]) -> list[Layer]:
    """The tiles that cross no marked break. `pieces` numbers the piece that each cell is in."""
    kept = []
    for size, layer in enumerate(layers, 1):
        tiles = np.flatnonzero(pieces[layer.starts] == pieces[layer.starts + size - 1])
        kept.append(layer.keeping(tiles, layer.weights[tiles]))
    return kept


def _allowed(position: Position, ids: NDArray[np.int16], layers: list[Layer]) -> list[Layer]:
    """The tiles that the key allows, weighted by the chance of their blank symbols too."""
    allowed = position.allowed.copy()
    for symbol, letter in position.known.items():
        allowed[symbol] = [other == letter for other in position.letters]
    by_cell, symbols = allowed[ids].ravel(), ids.tolist()
    per_blank, kept = 1 / max(position.free.sum(), 1), []
    for size, layer in enumerate(layers, 1):
        tiles = np.arange(len(layer.starts))
        for at in range(size):
            cells = layer.starts[tiles] + at
            tiles = tiles[by_cell[cells * len(position.letters) + layer.letters[at, tiles]]]
        runs = (set(symbols[at : at + size]) for at in range(len(symbols)))
        blanks = np.array([len(run - position.known.keys()) for run in runs])
        weights = layer.weights[tiles] * per_blank ** blanks[layer.starts[tiles]]
        kept.append(layer.keeping(tiles, weights))
    return kept


def _summed(position: Position, ids: NDArray[np.int16], layers: list[Layer]) -> list[Layer]:
    """The same tiles, each weighted by the probability that it is part of the text."""
    count = len(ids)
    # Weights are taken against random letters, which keeps the sums within range.
    scales = float(len(position.letters)) ** np.arange(1, LONGEST + 1)
    mass = np.array(
        [np.bincount(starts, weights, count) for starts, _, weights in layers], np.float64
    )
    mass = mass * scales[:, None]
    mass[0] += np.where(ids == MARK, 1.0, UNLISTED_LETTER)
    summed = []
    for layer, around, scale in zip(layers, surroundings(mass), scales, strict=True):
        chances = around[layer.starts] * layer.weights * scale
        tiles = np.flatnonzero(chances > NEGLIGIBLE_TILE)
        summed.append(layer.keeping(tiles, chances[tiles]))
    return summed
