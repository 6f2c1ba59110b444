"""The last resort, where the likeliest guess of every technique is wrong.

These steps go on down a list of candidates, and say plainly that the board does not lead there.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cryptotui.puzzle.key import BREAK, MARKS, Key
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor.decency import is_decent
from cryptotui.tutor.odds import Odds
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot
from cryptotui.tutor.step import Step, Technique, Telling
from cryptotui.tutor.techniques.runs import MOST_SYMBOLS, contact_odds
from cryptotui.tutor.wording import listed, name_of, times, verdict

LISTING = 4
"""The bits that it takes to go down a list of candidates."""
FEW_LEFT = 8
"""The most unused letters that are worth listing."""


def trials(position: Position, key: Key) -> Iterator[Step]:
    """For each word and each blank symbol, the first candidate that `key` does not veto."""
    for slot in position.slots:
        if (row := _surviving(position, slot.odds, key)) is not None:
            yield _word_trial(position, slot, row)
    for symbol in [s for s in position.blanks if key.letters[s] not in MARKS][:MOST_SYMBOLS]:
        yield _letter_trial(position, symbol, key)


def _word_trial(position: Position, slot: Slot, row: int) -> Step:
    letters = position.way(slot.odds, row)
    recall = position.recall(slot.word, letters) + LISTING * (not slot.within_reach)
    tell = partial(_tell_word, slot, row)
    return Step(Technique.TRIAL, letters, float(slot.odds.shares[row]), tell, slot.word, recall)


def _tell_word(slot: Slot, row: int) -> Telling:
    position = slot.position
    seen = f"Cipher word {slot.shown} could be {slot.choices(position.way(slot.odds, row))}"
    if len(slot.odds.shares) == 1:
        seen = f"Just one word in the dictionary fits cipher word {slot.shown}"
    return Telling(
        slot.cells,
        f"Nothing is plain, so try something: put a likely word in cipher word {slot.shown}, "
        "and see whether the rest still reads.",
        f"{seen}. {_outcome(position, 'The likeliest word is', slot.word, slot.odds, row)}.",
    )


def _letter_trial(position: Position, symbol: int, key: Key) -> Step:
    letter, (odds, _) = key.letters[symbol], contact_odds(position, symbol)
    row = _surviving(position, odds, key)
    return Step(
        Technique.TRIAL,
        {symbol: letter},
        0.0 if row is None else float(odds.shares[row]),
        partial(_tell_letter, position, symbol, letter, row),
        recall=2.0 * LISTING * (position.divided and letter != BREAK),
    )


def _tell_letter(position: Position, symbol: int, letter: str, row: int | None) -> Telling:
    odds, spans = contact_odds(position, symbol)
    seen = f"Symbol {position.spell([symbol])} comes {times(int(position.text.counts[symbol]))}"
    making, question = "", "No word gives it away: try a letter, and see how the rest reads."
    if slots := [slot for slot in position.slots if symbol in slot.blanks]:
        slot = max(slots, key=lambda slot: slot.filled)
        seen += f", in cipher word {slot.shown}"
        if letter.isalpha():
            making = f", making {position.read(slot.word, {symbol: letter})}"
        if not len(slot.odds.shares):
            seen += ", which fits no word in the dictionary"
            question = "It may be a name, a pun or a misspelling: say it aloud."
    elif spans:
        seen += f", in the fragment {position.read(position.text.ids[spans[0]].tolist())}"
    if 0 < len(unused := position.unused(symbol)) <= FEW_LEFT:
        question += f" Still unused: {listed(unused)}."
    kind = "unused letter" if position.distinct else "letter"
    outcome = f"No {kind} suits it: the solution has {name_of(letter)}"
    if row is not None:
        outcome = _outcome(position, "By its count and its neighbours it is", (symbol,), odds, row)
    return Telling(position.copies(symbol), f"{seen}. {question}", f"{seen}. {outcome}{making}.")


def _outcome(position: Position, lead: str, word: Spelling, odds: Odds, row: int) -> str:
    """What the board favours and, if that is wrong, that only the solution tells."""
    favourite, answer = position.readings(word, odds, [0, row])
    if not row:
        return verdict(lead, answer, odds.best).removesuffix(".")
    lure = favourite if is_decent(favourite) else "another word"
    misled = f"The board points to {lure}, which is wrong this time, though nothing on it shows why"
    return f"{misled}. The solution has {answer}"


def _surviving(position: Position, odds: Odds, key: Key) -> int | None:
    wanted = [position.letters.find(key.letters[symbol]) for symbol in odds.symbols]
    rows = np.flatnonzero((odds.letters == wanted).all(axis=1))
    return int(rows[0]) if len(rows) else None
