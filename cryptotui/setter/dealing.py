"""Fresh puzzles from the bank. No solver is needed, so a deal takes a few milliseconds."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random

from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter import bank
from cryptotui.setter.bank import BankText
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety, set_as

_RANKS = {difficulty: rank for rank, difficulty in enumerate(Difficulty)}


def suitable(variety: Variety) -> list[BankText]:
    """The bank's texts that are fair in this variety."""
    return [text for text in bank.texts(variety.language) if variety not in text.unfair_as]


def in_dealing_order(
    texts: Iterable[BankText],
    difficulty: Difficulty | None,
    dealt: Mapping[str, float],
    rng: Random,
) -> list[BankText]:
    """The texts, shuffled, but with new ones first, and of those the nearest to `difficulty`.

    `dealt` says when each text that is not new was last dealt. Those follow, the oldest first.
    """
    ordered = list(texts)
    rng.shuffle(ordered)
    if difficulty:
        apart = {other: abs(rank - _RANKS[difficulty]) for other, rank in _RANKS.items()}
        ordered.sort(key=lambda text: apart[text.difficulty])
    if dealt:
        ordered.sort(key=lambda text: dealt.get(text.name, 0))
    return ordered


def deal(text: BankText, variety: Variety, rng: Random) -> Puzzle:
    """A puzzle of a text, under a new key."""
    puzzle = set_as(variety, text.text, text.difficulty, LANGUAGES[variety.language], rng)
    return replace(puzzle, title=text.topic, afterword=text.afterword)
