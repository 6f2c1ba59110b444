"""What a one-to-one key must satisfy, and such keys in the numeric form that kernels use.

A numeric key is a permutation. Its first places belong to the puzzle's symbols, and spare
places hold the letters that the text does not use, so every move is a swap of two places.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.alphabet import Language
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.family import SIMPLE
from cryptotui.puzzle.key import BREAK, MARKS, UNKNOWN, Key, unpunctuated
from cryptotui.solver.engine import Task

# Beyond the letters and the word break: ten digits, and more punctuation than any note uses.
MAX_MARKS = 32


@dataclass(frozen=True, eq=False)
class Constraints:
    """The values that a key's places can take, and which place may take which."""

    meanings: str
    """What each value stands for: the letters, then perhaps BREAK, then any UNKNOWNs."""
    symbols: int
    """How many of the places belong to symbols."""
    allowed: NDArray[np.bool_]
    """By place and value. A chain must refuse a swap that leads outside it."""
    fixed: Mapping[int, int]
    """The value of each place that may not change."""
    start: Mapping[int, int]

    @property
    def free(self) -> NDArray[np.intp]:
        """The places that may change, symbols first."""
        return np.array([p for p in range(len(self.meanings)) if p not in self.fixed], np.intp)

    def first_key(self, rng: "np.random.Generator") -> NDArray[np.uint8]:
        """A key that has the fixed and starting letters, and is random elsewhere."""
        size = len(self.meanings)
        if not self.start and self.allowed.all():
            return rng.permutation(size).astype(np.uint8)
        key = rng.permutation(size).tolist()
        for place, value in (*self.start.items(), *self.fixed.items()):
            key[key.index(value)], key[place] = key[place], value
        for place in np.flatnonzero(~self.allowed[range(size), key]).tolist():
            fits = self.allowed[place, key] & self.allowed[:, key[place]]
            if not self.allowed[place, key[place]] and fits.any():
                other = rng.choice(np.flatnonzero(fits))
                key[place], key[other] = key[other], key[place]
        return np.array(key, dtype=np.uint8)

    def key(self, values: NDArray[np.uint8]) -> Key:
        """A numeric key, in letters."""
        return Key("".join([self.meanings[value] for value in values[: self.symbols].tolist()]))

    def admits(self, key: Key) -> bool:
        """Whether a key satisfies the constraints."""
        return bool(self.allowed[range(self.symbols), self.values(key)[: self.symbols]].all())

    def values(self, key: Key) -> NDArray[np.uint8]:
        """A key in numbers."""
        unused = list(range(len(self.meanings)))
        values = []
        for letter in map(unpunctuated, key.letters):
            values.append(next(value for value in unused if self.meanings[value] == letter))
            unused.remove(values[-1])
        return np.array(values + unused, dtype=np.uint8)


def constrain(
    task: Task, language: Language, spacing: Spacing, marks: int = 0, punctuation: str = ""
) -> Constraints:
    """The constraints of a task, with room for at least `marks` symbols that are not letters.

    Symbols may also stand for each of `punctuation`, where the model tells those apart.
    """
    symbols, family = task.puzzle.ciphertext.symbols, task.puzzle.family
    if family != SIMPLE:
        raise InputError(f"this search is for simple substitutions, and not {family.name} ones")
    meanings = language.alphabet.letters + punctuation
    if spacing is Spacing.ENCIPHERED:
        meanings += BREAK
        marks = max(marks, sum(c in MARKS and c not in meanings for c in task.known.values()))
        meanings += UNKNOWN * min(max(marks, len(symbols) - len(meanings)), MAX_MARKS)
    if not family.count_keys(len(symbols), len(meanings)):
        raise InputError(
            f"the text has {len(symbols)} different symbols, which is more than a simple "
            f"substitution of {language.name} can have ({len(meanings)})"
        )
    fixed = _fixed_values(task, meanings, language)
    allowed = np.ones((len(meanings), len(meanings)), dtype=np.bool_)
    if task.puzzle.no_self:
        for place, symbol in enumerate(symbols):
            if symbol in set(language.alphabet.letters):
                allowed[place, meanings.index(symbol)] = False
    hold(allowed, fixed)
    letters = {place: _meaning(letter, meanings) for place, letter in task.start.items()}
    start = {place: meanings.index(c) for place, c in letters.items() if c in set(meanings)}
    return Constraints(meanings, len(symbols), allowed, fixed, start)


def hold(allowed: NDArray[np.bool_], fixed: Mapping[int, int]) -> None:
    """Allow each fixed place only its value, and each such value only its place."""
    for place, value in fixed.items():
        allowed[place, :] = allowed[:, value] = False
        allowed[place, value] = True


def _meaning(letter: str, meanings: str) -> str:
    return letter if letter in set(meanings) else unpunctuated(letter)


def _fixed_values(task: Task, meanings: str, language: Language) -> dict[int, int]:
    symbols, known = task.puzzle.ciphertext.symbols, task.known
    letters = {place: _meaning(language.alphabet.fold(c), meanings) for place, c in known.items()}
    clues = {place: f"{symbols[place]}={given}" for place, given in known.items()}
    if strange := [place for place, letter in letters.items() if letter not in set(meanings)]:
        raise InputError(f"the clue {clues[strange[0]]} is no letter of {language.name}")
    if clashes := task.puzzle.family.clashes(letters):
        first, second, *_ = (clues[p] for p in letters if letters[p] == letters[min(clashes)])
        raise InputError(f"the clues {first} and {second} contradict each other")
    fixed: dict[int, int] = {}
    for place, letter in letters.items():
        values = {v for v, meaning in enumerate(meanings) if meaning == letter} - {*fixed.values()}
        if not values:
            raise InputError(f"with {clues[place]}, too many symbols are given as {letter}")
        fixed[place] = min(values)
    return fixed
