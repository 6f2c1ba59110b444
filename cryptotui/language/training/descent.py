"""Weights that learn by gradient descent. A `pace` of one is the full rate."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.cloze import Floats

_TABLE_RATE, _LAYER_RATE = 0.1, 2e-3


class Embeddings:
    """Word vectors, moved by Adagrad with one step size for each word."""

    def __init__(self, vectors: Floats) -> None:
        self.vectors = vectors
        self._squares = np.full(len(vectors), 1e-3, np.float32)

    def descend(self, words: NDArray[np.integer], slopes: Floats, pace: float) -> None:
        """Move each of these words, which may repeat, against its slope."""
        distinct, rows = np.unique(words, return_inverse=True)
        width = slopes.shape[1]
        summed = np.zeros((len(distinct), width), np.float32)
        cells = rows[:, None] * width + np.arange(width)
        np.add.at(summed.ravel(), cells.ravel(), slopes.ravel())  # Only flat arrays are quick.
        self._squares[distinct] += np.vecdot(summed, summed) / width
        summed *= (_TABLE_RATE * pace / np.sqrt(self._squares[distinct]))[:, None]
        self.vectors[distinct] -= summed


class DenseLayer:
    """A matrix, moved by RMSProp with momentum and one step size for each column."""

    def __init__(self, rng: np.random.Generator, rows: int, columns: int) -> None:
        self.weights = rng.standard_normal((rows, columns), np.float32) * rows**-0.5
        self._velocity = np.zeros_like(self.weights)
        self._squares = np.zeros(columns, np.float32)
        self._steps = 0

    def descend(self, slope: Floats, pace: float) -> None:
        """Move against the slope."""
        self._steps += 1
        squares = np.square(slope).mean(axis=0) + 1e-8
        self._squares += (squares - self._squares) * max(0.01, 1 / self._steps)
        self._velocity *= 0.9
        self._velocity += slope * (0.1 * _LAYER_RATE * pace / np.sqrt(self._squares))
        self.weights -= self._velocity
