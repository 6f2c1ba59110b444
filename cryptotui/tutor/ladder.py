"""The order of the techniques, and what a step costs a person."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cryptotui.tutor.position import Position
from cryptotui.tutor.step import Step, Technique
from cryptotui.tutor.techniques import (
    breaks,
    context,
    counting,
    crib,
    crossing,
    keyword,
    last_letters,
    runs,
    short_words,
    showing,
    spelling,
    words,
)

BITS = {
    Technique.SPACE: -9.0,
    Technique.CRIB: -2.0,
    Technique.MARK: 0.0,
    Technique.ONE_LETTER: 0.0,
    Technique.APOSTROPHE: 0.0,
    Technique.COUNTING: 1.0,
    Technique.COMMON_WORD: 2.5,
    Technique.PUNCTUATION: 2.5,
    Technique.TWO_LETTER: 2.0,
    Technique.DOUBLE: 2.0,
    Technique.ENDING: 2.3,
    Technique.KEYWORD: 3.5,
    Technique.REPEAT: 2.5,
    Technique.VOWEL: 2.2,
    Technique.NEARLY_WHOLE: 2.6,
    Technique.CONTEXT: 2.5,
    Technique.SHOWING: 2.6,
    Technique.LAST_LETTERS: 2.6,
    Technique.CONTACTS: 5.0,
    Technique.PATTERN: 2.8,
    Technique.CROSSING: 5.5,
    Technique.TRIAL: 7.0,
}
"""What it takes to notice each kind of evidence, on the scale of bits of guessing.

The space and a crib are below zero, since whoever has either looks for nothing else first.
"""
DOUBT = 3.0
"""What a bit of doubt costs: a guess that may be wrong must be watched, and perhaps undone."""
RECALL = 0.8
"""What a bit of effort to think of a word costs."""
PER_LETTER, PER_DOUBLING = 0.7, 0.3
"""What a step is worth for each further symbol that it fills, and for twice as many cells."""


class Rung(NamedTuple):
    """One way to look at the board."""

    look: Callable[[Position], Iterator[Step]]
    words: bool | None = True
    """Whether it needs words, or needs text without breaks. None if it does not mind."""


AT_A_GLANCE = (
    Rung(breaks.the_space, None),
    Rung(crib.cribs, None),
    Rung(breaks.marks),
    Rung(short_words.one_letter_words),
    Rung(short_words.apostrophes),
    Rung(counting.counting, None),
    Rung(short_words.two_letter_words),
    Rung(short_words.common_words),
    Rung(spelling.doubles),
    Rung(spelling.missing_vowels),
    Rung(spelling.endings),
    Rung(runs.repeated_runs, False),
    Rung(context.context),
    Rung(words.nearly_whole_words),
    Rung(showing.words_showing, False),
    Rung(words.patterns),
    Rung(last_letters.last_letters, None),
)
ON_PAPER = (
    Rung(keyword.keyword_runs, None),
    Rung(spelling.sociable_symbols, None),
    Rung(runs.contacts, False),
    Rung(crossing.crossings),
)
"""The techniques that take some working out, to which a person turns only when unsure."""


def guesses(position: Position, rungs: tuple[Rung, ...]) -> list[Step]:
    """Every step that these rungs give, right or wrong."""
    applies = {None: True, True: position.outline is not None, False: not position.divided}
    return [step for look, needs in rungs if applies[needs] for step in look(position)]


def effort(step: Step) -> float:
    """The bits that a step takes: to notice its evidence, to think of its word, and to trust it."""
    doubt = -math.log2(max(step.probability, 1e-3))
    return BITS[step.technique] + DOUBT * doubt + RECALL * step.recall


def cost(step: Step, position: Position) -> float:
    """A step's effort, less what it is worth."""
    cells = sum(position.text.counts.item(symbol) for symbol in step.letters)
    return effort(step) - PER_LETTER * (len(step.letters) - 1) - PER_DOUBLING * math.log2(cells)
