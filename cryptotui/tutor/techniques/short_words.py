"""The short words, of which a language has few: A and I, THE and AND, IT and IS, DON'T."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce

import numpy as np

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.tables import COMMA, STOP
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor.odds import Floats, Odds
from cryptotui.tutor.position import Position, Slot
from cryptotui.tutor.step import LONG_SHOT, WORTH_TRYING, Step, Technique
from cryptotui.tutor.techniques.context import among
from cryptotui.tutor.techniques.counting import count_likelihoods, standing, telling
from cryptotui.tutor.techniques.words import choice, word_step
from cryptotui.tutor.wording import how_often, listed, next_come, number, times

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
_PAUSES = {STOP: "opens a sentence", COMMA: "follows a comma"}


def one_letter_words(position: Position) -> Iterator[Step]:
    """A symbol that stands alone."""
    for slot in position.slots:
        if len(slot.word) > 1 or not len(slot.odds.shares):
            continue
        letters, shares = slot.agreeing
        usual = [position.letters[at] for at in letters[shares > USUAL * shares.sum(), 0].tolist()]
        if taken := [c for c in usual if not position.free[position.letters.index(c)]]:
            odds, where = slot.odds, f"With {listed(taken)} taken,"
        elif not set(usual) <= set(position.unused(slot.blanks[0])):
            odds, where = slot.odds, "No letter stands for itself, so"
        elif _pause_before(slot) == STOP:
            odds, where = among(slot, slot.odds, [STOP], []), "At the start of a sentence"
        else:
            odds, where = _in_mid_sentence(slot), "In mid-sentence"
        if odds.best < WORTH_TRYING or not usual:
            continue
        reason = f"{slot.name} stands alone, and such a word is {listed(usual, 'or')} as a rule."
        letter = position.read(slot.word, position.way(odds))
        yield Step(
            Technique.ONE_LETTER,
            position.way(odds),
            odds.best,
            slot.cells,
            f"{slot.name} stands alone. Which letters can be a word by themselves?",
            f"{reason} {where} it is {letter}, {how_often(odds.best)}.",
            slot.word,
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
        names, name = listed(slot.shown for slot in slots), position.spell(part)
        has, shape = ("have", "those shapes") if slots[1:] else ("has", "that shape")
        whole = part == slots[0].word
        subject = f"A word of {shape}" if whole else f"In words of {shape}, {name}"
        yield Step(
            Technique.APOSTROPHE,
            position.way(odds),
            odds.best,
            frozenset().union(*(slot.cells for slot in slots)),
            f"{names} {has} an apostrophe. Only a few letters ever stand beside one.",
            f"{names} {has} an apostrophe. {subject} is {position.verdict(part, odds)}",
            slots[0].word,
            position.recall(slots[0].word, position.way(odds)) if whole else 0.0,
        )


def common_words(position: Position) -> Iterator[Step]:
    """A short word that repeats, follows a pause, or is made of the commonest symbols."""
    likelihoods = count_likelihoods(position)
    for slot in position.slots:
        if not 1 < len(slot.word) <= LONGEST_COMMON or APOSTROPHE in slot.word:
            continue
        kind = f"{number(slot.size)}-letter word"
        question = f"Which of the commonest {kind}s is like that?"
        if 0 < slot.filled < 0.5 and slot.odds.best >= WORTH_TRYING and not slot.has_repeats:
            seen = f"{slot.name} reads {slot.reads}"
            reason = f"{seen}. {choice(slot)}"
            yield word_step(Technique.COMMON_WORD, slot, f"{seen}. {question}", reason)
        if slot.odds.best >= PLAIN or slot.has_repeats or not len(slot.odds.shares):
            continue
        for technique, odds, signs in _signs(slot, likelihoods):
            if odds.best >= LONG_SHOT:
                seen, letters = f"{slot.shown} {listed(signs)}", position.way(odds)
                reason = f"{seen}. Such a {kind} is {position.verdict(slot.word, odds)}"
                nudge, recall = f"{seen}. {question}", position.recall(slot.word, letters)
                yield Step(
                    technique, letters, odds.best, slot.cells, nudge, reason, slot.word, recall
                )


def _signs(slot: Slot, likelihoods: Floats) -> Iterator[tuple[Technique, Odds, list[str]]]:
    """The odds from what is notable about a short word: the pause before it, then the rest."""
    position, odds, signs = slot.position, repeated(slot), []
    if len(slot.places) > 1:
        signs.append(f"comes {position.at_least()}{times(len(slot.places))}")
    if slot.filled < 0.5 and (pause := _pause_before(slot)):
        yield Technique.PUNCTUATION, among(slot, odds, [pause], []), [*signs, _PAUSES[pause]]
    commonest = min(slot.blanks, key=position.blanks.index)
    if slot.filled < 0.5 and telling(position, commonest):
        lifts = likelihoods[commonest] ** TRUST
        odds = odds.weighted(lifts[odds.column(commonest)], lifts @ position.usage.letters)
        places = {0: "begins with", len(slot.word) - 1: "ends in"}
        has = places.get(slot.word.index(commonest), "has")
        signs.append(f"{has} {position.spell([commonest])}, {standing(position, commonest)}")
    if signs:
        yield Technique.COMMON_WORD, odds, signs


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
        name, names = position.spell([symbol]), listed(slot.shown for slot in slots)
        seen = f"{name} is in the very short words {names}"
        row = int(np.argmax(joint.column(symbol) == odds.letters[0, 0]))
        words = listed(position.read(slot.word, position.way(joint, row)) for slot in slots)
        best, *rivals = position.readings((symbol,), odds, [0, *odds.rivals()])
        cells = frozenset().union(*(slot.cells for slot in slots))
        nudge = f"{seen}. Try them together: which letter makes a word of each?"
        each = "them all" if slots[2:] else "both"
        reason = f"{seen}. The letter {best} makes words of {each}, such as {words}. "
        reason += f"So {name} is {best}, {how_often(odds.best)}{next_come(rivals)}"
        yield Step(
            Technique.TWO_LETTER, position.way(odds), odds.best, cells, nudge, reason, slots[0].word
        )
        if joint.best >= WORTH_TRYING and len(joint.symbols) > 1:
            words = listed(position.read(slot.word, position.way(joint)) for slot in slots)
            reason = f"{seen}. Taken together they are {words}, {how_often(joint.best)}."
            letters = position.way(joint)
            yield Step(
                Technique.TWO_LETTER, letters, joint.best, cells, nudge, reason, slots[0].word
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
    return next((pause for pause in pauses if pause in _PAUSES), None)
