"""Cribs in a homophonic cipher. One fits almost anywhere, so its place is part of the search."""

from itertools import islice

import numpy as np

from cryptotui.language.alphabet import Alphabet
from cryptotui.puzzle.cribs import Presence, distinct_placements, placements
from cryptotui.solver.engine import Task
from cryptotui.solver.search.annealing import Values
from cryptotui.solver.search.search import PART_OF_A_WORD, crib_credit

_MOST_PLACES = 3_000
_A_MATCH = 0.8
"""The log-odds of trying a place, for each letter of the crib that a key already has there."""


class CribPlaces:
    """A word, and every place where it can lie."""

    def __init__(self, word: str, task: Task, alphabet: Alphabet, is_spaced: bool) -> None:
        distinct_placements(word, task.puzzle, task.known, alphabet)  # It refuses a misfit.
        places = list(islice(placements(word, task.puzzle, task.known, alphabet), _MOST_PLACES))
        self._letters = alphabet.encode(alphabet.only_letters(word))
        self._symbols = task.puzzle.ciphertext.ids[[place.cells for place in places]]
        inside = np.array([is_spaced and place.presence is Presence.INSIDE for place in places])
        self._credits = crib_credit(word) - PART_OF_A_WORD * inside

    def credit(self, key: Values) -> float:
        """The nats that a key is allowed for having it."""
        has = (key[self._symbols] == self._letters).all(axis=1)
        return float(self._credits[has].max(initial=0))

    def place(self, key: Values, rng: np.random.Generator) -> dict[int, int]:
        """Letters that give a key the crib: where it has it, or else where it nearly does."""
        matches = key[self._symbols] == self._letters
        odds = self._credits / 2 + _A_MATCH * matches.sum(axis=1) + 100 * matches.all(axis=1)
        symbols = self._symbols[(odds + rng.gumbel(size=len(odds))).argmax()]
        return dict(zip(symbols.tolist(), self._letters.tolist(), strict=True))
