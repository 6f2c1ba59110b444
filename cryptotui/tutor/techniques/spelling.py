"""Habits of spelling: doubled letters, endings and vowels."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import compress, pairwise

import numpy as np

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor.odds import Floats, Odds
from cryptotui.tutor.outline import OPENING
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot, cipher_words
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling
from cryptotui.tutor.techniques.counting import LEAST_COUNT, count_likelihoods
from cryptotui.tutor.techniques.short_words import MOST_REPEATS, WORDS_COMPARED, agreed
from cryptotui.tutor.techniques.words import word_step
from cryptotui.tutor.usage import ENDING_SIZES, SHORTEST_STEM, USUAL_ENDING
from cryptotui.tutor.wording import GAP, how_sure, listed, number, several, times, verdict

ENDINGS_NAMED = 4
TRUST = 0.8
"""Shares are flattened, since a puzzle's long words are not only the common ones."""
SHORT = 3
SYMBOLS_SOUNDED = 5
"""Only the commonest blanks are tested for being vowels."""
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
        # One long word's odds come of its whole shape, which no person could weigh.
        if not any(slot.within_reach for slot in slots):
            continue
        if len(slots) == 1 and slots[0].filled >= 0.5:
            continue
        odds = agreed(position, [slot.odds.marginal([symbol]) for slot in slots])
        if odds.best >= WORTH_TRYING:
            tell = partial(_tell_double, slots, symbol, odds)
            yield Step(Technique.DOUBLE, position.way(odds), odds.best, tell, slots[0].word)


def _tell_double(slots: list[Slot], symbol: int, odds: Odds) -> Telling:
    position = slots[0].position
    seen = f"Symbol {position.spell([symbol])} is doubled in the {cipher_words(slots)}"
    shape = "words of those shapes" if slots[1:] else "a word of that shape"
    if position.narrowed:
        shape += ", with the unused letters,"
    lead = f"In {shape} the double is"
    return Telling(
        frozenset().union(*(slot.cells for slot in slots)),
        f"{seen}. Few letters ever double: which could, in that place?",
        f"{seen}. {position.verdict(lead, (symbol, symbol), odds)}",
    )


def endings(position: Position) -> Iterator[Step]:
    """The last symbols of long words, where several share them or some are known."""
    sharing: dict[Spelling, list[Slot]] = defaultdict(list)
    for slot in position.slots:
        for size in ENDING_SIZES:
            if slot.size >= size + SHORTEST_STEM and APOSTROPHE not in slot.word:
                sharing[slot.word[-size:]].append(slot)
    for ending, slots in sharing.items():
        reads = position.read(ending)
        # A lone word's ending needs a letter to go on, and is beside the point once the word shows.
        lone = len(slots) == 1 and (2 * reads.count(GAP) > len(ending) + 1 or slots[0].filled > 0.6)
        if lone or GAP not in reads:
            continue
        familiar = position.usage.familiar_endings(len(ending))
        if not any(_could_be(position, reads, usual) for usual in familiar):
            continue
        blanks = position.blanks_in(ending)
        letters, shares = position.fitting(ending, position.usage.endings(len(ending)))
        repeats = min(len(slots), MOST_REPEATS) - 1
        odds = Odds.of(blanks, letters, (shares * (shares + USUAL_ENDING) ** repeats) ** TRUST)
        if odds.best >= WORTH_TRYING and position.read(ending, position.way(odds)) in familiar:
            tell = partial(_tell_ending, slots, ending, odds)
            yield Step(Technique.ENDING, position.way(odds), odds.best, tell, slots[0].word)


def _could_be(position: Position, reads: str, ending: str) -> bool:
    return all(
        position.free[position.letters.index(letter)] if known == GAP else known == letter
        for known, letter in zip(reads, ending, strict=True)
    )


def _tell_ending(slots: list[Slot], ending: Spelling, odds: Odds) -> Telling:
    position, part = slots[0].position, slice(-len(ending), None)
    familiar = position.usage.familiar_endings(len(ending))
    fitting = position.likeliest(ending, odds)
    best, *rivals = [f"-{each}" for each in fitting if each in familiar]
    usual = sorted(list(dict.fromkeys([best, *(f"-{each}" for each in familiar)]))[:ENDINGS_NAMED])
    outline, who = slots[0].outline, f"Cipher word {slots[0].name} ends"
    if slots[1:]:
        at_least = "at least " if len(outline.in_view) < len(outline.places) else ""
        who = f"{at_least}{number(len(slots))} words end".capitalize()
    seen = f"{who} in the symbols {position.shown(ending)}"
    return Telling(
        frozenset().union(*(outline.cells(slot.word, part) for slot in slots)),
        f"{seen}. Think of common endings, such as {listed(usual, 'or')}.",
        f"{seen}. {verdict('The commonest ending that fits is', best, odds.best, rivals)}",
    )


def missing_vowels(position: Position) -> Iterator[Step]:
    """A word whose one blank is all that it has for a vowel."""
    vowels = set(compress(position.letters, position.usage.vowels))
    for slot in position.slots:
        if len(slot.blanks) > 1 or slot.size < 3 or not vowels.isdisjoint([*slot.reads]):
            continue
        if slot.odds.best >= WORTH_TRYING and position.usage.vowels[slot.odds.letters[0, 0]]:
            yield word_step(Technique.VOWEL, slot, _notice_no_vowel)


def _notice_no_vowel(slot: Slot) -> tuple[str, str]:
    position = slot.position
    unused = compress(position.letters, position.usage.vowels & position.allowed[slot.blanks[0]])
    seen = f"Cipher word {slot.shown} has no vowel yet, so symbol {position.spell(slot.blanks)} "
    return f"{seen}should stand for {listed(unused, 'or')}", "Which word does that make?"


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
        tell = partial(_tell_sociable, position, len(set(beside)), short, vowel, odds)
        yield Step(Technique.VOWEL, position.way(odds), odds.best, tell)


def _tell_sociable(
    position: Position, touched: int, short: list[Slot], vowel: float, odds: Odds
) -> Telling:
    (symbol,), name = odds.symbols, position.spell(odds.symbols)
    signs = [f"comes {times(int(position.text.counts[symbol]))}"]
    signs += [f"touches {position.at_least()}{several(touched, 'different symbol')}"]
    signs += [f"is in the short {cipher_words(short)}"] if short else []
    seen = f"Symbol {name} {listed(signs)}"
    best, *rivals = position.likeliest(odds.symbols, odds)
    rivals = list(filter(position.usage.has_vowel, rivals))
    return Telling(
        position.copies(symbol),
        f"{seen}. Vowels mix with everything, and no word can do without one.",
        f"{seen}. That marks a vowel, {how_sure(vowel)}. "
        + verdict("The one that suits is", best, odds.best, rivals),
    )


def _variety(position: Position, beside: list[int]) -> Floats:
    """For each letter, the likelihood of so many different neighbours among so many."""
    met = 1 - (1 - position.usage.neighbours) ** len(beside)
    # Repeated words make neighbours repeat too, so the spread is wider than chance would have it.
    variance = 2 * (met * (1 - met)).sum(axis=1) + 1
    return np.asarray(np.exp(-((len(set(beside)) - met.sum(axis=1)) ** 2) / (2 * variance)))
