"""Two words that share a symbol, like two that cross in a crossword."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import Odds
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot, cipher_words
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling
from cryptotui.tutor.wording import listed, plural, verdict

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
    both = position.way(joint, joint.first_with(odds))
    recall = position.recall(first.word, both) + position.recall(second.word, both)
    tell = partial(_tell, (first, second), shared, both)
    if joint.best >= WORTH_TRYING and both == position.way(joint):
        yield Step(Technique.CROSSING, both, joint.best, partial(tell, joint), first.word, recall)
    if len(both) > len(shared):
        yield Step(Technique.CROSSING, letters, odds.best, partial(tell, odds), first.word, recall)


def _tell(slots: tuple[Slot, Slot], shared: list[int], both: dict[int, str], odds: Odds) -> Telling:
    """`odds` are for `both` words, or else only for the symbols that they share."""
    position = slots[0].position
    names = plural("symbol", [position.spell([symbol]) for symbol in shared])
    words = [position.read(slot.word, both) for slot in slots]
    reason = "; ".join(f"{slot.shown} could be {slot.choices(both)}" for slot in slots)
    reason = f"Cipher word {reason}. They share {names}"
    if len(odds.symbols) == len(both):
        reason += f". {verdict('The pair that agrees is', listed(words), odds.best)}"
    else:
        if words == decent(words):
            reason += f", and pairs such as {listed(words)} agree there"
        reason += f". {position.conclusion(odds)}"
    return Telling(
        slots[0].cells | slots[1].cells,
        f"The {cipher_words(slots)} share {names}. List a few words for each, and look for two "
        "that agree.",
        reason,
    )


def _chance(alone: Odds, together: Odds) -> float:
    """The probability that one word alone gives to the letters on which both agree."""
    return float(alone.shares @ alone.rows_with(together))
