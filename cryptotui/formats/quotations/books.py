"""Passages that could be puzzles: the sentences of a book, or the entries of a fortune file."""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.files import read_text
from cryptotui.formats.quotations.fortunes import split_fortunes
from cryptotui.formats.readability import plain_language
from cryptotui.formats.text import clean

MIN_LETTERS, MAX_LETTERS = 40, 160
FORTUNE_FOLDERS = (
    "/usr/share/games/fortunes",
    "/usr/share/games/fortune",
    "/usr/share/fortune",
    "/usr/share/fortunes",
    "/usr/local/share/games/fortunes",
    "/opt/homebrew/share/games/fortunes",
    "/opt/local/share/games/fortunes",
)

# Indexes, and jokes at the expense of a group. Debian keeps most of those in a folder, off/.
_PASSED_OVER = re.compile(r"\.dat$|-o$|^ethnic$")
_CREDIT = re.compile(r"\n *(?:--|—|―) *(?=\w)")
# A name ends where its source or its dates begin. A full stop after an initial is part of it.
_NAME_END = re.compile(r"""[,(\["<\n]|(?<=\w{4})\.| (?:on|in|to) """)
_NAME = re.compile(r"(?:[^\W\d_]|[ .'-]){3,30}")
_GUTENBERG_TEXT = re.compile(r"^\*\*\* ?START OF.*$([\s\S]*)^\*\*\* ?END OF", re.M)
_PARAGRAPH_BREAK = re.compile(r"\n *\n")
_SENTENCE_END = re.compile(r"""(\w*)[.!?]+["'»)]* (?=["'«¿¡(]*(\w))""")
_TITLES = frozenset({"Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Mme", "Mlle", "Sr", "Sra", "Hr"})
_PROSE = re.compile(r"""(?:[^\W\d_]|[ .,;:!?¿¡'"«»–—-])+""")
_QUOTES = "\"'«» "
_QUOTATION = re.compile(r"""(?<![^\s—–-])(["'])(?=\S).*?(?<=\S)\1(?!\w)|«[^«»]*»""")
_STRAY_QUOTE = re.compile(r"""["«»]|(?<!\w)'""")


class Quotation(NamedTuple):
    """A plaintext, with its author if that is known, and a title made of its file's name."""

    text: str
    author: str
    title: str

    @property
    def credited(self) -> str:
        """The text with its author, as a newspaper would encipher it."""
        return f"{self.text} —{self.author}" if self.author else self.text


class Source(NamedTuple):
    """The entries or paragraphs of one file."""

    name: str
    pieces: list[str]
    is_fortunes: bool


def installed_fortunes(language: str) -> list[Source]:
    """The fortune files of a language on this machine, without those that are meant to offend."""
    listed = os.environ.get("FORTUNE_PATH")
    folders = [Path(folder) for folder in (listed.split(os.pathsep) if listed else FORTUNE_FOLDERS)]
    if language != "en":
        folders = [folder / language for folder in folders]
    sources = []
    for path in sorted({path.resolve() for folder in folders for path in folder.glob("*")}):
        if not _PASSED_OVER.search(path.name):
            with suppress(InputError):  # A folder, or a file that is not text.
                sources.append(read_source(path))
    if not (fortunes := [source for source in sources if source.is_fortunes]):
        raise InputError(
            "found no fortune files: name a book or a text of your own,"
            " as in `cryptotui new book.txt`, or install fortune"
        )
    return fortunes


def read_source(path: str | Path) -> Source:
    """A book, a list of lines or a fortune file. ROT13 is undone."""
    text = clean(read_text(path))
    if not plain_language(text) and plain_language(turned := codecs.decode(text, "rot13")):
        text = turned
    name = re.sub(r"[\W_]+", " ", Path(path).name.partition(".")[0]).strip().capitalize()
    if len(fortunes := split_fortunes(text)) > 1:
        return Source(name, fortunes, is_fortunes=True)
    if book := _GUTENBERG_TEXT.search(text):
        text = book[1]
    return Source(name, _paragraphs(text), is_fortunes=False)


def quotations(sources: Sequence[Source], rng: Random) -> Iterator[Quotation]:
    """Each usable quotation once, in random order. Only those that are asked for are cut out."""
    pieces = [(source, piece) for source in sources for piece in source.pieces]
    rng.shuffle(pieces)
    seen = set()
    for source, piece in pieces:
        text, *credit = _CREDIT.split(piece, maxsplit=1)
        text = " ".join(text.replace("_", "").split()).replace("--", "—")
        whole = source.is_fortunes or _letters(text) <= MAX_LETTERS
        author = _author(credit[0]) if credit else ""
        parts = [text] if whole else list(_sentences(text))
        for part in map(_unquoted, rng.sample(parts, len(parts))):
            if _is_usable(part) and part not in seen:
                seen.add(part)
                yield Quotation(part, author, source.name)


def _paragraphs(text: str) -> list[str]:
    """A text with no blank line has a paragraph a line, unless its lines start in mid-sentence."""
    paragraphs, lines = _PARAGRAPH_BREAK.split(text.strip()), text.splitlines()
    continued = sum(line.lstrip()[:1].islower() for line in lines)
    return lines if len(paragraphs) == 1 and 2 * continued < len(lines) else paragraphs


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        last_word, next_letter = end.groups()
        if len(last_word) != 1 and last_word not in _TITLES and not next_letter.islower():
            yield text[start : end.end()]
            start = end.end()
    yield text[start:]


def _author(credit: str) -> str:
    name = _NAME_END.split(credit, maxsplit=1)[0].strip()
    return name if _NAME.fullmatch(name) and name[0].isupper() else ""


def _unquoted(text: str) -> str:
    """`text` without quotation marks that enclose all of it, or whose partner was left behind."""
    text = text.strip()
    inner = text.strip(_QUOTES)
    return inner if _quotes_match(inner) else text


def _quotes_match(text: str) -> bool:
    """Whether each quotation in `text` opens before it closes. An apostrophe is not a quote."""
    return not _STRAY_QUOTE.search(_QUOTATION.sub("", text))


def _is_usable(text: str) -> bool:
    fits = MIN_LETTERS <= _letters(text) <= MAX_LETTERS
    return fits and _quotes_match(text) and _PROSE.fullmatch(text) is not None


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
