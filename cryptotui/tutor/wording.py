"""Numbers, lists and odds as a person says them."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import sqrt

from cryptotui.phrasing import inflected
from cryptotui.puzzle.key import BREAK, UNKNOWN

GAP = "_"
"""How a letter that is not yet known is written."""
CHOICES = 3
"""The most candidates that a sentence lists."""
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
_LIKELY = 0.63
"""From two times in three an answer is stated. Below that it is only called the best guess."""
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


def how_sure(probability: float) -> str:
    """The same, of one guess: `two times in three`, `almost certainly`."""
    return "almost certainly" if probability > _BORDERS[-1] else how_often(probability)


def verdict(
    lead: str,
    best: str,
    probability: float,
    rivals: Sequence[str] = (),
    guess: str = "The best guess is",
) -> str:
    """A sentence with an answer after `lead`, or a doubtful one after `guess`, and its odds."""
    odds = how_sure(probability)
    claim = f"{lead} {best}, {odds}"
    if probability < _LIKELY:
        claim = f"{guess} {best}, right {odds}"
    return f"{claim}; failing that, try {listed(rivals, 'or')}." if rivals else f"{claim}."


def standing_for(pairs: Iterable[tuple[str, str]]) -> str:
    """From symbols and their letters: `D stands for T, K for H and T for E`."""
    return listed(
        f"{symbol} {'for' if at else 'stands for'} {name_of(letter)}"
        for at, (symbol, letter) in enumerate(pairs)
    )


def number(count: int) -> str:
    """`three`, `14`."""
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def several(count: int, noun: str) -> str:
    """`one word`, `three words`."""
    return f"{number(count)} {inflected(noun, count)}"


def times(count: int) -> str:
    """`once`, `twice`, `three times`."""
    return {1: "once", 2: "twice"}.get(count) or several(count, "time")


def listed(items: Iterable[str], last: str = "and") -> str:
    """`A, B and C`."""
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def plural(noun: str, items: Sequence[str]) -> str:
    """`symbol A`, `symbols A and B`."""
    return f"{inflected(noun, len(items))} {listed(items)}"


def name_of(letter: str) -> str:
    """A letter, or words for what is not one."""
    return {BREAK: "the space", UNKNOWN: "a digit or mark"}.get(letter, letter)
