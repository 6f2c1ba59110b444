"""Symbols that are no letters: the enciphered space, and enciphered punctuation."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from cryptotui.puzzle.breaks import break_candidates
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK, UNKNOWN
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot
from cryptotui.tutor.step import Step, Technique, Telling
from cryptotui.tutor.wording import listed, times, verdict

MARKED_WORDS = 0.06
"""The share of words that one kind of mark follows."""
WORDS_SHOWN = 3
_break_candidates = lru_cache(maxsize=1)(break_candidates)


def the_space(position: Position) -> Iterator[Step]:
    """The symbol that cuts the text into pieces as long as words."""
    text = position.text
    if BREAK in position.known.values():
        return
    candidates = [(s, odds) for s, odds in _break_candidates(text) if s not in position.known]
    none = [] if text.spacing is Spacing.ENCIPHERED else [0.0]
    total = np.logaddexp.reduce([*none, *(odds for _, odds in candidates), -np.inf])
    for symbol, log_odds in candidates:
        if (chance := math.exp(log_odds - total)) > 0.1:
            tell = partial(_tell_space, position, symbol, chance)
            yield Step(Technique.SPACE, {symbol: BREAK}, chance, tell)


def _tell_space(position: Position, symbol: int, chance: float) -> Telling:
    share = position.text.counts[symbol] / position.text.counts.sum()
    seen = f"Symbol {position.spell([symbol])} makes up {share:.0%} of the text, evenly spread"
    return Telling(
        position.copies(symbol),
        f"{seen}. What, in any text, is commoner than every letter?",
        f"{seen}: the pieces between average {1 / share - 1:.1f} symbols, as words do. "
        + verdict("So it stands for", "the space", chance),
    )


def marks(position: Position) -> Iterator[Step]:
    """A symbol that only ever ends words, which read better without it."""
    if BREAK not in position.known.values():
        return
    for symbol in position.blanks:
        slots = [slot for slot in position.slots if symbol in slot.blanks]
        if not slots or any(symbol in slot.word[:-1] or slot.size < 2 for slot in slots):
            continue
        slots = slots[:WORDS_SHOWN]
        odds = math.prod(
            MARKED_WORDS * Slot(position, slot.outline, slot.word[:-1]).total / slot.total
            for slot in slots
        )
        if (chance := float(odds / (odds + position.free.sum()))) > 0.5:
            tell = partial(_tell_mark, position, symbol, slots, chance)
            yield Step(Technique.MARK, {symbol: UNKNOWN}, chance, tell)


def _tell_mark(position: Position, symbol: int, slots: list[Slot], chance: float) -> Telling:
    seen = f"Symbol {position.spell([symbol])} comes {times(int(position.text.counts[symbol]))}, "
    seen += f"and only just before a space: {listed(slot.shown for slot in slots)}"
    return Telling(
        position.copies(symbol),
        f"{seen}. Need it be a letter?",
        f"{seen}. More words fit without it. {verdict('So it is', 'punctuation', chance)}",
    )
