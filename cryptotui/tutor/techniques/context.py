"""The words on either side of a gap."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from statistics import median

import numpy as np

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.tables import COMMA, FIRST_WORD, RARE, STOP
from cryptotui.tutor.odds import Odds
from cryptotui.tutor.outline import Item
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling, calibrated
from cryptotui.tutor.wording import GAP, verdict

WORDS_TRIED = 14
"""The likeliest words are read in their place. The others are taken to be like most of those."""
CLEAR_GAIN = 0.12
"""What the neighbours must add to a word's probability to be worth speaking of."""
_PAUSES = {STOP: ".", COMMA: ","}
_HYPHEN = "-"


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
        alone = slot.odds.shares[slot.odds.rows_with(odds)].sum()
        if odds.best < alone + CLEAR_GAIN:
            continue
        tell = partial(_tell, slot, odds, place, range(place - len(before), place + len(after) + 1))
        recall = position.recall(slot.word, letters)
        yield Step(Technique.CONTEXT, letters, odds.best, tell, slot.word, recall)


def _tell(slot: Slot, odds: Odds, place: int, near: range) -> Telling:
    letters = slot.position.way(odds)
    best, chance = slot.position.read(slot.word, letters), calibrated(Technique.CONTEXT, odds.best)
    return Telling(
        frozenset(cell for at in near for cell in slot.outline.items[at].cells),
        f"Cipher word {slot.name} is the gap in “{_phrase(slot, near, place, slot.reads)}”. "
        "Say it aloud: which word belongs there?",
        f"Cipher word {slot.shown} could be {slot.choices(letters)}. In its place, "
        f"“{_phrase(slot, near, place, best)}” reads best. {verdict('So it is', best, chance)}",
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


def _phrase(slot: Slot, near: range, place: int, word: str) -> str:
    """The items `near` as they read, with `word` at `place`. A hyphenated word is kept whole."""
    items, first, last = slot.outline.items, near[0], near[-1]
    while first and items[first - 1].gap == _HYPHEN:
        first -= 1
    while last + 1 < len(items) and items[last].gap == _HYPHEN:
        last += 1
    phrase = ""
    for at, item in enumerate(items[first : last + 1], first):
        if item.word:
            phrase += word if at == place else slot.position.read(item.word)
            if item.gap == _HYPHEN:
                phrase += _HYPHEN
            elif item.word[-1] != APOSTROPHE:
                phrase += " "
        elif item.token in _PAUSES:
            phrase = f"{phrase.rstrip()}{'?' if '?' in item.gap else _PAUSES[item.token]} "
    return phrase.lstrip(" .,?").rstrip(" .,")
