"""The lines of one puzzle as its title, its notes and its ciphertext."""

import re
from itertools import pairwise
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.paste import aca
from cryptotui.formats.paste.lines import NUMBERING, Line
from cryptotui.formats.paste.remarks import read_remarks
from cryptotui.formats.paste.set_apart import is_alphabet
from cryptotui.formats.paste.wrapping import ends_sentence
from cryptotui.puzzle.spoilers import has_pattern_of
from cryptotui.puzzle.words import CLEAR

LONGEST_TITLE = 60
_LONGEST_PROSE = 20_000
_NO_TITLE = re.compile(r"[.:]$|[a-z]{4}\. |=|^\W*(?i:clue|hint)|(?:\w ){9}")
_WRAPPED = re.compile(r".{24,}(?:[^\W\d]{2}|,|\b[aAI])")


class Parts(NamedTuple):
    """A clipping, sorted out."""

    title: str
    notes: tuple[str, ...]
    prose: str
    """All that is set aside, in the lines that it had."""
    body: str
    clear: list[str]
    """What each CLEAR in the body stands for."""


def parts_of(lines: list[Line], titled: bool) -> Parts:
    """Notes that stand inside the ciphertext stay there, unless they are about it."""
    if not (ciphers := [at for at, line in enumerate(lines) if line.is_cipher]):
        raise InputError("the text has no letters or other symbols to solve")
    start, stop = ciphers[0], ciphers[-1] + 1
    is_list = any(a.number == b.number and b.is_cipher for a, b in pairwise(lines[start:stop]))
    start -= is_list and start > 0 and lines[start - 1].number == lines[start].number
    body, clear, aside = list[str](), list[str](), [Line(0, "")]
    last, blank, wraps = lines[start], False, False
    for line in lines[start:stop]:
        if not line.text:
            blank = True
        elif not line.is_cipher and _is_about(line.text, last.text):
            aside.append(line)
        else:
            # Blank lines in mid-sentence are double spacing, or room for the answer.
            is_paragraph = blank and (wraps or ends_sentence(last.text))
            body.append(" " if line.number == last.number else "\n" * (1 + is_paragraph))
            body.append(line.text if line.is_cipher else CLEAR)
            clear += line.clear if line.is_cipher else [line.text]
            last, blank, wraps = line, False, line.number == last.number + 1
    before, after = ([line.text for line in part] for part in (lines[:start], aside + lines[stop:]))
    heading = _heading(before, lines[start].text) if titled else ""
    notes = [f"{note} ".removeprefix(f"{heading} ").strip() for note in _unwrapped(before)]
    title = re.sub(r"^\W?(\d{1,3})\W?$", r"Puzzle \1", heading)
    prose = "\n".join(before + after)[:_LONGEST_PROSE].strip()
    return Parts(
        title, tuple(filter(None, notes + _unwrapped(after))), prose, "".join(body[1:]), clear
    )


def _is_about(note: str, cipher: str) -> bool:
    """Whether a line amid the ciphertext is a table, a remark or the answer to the line above."""
    return is_alphabet(note) or has_pattern_of(note, cipher) or bool(read_remarks(note))


def _heading(before: list[str], cipher: str) -> str:
    """An ACA heading, or the number, or else a short first line that is not a sentence."""
    for line in reversed(before):
        if aca.is_heading(line):
            return aca.title_of(line)
        if numbering := NUMBERING.match(line):
            return line if len(line) <= LONGEST_TITLE / 2 else numbering[0].strip()
    first = next(filter(None, _unwrapped(before)), "")
    is_no_title = (
        len(first) > LONGEST_TITLE or _NO_TITLE.search(first) or has_pattern_of(first, cipher)
    )
    return "" if is_no_title else first


def _unwrapped(lines: list[str]) -> list[str]:
    """Notes, with each wrapped sentence on one line again."""
    notes: list[str] = []
    for last, line in zip(["", *lines], lines, strict=False):
        is_new = (
            not line or re.match("[^:]{1,30}:", line) or aca.is_heading(line) or is_alphabet(line)
        )
        if _WRAPPED.fullmatch(last) and not is_new:
            notes[-1] += " " + line
        else:
            notes.append(line)
    return notes
