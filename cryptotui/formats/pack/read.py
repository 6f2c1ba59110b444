"""Puzzles from the sections of a pack, whose fields docs/formats.md describes."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from cryptotui.errors import InputError, blaming
from cryptotui.formats.clues import SPACE_NAME, read_clues, with_clues, with_cribs, with_options
from cryptotui.formats.options import ReadOptions, Script, read_range
from cryptotui.formats.pack.answer import read_answer, unveiled
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.formats.pack.sections import FENCE, HEADING, PuzzleText, Section, volumes
from cryptotui.formats.paste import notations
from cryptotui.formats.paste.cells import check_size, likely_family
from cryptotui.formats.readability import plain_language
from cryptotui.formats.text import clean
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing
from cryptotui.puzzle.family import FAMILIES, SIMPLE
from cryptotui.puzzle.key import BREAK
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.printing import read_literal
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import MAX_POINTS, Bonus, Terms

_JUDGED_LINES = 20
"""So many lines of a puzzle are checked for plain text, which was meant as a note."""


def parse_pack(text: str, options: ReadOptions) -> Pack:
    """Read the head of a pack and find its puzzles, without yet reading those."""
    every = list(volumes(text))
    entries = [
        Entry(written.title, written.difficulty, partial(_read_entry, written, options))
        for volume in every
        for written in volume.puzzles
    ]
    if not entries:
        raise InputError(f"the pack has no puzzles: each starts with a line like {HEADING} Title")
    head = every[0].head
    title, notes, minutes = head.text("title"), head.values("note"), int(head.text("minutes") or 0)
    return Pack(entries, title, notes, head.flag("daily"), head.flag("story"), minutes=minutes)


def _read_entry(written: PuzzleText, options: ReadOptions) -> Puzzle:
    section = written.section()
    ciphertext = _read_cells(section, options)
    is_written_whole = "symbols" in section.fields or "answer" in section.fields
    unnamed = SIMPLE if is_written_whole else likely_family(ciphertext)
    puzzle = Puzzle(
        ciphertext,
        family=FAMILIES.get(section.text("cipher").lower()) or unnamed,
        title=written.title,
        notes=section.values("note"),
        no_self=section.flag("no-self"),
        language=section.text("language") or None,
        difficulty=section.text("difficulty"),
        technique=section.text("technique"),
        author=section.text("author"),
        keying=Keying(section.text("alphabet").lower() or "random"),
        terms=Terms(
            bonus=Bonus(section.text("bonus").lower() or "none"),
            asks_keyword=section.text("asks").lower() == "keyword",
        ),
    )
    for name, add in _ADDITIONS.items():
        for number, value in section.fields.get(name, ()):
            with blaming(f"line {number}"):
                puzzle = add(puzzle, value)
    return with_options(puzzle, options)


def _read_cells(section: Section, options: ReadOptions) -> Ciphertext:
    lines = [value for _, value in section.body]
    spacing = Spacing(named.lower()) if (named := section.text("spacing")) else None
    if not any(lines):
        raise InputError(f"line {section.first_line}: this puzzle has no ciphertext")
    if "symbols" not in section.fields:
        text, spacing = clean("\n".join(lines).strip()), options.spacing or spacing
        if found := _as_answered(text, spacing, options.script, section.text("answer")):
            return found
        for number, line in section.body[:_JUDGED_LINES]:
            if not options.as_is and plain_language(line):
                raise InputError(
                    f"line {number} is plain text: start it with `note:`,"
                    " or make a puzzle of it with `cryptotui encode`"
                )
        with blaming(f"line {section.first_line}"):
            return notations.read_ciphertext(text, spacing, options.script)
    for number, line in section.body:
        if line and not (len(line) > 1 and line[0] == line[-1] == FENCE):
            raise InputError(f"line {number}: with a list of symbols, put {FENCE} at both ends")
    number, listed = section.fields["symbols"][0]
    symbols = [BREAK if symbol == SPACE_NAME else symbol for symbol in listed.split()]
    with blaming(f"line {number}"):
        ciphertext = read_literal(
            "".join(line[1:-1] for line in lines), symbols, spacing or Spacing.WORDS
        )
        check_size(ciphertext)
    return ciphertext


def _as_answered(
    text: str, spacing: Spacing | None, script: Script | None, answer: str
) -> Ciphertext | None:
    """The likeliest cells that an answer's checksum fits. By default they are words."""
    for each in dict.fromkeys([script, script or Script.NUMBERS]) if answer else ():
        with suppress(InputError):
            for notation in notations.in_order(text, spacing or Spacing.WORDS, each):
                with suppress(InputError):
                    read_answer(answer, (ciphertext := notation.read(text)).symbols)
                    return ciphertext
    return None


def _with_clear(puzzle: Puzzle, written: str) -> Puzzle:
    """`puzzle` with words put in at a cell, from a field like `57 [in the clear]`."""
    place, _, words = written.partition(" ")
    cells, text = read_range(place), puzzle.ciphertext
    last = text.clear[-1].stop if text.clear else 0
    if not (words and len(cells) == 1 and last < cells.start <= len(text.ids) + 1):
        raise InputError("clear is a cell and the words that start there, in order, like 57 Hello")
    at = cells.start - 1
    with_words = replace(
        text,
        ids=np.insert(text.ids, at, [MARK] * len(words)),
        template=text.template[:at] + words + text.template[at:],
        clear=(*text.clear, range(at, at + len(words))),
    )
    return replace(puzzle, ciphertext=with_words)


def _with_points(puzzle: Puzzle, written: str) -> Puzzle:
    if not re.fullmatch("[0-9]{0,9}", written) or int(written or 0) > MAX_POINTS:
        raise InputError(f"points is a whole number up to {MAX_POINTS}, not {written!r}")
    return replace(puzzle, terms=replace(puzzle.terms, points=int(written or 0)))


def _spans(puzzle: Puzzle, listed: str) -> tuple[range, ...]:
    """The cells of a list like `1-4 90-104`, counted from 1."""
    spans = []
    for written in listed.split():
        cells = read_range(written)
        if not cells or cells[-1] > len(puzzle.ciphertext.ids):
            raise InputError(f"{written!r} is not a span of this ciphertext, like 1-4")
        spans.append(range(cells.start - 1, cells.stop - 1))
    return tuple(spans)


_ADDITIONS: dict[str, Callable[[Puzzle, str], Puzzle]] = {
    "clear": _with_clear,
    "points": _with_points,
    "names": lambda puzzle, value: replace(
        puzzle, ciphertext=replace(puzzle.ciphertext, names=_spans(puzzle, value))
    ),
    "codes": lambda puzzle, value: replace(
        puzzle, ciphertext=replace(puzzle.ciphertext, codes=_spans(puzzle, value))
    ),
    "clue": lambda puzzle, value: with_clues(puzzle, read_clues([value])),
    "crib": lambda puzzle, value: with_cribs(puzzle, [value]),
    "answer": lambda puzzle, value: replace(
        puzzle, answer=read_answer(value, puzzle.ciphertext.symbols)
    ),
    "keyword": lambda puzzle, value: replace(puzzle, keywords=tuple(unveiled(value).split())),
    "wording": lambda puzzle, value: replace(puzzle, wording=unveiled(value)),
    "afterword": lambda puzzle, value: replace(puzzle, afterword=unveiled(value)),
}
