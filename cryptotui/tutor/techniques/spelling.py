"""Habits of spelling: doubled letters, endings and vowels."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor.odds import Floats, Odds
from cryptotui.tutor.outline import OPENING
from cryptotui.tutor.position import GAP, Position, Slot
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique
from cryptotui.tutor.techniques.counting import LEAST_COUNT, count_likelihoods
from cryptotui.tutor.techniques.short_words import MOST_REPEATS, WORDS_COMPARED, agreed
from cryptotui.tutor.techniques.words import choice, word_step
from cryptotui.tutor.usage import SHORTEST_STEM
from cryptotui.tutor.wording import how_often, listed, number, several, times

ENDING_SIZES = (2, 3, 4)
USUAL_ENDING = 0.015
"""The share of long words that an ending must have to be known as one."""
TRUST = 0.8
"""Shares are flattened, since a puzzle's long words are not only the common ones."""
MOSTLY = 0.8
SHORT = 3
SYMBOLS_SOUNDED = 5
SURELY_A_VOWEL = 0.75


def doubles(position: Position) -> Iterator[Step]:
    """A symbol that stands twice in a row."""
    doubled: dict[int, list[Slot]] = defaultdict(list)
    for slot in position.slots:
        for symbol in slot.blanks:
            if (symbol, symbol) in pairwise(slot.word):
                doubled[symbol].append(slot)
    for symbol, slots in doubled.items():
        slots = sorted(slots, key=lambda slot: slot.size)[:WORDS_COMPARED]
        odds = agreed(position, [slot.odds.marginal([symbol]) for slot in slots])
        # One long word's odds come of its whole shape, which no person could weigh.
        if odds.best < WORTH_TRYING or not any(slot.within_reach for slot in slots):
            continue
        if len(slots) == 1 and slots[0].filled >= 0.5:
            continue
        seen = f"{position.spell([symbol])} is doubled in {listed(slot.shown for slot in slots)}"
        words = "words of those shapes" if slots[1:] else "a word of that shape"
        words += ", with the unused letters," * position.narrowed
        yield Step(
            Technique.DOUBLE,
            position.way(odds),
            odds.best,
            frozenset().union(*(slot.cells for slot in slots)),
            f"{seen}. Few letters double, and fewer in that place.",
            f"{seen}. In {words} the double is {position.verdict((symbol, symbol), odds)}",
            slots[0].word,
        )


def endings(position: Position) -> Iterator[Step]:
    """The last symbols of long words, where several share them or some are known."""
    sharing: dict[Spelling, list[Slot]] = defaultdict(list)
    for slot in position.slots:
        for size in ENDING_SIZES:
            if slot.size >= size + SHORTEST_STEM and APOSTROPHE not in slot.word:
                sharing[slot.word[-size:]].append(slot)
    for ending, slots in sharing.items():
        blanks, reads = position.blanks_in(ending), position.read(ending)
        # A lone word's ending needs a letter to go on, and is beside the point once the word shows.
        lone = len(slots) == 1 and (2 * reads.count(GAP) > len(ending) + 1 or slots[0].filled > 0.6)
        if lone or not blanks:
            continue
        letters, shares = position.fitting(ending, position.usage.endings(len(ending)))
        if not len(shares) or shares[0] < USUAL_ENDING:
            continue
        repeats = min(len(slots), MOST_REPEATS) - 1
        odds = Odds.of(blanks, letters, (shares * (shares + USUAL_ENDING) ** repeats) ** TRUST)
        if odds.best < WORTH_TRYING or _is_stump(position, ending, odds):
            continue
        name = position.spell(ending) + f" ({reads})" * bool(reads.strip(GAP))
        seen = f"{slots[0].name} ends in {name}"
        if slots[1:]:
            seen = f"{number(len(slots)).capitalize()} long words end in {name}"
        part = slice(-len(ending), None)
        yield Step(
            Technique.ENDING,
            position.way(odds),
            odds.best,
            frozenset().union(*(slot.outline.cells(slot.word, part) for slot in slots)),
            f"{seen}. Think of the usual endings of long words.",
            f"{seen}. Such an ending is {position.verdict(ending, odds)}",
            slots[0].word,
        )


def _is_stump(position: Position, ending: Spelling, odds: Odds) -> bool:
    """Whether the likeliest ending is mostly the tail of one longer one, as NG is of ING."""
    if len(ending) > min(ENDING_SIZES):
        return False
    letters, shares = position.usage.endings(len(ending) + 1)
    wanted = position.model.alphabet.encode(position.read(ending, position.way(odds)))
    longer = shares[(letters[:, 1:] == wanted).all(axis=1)]
    return bool(longer[:1].sum() > MOSTLY * longer.sum())


def missing_vowels(position: Position) -> Iterator[Step]:
    """A word whose one blank is all that it has for a vowel."""
    vowels = {c for c, vowel in zip(position.letters, position.usage.vowels, strict=True) if vowel}
    for slot in position.slots:
        if len(slot.blanks) > 1 or slot.size < 3 or not vowels.isdisjoint([*slot.reads]):
            continue
        if slot.odds.best >= WORTH_TRYING and position.usage.vowels[slot.odds.letters[0, 0]]:
            name = position.spell(slot.blanks)
            seen = f"{slot.shown} has no vowel yet, so {name} must be one"
            unused = sorted(vowels.intersection(position.unused(slot.blanks[0])))
            nudge = f"{seen}. Try each that is unused."
            reason = f"{seen}: {listed(unused, 'or')}. {choice(slot)}"
            if len(unused) == 1:
                word = position.read(slot.word, position.way(slot.odds))
                reason = f"{seen}. Only {unused[0]} is left, and it makes {word}."
            yield word_step(Technique.VOWEL, slot, nudge, reason)


def sociable_symbols(position: Position) -> Iterator[Step]:
    """A vowel stands beside many different letters, and every short word needs one."""
    if not (position.distinct and position.usage.vowels.any()):
        return
    ids, likelihoods = position.text.ids[:OPENING], count_likelihoods(position)
    touching = np.concatenate([[ids[:-1], ids[1:]], [ids[1:], ids[:-1]]], axis=1)
    for symbol in position.blanks[:SYMBOLS_SOUNDED]:
        count = int(position.text.counts[symbol])
        beside = touching[1, (touching[0] == symbol) & (touching[1] != MARK)].tolist()
        beside = [other for other in beside if position.may_be_letter(other)]
        if count < LEAST_COUNT or len(set(beside)) < 2 * LEAST_COUNT:
            continue
        weights = likelihoods[symbol] * position.allowed[symbol] * _variety(position, beside)
        short = [slot for slot in position.slots if symbol in slot.blanks and slot.size <= SHORT]
        short = sorted(short, key=lambda slot: slot.size)[: WORDS_COMPARED + 1]
        for slot in short:
            weights *= np.bincount(slot.odds.column(symbol), slot.odds.shares, len(weights)) + 1e-3
        odds = Odds.of_symbol(symbol, weights)
        vowel = float(odds.shares @ position.usage.vowels[odds.column(symbol)])
        if odds.best < WORTH_TRYING or vowel < SURELY_A_VOWEL:
            continue
        signs = [
            f"comes {times(count)}",
            f"touches {several(len(set(beside)), 'different symbol')}",
        ]
        signs += [f"is in {listed(slot.shown for slot in short)}"] if short else []
        seen = f"{position.spell([symbol])} {listed(signs)}"
        yield Step(
            Technique.VOWEL,
            position.way(odds),
            odds.best,
            position.copies(symbol),
            f"{seen}. Vowels mix with everything, and no word can do without one.",
            f"{seen}. That marks a vowel {how_often(vowel)}, and it is "
            f"{position.verdict((symbol,), odds)}",
        )


def _variety(position: Position, beside: list[int]) -> Floats:
    """For each letter, the likelihood of so many different neighbours among so many."""
    met = 1 - (1 - position.usage.neighbours) ** len(beside)
    # Repeated words make neighbours repeat too, so the spread is wider than chance would have it.
    variance = 2 * (met * (1 - met)).sum(axis=1) + 1
    return np.asarray(np.exp(-((len(set(beside)) - met.sum(axis=1)) ** 2) / (2 * variance)))
