"""How hard a text is to solve by hand, from the tutor's walk through it."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum
from math import ceil
from typing import Protocol, TypeVar

import numpy as np

from cryptotui.language.alphabet import Alphabet
from cryptotui.language.model import Model
from cryptotui.language.tokens import tokenizer
from cryptotui.puzzle.ciphertext import MARK, UPPER, Ciphertext
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.tutor import ladder
from cryptotui.tutor.outline import OPENING
from cryptotui.tutor.tutor import Tutor


class Difficulty(Enum):
    """What a puzzle's label says."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# The efforts that part the daily puzzles into three groups of about one size.
_EASY_BELOW = 34.0
_HARD_FROM = 45.0
_USUAL_LENGTH = 80
"""Effort is scaled to this many letters: a longer text shows sooner whether a guess was right."""
_USUAL_LETTERS = {
    Difficulty.EASY: range(70, sys.maxsize),
    Difficulty.MEDIUM: range(115),
    Difficulty.HARD: range(85),
}
"""The lengths of at least nineteen in twenty of a novel's passages of each difficulty."""
_FALSE_TRAIL = 2.0
"""The bits lost on a wrong guess that looked better than the right one."""
_CLUE_CANDIDATES = 6
"""How many of a text's commonest letters are tried as its starting letter."""
_HOMOPHONES = {Difficulty.EASY: 0.04, Difficulty.MEDIUM: 0.09, Difficulty.HARD: 0.15}
"""A homophonic key's extra symbols, beyond one for each letter, as a share of the text's length."""


def words_of(plaintext: str, alphabet: Alphabet) -> list[str]:
    """The words of a text, as the dictionary spells them."""
    found = tokenizer(alphabet).findall(alphabet.fold(plaintext))
    return [word for word in found if word[0].isalpha()]


def effort(plaintext: str, model: Model, given: str = "") -> float:
    """The bits that the walk through a text takes, when the letters `given` are known."""
    puzzle, key = _under_any_key(plaintext[:OPENING], model.alphabet, given)
    turns = list(Tutor(puzzle, model).walk(key))
    false_trails = {frozenset(vetoed[0].letters.items()) for _, vetoed in turns if vetoed}
    bits = sum(ladder.effort(step) for step, _ in turns) + _FALSE_TRAIL * len(false_trails)
    return bits * _USUAL_LENGTH / max(int(puzzle.ciphertext.counts.sum()), 1)


def grade(plaintext: str, model: Model) -> Difficulty:
    """The difficulty of a text, among puzzles of the same kind."""
    bits = effort(plaintext, model)
    if bits < _EASY_BELOW:
        return Difficulty.EASY
    return Difficulty.MEDIUM if bits < _HARD_FROM else Difficulty.HARD


def usual_homophones(letters: str, difficulty: Difficulty) -> int:
    """How many symbols suit a text of these letters, and of this difficulty."""
    return len(set(letters)) + ceil(_HOMOPHONES[difficulty] * len(letters))


def with_homophones(difficulty: Difficulty, letters: str, symbols: int) -> Difficulty:
    """A text's difficulty, raised if it has more symbols than are usual for that."""
    grades = list(Difficulty)
    enough = (
        g for g in grades[grades.index(difficulty) :] if symbols <= usual_homophones(letters, g)
    )
    return next(enough, Difficulty.HARD)


def is_promising(plaintext: str, difficulty: Difficulty) -> bool:
    """Whether a text is of a length that often has this difficulty."""
    return sum(map(str.isalpha, plaintext)) in _USUAL_LETTERS[difficulty]


def starting_letter(plaintext: str, model: Model) -> str:
    """Of the text's commonest letters, the one that saves the most effort as a clue."""
    counts = Counter(model.alphabet.only_letters(plaintext))
    common = [letter for letter, _ in counts.most_common(_CLUE_CANDIDATES)]
    return min(common, key=lambda letter: effort(plaintext, model, letter))


def _under_any_key(plaintext: str, alphabet: Alphabet, given: str) -> tuple[Puzzle, Key]:
    """The text in numbers, which tell nothing, so that its grade is the same under every key."""
    text = alphabet.fold(plaintext)
    letters = "".join(dict.fromkeys(char for char in text if char in alphabet.letters))
    ids = np.array([letters.index(char) if char in letters else MARK for char in text], np.int16)
    template = "".join(UPPER if char in letters else char for char in text)
    ciphertext = Ciphertext(tuple(map(str, range(len(letters)))), ids, template)
    clues = {symbol: letter for symbol, letter in enumerate(letters) if letter in given}
    return Puzzle(ciphertext, clues=clues), Key(letters)


class HasText(Protocol):
    """A quotation, say, or an imported text."""

    @property
    def text(self) -> str:
        """Its plaintext."""


Candidate = TypeVar("Candidate", bound=HasText)


def promising_first(
    candidates: Iterable[Candidate], difficulty: Difficulty | None
) -> Iterator[Candidate]:
    """All of them, but last those whose length makes the difficulty unlikely: grading is slow."""
    put_off = []
    for candidate in candidates:
        if difficulty is None or is_promising(candidate.text, difficulty):
            yield candidate
        else:
            put_off.append(candidate)
    yield from put_off
