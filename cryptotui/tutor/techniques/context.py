"""The words on either side of a gap."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import median

import numpy as np

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.tables import COMMA, FIRST_WORD, RARE, STOP
from cryptotui.tutor.odds import Odds
from cryptotui.tutor.outline import Item
from cryptotui.tutor.position import GAP, Position, Slot
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique
from cryptotui.tutor.wording import how_often

WORDS_TRIED = 14
"""The likeliest words are read in their place. The others are taken to be like most of those."""
CLEAR_GAIN = 0.12
"""What the neighbours must add to a word's probability to be worth speaking of."""
_PAUSES = {STOP: ".", COMMA: ","}


def context(position: Position) -> Iterator[Step]:
    """Of the words that fit, the one that goes with the words already read."""
    for slot in position.slots:
        if not slot.within_reach or slot.odds.best > 1 - CLEAR_GAIN or len(slot.odds.shares) < 2:
            continue
        place, before, after = max(
            (_neighbours(slot, place) for place in slot.places[:3]), key=_words_among
        )
        if not _words_among((place, before, after)):
            continue
        odds = among(slot, slot.odds, [t for _, t in before], [t for _, t in after])
        if odds.best < WORTH_TRYING:
            continue
        letters = position.way(odds)
        alone = slot.odds.shares[(slot.odds.letters == odds.letters[0]).all(axis=1)].sum()
        if odds.best < alone + CLEAR_GAIN:
            continue
        best = position.read(slot.word, letters)
        near = [item for item, _ in (*before, *after) if item.word]
        yield Step(
            Technique.CONTEXT,
            letters,
            odds.best,
            frozenset(c for item in (*near, slot.outline.items[place]) for c in item.cells),
            f"{slot.name} stands in “{_phrase(position, before, slot.reads, after)}”. "
            "Say it aloud: which word goes in the gap?",
            f"{slot.shown} could be {slot.choices(letters)}. With the words around it, it is "
            f"{best}, {how_often(odds.best)}: “{_phrase(position, before, best, after)}”.",
            slot.word,
            position.recall(slot.word, letters),
        )


def among(slot: Slot, odds: Odds, before: Sequence[int], after: Sequence[int]) -> Odds:
    """The odds for a slot's word, given the tokens that come before it and after it."""
    position, lifts = slot.position, np.zeros(len(odds.shares))
    rows = range(min(len(lifts), WORDS_TRIED))
    for row, word in enumerate(position.readings(slot.word, odds, rows)):
        tokens = (*before, position.usage.token(word), *after)
        scored = range(max(len(before), 1), len(tokens))
        lifts[row] = sum(position.usage.lift(tokens[:at][-2:], tokens[at]) for at in scored)
    # The second word after a gap has a lift from the first, whatever fills the gap.
    lifts[rows] -= position.usage.lift((after[0],), after[1]) if after[1:] else 0.0
    lifts[len(rows) :] = usual = min(median(lifts[rows].tolist()), 0.0)
    return odds.weighted(np.exp(lifts), np.exp(usual))


Side = list[tuple[Item, int]]
"""What can be read on one side of a word, with its tokens."""


def _neighbours(slot: Slot, place: int) -> tuple[int, Side, Side]:
    items = slot.outline.items
    before = _legible(slot.position, items[max(place - 2, 0) : place][::-1])[::-1]
    return place, before, _legible(slot.position, items[place + 1 : place + 3])


def _legible(position: Position, items: list[Item]) -> Side:
    """The first of these items, as far as a word with blanks or the end of the sentence."""

    def token(item: Item) -> int:
        word = position.read(item.word)
        return item.token if not word or GAP in word else position.usage.token(word)

    side = list(takewhile(lambda pair: pair[1] != RARE, ((item, token(item)) for item in items)))
    return side[:1] if side and side[0][1] == STOP else side


def _words_among(neighbours: tuple[int, Side, Side]) -> int:
    return sum(token >= FIRST_WORD for side in neighbours[1:] for _, token in side)


def _phrase(position: Position, before: Side, word: str, after: Side) -> str:
    left, right = (
        "".join(f" {position.read(item.word)}" if item.word else _PAUSES[t] for item, t in side)
        for side in (before, after)
    )
    return f"{left} {word}{right}".strip(" .,").replace(f"{APOSTROPHE} ", APOSTROPHE)
