"""A keyword alphabet runs on in alphabetical order once its keyword is over."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from cryptotui.puzzle.key import Key
from cryptotui.puzzle.key_rows import cipher_alphabet, stated_keying
from cryptotui.puzzle.keying import Keying
from cryptotui.solver.confidence.key_priors import keyword_log_odds
from cryptotui.tutor.keywords import keywords_in
from cryptotui.tutor.position import Position
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling
from cryptotui.tutor.usage import COMMON
from cryptotui.tutor.wording import GAP, flagged, listed, plural, standing_for, verdict

LEAST_KNOWN = 5
"""The letters of the key that must be known before any order can show."""
KEYED = 1.0
"""The log-odds, against a shuffled alphabet, from which a person would notice the order."""
GUESSES_WEIGHED = 10
WIDEST_GAP = 4
"""The most unknown places, or skipped letters, across which an order is followed."""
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
    """A blank that falls between two known places in the alphabetical part of the key.

    Each symbol goes by the letter that has its place in the alphabet, as 1 does by A.
    """
    symbols, letters = position.text.symbols, position.letters
    if not position.distinct or not (row := cipher_alphabet(symbols, letters)):
        return
    place = dict(zip(row, letters, strict=True))
    pairs = [*((symbols[s], c) for s, c in position.known.items()), *position.jottings.absent]
    plain = {place[s]: letter for s, letter in pairs if s in place and letter in letters}
    is_k3 = stated_keying(position.puzzle) is Keying.K3
    if len(plain) < LEAST_KNOWN or ((keyed := _log_odds(plain, letters)) < KEYED and not is_k3):
        return
    guesses = [(symbol, c) for symbol in position.blanks for c in position.unused(symbol)]
    runs = {(s, c): run for s, c in guesses if (run := _run(letters, plain, place[symbols[s]], c))}
    for symbol, letter in sorted(runs, key=lambda guess: -runs[guess].clarity)[:GUESSES_WEIGHED]:
        guess, run = {place[symbols[symbol]]: letter}, runs[symbol, letter]
        if is_k3:
            chance = _k3_chance(position, run, guess)
        else:
            # Over all the free letters, the odds with one more guess average the odds without it.
            lift = math.exp(_log_odds(plain | guess, letters) - keyed)
            chance = min(lift / int(position.free.sum()), 1.0)
        if chance >= WORTH_TRYING:
            tell = partial(_tell, position, plain, symbol, letter, chance, run)
            yield Step(Technique.KEYWORD, {symbol: letter}, chance, tell)


def _k3_chance(position: Position, run: KeyRows, guess: dict[str, str]) -> float:
    """Of the common words' K3 keys that have the run's known places, the share with the guess."""
    table, at = keywords_in(position.model, COMMON), position.letters.index
    rows = zip(*(run.straight, run.keyed)[:: 1 if run.cipher_order else -1], strict=True)
    seen = [(at(symbol), at(letter)) for symbol, letter in rows if GAP not in (symbol, letter)]
    tried = [(at(symbol), at(letter)) for symbol, letter in guess.items()]
    before, after = (table.weights[table.fitting(Keying.K3, p)].sum() for p in (seen, seen + tried))
    return float(after / before) if before else 0.0


def _tell(
    position: Position,
    plain: Mapping[str, str],
    symbol: int,
    letter: str,
    chance: float,
    run: KeyRows,
) -> Telling:
    """Whichever row has the keyword, the words go from symbols to letters, as a player does."""
    alphabet, written = position.letters, flagged(position.text.symbols[symbol])
    row = cipher_alphabet(position.text.symbols, alphabet)
    name = dict(zip(alphabet, map(flagged, row), strict=True))
    goal = alphabet[row.index(position.text.symbols[symbol])]
    at = run.straight.index(goal if run.cipher_order else letter)
    rows = (run.straight, run.keyed) if run.cipher_order else (run.keyed, run.straight)
    known = [place for place, entry in enumerate(run.keyed) if entry != GAP]
    nearest = min(known, key=lambda place: abs(place - at))
    start, meaning, direction = rows[0][nearest], rows[1][nearest], 1 if nearest < at else -1
    symbols, spent = _onward(alphabet, start, goal, direction, set(plain))
    letters, taken = _onward(alphabet, meaning, letter, direction, set(plain.values()))
    symbols, spent = [name[s] for s in symbols], [name[s] for s in spent]
    skipped = [plural(noun, some) for noun, some in (("symbol", spent), ("letter", taken)) if some]
    pairs = standing_for((name[rows[0][place]], rows[1][place]) for place in known)
    seen, rule = "This key seems to be a keyword and then", "a key keeps"
    if stated_keying(position.puzzle) is Keying.K3:
        seen, rule = "Each row of a K3 key is a keyword and then", "each row keeps"
    return Telling(
        position.copies(symbol),
        f"{seen} the rest of the alphabet, in order: "
        f"symbol {pairs}. What would symbol {written} stand for?",
        f"Past its keyword, {rule} to alphabetical order. "
        f"Symbol {name[start]} stands for {meaning}, and counting "
        f"{'on' if direction > 0 else 'back'} gives {plural('unsolved symbol', symbols)} "
        f"and {plural('unused letter', letters)}"
        + (f" (skipping {listed(skipped)}, already used). " if skipped else ". ")
        + verdict(
            f"So {written} stands for", letter, chance, guess=f"For {written} the best guess is"
        ),
    )


def _onward(
    alphabet: str, start: str, end: str, direction: int, used: set[str]
) -> tuple[list[str], list[str]]:
    """The unused letters after `start` and as far as `end`, going round from Z, and the used."""
    ring = alphabet[::direction] * 2
    first = ring.index(start) + 1
    passed = ring[first : ring.index(end, first) + 1]
    return [c for c in passed if c not in used], [c for c in passed if c in used]


def _log_odds(plain: Mapping[str, str], letters: str) -> float:
    return keyword_log_odds(Key("".join(plain.values())), tuple(plain), letters)


def _run(letters: str, plain: dict[str, str], name: str, letter: str) -> KeyRows | None:
    """The clearer of the two runs in which this guess would stand in order, if there is one."""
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
