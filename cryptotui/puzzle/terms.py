"""The terms on which a puzzle is a question of a test."""

from dataclasses import dataclass
from enum import Enum

MAX_POINTS = 9999


class Bonus(Enum):
    """What a question can earn besides its points."""

    NONE = "none"
    TIMED = "timed"
    """More, the sooner it is solved."""
    SPECIAL = "special"
    """More, the more of these are solved for full points."""


@dataclass(frozen=True)
class Terms:
    """What a question is worth, and what it asks for."""

    points: int = 0
    """Zero where the setter has not said."""
    bonus: Bonus = Bonus.NONE
    asks_keyword: bool = False
    """Whether the answer is the alphabet's keyword, and not the text."""
