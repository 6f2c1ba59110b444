"""The end of a puzzle, where the few gaps that are left can all be read off at once."""

import math
from collections.abc import Iterator
from functools import partial

from cryptotui.tutor.position import Position
from cryptotui.tutor.step import Step, Technique, Telling
from cryptotui.tutor.techniques.showing import words_showing
from cryptotui.tutor.techniques.words import nearly_whole_words
from cryptotui.tutor.wording import GAP, listed, several

FEW_BLANKS = 4
"""The most blank symbols that one step reads off."""
PLAIN = 0.9
"""The probability from which a word with one gap needs no argument."""


def last_letters(position: Position) -> Iterator[Step]:
    """Several words that each lack one letter, and can take only one of those unused."""
    if not 1 < len(position.blanks) <= FEW_BLANKS:
        return
    look = nearly_whole_words if position.divided else words_showing
    parts: list[Step] = []
    for step in sorted(look(position), key=lambda step: step.recall - step.probability):
        plain = step.probability >= PLAIN and position.read(step.word).count(GAP) == 1
        pairs = [pair for part in (*parts, step) for pair in part.letters.items()]
        fresh = len(dict(pairs)) == len(pairs)
        if plain and fresh and position.puzzle.family.allows(pairs):
            parts.append(step)
    if len(parts) < len(position.blanks):
        return
    letters = {symbol: letter for step in parts for symbol, letter in step.letters.items()}
    yield Step(
        Technique.LAST_LETTERS,
        letters,
        math.prod(step.probability for step in parts),
        partial(_tell, position, parts),
        parts[0].word,
        sum(step.recall for step in parts) / len(parts),
    )


def _tell(position: Position, parts: list[Step]) -> Telling:
    parts = sorted(parts, key=lambda step: min(step.told.cells))
    left = f"Only {several(len(position.blanks), 'symbol')} are left"
    gaps = listed(position.read(step.word) for step in parts)
    words = listed(f"{position.read(s.word)} is {position.read(s.word, s.letters)}" for s in parts)
    tried = f"Run through the unused letters in {gaps}."
    if not position.distinct:
        tried = f"Fill the gaps in {gaps}, with any letters: used ones too."
    among = " among those unused" if position.distinct else ""
    return Telling(
        frozenset().union(*(step.told.cells for step in parts)),
        f"{left}. {tried}",
        f"{left}, and each gap has just one likely letter{among}: {words}.",
    )
