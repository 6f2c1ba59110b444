"""Writing the pack format. What is written reads back the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from cryptotui.errors import InputError
from cryptotui.formats.clues import named, write_clues
from cryptotui.formats.pack.answer import veiled, write_answer
from cryptotui.formats.pack.sections import (
    FENCE,
    FORMAT_2_FIELDS,
    HEADING,
    SIGNATURE,
    VERSION,
    is_pack,
    shares_fields,
)
from cryptotui.formats.paste.notations import read_ciphertext
from cryptotui.formats.readability import plain_language
from cryptotui.formats.text import clean, harmless
from cryptotui.puzzle.ciphertext import Ciphertext, Spacing
from cryptotui.puzzle.family import SIMPLE
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.printing import literal, printed
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import Bonus, Terms
from cryptotui.puzzle.words import cells_in
from cryptotui.textfile import MOST_MARKS, stream_safe

_INDENT = "  "
_WIDTH = 74
_WRAPPED_LINE = re.compile(rf"\S.{{0,{_WIDTH}}}(?<!-)(?= |$)|\S.*?(?<!-)(?= |$)|\S.*")
"""A line never ends in a hyphen that would then be read as breaking a word."""


def write_pack(
    puzzles: Sequence[Puzzle],
    *,
    title: str = "",
    notes: Sequence[str] = (),
    daily: bool = False,
    minutes: int = 0,
) -> str:
    """A pack for people to read and edit."""
    each = [_rules(puzzle) for puzzle in puzzles]
    shared = [rule for rule in each[0] if all(rule in rules for rules in each)] if each else []
    lines = [*_fields("title", title), *_fields("note", *notes)]
    if daily:
        lines.append("daily: yes")
    if minutes:
        lines.append(f"minutes: {minutes}")
    lines += shared
    for puzzle, rules in zip(puzzles, each, strict=True):
        own = [rule for rule in rules if rule not in shared]
        lines += _entry(puzzle, [*own, *_readable(puzzle.ciphertext)])
    return _signed(lines)


def extend_pack(text: str, puzzles: Sequence[Puzzle]) -> str:
    """The text of a pack, untouched, and these puzzles after it."""
    if not is_pack(text):
        raise InputError(f"only a pack can be added to, and a pack starts with `{SIGNATURE} 1`")
    lines: list[str] = []
    for puzzle in puzzles:
        lines += _entry(puzzle, [*_rules(puzzle), *_readable(puzzle.ciphertext)])
    # A head of their own keeps the new puzzles from taking on the rules of the old.
    apart = shares_fields(text) or _version(lines) > 1
    added = "\n" + _signed(lines) if apart else "\n".join(lines) + "\n"
    return text.removesuffix("\n") + "\n" + added


def write_puzzle(puzzle: Puzzle) -> str:
    """A pack of one puzzle that leaves nothing to work out, so all releases read it alike."""
    return _signed([*_entry(puzzle, [*_rules(puzzle), *_exact(puzzle.ciphertext)])])


def _version(lines: Sequence[str]) -> int:
    """The oldest format that has all the fields of these lines."""
    return VERSION if any(line.partition(":")[0] in FORMAT_2_FIELDS for line in lines) else 1


def _signed(lines: Sequence[str]) -> str:
    return "\n".join([f"{SIGNATURE} {_version(lines)}", *lines]) + "\n"


def _entry(puzzle: Puzzle, body: list[str]) -> Iterator[str]:
    yield ""
    yield f"{HEADING} {_escaped(puzzle.title)}".rstrip()
    yield from _fields("difficulty", puzzle.difficulty)
    yield from _fields("technique", puzzle.technique)
    yield from _terms(puzzle.terms)
    yield from _fields("author", puzzle.author)
    if puzzle.keying is not Keying.RANDOM:
        yield f"alphabet: {puzzle.keying.value}"
    yield from _fields("note", *puzzle.notes)
    yield from (f"clue: {clue}" for clue in write_clues(puzzle))
    yield from _fields("crib", *puzzle.cribs)
    yield from body
    if puzzle.answer:
        yield f"answer: {write_answer(puzzle.answer, puzzle.ciphertext.symbols)}"
    yield from _fields("keyword", veiled(" ".join(puzzle.keywords)))
    yield from _fields("wording", veiled(puzzle.wording))
    yield from _fields("afterword", veiled(puzzle.afterword))


def _terms(terms: Terms) -> list[str]:
    lines = [f"points: {terms.points}"] if terms.points else []
    if terms.bonus is not Bonus.NONE:
        lines.append(f"bonus: {terms.bonus.value}")
    if terms.asks_keyword:
        lines.append("asks: keyword")
    return lines


def _rules(puzzle: Puzzle) -> list[str]:
    """The fields that a whole pack may share."""
    cipher = _fields("cipher", "" if puzzle.family == SIMPLE else puzzle.family.name)
    no_self = ["no-self: yes"] if puzzle.no_self else []
    return cipher + _fields("language", puzzle.language or "") + no_self


def _readable(ciphertext: Ciphertext) -> list[str]:
    """The ciphertext as it is printed, with only the fields that the reader needs to be told."""
    paragraphs = printed(ciphertext).split("\n")
    text = "\n\n".join(_wrapped(paragraph) for paragraph in paragraphs).strip()
    told: Spacing | None = None if ciphertext.spacing is Spacing.WORDS else ciphertext.spacing
    found = _read_back(text, told, ciphertext)
    if not (found or told):
        told = ciphertext.spacing
        found = _read_back(text, told, ciphertext)
    if not found or not _reads_as_cipher(text):
        return _exact(ciphertext)
    lines = _fields("spacing", told.value if told else "")
    if found.names != ciphertext.names:
        lines.append(_spans("names", ciphertext.names))
    if found.codes != ciphertext.codes:
        lines.append(_spans("codes", ciphertext.codes))
    return lines + [(_INDENT + line).rstrip() for line in text.split("\n")]


def _wrapped(paragraph: str) -> str:
    return "\n".join(line.rstrip() for line in _WRAPPED_LINE.findall(paragraph))


def _reads_as_cipher(text: str) -> bool:
    return SIGNATURE not in text.lower() and not any(
        plain_language(line) for line in text.split("\n")
    )


def _read_back(text: str, spacing: Spacing | None, wanted: Ciphertext) -> Ciphertext | None:
    """What the reader makes of `text`, if that has the wanted cells."""
    try:
        found = read_ciphertext(clean(text), spacing)
    except InputError:
        return None
    parts = ("symbols", "template", "spacing", "clear")
    alike = all(getattr(found, part) == getattr(wanted, part) for part in parts)
    return found if alike and np.array_equal(found.ids, wanted.ids) else None


def _exact(ciphertext: Ciphertext) -> list[str]:
    lines = [f"spacing: {ciphertext.spacing.value}"]
    lines.append(f"symbols: {' '.join(map(named, ciphertext.symbols))}")
    for name, spans in (("names", ciphertext.names), ("codes", ciphertext.codes)):
        if spans:
            lines.append(_spans(name, spans))
    template, kept = ciphertext.template, ~cells_in(ciphertext.clear, len(ciphertext.ids))
    lines += [
        f"clear: {span.start + 1} {template[span.start : span.stop]}" for span in ciphertext.clear
    ]
    rest = replace(ciphertext, ids=ciphertext.ids[kept], template="".join(compress(template, kept)))
    return lines + [f"{_INDENT}{FENCE}{line}{FENCE}" for line in _literal_lines(literal(rest))]


def _literal_lines(text: str) -> list[str]:
    """Lines that cleaning leaves alone: none has too many accents, or ends at an emoji's joiner."""
    width = _WIDTH if stream_safe(text) == text else MOST_MARKS
    return re.findall(rf".{{1,{width}}}(?: |$)|.{{{width},}}?(?<!\u200d)(?!\u200d)|.+", text)


def _spans(name: str, spans: Sequence[range]) -> str:
    return " ".join([f"{name}:", *(f"{cells.start + 1}-{cells.stop}" for cells in spans)])


def _fields(name: str, *values: str) -> list[str]:
    return [f"{name}: {_escaped(value)}" for value in values if value]


def _escaped(value: str) -> str:
    return harmless(value).replace("\\", "\\\\").replace("\n", "\\n")
