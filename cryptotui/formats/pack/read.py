"""Reading the pack format, which docs/formats.md describes."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cryptotui.errors import InputError, blaming
from cryptotui.formats.clues import SPACE_NAME, read_clues, with_clues, with_cribs, with_options
from cryptotui.formats.options import ReadOptions, Script, read_range
from cryptotui.formats.pack.answer import read_answer, unveiled
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.formats.paste import notations
from cryptotui.formats.paste.cells import check_size, likely_family
from cryptotui.formats.readability import plain_language
from cryptotui.formats.text import clean, harmless
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing
from cryptotui.puzzle.family import FAMILIES, SIMPLE
from cryptotui.puzzle.key import BREAK
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.printing import read_literal
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import MAX_POINTS, Bonus, Terms

VERSION = 2
"""A pack that uses none of the fields below is written as format 1, for older releases."""
FORMAT_2_FIELDS = (
    *("clear", "technique", "author", "alphabet", "keyword", "wording", "afterword"),
    "cipher",
    *("points", "bonus", "asks"),
)
SIGNATURE = "cryptotui pack"
HEADING = "=="
FENCE = "|"
"""What stands at each end of a literal line, so that its outer spaces can be seen."""
LONGEST_CODE = 20
"""The characters that a language's code may have."""

_SIGNATURE = re.compile(rf"^ *{SIGNATURE}\b(.*)", re.I | re.M)
_HEADING = re.compile(rf"\n{HEADING}+(.*)")
_FIELD = re.compile(r"([a-z][a-z-]*) ?:(?: +|$)(.*)", re.I)
_DIFFICULTY = re.compile(r"^difficulty ?: +(.*)", re.I | re.M)
_SHARED_FIELDS = ("cipher", "language", "no-self", "spacing")
_PACK_FIELDS = ("title", "note", "daily", "story", "minutes", *_SHARED_FIELDS)
_PUZZLE_FIELDS = (
    *("difficulty", "note", "clue", "crib", "answer", "symbols", "names", "codes"),
    *FORMAT_2_FIELDS,
    *(name for name in _SHARED_FIELDS if name not in FORMAT_2_FIELDS),
)
_REPEATABLE = ("note", "clue", "crib", "clear")
_CHOICES = {
    "cipher": tuple(FAMILIES),
    "daily": ("yes", "no"),
    "story": ("yes", "no"),
    "no-self": ("yes", "no"),
    "spacing": tuple(spacing.value for spacing in Spacing),
    "alphabet": tuple(keying.value for keying in Keying),
    "bonus": tuple(bonus.value for bonus in Bonus),
    "asks": ("text", "keyword"),
}
_JUDGED_LINES = 20
_PREAMBLE = 2000
"""How many characters, of a mail's header or a comment, may come before the signature."""


class _Field(NamedTuple):
    line: int
    value: str


@dataclass
class _Section:
    """The head of a pack, or one puzzle: its fields, and the lines that are not fields."""

    first_line: int
    fields: dict[str, list[_Field]] = field(default_factory=dict)
    body: list[_Field] = field(default_factory=list)

    def values(self, name: str) -> tuple[str, ...]:
        return tuple(_unescaped(value) for _, value in self.fields.get(name, ()) if value)

    def text(self, name: str) -> str:
        return "".join(self.values(name))

    def flag(self, name: str) -> bool:
        return self.text(name).lower() == "yes"

    def spacing(self) -> Spacing | None:
        name = self.text("spacing").lower()
        return Spacing(name) if name else None


def is_pack(text: str) -> bool:
    """Whether `text` says that it is in the pack format."""
    return _SIGNATURE.search(harmless(text[:_PREAMBLE])) is not None


def parse_pack(text: str, options: ReadOptions) -> Pack:
    """Read the head of a pack and find its puzzles, without yet reading those."""
    heads, entries = [], []
    for head, parts, line in _volumes(text):
        heads.append(head)
        shared = {name: found for name, found in head.fields.items() if name in _SHARED_FIELDS}
        for heading, body in zip(parts[::2], parts[1::2], strict=True):
            title = _unescaped(heading.strip())
            difficulty = _unescaped(found[1].strip()) if (found := _DIFFICULTY.search(body)) else ""
            read = partial(_read_entry, title, body, line, shared, options)
            entries.append(Entry(title, difficulty, read))
            line += body.count("\n") + 1
    if not entries:
        raise InputError(f"the pack has no puzzles: each starts with a line like {HEADING} Title")
    head, minutes = heads[0], int(heads[0].text("minutes") or 0)
    title, notes = head.text("title"), head.values("note")
    return Pack(entries, title, notes, head.flag("daily"), head.flag("story"), minutes=minutes)


def shares_fields(text: str) -> bool:
    """Whether a puzzle added to the end of this pack would take any field from its head."""
    *_, (head, _, _) = _volumes(text)
    return any(name in head.fields for name in _SHARED_FIELDS)


def _volumes(text: str) -> Iterator[tuple[_Section, list[str], int]]:
    """Each of the packs in a file: its head, its titles and bodies, and where those start."""
    before, *volumes = _SIGNATURE.split(harmless(text))
    line = before.count("\n") + 1
    if not volumes or _HEADING.search("\n" + before):
        raise InputError(f"line 1: a pack starts with the line {SIGNATURE} 1")
    for version, rest in zip(volumes[::2], volumes[1::2], strict=True):
        head_text, *parts = _HEADING.split(rest)
        _check_version(version.strip(), line)
        yield _read_head(head_text, line), parts, line + head_text.count("\n") + 1
        line += rest.count("\n")


def _check_version(version: str, line: int) -> None:
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise InputError(f"line {line}: the version is missing: write {SIGNATURE} 1")
    if int(version) > VERSION:
        raise InputError(f"line {line}: this pack has format {version}: update cryptotui for it")


def _read_head(text: str, first_line: int) -> _Section:
    head = _read_section(text, first_line, _PACK_FIELDS)
    for line, value in head.body:
        if value:
            raise InputError(f"line {line}: a puzzle starts with a line like {HEADING} Title")
    return head


def _read_section(text: str, first_line: int, known: tuple[str, ...]) -> _Section:
    section = _Section(first_line)
    for number, line in enumerate(text.split("\n"), first_line):
        found = _FIELD.fullmatch(line.rstrip())
        if found and (name := found[1].lower()) in known:
            if name in section.fields and name not in _REPEATABLE:
                raise InputError(f"line {number}: {name} is given twice")
            if name in _CHOICES and found[2].lower() not in ("", *_CHOICES[name]):
                choices = " or ".join(_CHOICES[name])
                raise InputError(f"line {number}: {name} is {choices}, not {found[2]!r}")
            if name == "language" and not re.fullmatch(rf"[\w-]{{0,{LONGEST_CODE}}}", found[2]):
                raise InputError(f"line {number}: language is a code like en, not {found[2]!r}")
            if name == "minutes" and not re.fullmatch("[0-9]{0,3}", found[2]):
                raise InputError(f"line {number}: minutes is a number like 50, not {found[2]!r}")
            section.fields.setdefault(name, []).append(_Field(number, found[2]))
        elif found and not found[1].isupper():
            raise InputError(
                f"line {number}: {found[1]} is not one of {', '.join(known)}"
                " (indent the line if it is ciphertext)"
            )
        elif not line.startswith("#"):
            section.body.append(_Field(number, line.strip()))
    return section


def _read_entry(
    title: str, text: str, line: int, shared: dict[str, list[_Field]], options: ReadOptions
) -> Puzzle:
    section = _read_section(text, line, _PUZZLE_FIELDS)
    section.fields = shared | section.fields
    ciphertext = _read_cells(section, options)
    is_written_whole = "symbols" in section.fields or "answer" in section.fields
    unnamed = SIMPLE if is_written_whole else likely_family(ciphertext)
    puzzle = Puzzle(
        ciphertext,
        family=FAMILIES.get(section.text("cipher").lower()) or unnamed,
        title=title,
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


def _read_cells(section: _Section, options: ReadOptions) -> Ciphertext:
    lines = [value for _, value in section.body]
    spacing = section.spacing()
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


def _unescaped(value: str) -> str:
    if "\\" not in value:
        return value
    return re.sub(r"\\([n\\])", lambda found: "\n" if found[1] == "n" else "\\", value)
