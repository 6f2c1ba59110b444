"""A single word, named from its pattern of repeats or from the letters that it already has."""

from collections.abc import Callable, Iterator, Sequence

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.tutor.decency import decent, is_decent
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling, calibrated
from cryptotui.tutor.usage import common_among, is_common
from cryptotui.tutor.wording import CHOICES, how_often, listed, number, several, verdict

BEYOND_DOUBT = 0.97
"""Above this, that only one word fits says all that the odds would."""
FEW = 12
"""The most common words that may share a pattern, if the pattern is to give a word away."""
WANTING = "which letters are still short of symbols"


def nearly_whole_words(position: Position) -> Iterator[Step]:
    """A word with half of its letters or more."""
    for slot in position.slots:
        if slot.filled >= 0.5 and slot.odds.best >= WORTH_TRYING:
            yield word_step(Technique.NEARLY_WHOLE, slot, _notice_gaps)


def patterns(position: Position) -> Iterator[Step]:
    """A word whose repeats few others share."""
    for slot in position.slots:
        symbols = [symbol for symbol in slot.word if symbol != APOSTROPHE]
        if slot.filled >= 0.5 or len(set(symbols)) == len(symbols):
            continue
        alike = _alike(slot)
        if (alike > FEW and not slot.within_reach) or slot.odds.best < WORTH_TRYING:
            continue
        if alike and slot.common:
            yield word_step(Technique.PATTERN, slot, _notice_pattern)


def _alike(slot: Slot) -> int:
    """How many common words have a slot's pattern."""
    return common_among(slot.outline.matching(slot.word).probabilities, slot.size)


def _notice_pattern(slot: Slot) -> tuple[str, str]:
    shape, alike = shape_of([s for s in slot.word if s != APOSTROPHE]), _alike(slot)
    few = f"Only {several(alike, 'common word')} {'has' if alike == 1 else 'have'} that pattern"
    if not slot.position.distinct:
        repeat = "repeats" if alike == 1 else "repeat"
        few = f"Only {several(alike, 'common word')} {repeat} in those places"
    if slot.common < alike:
        few += f", {number(slot.common)} with your letters"
    question = f"{few if alike <= FEW else 'That rules out most words'}. Which word comes to mind?"
    return f"Cipher word {slot.shown} repeats its symbols as {shape}", question


def shape_of(run: Sequence[int | str]) -> str:
    """How a run repeats: `1 2 3 1` for THAT."""
    order = list(dict.fromkeys(run))
    return " ".join(str(order.index(symbol) + 1) for symbol in run)


def word_step(technique: Technique, slot: Slot, notice: Callable[[Slot], tuple[str, str]]) -> Step:
    """The step that fills a slot with its likeliest word. `notice` gives a clue and a question."""

    def tell() -> Telling:
        seen, question = notice(slot)
        answer = _choice(slot, calibrated(technique, slot.odds.best))
        return Telling(slot.cells, f"{seen}. {question}", f"{seen}. {answer}")

    letters = slot.position.way(slot.odds)
    recall = slot.position.recall(slot.word, letters)
    return Step(technique, letters, slot.odds.best, tell, slot.word, recall)


def _choice(slot: Slot, chance: float) -> str:
    """Which words fit a slot, what rules out a commoner one, and the odds of the best."""
    position, odds, common = slot.position, slot.odds, slot.common
    best, *rivals = position.readings(slot.word, odds, range(min(max(common, 1), CHOICES)))
    rivals, going = decent(rivals), "Going by how much each is used, it is"
    if not position.distinct:  # The likeliest words are then not always the commonest.
        commonest = [*map(position.model.alphabet.decode, slot.agreeing.letters[:CHOICES])]
        rivals = decent(word for word in commonest[:common] if word != best)[: CHOICES - 1]
        if rivals and not is_common(best, position.model):
            lead = f"{listed(rivals)} would fit, but going by {WANTING}, it is"
            return verdict(lead, best, chance)
        if best != commonest[0]:
            going = f"Going by use, and by {WANTING}, it is"
    ruled_out = _ruled_out(slot, best)
    unused = " with the unused letters" if position.narrowed else ""
    if common > 1:
        fit = f"{'The unused letters allow' if unused else 'That fits'} {number(common)}"
        fit += " common words, such as" if common > 1 + len(rivals) else " common words:"
        return f"{ruled_out}{fit} {listed(sorted([best, *rivals]))}. {verdict(going, best, chance)}"
    if not common and len(odds.shares) > 1:
        answer = position.verdict("Of the rest, it is", slot.word, odds, chance)
        return f"{ruled_out}None of the commonest words fits{unused}. {answer}"
    kind = "common word" if len(odds.shares) > 1 else "word"
    doubt = f", which is right {how_often(chance)}" if chance < BEYOND_DOUBT else ""
    if len(slot.blanks) == 1 and unused:
        letter = position.way(odds)[slot.blanks[0]]
        return f"{ruled_out}Of the unused letters, only {letter} makes a {kind}: {best}{doubt}."
    return f"{ruled_out}Just one {kind} fits{unused}: {best}{doubt}."


def _ruled_out(slot: Slot, best: str) -> str:
    """A sentence on the word that would come to mind first, if the key forbids it."""
    position = slot.position
    first = position.model.alphabet.decode(slot.agreeing.letters[0])
    for symbol, letter in zip(slot.word, first, strict=True):
        if first != best and is_decent(first) and isinstance(symbol, int) and symbol in slot.blanks:
            if not position.free[position.letters.index(letter)]:
                return f"{first} needs the letter {letter}, which is taken. "
            if not position.allowed[symbol, position.letters.index(letter)]:
                return f"{first} would make {letter} stand for itself. "
    return ""


def _notice_gaps(slot: Slot) -> tuple[str, str]:
    question = "Only unused letters can fill the gaps. Which word is it?"
    if not slot.position.distinct:
        question = "A gap may take a letter that already has a symbol. Which word is it?"
    elif len(slot.blanks) == 1:
        question = "Run through the unused letters: which one makes a word?"
    elif slot.has_repeats:
        question = "Gaps under the same symbol take the same letter. Which word is it?"
    return f"Cipher word {slot.name} reads {slot.reads}", question
