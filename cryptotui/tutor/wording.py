"""Numbers, lists and odds as a person says them."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import sqrt

from cryptotui.puzzle.key import BREAK, UNKNOWN

_FLAG = "\x1f"
"""A control character, which the reader never leaves in a puzzle."""
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ODDS = {
    1 / 100: "one time in a hundred or less",
    1 / 20: "one time in twenty",
    1 / 10: "one time in ten",
    1 / 5: "one time in five",
    1 / 4: "one time in four",
    1 / 3: "one time in three",
    2 / 5: "two times in five",
    1 / 2: "half the time",
    3 / 5: "three times in five",
    2 / 3: "two times in three",
    3 / 4: "three times in four",
    5 / 6: "five times in six",
    9 / 10: "nine times in ten",
    19 / 20: "19 times in 20",
    49 / 50: "49 times in 50",
    199 / 200: "almost always",
}
_PHRASES = tuple(_ODDS.values())
# Halfway, in log-odds, between one share and the next.
_BORDERS = [1 / (1 + sqrt((1 / low - 1) * (1 / high - 1))) for low, high in pairwise(_ODDS)]


def flagged(ciphertext: str) -> str:
    """Ciphertext for a sentence, set off so that a screen can tell it from the plain letters."""
    return f"{_FLAG}{ciphertext}{_FLAG}"


def unflagged(sentence: str) -> str:
    """The sentence as it is read."""
    return sentence.replace(_FLAG, "")


def cipher_spans(sentence: str) -> tuple[range, ...]:
    """Where the ciphertext stands in the unflagged sentence."""
    ends = list(accumulate(map(len, sentence.split(_FLAG))))
    return tuple(map(range, ends[::2], ends[1::2]))


def how_often(probability: float) -> str:
    """The nearest simple odds: `two times in three`."""
    return _PHRASES[bisect(_BORDERS, probability)]


def number(count: int) -> str:
    """`three`, `14`."""
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def several(count: int, noun: str) -> str:
    """`one word`, `three words`."""
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def times(count: int) -> str:
    """`once`, `twice`, `three times`."""
    return {1: "once", 2: "twice"}.get(count) or several(count, "time")


def listed(items: Iterable[str], last: str = "and") -> str:
    """`A, B and C`."""
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def next_come(rivals: list[str]) -> str:
    """The end of a sentence, which names the runners-up if there are any."""
    return f"; next come{'s' * (len(rivals) == 1)} {listed(rivals)}." if rivals else "."


def name_of(letter: str) -> str:
    """A letter, or words for what is not one."""
    return {BREAK: "the space", UNKNOWN: "a digit or mark"}.get(letter, letter)
