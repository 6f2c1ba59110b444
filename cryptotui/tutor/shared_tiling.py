"""Tiling where letters have several symbols, so that no pattern rules a word out.

Every common word is tried at every place, and only the likely tiles are kept.
"""

from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.tutor.position import Position
from cryptotui.tutor.tiling import LONGEST, NEGLIGIBLE_TILE, Layer, surroundings
from cryptotui.tutor.usage import usage_of

UNLISTED_LETTER = 0.2
"""The weight of a cell that no tile covers, against a letter drawn by its frequency."""


def shared_tiling(position: Position, cells: range) -> list[Layer]:
    """By length from 1, the words that may lie in these cells, weighted by their probability."""
    ids = position.text.ids[cells]
    lifts = _lifts(position, ids)
    pieces = np.cumsum([cell in position.jottings.breaks for cell in cells])
    twins = [
        (first, second)
        for first, second in combinations(range(len(ids)), 2)
        if second - first < LONGEST and ids[first] == ids[second] not in position.known
    ]
    rarity = (1 / position.usage.letters).astype(np.float32)
    words, tables = _words(position.model), []
    mass = np.zeros((LONGEST, len(ids)))
    for size, (letters, shares) in enumerate(words, 1):
        places = max(len(ids) - size + 1, 0)
        table = np.outer(pieces[:places] == pieces[size - 1 :], shares)
        for at, column in enumerate(letters):
            table *= lifts[at : at + places].take(column, axis=1)
        for first, second in twins:
            for start in range(max(second - size + 1, 0), min(first + 1, places)):
                letter = letters[first - start]
                table[start] *= (letter == letters[second - start]) * rarity[letter]
        mass[size - 1, :places] = table.sum(axis=1)
        tables.append(table)
    mass[0] += np.where(ids == MARK, 1.0, UNLISTED_LETTER)
    layers = []
    for (letters, _), table, around in zip(words, tables, surroundings(mass), strict=True):
        chances = table * around[: len(table), None]
        starts, rows = np.nonzero(chances > 10 * NEGLIGIBLE_TILE)
        layers.append(Layer(starts, letters[:, rows], chances[starts, rows]))
    return layers


def _lifts(position: Position, ids: NDArray[np.int16]) -> NDArray[np.float32]:
    """By cell and letter: how much likelier the letter is there than anywhere."""
    shares = position.usage.letters
    weights = position.allowed[ids] * position.room[0]
    for cell, symbol in enumerate(ids.tolist()):
        if symbol == MARK or symbol in position.known:
            weights[cell] = [letter == position.known.get(symbol) for letter in position.letters]
    return np.asarray(weights / (weights @ shares + 1e-300)[:, None], np.float32)


@lru_cache(maxsize=4)
def _words(model: Model) -> list[tuple[NDArray[np.uint8], NDArray[np.float32]]]:
    """By length from 1: the common words' letters, by place and then by word, and their shares."""
    entries, lengths, shares = usage_of(model).vocabulary
    words = []
    for size in range(1, LONGEST + 1):
        letters = np.asarray(model.dictionary.spellings[:size].take(entries[lengths == size], 1))
        plain = (letters < len(model.alphabet)).all(axis=0)
        words.append((letters[:, plain].copy(), shares[lengths == size][plain].astype(np.float32)))
    return words
