"""A single word, named from its pattern of repeats or from the letters that it already has."""

from collections.abc import Iterator, Sequence

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.tutor.decency import decent
from cryptotui.tutor.position import Position, Slot
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique
from cryptotui.tutor.usage import common_among
from cryptotui.tutor.wording import how_often, listed, number, several

BEYOND_DOUBT = 0.97
"""Above this, that only one word fits says all that the odds would."""
FEW = 12
"""The most common words that may share a pattern, if the pattern is to give a word away."""


def nearly_whole_words(position: Position) -> Iterator[Step]:
    """A word with half of its letters or more."""
    for slot in position.slots:
        if slot.filled >= 0.5 and slot.odds.best >= WORTH_TRYING:
            seen = f"{slot.name} reads {slot.reads}"
            nudge = f"{seen}. {_prompt(slot)}"
            yield word_step(Technique.NEARLY_WHOLE, slot, nudge, f"{seen}. {choice(slot)}")


def patterns(position: Position) -> Iterator[Step]:
    """A word whose repeats few others share."""
    for slot in position.slots:
        symbols = [symbol for symbol in slot.word if symbol != APOSTROPHE]
        if slot.filled >= 0.5 or len(set(symbols)) == len(symbols):
            continue
        alike = common_among(slot.outline.matching(slot.word).probabilities, slot.size)
        if (alike > FEW and not slot.within_reach) or slot.odds.best < WORTH_TRYING:
            continue
        seen = f"{slot.shown} repeats its letters as {shape_of(symbols)}"
        if alike and slot.common:
            have = f"{several(alike, 'common word')} {'has' if alike == 1 else 'have'} that pattern"
            nudge = f"{seen}. {f'Only {have}' if alike <= FEW else 'Most words do not'}. "
            nudge += "Which word comes to mind?"
            yield word_step(Technique.PATTERN, slot, nudge, f"{seen}. {choice(slot)}")


def shape_of(run: Sequence[int | str]) -> str:
    """How a run repeats: `1 2 3 1` for THAT."""
    order = list(dict.fromkeys(run))
    return " ".join(str(order.index(symbol) + 1) for symbol in run)


def word_step(technique: Technique, slot: Slot, nudge: str, reason: str) -> Step:
    """The step that fills a slot with its likeliest word."""
    letters = slot.position.way(slot.odds)
    recall = slot.position.recall(slot.word, letters)
    return Step(technique, letters, slot.odds.best, slot.cells, nudge, reason, slot.word, recall)


def choice(slot: Slot) -> str:
    """Which words fit a slot, what rules out a commoner one, and the odds of the best."""
    position, odds, common = slot.position, slot.odds, slot.common
    best, *rivals = position.readings(slot.word, odds, range(min(max(common, 1), 3)))
    rivals = decent(rivals)
    ruled_out, chance = _ruled_out(slot, best), how_often(odds.best)
    unused = " with the unused letters" * position.narrowed
    if common > 1:
        fit = f"{number(common).capitalize()} common words fit{unused}"
        fit += (
            f"{', such as' if common > 1 + len(rivals) else ':'} {listed(sorted([best, *rivals]))}"
        )
        return f"{ruled_out}{fit}. {best} is the most used, and is right {chance}."
    if not common and len(odds.shares) > 1:
        verdict = position.verdict(slot.word, odds)
        return f"{ruled_out}No common word fits{unused}. Of the others, it is {verdict}"
    kind = "common word" if len(odds.shares) > 1 else "word"
    doubt = f", and that is right {chance}" * (odds.best < BEYOND_DOUBT)
    if len(slot.blanks) == 1 and unused:
        letter = position.way(odds)[slot.blanks[0]]
        return f"{ruled_out}Of the unused letters, only {letter} makes a {kind}: {best}{doubt}."
    return f"{ruled_out}Just one {kind} fits{unused}: {best}{doubt}."


def _ruled_out(slot: Slot, best: str) -> str:
    """A sentence on the word that would come to mind first, if the key forbids it."""
    position = slot.position
    first = position.model.alphabet.decode(slot.agreeing.letters[0])
    for symbol, letter in zip(slot.word, first, strict=True):
        if first != best and decent([first]) and isinstance(symbol, int) and symbol in slot.blanks:
            if not position.free[position.letters.index(letter)]:
                return f"{first} needs {letter}, which is taken. "
            if not position.allowed[symbol, position.letters.index(letter)]:
                return f"{first} would make {letter} stand for itself. "
    return ""


def _prompt(slot: Slot) -> str:
    if len(slot.blanks) == 1:
        return "Run through the unused letters: which one makes a word?"
    return f"It lacks {several(len(slot.blanks), 'letter')}, all unused so far. Which word is it?"
