"""The syntax of a pack: its heads and its puzzles, each a section of fields and other lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.text import harmless
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.family import FAMILIES
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.terms import Bonus

VERSION = 2
"""A pack that uses none of the fields below is written as format 1, for older releases."""
FORMAT_2_FIELDS = (
    *("story", "minutes", "cipher", "clear", "technique", "author", "alphabet"),
    *("keyword", "wording", "afterword", "points", "bonus", "asks"),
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
    *(name for name in FORMAT_2_FIELDS if name not in _PACK_FIELDS),
    *_SHARED_FIELDS,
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
_PREAMBLE = 2000
"""How many characters, of a mail's header or a comment, may come before the signature."""


class _Field(NamedTuple):
    line: int
    value: str


@dataclass
class Section:
    """The head of a pack, or one puzzle: its fields, and the lines that are not fields."""

    first_line: int
    fields: dict[str, list[_Field]] = field(default_factory=dict)
    body: list[_Field] = field(default_factory=list)

    def values(self, name: str) -> tuple[str, ...]:
        """Those of a field that may be repeated."""
        return tuple(_unescaped(value) for _, value in self.fields.get(name, ()) if value)

    def text(self, name: str) -> str:
        """A field's value, or nothing."""
        return "".join(self.values(name))

    def flag(self, name: str) -> bool:
        """Whether a field says yes."""
        return self.text(name).lower() == "yes"


class PuzzleText(NamedTuple):
    """One puzzle of a pack, which is parsed only when it is wanted."""

    title: str
    text: str
    first_line: int
    head: Section

    @property
    def difficulty(self) -> str:
        """The one field that a list of the puzzles shows."""
        found = _DIFFICULTY.search(self.text)
        return _unescaped(found[1].strip()) if found else ""

    def section(self) -> Section:
        """Its fields, with those that it takes from the head."""
        section = _read_section(self.text, self.first_line, _PUZZLE_FIELDS)
        shared = {name: found for name, found in self.head.fields.items() if name in _SHARED_FIELDS}
        section.fields = shared | section.fields
        return section


class Volume(NamedTuple):
    """A head, and the puzzles under it."""

    head: Section
    puzzles: list[PuzzleText]


def is_pack(text: str) -> bool:
    """Whether `text` says that it is in the pack format."""
    return _SIGNATURE.search(harmless(text[:_PREAMBLE])) is not None


def shares_fields(text: str) -> bool:
    """Whether a puzzle added to the end of this pack would take any field from its head."""
    *_, last = volumes(text)
    return any(name in last.head.fields for name in _SHARED_FIELDS)


def volumes(text: str) -> Iterator[Volume]:
    """Each of the packs that are joined end to end in a file."""
    before, *packs = _SIGNATURE.split(harmless(text))
    line = before.count("\n") + 1
    if not packs or _HEADING.search("\n" + before):
        raise InputError(f"line 1: a pack starts with the line {SIGNATURE} 1")
    for version, rest in zip(packs[::2], packs[1::2], strict=True):
        head_text, *parts = _HEADING.split(rest)
        _check_version(version.strip(), line)
        head, puzzles = _read_head(head_text, line), []
        line += head_text.count("\n")
        for heading, body in zip(parts[::2], parts[1::2], strict=True):
            puzzles.append(PuzzleText(_unescaped(heading.strip()), body, line + 1, head))
            line += body.count("\n") + 1
        yield Volume(head, puzzles)


def _check_version(version: str, line: int) -> None:
    if not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise InputError(f"line {line}: the version is missing: write {SIGNATURE} 1")
    if int(version) > VERSION:
        raise InputError(f"line {line}: this pack has format {version}: update cryptotui for it")


def _read_head(text: str, first_line: int) -> Section:
    head = _read_section(text, first_line, _PACK_FIELDS)
    for line, value in head.body:
        if value:
            raise InputError(f"line {line}: a puzzle starts with a line like {HEADING} Title")
    return head


def _read_section(text: str, first_line: int, known: tuple[str, ...]) -> Section:
    section = Section(first_line)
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


def _unescaped(value: str) -> str:
    if "\\" not in value:
        return value
    return re.sub(r"\\([n\\])", lambda found: "\n" if found[1] == "n" else "\\", value)
