"""Puzzles from text that is no pack: anything that people paste or type."""

import re
from dataclasses import replace
from functools import partial
from itertools import groupby

from cryptotui.errors import InputError
from cryptotui.formats.clues import with_cribs, with_options
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.formats.paste import aca
from cryptotui.formats.paste.cells import read_ciphertext
from cryptotui.formats.paste.encodings import refuse_encoded
from cryptotui.formats.paste.layout import NUMBERING, Clipping, clip
from cryptotui.formats.paste.lines import Kind, Line
from cryptotui.formats.paste.remarks import with_remarks
from cryptotui.formats.quotations.fortunes import split_fortunes
from cryptotui.formats.text import clean
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.plaintext import judge, plain_language
from cryptotui.puzzle.puzzle import Puzzle

_QUOTED_MAIL = re.compile(r"^(?:> ?)+", re.M)
_LONGEST_TITLE = 60
_LONGEST_PROSE = 20_000


def read_loose(text: str, options: ReadOptions) -> Pack:
    """All the puzzles in `text`, whatever its layout."""
    text = _unquoted(clean(text))
    if not text or text.isspace():
        raise InputError("the text is empty")
    if options.as_is or options.cipher_lines:
        return Pack([Entry("", "", partial(_read_as_told, text.split("\n"), options))])
    if "%" in text and len(entries := _fortunes(text, options)) > 1:
        return Pack(entries)
    clippings = _clippings(text, 1)
    entries = [Entry(_worded(_title(c)), "", partial(_read, c, options)) for c in clippings]
    return Pack(entries, _pack_title(clippings))


def _unquoted(text: str) -> str:
    """`text` without the > of a quoted mail or post."""
    if text.startswith("> ") or "\n> " in text:
        quoted = re.findall("^>.*", text, re.M)
        if all(line[1:2] in ("", " ", ">") for line in quoted):
            return _QUOTED_MAIL.sub("", text)
    return text


def _clippings(text: str, first_number: int) -> list[Clipping]:
    clippings = clip(text.split("\n"), first_number)
    # Short lines, or very many, may read as language only when they are taken together.
    if len(clippings) == 1 and "\n" in text.strip():
        whole = "\n".join(line.text for line in clippings[0].cipher)
        clippings = [] if plain_language(whole) else clippings
    if not clippings:
        _refuse_plaintext(text)
        refuse_encoded(text)
        raise InputError(
            "the text has no letters or other symbols to solve; --as-is overrules this"
        )
    return clippings


def _refuse_plaintext(text: str) -> None:
    verdict = judge(text)
    if code := plain_language(text) or (verdict.language if verdict.log_odds > 0 else None):
        raise InputError(
            f"this is plain {LANGUAGES[code].name} already:"
            " `cryptotui encode` makes a puzzle of it, and --as-is solves it anyway"
        )


def _fortunes(text: str, options: ReadOptions) -> list[Entry]:
    """An entry for each text between lone % lines."""
    entries, number = [], 0
    for fortune in split_fortunes(text):
        if fortune.strip():
            entries.append(Entry("", "", partial(_read_fortune, fortune, number, options)))
        number += fortune.count("\n") + 1
    if len(entries) > 1 and plain_language(text):
        _refuse_plaintext(text)
    return entries


def _read_fortune(text: str, first_number: int, options: ReadOptions) -> Puzzle:
    first, *others = _clippings(text, first_number)
    for other in others:
        first.cipher += [Line(0, "", Kind.BLANK), *other.cipher]
        first.after += other.before + other.after
    return _read(replace(first, doubts=[]), options)


def _read_as_told(texts: list[str], options: ReadOptions) -> Puzzle:
    """The lines that the user named. The others are shown, and nothing is made of them."""
    start, stop = 0, len(texts)
    if wanted := options.cipher_lines:
        start, stop = wanted.start - 1, wanted.stop - 1
        if not "".join(texts[start:stop]).strip():
            raise InputError(f"there is no text on lines {wanted.start} to {wanted.stop - 1}")
    ciphertext = read_ciphertext("\n".join(texts[start:stop]), options.spacing, options.script)
    notes = (" ".join(text.split()) for text in texts[:start] + texts[stop:])
    return with_options(Puzzle(ciphertext, notes=tuple(filter(None, notes))), options)


def _read(clipping: Clipping, options: ReadOptions) -> Puzzle:
    text = "\n".join(line.text for line in clipping.cipher)
    if options.script is None:
        refuse_encoded(text)
    puzzle = Puzzle(read_ciphertext(text, options.spacing, options.script))
    around = [*clipping.before, Line(0, "", Kind.BLANK), *clipping.after]
    if clipping.doubts or any(line.text for line in around):
        title = _title(clipping)
        notes = (f"{note} ".removeprefix(f"{title} ").strip() for note in _notes(around))
        shown = (*filter(None, notes), *clipping.doubts)
        puzzle = replace(puzzle, title=_worded(title), notes=shown)
        for line in around:
            if line.kind is Kind.HEADING:
                puzzle = with_cribs(
                    replace(puzzle, no_self=True), aca.read_heading(line.text).cribs
                )
        prose = "\n".join(line.text for line in around if line.kind is not Kind.TABLE)
        puzzle = with_remarks(puzzle, prose[:_LONGEST_PROSE])
    return with_options(puzzle, options)


def _notes(lines: list[Line]) -> list[str]:
    """The lines that are set aside, with each wrapped sentence on one line again."""
    notes: list[str] = []
    for kind, group in groupby(lines, lambda line: line.kind):
        wraps = False
        for line in group if kind is not Kind.BLANK else ():
            text = " ".join(line.text.split())
            if wraps and not re.match("[^:]{1,30}:", text):
                notes[-1] += " " + text
            else:
                notes.append(text)
            wraps = kind is Kind.PROSE and line.size > 30 and not line.ends_sentence
    return notes


def _title(clipping: Clipping) -> str:
    """The heading, or the number, or else a short first line that is not a sentence."""
    lines = [line for line in clipping.before if line.kind in (Kind.HEADING, Kind.PROSE)]
    for line in reversed(lines):
        if line.kind is Kind.HEADING:
            return aca.read_heading(line.text).title
        if numbering := NUMBERING.match(line.text):
            short = len(line.text) <= _LONGEST_TITLE / 2
            return " ".join(line.text.split()) if short else numbering[0].strip()
    first = _notes(lines)[0] if lines else ""
    is_title = len(first) <= _LONGEST_TITLE and not re.search(
        r"[.:]$|[a-z]{4}\. |=|^\W*(?i:clue|hint)", first
    )
    return first if is_title else ""


def _worded(title: str) -> str:
    """`title`, with a word before it if it is only a number."""
    return re.sub(r"^\W?(\d{1,3})\W?$", r"Puzzle \1", title)


def _pack_title(clippings: list[Clipping]) -> str:
    """The first line of a series of puzzles, if it is not the first puzzle's own."""
    opening = _notes(clippings[0].before)[:1]
    if len(clippings) == 1 or not opening or len(opening[0]) > _LONGEST_TITLE:
        return ""
    own = _title(clippings[0])
    return opening[0] if own and not opening[0].startswith(own) else ""
