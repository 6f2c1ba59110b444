"""One step of a person's reasoning, and the techniques by which it is made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import exp
from typing import NamedTuple

from cryptotui.puzzle.key import Key, unpunctuated
from cryptotui.puzzle.words import Spelling

WORTH_TRYING = 0.3
"""The least probability at which a technique makes a guess."""
LONG_SHOT = 0.15
"""The same for the guesses with which a solver opens, which are soon tried and soon undone."""
SURE_ENOUGH = 0.8
"""The probability from which a person acts on a guess without looking for a better."""


class Technique(StrEnum):
    """The values are written in packs, and in JSON."""

    WRONG_TURN = "wrong turn"
    WRONG_BREAK = "wrong break"
    SPACE = "the space"
    MARK = "mark"
    CRIB = "crib"
    ONE_LETTER = "one-letter word"
    APOSTROPHE = "apostrophe"
    COUNTING = "counting"
    COMMON_WORD = "common word"
    PUNCTUATION = "punctuation"
    TWO_LETTER = "two-letter words"
    DOUBLE = "double letter"
    ENDING = "ending"
    VOWEL = "vowel"
    PATTERN = "pattern"
    NEARLY_WHOLE = "nearly whole word"
    CONTEXT = "context"
    CROSSING = "crossing"
    KEYWORD = "keyword"
    REPEAT = "repeated run"
    CONTACTS = "contacts"
    SHOWING = "word showing through"
    TRIAL = "trial and error"
    LAST_LETTERS = "last letters"


_BOLDNESS = {
    Technique.NEARLY_WHOLE: 0.7,
    Technique.CONTEXT: 0.6,
    Technique.SHOWING: 0.5,
    Technique.COMMON_WORD: 0.4,
    Technique.COUNTING: -0.7,
}
"""The log-odds by which a technique overrates itself, fitted on walks through the bank's texts.

Fresh texts have more rare words than the model expects, and the tutor takes the best of many
guesses. The other techniques are true enough as they are.
"""


def calibrated(technique: Technique, probability: float) -> float:
    """How often a technique is really right, when the model gives its guess this probability."""
    return probability / (probability + (1 - probability) * exp(_BOLDNESS.get(technique, 0.0)))


class Telling(NamedTuple):
    """A step in words. Their ciphertext is flagged, which `wording.unflagged` undoes."""

    cells: frozenset[int]
    """Where to look."""
    nudge: str
    """What to notice, without the letter."""
    reason: str
    """The whole argument, which can be read without the nudge."""


@dataclass(frozen=True)
class Step:
    """A guess, with where to look for it and why it is likely."""

    technique: Technique
    letters: Mapping[int, str]
    """By symbol id. A wrong turn gives none: it empties the symbols that it names."""
    probability: float
    """As counted from the model. Steps are chosen, and puzzles graded, by this."""
    tell: Callable[[], Telling]
    """Put off, since most steps are only weighed, and grading reads none."""
    word: Spelling = ()
    """The cipher word that it leans on, if it leans on one."""
    recall: float = 0.0
    """The bits that it takes to call that word to mind."""
    hidden: bool = False
    """Whether finding the cells is the task, so that the nudge must not point them out."""
    cell: int | None = None
    """The cell that a wrong break stands before."""

    @property
    def chance(self) -> float:
        """The probability that the player is told."""
        return calibrated(self.technique, self.probability)

    @cached_property
    def told(self) -> Telling:
        """The step in words."""
        return self.tell()

    def agrees(self, key: Key) -> bool:
        """Whether `key` has its letters. No mark is told from another."""
        pairs = self.letters.items()
        return all(unpunctuated(key.letters[symbol]) == unpunctuated(c) for symbol, c in pairs)
