"""The likelihood of every key of one ciphertext, under one transition matrix."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.transitions.classes import Classes, Ends
from cryptotui.language.transitions.matrix import Matrix, count_pairs
from cryptotui.language.transitions.symbols import SPACE, is_cased
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.words import without_clear
from cryptotui.solver.engine import Task
from cryptotui.solver.search.constraints import Constraints, constrain

Values = NDArray[np.uint8]
"""A numeric key: the value at each place, as in `Constraints`. After those places come fixed ones,
for each class of character that was left in the clear, and for the text's two ends."""


class Likelihood:
    """Scores any key from the ciphertext's pair counts, so a long text costs no more."""

    def __init__(
        self,
        ciphertext: Ciphertext,
        constraints: Constraints,
        matrix: Matrix,
        ends: Ends = "spaces",
    ) -> None:
        self.matrix, self.constraints = matrix, constraints
        self._table = matrix.scores(ends)
        movable = matrix.classes.of_each(constraints.meanings)
        clear, places = _places(ciphertext, matrix.classes, ends, len(movable))
        self.classes = np.concatenate([movable, clear])
        """The matrix's class for each value."""
        self.pairs = count_pairs(places, len(self.classes)).astype(np.float64)
        """How often the ciphertext has one place's symbol straight after another's."""
        self.scores = np.ascontiguousarray(self._table[np.ix_(self.classes, self.classes)])
        """The log-probability of one value straight after another."""

    def first_key(self, rng: np.random.Generator) -> Values:
        """A random key that has the fixed and starting letters."""
        movable = self.constraints.first_key(rng)
        return np.append(movable, np.arange(len(movable), len(self.classes), dtype=np.uint8))

    def key(self, values: Values) -> Key:
        """A numeric key, in letters."""
        return self.constraints.key(values)

    def log_likelihood(self, values: Values) -> float:
        """That of the text which this key reads."""
        return float((self.pairs * self.scores.take(values, 0).take(values, 1)).sum())

    def log_likelihood_of(self, key: Key) -> float:
        """The same for a key in letters, such as another engine's."""
        classes = self.classes.copy()
        classes[: len(key.letters)] = self.matrix.classes.of_each(key.letters)
        return float((self.pairs * self._table[np.ix_(classes, classes)]).sum())

    def transitions(self, values: Values) -> NDArray[np.float64]:
        """How often the text which this key reads has each of the matrix's transitions."""
        classes, size = self.classes[values], len(self.matrix.alphabet)
        membership = np.eye(size + 2, size)[classes]  # A gap and an end have no column.
        pairs = self.pairs
        if (space := self.matrix.classes.space) is not None:
            membership[classes >= size, space] = 1
            is_space = membership[:, space] > 0
            pairs = np.where(np.outer(is_space, is_space), 0, pairs)
        counts: NDArray[np.float64] = membership.T @ pairs @ membership
        return counts


def likelihood_for(task: Task, matrix: Matrix, marks: int = 0) -> Likelihood:
    """A puzzle's. Where the space is enciphered, `marks` symbols may be other than letters."""
    ciphertext = task.puzzle.ciphertext
    hides_spaces = ciphertext.spacing is Spacing.ENCIPHERED
    if is_cased(matrix.alphabet):
        raise InputError("the matrix tells capitals from small letters: use it from cryptotui.mcmc")
    if hides_spaces and SPACE not in matrix.alphabet:
        raise InputError("the text's spaces are enciphered, and the matrix has no space")
    hides_marks = hides_spaces or not set(matrix.marks).isdisjoint(ciphertext.symbols)
    hidden = "".join(m for m in matrix.marks if hides_marks and m not in ciphertext.template)
    constraints = constrain(task, matrix.language, ciphertext.spacing, marks, hidden)
    return Likelihood(ciphertext, constraints, matrix)


def _places(
    ciphertext: Ciphertext, classes: Classes, ends: Ends, first_clear: int
) -> tuple[NDArray[np.uint8], NDArray[np.int16]]:
    """The classes that are in the clear, and the place of each cell, between the two ends."""
    is_mark = ciphertext.ids == MARK
    cells = classes.of_each(without_clear(ciphertext).template)
    clear, which = np.unique(cells[is_mark], return_inverse=True)
    places = ciphertext.ids.copy()
    places[is_mark] = first_clear + which
    places = places[classes.counted(is_mark & (cells == classes.gap), ends)]
    end = first_clear + len(clear)
    return np.append(clear, np.uint8(classes.end)), np.pad(places, 1, constant_values=end)
