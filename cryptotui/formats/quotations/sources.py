"""What a file has to make puzzles of, whatever its kind, and the quotations that it gives."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from cryptotui.errors import InputError, blaming
from cryptotui.formats.files import STDIN, describe, read_text
from cryptotui.formats.pack.pack import Pack
from cryptotui.formats.pack.sections import is_pack
from cryptotui.formats.quotations import books, tables
from cryptotui.formats.quotations.fortunes import fortune_files, split_clippings, split_fortunes
from cryptotui.formats.quotations.nested import is_json
from cryptotui.formats.quotations.quotation import (
    SENTENCE_LETTERS,
    Flaw,
    Quotation,
    author_in,
    flaw_of,
    letters_of,
    one_line,
    split_credit,
    unescaped,
    unquoted,
)
from cryptotui.formats.readability import odds_as_written, plain_language
from cryptotui.formats.reader import MAX_SIZE, read_pack
from cryptotui.formats.text import clean, harmless
from cryptotui.puzzle.ciphertext import WORD

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_SAMPLE = 3000
_READABLE = 0.4
"""Prose has more of its letters than this in words that read as words. Ciphertext has fewer."""


class Columns(NamedTuple):
    """The names or numbers of a table's columns, where they are known."""

    text: str | None = None
    author: str | None = None


FOUND = Columns()


class Source(NamedTuple):
    """The entries or paragraphs of one file, each with its credit, and none yet tidied."""

    name: str
    pieces: Sequence[tuple[str, str]]
    whole: bool = True
    """Whether each piece is an entry, and not a paragraph to cut into sentences."""
    columns: Columns = FOUND
    puzzles: str = ""
    """The text of a file that holds puzzles. Its pieces are then the answers that it stores."""
    pack: Pack | None = None
    """Those puzzles, if they had to be read for their answers."""

    @property
    def sample(self) -> str:
        """Some of its text, from here and there."""
        return "\n".join(text[:300] for text, _ in self.pieces[:: 1 + len(self.pieces) // 50])

    def passages(self, piece: tuple[str, str]) -> Iterator[tuple[Quotation, str, Flaw | None]]:
        """What a piece gives: each quotation, its letters alone, and what is wrong with it."""
        text, author, whole = unescaped(piece[0]), author_in(piece[1]), self.whole
        uncredited, credit = split_credit(text) if whole else (text, "")
        if credit and author in ("", author_in(credit)):
            text, author = uncredited, author_in(credit)
        text = one_line(text)
        uncut = whole or len(letters_of(text)) < SENTENCE_LETTERS.stop
        for part in map(unquoted, [text] if uncut else books.sentences(text)):
            letters = letters_of(part)
            yield Quotation(part, author, self.name), letters, flaw_of(part, len(letters), whole)


def read_source(path: str | Path, columns: Columns = FOUND) -> Source:
    """A table, a fortune file or a folder of them, a list, a book, or a file of puzzles."""
    name, suffix = title_of(path), Path(path).suffix.lower()
    if suffix in _SPREADSHEETS:
        raise InputError(f"{describe(path)} is a spreadsheet: save it as CSV first")
    if path != STDIN and Path(path).is_dir():
        return _fortunes_in(Path(path))
    tabular = suffix in tables.SUFFIXES or columns.text
    text = read_text(path, tables.MAX_SIZE if tabular else MAX_SIZE)
    with blaming(describe(path)):
        if is_pack(text):
            return _answers(name, text)
        if tabular or is_json(text):
            return _rows(name, text, columns)
        if _is_ciphertext(prose := _unrotated(clean(text))):
            return Source(name, [], puzzles=text)
        if pieces := _fortunes(prose) or split_clippings(prose):
            return Source(name, pieces)
        if tables.is_table(text):
            return _rows(name, text, columns)
    prose, author = books.book_proper(prose)
    paragraphs = books.paragraphs(prose)
    return Source(name, [(p, author) for p in paragraphs], not author and books.is_list(paragraphs))


def quotations(sources: Sequence[Source], rng: Random) -> Iterator[Quotation]:
    """Each usable quotation once, in random order. Only those that are asked for are cut out."""
    pieces = [(source, piece) for source in sources for piece in source.pieces]
    rng.shuffle(pieces)
    seen = set()
    for source, piece in pieces:
        passages = list(source.passages(piece))
        for quotation, letters, flaw in rng.sample(passages, len(passages)):
            if not flaw and letters not in seen:
                seen.add(letters)
                yield quotation


def title_of(path: str | Path) -> str:
    """A title made of a file's name."""
    return re.sub(r"[\W_]+", " ", harmless(Path(path).stem)).strip().capitalize()


def _rows(name: str, text: str, columns: Columns) -> Source:
    table = tables.parse_table(text, *columns)
    pieces = [(row[table.text], row.get(table.author or "", "")) for row in table.rows]
    return Source(name, pieces, columns=Columns(table.text, table.author))


def _answers(name: str, text: str) -> Source:
    pack, pieces = read_pack(text), []
    for index in range(len(pack)):
        with suppress(InputError):  # A broken puzzle harms no other.
            if (puzzle := pack[index]).answer:
                plaintext = puzzle.wording or puzzle.ciphertext.read(puzzle.answer.letters)
                pieces.append((plaintext, puzzle.author))
    return Source(" ".join(pack.title.split()) or name, pieces, puzzles=text, pack=pack)


def _fortunes(text: str) -> list[tuple[str, str]]:
    fortunes = split_fortunes(text)
    return [(fortune, "") for fortune in fortunes if fortune.strip()] if len(fortunes) > 1 else []


def _fortunes_in(folder: Path) -> Source:
    pieces = []
    for path in fortune_files(folder):
        with suppress(InputError):  # A file that is not text.
            pieces += _fortunes(_unrotated(clean(read_text(path))))
    if not pieces:
        raise InputError(f"{describe(folder)} is a folder with no fortune files: name a file in it")
    return Source(title_of(folder.resolve()), pieces)


def _unrotated(text: str) -> str:
    if not plain_language(text) and plain_language(turned := codecs.decode(text, "rot13")):
        return turned
    return text


def _is_ciphertext(text: str) -> bool:
    """Prose in another alphabet is no ciphertext, though it reads no better."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    words = WORD.findall(text[start : start + _SAMPLE].upper())
    odds, _ = odds_as_written(words)
    unread = sum(
        len(word) for word, good in zip(words, odds > 0, strict=True) if word.isascii() and not good
    )
    return unread >= (1 - _READABLE) * sum(map(len, words))
