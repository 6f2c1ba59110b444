"""A K1 or K2 key runs on in alphabetical order once its keyword is over."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cryptotui.puzzle.key import Key
from cryptotui.solver.confidence.key_priors import keyword_log_odds
from cryptotui.tutor.position import GAP, Position
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling
from cryptotui.tutor.wording import (
    flagged,
    listed,
    plural,
    standing_for,
    verdict,
)

LEAST_KNOWN = 5
KEYED = 1.0
"""The log-odds, against a shuffled alphabet, from which a person would notice the order."""
GUESSES_WEIGHED = 10
WIDEST_GAP = 4
FLANK = 2
"""The known places of the key that are quoted on either side of a gap."""


class KeyRows(NamedTuple):
    """A piece of the key: the straight row, and under it the row that has the keyword."""

    straight: str
    keyed: str
    cipher_order: bool

    @property
    def clarity(self) -> int:
        """How plainly it shows the order: known places help, and gaps hinder."""
        return len(self.keyed) - 2 * self.keyed.count(GAP)


def keyword_runs(position: Position) -> Iterator[Step]:
    """A blank that falls between two known places in the alphabetical part of the key."""
    symbols, letters = position.text.symbols, position.letters
    if (
        len(position.known) < LEAST_KNOWN
        or not position.distinct
        or not set(symbols) <= set(letters)
    ):
        return
    if (keyed := _log_odds(position, {})) < KEYED:
        return
    guesses = [(symbol, c) for symbol in position.blanks for c in position.unused(symbol)]
    runs = {guess: run for guess in guesses if (run := _run(position, *guess))}
    for symbol, letter in sorted(runs, key=lambda guess: -runs[guess].clarity)[:GUESSES_WEIGHED]:
        # Over all the free letters, the odds with one more guess average the odds without it.
        lift = math.exp(_log_odds(position, {symbol: letter}) - keyed)
        if (chance := min(lift / int(position.free.sum()), 1.0)) >= WORTH_TRYING:
            tell = partial(_tell, position, symbol, letter, chance, runs[symbol, letter])
            yield Step(Technique.KEYWORD, {symbol: letter}, chance, tell)


def _tell(position: Position, symbol: int, letter: str, chance: float, run: KeyRows) -> Telling:
    """Whichever row has the keyword, the words go from symbols to letters, as a player does."""
    written, alphabet = position.text.symbols[symbol], position.letters
    at = run.straight.index(written if run.cipher_order else letter)
    rows = (run.straight, run.keyed) if run.cipher_order else (run.keyed, run.straight)
    known = [place for place, entry in enumerate(run.keyed) if entry != GAP]
    nearest = min(known, key=lambda place: abs(place - at))
    start, meaning, direction = rows[0][nearest], rows[1][nearest], 1 if nearest < at else -1
    solved = {position.text.symbols[other] for other in position.known}
    symbols, spent = _onward(alphabet, start, written, direction, solved)
    letters, taken = _onward(alphabet, meaning, letter, direction, set(position.known.values()))
    symbols, spent = list(map(flagged, symbols)), list(map(flagged, spent))
    skipped = [plural(noun, some) for noun, some in (("symbol", spent), ("letter", taken)) if some]
    pairs = standing_for((flagged(rows[0][place]), rows[1][place]) for place in known)
    return Telling(
        position.copies(symbol),
        "This key seems to be a keyword and then the rest of the alphabet, in order: "
        f"symbol {pairs}. What would symbol {flagged(written)} stand for?",
        "Past its keyword, a key keeps to alphabetical order. "
        f"Symbol {flagged(start)} stands for {meaning}, and counting "
        f"{'on' if direction > 0 else 'back'} gives {plural('unsolved symbol', symbols)} "
        f"and {plural('unused letter', letters)}"
        + (f" (skipping {listed(skipped)}, already used). " if skipped else ". ")
        + verdict(f"So {flagged(written)} stands for", letter, chance),
    )


def _onward(
    alphabet: str, start: str, end: str, direction: int, used: set[str]
) -> tuple[list[str], list[str]]:
    """The unused letters after `start` and as far as `end`, going round from Z, and the used."""
    ring = alphabet[::direction] * 2
    first = ring.index(start) + 1
    passed = ring[first : ring.index(end, first) + 1]
    return [c for c in passed if c not in used], [c for c in passed if c in used]


def _log_odds(position: Position, trying: dict[int, str]) -> float:
    known = {**position.known, **trying}
    written = tuple(position.text.symbols[symbol] for symbol in known)
    return keyword_log_odds(Key("".join(known.values())), written, position.letters)


def _run(position: Position, symbol: int, letter: str) -> KeyRows | None:
    """The clearer of the two runs in which this guess would stand in order, if there is one."""
    letters, name = position.letters, position.text.symbols[symbol]
    plain = {position.text.symbols[s]: known for s, known in position.known.items()}
    cipher = {known: written for written, known in plain.items()}
    runs = []
    for row, place, entry in ((plain, name, letter), (cipher, letter, name)):
        sides = [_flank(letters, row, place, entry, direction) for direction in (-1, 1)]
        if all(sides) or max(map(len, sides)) >= FLANK:
            straight = sides[0][::-1] + place + sides[1]
            keyed = "".join(row.get(other, GAP) for other in straight)
            runs.append(KeyRows(straight, keyed, row is plain))
    return max(runs, key=lambda run: run.clarity, default=None)


def _flank(letters: str, row: dict[str, str], place: str, entry: str, direction: int) -> str:
    """The places on one side, as far as the last known one that keeps to the alphabet's order."""
    kept, passed, last, found = "", "", letters.index(entry), 0
    while found < FLANK and len(passed) < WIDEST_GAP:
        place = letters[(letters.index(place) + direction) % len(letters)]
        passed += place
        if place in row:
            rise = (letters.find(row[place]) - last) * direction
            if not len(passed) <= rise <= len(passed) + WIDEST_GAP:
                break
            kept, passed, last, found = kept + passed, "", letters.find(row[place]), found + 1
    return kept
