"""Fresh puzzles from the bank. No solver is needed, so a deal takes a few milliseconds."""

from dataclasses import replace
from random import Random

from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter import bank
from cryptotui.setter.bank import BankText
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety, set_as


def suitable(variety: Variety, difficulty: Difficulty | None = None) -> list[BankText]:
    """The bank's texts that are fair in this variety. None stands for any difficulty."""
    return [
        text
        for text in bank.texts(variety.language)
        if variety not in text.unfair_as and difficulty in (None, text.difficulty)
    ]


def deal(text: BankText, variety: Variety, rng: Random) -> Puzzle:
    """A puzzle of a text, under a new key."""
    puzzle = set_as(variety, text.text, text.difficulty, LANGUAGES[variety.language], rng)
    return replace(puzzle, title=text.topic, afterword=text.afterword)
