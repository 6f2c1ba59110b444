"""The short words, of which a language has few: A and I, THE and AND, IT and IS, DON'T."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.tables import COMMA, STOP
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor.odds import Floats, Odds
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot, cipher_words
from cryptotui.tutor.step import LONG_SHOT, WORTH_TRYING, Step, Technique, Telling, calibrated
from cryptotui.tutor.techniques.context import among
from cryptotui.tutor.techniques.counting import count_likelihoods, is_frequent, likely_letters
from cryptotui.tutor.techniques.words import word_step
from cryptotui.tutor.wording import listed, plural, several, times, verdict

USUAL = 1 / 30
"""The share of the one-letter words that a letter must have to be known as one."""
LONGEST_COMMON = 4
TRUST = 0.7
"""A count is discounted, since only the word's commonest symbol is looked at."""
PLAIN = 0.9
"""A word that is this likely from its letters needs no other sign."""
TOPICAL = 0.003
"""The chance that a word recurs, at a given place, only because the text is about it."""
MOST_REPEATS = 4
"""More repeats than this say nothing new, since they come of a long text."""
WORDS_COMPARED = 3


def one_letter_words(position: Position) -> Iterator[Step]:
    """A symbol that stands alone."""
    for slot in position.slots:
        if len(slot.word) > 1 or not len(slot.odds.shares):
            continue
        letters, shares = slot.agreeing
        usual = [position.letters[at] for at in letters[shares > USUAL * shares.sum(), 0].tolist()]
        if taken := [c for c in usual if not position.free[position.letters.index(c)]]:
            odds = slot.odds
            where = f"The {plural('letter', taken)} {'are' if taken[1:] else 'is'} taken."
        elif not set(usual) <= set(position.unused(slot.blanks[0])):
            odds, where = slot.odds, "In this puzzle no letter stands for itself."
        elif _pause_before(slot) == STOP:
            odds, where = among(slot, slot.odds, [STOP], []), "This one opens a sentence."
        else:
            odds, where = _in_mid_sentence(slot), "This one is in mid-sentence."
        if odds.best >= WORTH_TRYING and usual:
            tell = partial(_tell_one_letter, slot, usual, where, odds)
            yield Step(Technique.ONE_LETTER, position.way(odds), odds.best, tell, slot.word)


def _tell_one_letter(slot: Slot, usual: list[str], where: str, odds: Odds) -> Telling:
    seen = f"Symbol {slot.name} is a word by itself"
    return Telling(
        slot.cells,
        f"{seen}. Which letters can stand alone?",
        f"{seen}, and such a word is {listed(usual, 'or')} as a rule. {where} "
        + slot.position.conclusion(odds),
    )


def apostrophes(position: Position) -> Iterator[Step]:
    """The few letters that go beside an apostrophe."""
    sharing: dict[Spelling, list[Slot]] = defaultdict(list)
    for slot in position.slots:
        if APOSTROPHE in slot.word:
            at = slot.word.index(APOSTROPHE)
            starts = [at, at - 1, 0] if slot.size <= LONGEST_COMMON + 1 else [at, at - 1]
            for part in dict.fromkeys(slot.word[start:] for start in starts):
                sharing[part].append(slot)
    for part, slots in sharing.items():
        if not (blanks := position.blanks_in(part)):
            continue
        slots = slots[:WORDS_COMPARED]
        odds = agreed(position, [slot.odds.marginal(blanks) for slot in slots])
        if odds.best < WORTH_TRYING:
            continue
        letters, word = position.way(odds), slots[0].word
        recall = position.recall(word, letters) if part == word else 0.0
        tell = partial(_tell_apostrophe, slots, part, odds)
        yield Step(Technique.APOSTROPHE, letters, odds.best, tell, word, recall)


def _tell_apostrophe(slots: list[Slot], part: Spelling, odds: Odds) -> Telling:
    first, position = slots[0], slots[0].position
    seen = f"The {cipher_words(slots)} {'have' if slots[1:] else 'has'} an apostrophe"
    question = "Few words are written that way: which one fits?"
    if position.blanks_in(part[part.index(APOSTROPHE) :]):
        question = "Only a few endings ever follow one: which fits here?"
    if len(odds.symbols) == len(first.blanks):
        answer = position.verdict("The commonest word that fits is", first.word, odds)
    else:
        (example,) = position.readings(first.word, first.odds, [first.odds.first_with(odds)])
        answer = f"Think of words like {example}. {position.conclusion(odds)}"
    cells = frozenset().union(*(slot.cells for slot in slots))
    return Telling(cells, f"{seen}. {question}", f"{seen}. {answer}")


def common_words(position: Position) -> Iterator[Step]:
    """A short word that repeats, follows a pause, or is made of the commonest symbols."""
    likelihoods = count_likelihoods(position)
    for slot in position.slots:
        if not 1 < len(slot.word) <= LONGEST_COMMON or APOSTROPHE in slot.word or slot.has_repeats:
            continue
        if 0 < slot.filled < 0.5 and slot.odds.best >= WORTH_TRYING:
            yield word_step(Technique.COMMON_WORD, slot, _notice_begun)
        if slot.odds.best >= PLAIN or not len(slot.odds.shares):
            continue
        for technique, odds, counted in _signs(slot, likelihoods):
            if odds.best >= LONG_SHOT:
                letters = position.way(odds)
                tell = partial(_tell_common, slot, technique, odds, counted)
                recall = position.recall(slot.word, letters)
                yield Step(technique, letters, odds.best, tell, slot.word, recall)


def _signs(slot: Slot, likelihoods: Floats) -> Iterator[tuple[Technique, Odds, int | None]]:
    """The odds from what is notable about a short word, with the symbol whose count is, if any."""
    position, odds = slot.position, repeated(slot)
    if slot.filled < 0.5 and (pause := _pause_before(slot)):
        yield Technique.PUNCTUATION, among(slot, odds, [pause], []), None
    commonest = min(slot.blanks, key=position.blanks.index)
    if slot.filled < 0.5 and is_frequent(position, commonest):
        lifts = likelihoods[commonest] ** TRUST
        odds = odds.weighted(lifts[odds.column(commonest)], lifts @ position.usage.letters)
        yield Technique.COMMON_WORD, odds, commonest
    elif len(slot.places) > 1:
        yield Technique.COMMON_WORD, odds, None


def _notice_begun(slot: Slot) -> tuple[str, str]:
    return f"Cipher word {slot.name} reads {slot.reads}", _everyday(slot)


def _everyday(slot: Slot) -> str:
    return f"Which everyday word of {several(slot.size, 'letter')} fits?"


def _tell_common(slot: Slot, technique: Technique, odds: Odds, counted: int | None) -> Telling:
    position, signs = slot.position, []
    if len(slot.places) > 1:
        signs.append(f"comes {position.at_least()}{times(len(slot.places))}")
    if technique is Technique.PUNCTUATION:
        signs.append(_after_pause(slot))
    if counted is not None:
        has = {0: "begins with", len(slot.word) - 1: "ends in"}.get(slot.word.index(counted), "has")
        likely = listed(likely_letters(position, counted, [position.way(odds)[counted]]), "or")
        signs.append(
            f"{has} symbol {position.spell([counted])}, which is common enough "
            f"({times(int(position.text.counts[counted]))}) to stand for {likely}"
        )
    seen = f"Cipher word {slot.shown} {listed(signs)}"
    chance = calibrated(technique, odds.best)
    answer = position.verdict("The everyday word that fits best is", slot.word, odds, chance)
    return Telling(slot.cells, f"{seen}. {_everyday(slot)}", f"{seen}. {answer}")


def _after_pause(slot: Slot) -> str:
    if _pause_before(slot) == COMMA:
        return "follows a comma"
    items = slot.outline.items
    asks = any(items[at - 1].token == STOP and slot.outline.in_question(at) for at in slot.places)
    return "opens a question" if asks else "opens a sentence"


def two_letter_words(position: Position) -> Iterator[Step]:
    """Two-letter words that share a symbol, tried together."""
    pairs = [slot for slot in position.slots if len(slot.word) == slot.size <= 2]
    for symbol in position.blanks:
        slots = [slot for slot in pairs if symbol in slot.blanks]
        slots = sorted(slots, key=lambda slot: -len(slot.places))[:WORDS_COMPARED]
        if len(slots) < 2:
            continue
        joint = agreed(position, [repeated(slot) for slot in slots])
        odds = joint.marginal([symbol])
        if odds.best < WORTH_TRYING:
            continue
        tell = partial(_tell_pairs, slots, symbol, joint)
        fills_more = joint.best >= WORTH_TRYING and len(joint.symbols) > 1
        for way in (odds, joint) if fills_more else (odds,):
            letters = position.way(way)
            yield Step(Technique.TWO_LETTER, letters, way.best, partial(tell, way), slots[0].word)


def _tell_pairs(slots: list[Slot], symbol: int, joint: Odds, odds: Odds) -> Telling:
    """`odds` are the `joint` odds of the words, or else those of the symbol that they share."""
    position = slots[0].position
    name, letters = position.spell([symbol]), position.way(joint, joint.first_with(odds))
    seen = f"Symbol {name} is in the very short {cipher_words(slots)}"
    words = [position.read(slot.word, letters) for slot in slots]
    answer = verdict("Tried together, they are", listed(words), odds.best)
    if odds is not joint:
        each, examples = "them all" if slots[2:] else "both", listed(dict.fromkeys(words))
        answer = f"The letter {letters[symbol]} makes words of {each}, such as {examples}. "
        answer += position.verdict(f"So {name} stands for", (symbol,), odds)
    return Telling(
        frozenset().union(*(slot.cells for slot in slots)),
        f"{seen}. Try them together: which letter makes a word of each?",
        f"{seen}. {answer}",
    )


def repeated(slot: Slot) -> Odds:
    """The odds for a word, given how often it comes: the commoner a word, the more it repeats."""
    repeats = min(len(slot.places), MOST_REPEATS) - 1
    if not repeats:
        return slot.odds
    lifts = (TOPICAL + slot.odds.shares * slot.total) ** repeats
    return slot.odds.weighted(lifts, TOPICAL**repeats)


def agreed(position: Position, tables: list[Odds]) -> Odds:
    """The ways that suit every table."""
    return reduce(lambda ours, theirs: ours.joined(theirs, position.distinct), tables)


def _in_mid_sentence(slot: Slot) -> Odds:
    """The odds for a word, less each candidate's share of the sentence openings."""
    position = slot.position
    words = position.readings(slot.word, slot.odds, range(len(slot.odds.shares)))
    lifts = np.array([position.usage.lift((STOP,), position.usage.token(word)) for word in words])
    opening = np.exp(lifts + position.model.dictionary.log_probs[STOP])
    return slot.odds.weighted(np.maximum(1 - opening, 0.1))


def _pause_before(slot: Slot) -> int | None:
    pauses = (slot.outline.items[place - 1].token for place in slot.places)
    return next((pause for pause in pauses if pause in (STOP, COMMA)), None)
