"""The last resort, where the likeliest guess of every technique is wrong.

These steps go on down a list of candidates, and say which likelier ones were passed over.
"""

from collections.abc import Iterator

import numpy as np

from cryptotui.puzzle.key import BREAK, MARKS, Key
from cryptotui.puzzle.words import Spelling
from cryptotui.solver.solution import percent
from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import Odds
from cryptotui.tutor.position import Position, Slot
from cryptotui.tutor.step import Step, Technique
from cryptotui.tutor.techniques.runs import contact_odds
from cryptotui.tutor.wording import listed, name_of, several, times

LIST_LENGTH = 4
"""The candidates that are named."""
FEW_LEFT = 8
"""The most unused letters that are worth listing."""


def trials(position: Position, key: Key) -> Iterator[Step]:
    """For each word and each blank symbol, the first candidate that `key` does not veto."""
    for slot in position.slots:
        if (row := _surviving(position, slot.odds, key)) is not None:
            yield _word_trial(position, slot, row)
    for symbol in position.blanks:
        if key.letters[symbol] not in MARKS:
            yield _letter_trial(position, symbol, key)


def _word_trial(position: Position, slot: Slot, row: int) -> Step:
    odds, letters = slot.odds, position.way(slot.odds, row)
    word = position.read(slot.word, letters)
    listing = _listing(position, slot.word, odds, row)
    return Step(
        Technique.TRIAL,
        letters,
        float(odds.shares[row]),
        slot.cells,
        f"Nothing is plain, so try something: put a likely word in {slot.shown}, and see whether "
        "the rest still reads.",
        f"{slot.shown} could be {listing}. The odds cannot settle it, so try each in turn: "
        f"the one that holds up is {word}.",
        slot.word,
        position.recall(slot.word, letters) + LIST_LENGTH * (not slot.within_reach),
    )


def _letter_trial(position: Position, symbol: int, key: Key) -> Step:
    name, letter = position.spell([symbol]), key.letters[symbol]
    odds, spans = contact_odds(position, symbol)
    row = _surviving(position, odds, key)
    seen = f"{name} comes {times(int(position.text.counts[symbol]))}"
    if slots := [slot for slot in position.slots if symbol in slot.blanks]:
        seen += f", in {slots[0].shown}"
    elif spans:
        seen += f", in {position.read(position.text.ids[spans[0]].tolist())}"
    unused = position.unused(symbol)
    left = listed(unused) if 0 < len(unused) <= FEW_LEFT else several(len(unused), "letter")
    if row is None:
        chance, reason = 0.0, f"{seen}. No unused letter suits it, for it is {name_of(letter)}."
    else:
        chance, listing = float(odds.shares[row]), _listing(position, (symbol,), odds, row)
        reason = f"{seen}. By its count and its neighbours it could be {listing}. "
        reason += f"Try each in turn: the one that holds up is {letter}."
    return Step(
        Technique.TRIAL,
        {symbol: letter},
        chance,
        position.copies(symbol),
        f"{seen}, and no word gives it away. See what is still unused: {left}.",
        reason,
        recall=2.0 * LIST_LENGTH * (position.outline is not None and letter != BREAK),
    )


def _surviving(position: Position, odds: Odds, key: Key) -> int | None:
    wanted = [position.letters.find(key.letters[symbol]) for symbol in odds.symbols]
    rows = np.flatnonzero((odds.letters == wanted).all(axis=1))
    return int(rows[0]) if len(rows) else None


def _listing(position: Position, word: Spelling, odds: Odds, row: int) -> str:
    """The likeliest ways to fill `word`, and the one in `row`, with their probabilities."""
    rows = sorted({0, *odds.rivals(LIST_LENGTH - 2), row})
    ways = zip(rows, position.readings(word, odds, rows), strict=True)
    named = [(name, odds.shares.item(at)) for at, name in ways if at == row or decent([name])]
    return listed((f"{name} ({percent(share)})" for name, share in named), "or")
