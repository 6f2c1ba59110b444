"""The likelihood of every key of one puzzle, under one transition matrix."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import code_points
from cryptotui.language.transitions import Matrix, classes_of, count_pairs
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.puzzle.key import BREAK, Key
from cryptotui.puzzle.words import without_clear
from cryptotui.solver.engine import Task
from cryptotui.solver.search.constraints import constrain

Values = NDArray[np.uint8]
"""A numeric key. After the places of `Constraints` come those of what was left in the clear."""


class Landscape:
    """What a chain climbs: the ciphertext's pair counts, and what each pair of letters scores."""

    def __init__(self, task: Task, matrix: Matrix, marks: int = 0) -> None:
        """Where the space is enciphered, keys have room for at least so many `marks`."""
        ciphertext, alphabet = task.puzzle.ciphertext, matrix.language.alphabet
        self.matrix = matrix
        self.constraints = constrain(task, matrix.language, ciphertext.spacing, marks)
        movable = classes_of(self.constraints.meanings, alphabet)
        clear, places = _places(ciphertext, matrix, len(movable))
        self.classes = np.concatenate([movable, clear])
        """The matrix's class for each value."""
        self.pairs = count_pairs(places, len(self.classes)).astype(np.float64)
        self.scores = np.ascontiguousarray(matrix.scores[np.ix_(self.classes, self.classes)])

    def first_key(self, rng: np.random.Generator) -> Values:
        """A random key that has the task's fixed and starting letters."""
        movable = self.constraints.first_key(rng)
        return np.append(movable, np.arange(len(movable), len(self.classes), dtype=np.uint8))

    def key(self, values: Values) -> Key:
        """A numeric key, in letters."""
        return self.constraints.key(values)

    def log_likelihood(self, values: Values) -> float:
        """That of the text which this key reads."""
        return float((self.pairs * self.scores[np.ix_(values, values)]).sum())

    def log_likelihood_of(self, key: Key) -> float:
        """The same for a key in letters, such as another engine's."""
        classes = self.classes.copy()
        classes[: len(key.letters)] = [_class_of(letter, self.matrix) for letter in key.letters]
        return float((self.pairs * self.matrix.scores[np.ix_(classes, classes)]).sum())

    def transitions(self, values: Values) -> NDArray[np.float64]:
        """How often the text which this key reads has each of the matrix's transitions."""
        membership = np.eye(len(self.matrix.labels))[self.classes[values]]
        counts: NDArray[np.float64] = membership.T @ self.pairs @ membership
        counts[-1, -1] = 0
        return counts


def _places(
    ciphertext: Ciphertext, matrix: Matrix, first_clear: int
) -> tuple[NDArray[np.uint8], NDArray[np.int16]]:
    """The classes that are in the clear, and the place of each cell, between two boundaries."""
    places = np.pad(ciphertext.ids, 1, constant_values=MARK)
    is_mark = places == MARK
    written = code_points(BREAK + without_clear(ciphertext).template + BREAK)[is_mark]
    marks, which_mark = np.unique(written, return_inverse=True)
    classes = [_class_of(chr(mark), matrix) for mark in marks.tolist()]
    clear, which_class = np.unique(classes, return_inverse=True)
    places[is_mark] = first_clear + which_class[which_mark]
    return clear, places


def _class_of(character: str, matrix: Matrix) -> int:
    return int(classes_of(character, matrix.language.alphabet)[0])
