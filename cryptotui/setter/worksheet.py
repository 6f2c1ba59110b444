"""What goes on paper for one puzzle, whatever the paper's format."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from cryptotui.formats.clues import write_clues
from cryptotui.language.alphabet import Alphabet
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.puzzle.key import BREAK, MARKS
from cryptotui.puzzle.printing import visible
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.spoilers import fair_notes
from cryptotui.puzzle.words import group_starts
from cryptotui.setter.exam.questions import alphabet_of, briefing
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.other_ciphers import solved
from cryptotui.solver.solution import Solution, percent
from cryptotui.solver.tempered import TemperedEngine

_UNUSED = "·"
_MOST_ROWS = 12
"""Of the table in which a letter's homophones are gathered."""


class Cell(NamedTuple):
    """A symbol and what is written above it, or a mark that has no blank."""

    below: str
    above: str | None
    """The letter where it is given, nothing where it is to be found, and None for a mark."""


class SheetTable(NamedTuple):
    """Rows of equal length, each under its label."""

    caption: str
    rows: dict[str, list[str]]

    def parts(self, most: int) -> Iterator["SheetTable"]:
        """The table, cut into equal parts of no more than `most` columns."""
        columns = max(map(len, self.rows.values()))
        step = math.ceil(columns / math.ceil(columns / most))
        for start in range(0, columns, step):
            rows = {label: row[start : start + step] for label, row in self.rows.items()}
            yield SheetTable("" if start else self.caption, rows)


@dataclass(frozen=True)
class SheetSection:
    """One puzzle's part of a worksheet or of an answer sheet, or the cover of a test."""

    heading: str
    notes: list[str]
    words: list[list[Cell]] = field(default_factory=list)
    plaintext: str = ""
    tables: list[SheetTable] = field(default_factory=list)
    lines: tuple[str, ...] = ()
    """The labels of lines to write on."""
    score_table: list[list[str]] = field(default_factory=list)
    """A table whose first row names its columns."""
    boxes: int = 0
    """For the letters of a keyword."""
    is_cover: bool = False


def question(puzzle: Puzzle, number: int) -> SheetSection:
    """The ciphertext with blanks to fill, and how often each symbol occurs."""
    facts = briefing(puzzle)
    if puzzle.ciphertext.spacing is not Spacing.WORDS:
        facts.append("The groups are not words.")
    if puzzle.family == HOMOPHONIC:
        facts.append("Several symbols may stand for the same letter.")
    if puzzle.clues:
        facts.append(f"Given: {', '.join(write_clues(puzzle))}.")
    if puzzle.cribs:
        facts.append(f"The text contains {', '.join(puzzle.cribs)}.")
    if puzzle.no_self and puzzle.ciphertext.symbols[0].isalpha():
        facts.append("No letter stands for itself.")
    notes = [*fair_notes(puzzle), " ".join(facts)] if facts else [*fair_notes(puzzle)]
    boxes = len("".join(puzzle.keywords)) if puzzle.terms.asks_keyword else 0
    tables = [_frequencies(puzzle)]
    if puzzle.family == HOMOPHONIC:
        given = {puzzle.ciphertext.symbols[s]: letter for s, letter in puzzle.clues.items()}
        tables.append(_gathered(given, alphabet_of(puzzle), "", _room_for_homophones(puzzle)))
    return SheetSection(_heading(puzzle, number), notes, _words(puzzle), tables=tables, boxes=boxes)


def answer(puzzle: Puzzle, number: int, model: Model | None) -> SheetSection:
    """The plaintext and the key in both orders. The solver supplies whatever is not stored."""
    ciphertext, notes = puzzle.ciphertext, []
    alphabet = model.alphabet if model else alphabet_of(puzzle)
    if puzzle.answer and ciphertext.spacing is not Spacing.NONE:
        key, plaintext = puzzle.answer, ciphertext.read(puzzle.answer.letters)
    elif puzzle.answer and puzzle.wording:
        key, plaintext = puzzle.answer, alphabet.fold(puzzle.wording)
    else:
        fixed = dict(enumerate(puzzle.answer.letters)) if puzzle.answer else {}
        found = finish(solved(TemperedEngine(model), Task(puzzle, fixed)))
        if found.diagnosis:
            return diagnosis(found, number)
        key, plaintext, alphabet = found.best.key, found.plaintext, found.language.alphabet
        if puzzle.answer is None:
            sureness = f"its confidence is {percent(found.confidence)}"
            notes.append(f"This is the solver's guess, and {sureness}. {found.warning}".strip())
    if puzzle.keywords:
        named = "The answer is the keyword:" if puzzle.terms.asks_keyword else "Keyword:"
        notes.append(f"{named} {' and '.join(puzzle.keywords)}")
    plaintext = "\n".join(filter(None, [plaintext, puzzle.afterword]))
    meanings = dict(zip(ciphertext.symbols, key.letters, strict=True))
    tables = _key_tables(meanings, alphabet)
    if puzzle.family == HOMOPHONIC:
        tables[-1] = _gathered(meanings, alphabet, _UNUSED)._replace(caption="Key by letter")
    return SheetSection(_heading(puzzle, number), notes, [], plaintext, tables)


def diagnosis(found: Solution, number: int) -> SheetSection:
    """The answer to a text that is no substitution: what it is, and any plaintext."""
    notes = [found.evidence]
    if found.plaintext:
        sureness = f"The solver's confidence is {percent(found.confidence)}."
        notes.append(f"{sureness} {found.warning}".strip())
    return SheetSection(_heading(found.puzzle, number), notes, [], found.plaintext, [])


def cut(words: list[list[Cell]], most: int) -> list[list[Cell]]:
    """The words, in pieces of no more than `most` cells."""
    return [word[at : at + most] for word in words for at in range(0, len(word), most)]


def _heading(puzzle: Puzzle, number: int) -> str:
    difficulty = f" ({puzzle.difficulty})" if puzzle.difficulty else ""
    return f"{number}. {puzzle.title or 'Cryptogram'}{difficulty}"


def _words(puzzle: Puzzle) -> list[list[Cell]]:
    """The runs of cells that are kept on one line."""
    ciphertext = puzzle.ciphertext
    cells = [
        Cell(mark, None)
        if symbol == MARK
        else Cell(visible(ciphertext.symbols[symbol]), visible(puzzle.clues.get(symbol, "")))
        for mark, symbol in zip(ciphertext.template, ciphertext.ids.tolist(), strict=True)
    ]
    starts = [] if ciphertext.spacing is Spacing.WORDS else group_starts(ciphertext)
    return [
        list(run)
        for start, stop in pairwise([0, *starts, len(cells)])
        for is_gap, run in groupby(cells[start:stop], lambda cell: cell.below.isspace())
        if not is_gap
    ]


def _frequencies(puzzle: Puzzle) -> SheetTable:
    symbols = puzzle.ciphertext.symbols
    counts = dict(zip(symbols, map(str, puzzle.ciphertext.counts.tolist()), strict=True))
    given = {symbols[symbol]: letter for symbol, letter in puzzle.clues.items()}
    order = _with_unused(list(symbols), alphabet_of(puzzle))
    plain = [visible(given.get(symbol, "")) for symbol in order]
    return SheetTable("", _rows("Cipher", order, "Count", counts) | {"Plain": plain})


def _key_tables(key: dict[str, str], alphabet: Alphabet) -> list[SheetTable]:
    symbols = _with_unused(list(key), alphabet)
    letters = _with_unused(sorted(set(key.values()) - {BREAK} - MARKS), alphabet)
    letters += BREAK if BREAK in key.values() else ""
    # A letter has a column for each symbol that stands for it.
    columns = [
        (visible(letter), visible(symbol))
        for letter in letters
        for symbol in [s for s in key if key[s] == letter] or [_UNUSED]
    ]
    plain, cipher = map(list, zip(*columns, strict=True))
    return [
        SheetTable("Key in cipher order", _rows("Cipher", symbols, "Plain", key)),
        SheetTable("Key in plain order", {"Plain": plain, "Cipher": cipher}),
    ]


def _gathered(key: dict[str, str], alphabet: Alphabet, filler: str, depth: int = 1) -> SheetTable:
    """Each letter over its symbols, in at least `depth` rows. `filler` is in the other places."""
    groups = {c: [visible(s) for s in key if key[s] == c] for c in alphabet.letters}
    rows = {
        str(row + 1): [[*group[row:], filler][0] for group in groups.values()]
        for row in range(max(depth, *map(len, groups.values())))
    }
    return SheetTable("The symbols of each letter", {"Plain": list(groups), **rows})


def _room_for_homophones(puzzle: Puzzle) -> int:
    """Rows enough for E, an eighth of the symbols. The true number would be a clue."""
    return min(math.ceil(len(puzzle.ciphertext.symbols) / 8), _MOST_ROWS)


def _with_unused(symbols: list[str], alphabet: Alphabet) -> list[str]:
    """Unused letters keep their places, since a keyword only shows with its gaps."""
    return list(alphabet.letters) if set(symbols) <= set(alphabet.letters) else symbols


def _rows(top: str, order: list[str], bottom: str, pairs: dict[str, str]) -> dict[str, list[str]]:
    return {
        top: list(map(visible, order)),
        bottom: [visible(pairs.get(entry, _UNUSED)) for entry in order],
    }
