"""Two words that share a symbol, like two that cross in a crossword."""

from collections.abc import Iterator
from itertools import combinations

from cryptotui.tutor.odds import Odds
from cryptotui.tutor.position import Position, Slot
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique
from cryptotui.tutor.wording import how_often, listed

WORDS_CROSSED = 8
"""Only the words with the fewest ways are tried against each other."""
SETTLED = 0.9
"""A word that is this sure needs no other."""
CLEAR_GAIN = 0.15
"""What the second word must add to the first's probability to be worth speaking of."""


def crossings(position: Position) -> Iterator[Step]:
    """Neither word is plain alone, but few letters suit both."""
    slots = [s for s in position.slots if s.within_reach and 0.02 < s.odds.best < SETTLED]
    slots = sorted(slots, key=lambda slot: -slot.odds.shares[:3].sum())[:WORDS_CROSSED]
    for first, second in combinations(slots, 2):
        if shared := [symbol for symbol in first.blanks if symbol in second.blanks]:
            joint = first.odds.joined(second.odds, position.distinct)
            yield from _steps(position, first, second, shared, joint)


def _steps(
    position: Position, first: Slot, second: Slot, shared: list[int], joint: Odds
) -> Iterator[Step]:
    odds = joint.marginal(shared)
    if odds.best < WORTH_TRYING:
        return
    letters = position.way(odds)
    if odds.best < CLEAR_GAIN + max(_chance(slot.odds, odds) for slot in (first, second)):
        return
    agreeing = joint.letters[:, [joint.symbols.index(s) for s in shared]] == odds.letters[0]
    both = position.way(joint, int(agreeing.all(axis=1).argmax()))
    names = listed(position.spell([symbol]) for symbol in shared)
    seen = f"{first.shown} and {second.shown} share {names}"
    could = "; ".join(f"{slot.shown} could be {slot.choices(both)}" for slot in (first, second))
    words = listed(position.read(slot.word, both) for slot in (first, second))
    nudge = f"{seen}. List a few words for each, and look for two that agree."
    cells = first.cells | second.cells
    recall = position.recall(first.word, both) + position.recall(second.word, both)
    if joint.best >= WORTH_TRYING and both == position.way(joint):
        reason = f"{could}. They share {names}, so they are {words}, {how_often(joint.best)}."
        yield Step(Technique.CROSSING, both, joint.best, cells, nudge, reason, first.word, recall)
    if len(both) > len(shared):
        agreed = listed(f"{position.spell([s])} is {letter}" for s, letter in letters.items())
        reason = f"{could}. The words are still open, but where they agree, "
        reason += f"{agreed}, {how_often(odds.best)}."
        yield Step(Technique.CROSSING, letters, odds.best, cells, nudge, reason, first.word, recall)


def _chance(alone: Odds, together: Odds) -> float:
    """The probability that one word alone gives to the letters on which both agree."""
    columns = [alone.symbols.index(symbol) for symbol in together.symbols]
    return float(alone.shares @ (alone.letters[:, columns] == together.letters[0]).all(axis=1))
