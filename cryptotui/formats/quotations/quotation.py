"""One text and its author: tidied, and judged fit for a puzzle or not."""

import html
import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from cryptotui.formats.markup import without_tags
from cryptotui.formats.text import clean

SENTENCE_LETTERS = range(40, 161)
"""The lengths of a sentence that is cut from a book."""
ENTRY_LETTERS = range(25, 251)
"""Those of an entry in a collection. Somebody chose it, so it is allowed more."""

_MOJIBAKE = re.compile("[ÂÃâ‚][^\0-\x7f]")
"""UTF-8 that a spreadsheet once took for its own encoding."""
_LIST_MARK = re.compile(r"(?:\d+[.):]\d*|[-*•>]) +")
_CREDIT = re.compile(r"""(?:(\n) *|(?<=[.!?"'»]) *| )[-–—―~]{1,4} *(?="?[^\W\d_])""")
# A name ends where its source or its dates begin. A full stop after an initial is part of it.
_NAME_END = re.compile(
    r""",(?! [JS]r\b)|[;(\["<\n]|(?<=[^\W\d_]{4})(?<!Prof)\.(?!\w)| (?:on|in|to|from|[-–—]+) """
)
_NAME = re.compile(r"(?:[^\W\d_]|[ .,'&-]){2,50}")
_NOBODY = re.compile(
    r"(?:author )?(?:unknown|anon(?:ymous)?|desconocido|anónimo|none|null|nan|na)(?: author)?\.?"
    r"|(?:[a-z]{3,}\.)+[a-z]{2,3}\.?",
    re.I,
)
_LONGEST_PARTICLE, _MOST_NAME_WORDS, _LONGEST_CREDIT = 3, 6, 200
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LATIN = "A-Za-zÀ-ÖØ-öø-ž"
_NOT_LATIN = re.compile(rf"[^\W\d_{_LATIN}]")
_SENTENCE = re.compile(rf"""[{_LATIN} .,;:!?¿¡'"«»–—-]+""")
_ENTRY = re.compile(rf"""[{_LATIN} .,;:!?¿¡'"«»–—0-9()&%$/-]+""")
_LEAST_LETTERS = 0.55
_QUOTES = "\"'«» "
_QUOTATION = re.compile(r"""(?<![^\s—–-])(["'])(?=\S).*?(?<=\S)\1(?!\w)|«[^«»]*»""")
_STRAY_QUOTE = re.compile(r"""["«»]|(?<!\w)'""")


class Quotation(NamedTuple):
    """A plaintext, with its author if that is known, and the title of its source."""

    text: str
    author: str
    title: str


class Text(NamedTuple):
    """A plaintext, its author if that is known, and the code of its language."""

    text: str
    author: str
    language: str


class Flaw(Enum):
    """Why a text makes no puzzle, as it is said after a number."""

    BLANK = "without a text"
    SHORT = "too short"
    LONG = "too long"
    SIGNS = "with code, figures or signs"
    FOREIGN = "in another language"
    REPEATED = "repeated"
    BROKEN = "unreadable"


def unescaped(cell: str) -> str:
    """A cell without the traces of the web page or the spreadsheet that it came through."""
    if not cell.isascii() and _MOJIBAKE.search(cell):
        from ftfy import fix_encoding

        cell = fix_encoding(cell)
    if "<" in cell or "&" in cell:
        cell = without_tags(html.unescape(html.unescape(cell)))  # Scrapers often escape twice.
    return clean(cell.replace("\\n", "\n").replace('\\"', '"').replace("\\'", "'"))


def split_credit(entry: str) -> tuple[str, str]:
    """An entry's text, and the credit after a dash at its end, if it has one."""
    entry = entry.strip()
    for dash in _CREDIT.finditer(entry):
        text, credit = entry[: dash.start()], entry[dash.end() : dash.end() + _LONGEST_CREDIT]
        credit = credit.rstrip("-–— ")
        if dash[1] and dash[0].strip() != "-":  # A long dash that starts a line.
            found = not credit[0].islower() or text[-1:] in ".!?\"'"
        else:  # Capitals tell nothing in a text that is all capitals.
            found = _is_name(credit) and not entry.isupper()
        if found:
            return text, credit
    return entry, ""


@lru_cache(maxsize=10_000)
def author_in(credit: str) -> str:
    """The name in a credit, without its book or dates. "Unknown" is nobody."""
    credit = unescaped(credit).strip().lstrip("-–—―~ \"'[")
    name, *rest = _NAME_END.split(credit, maxsplit=2)
    name = " ".join(name.split()).rstrip("]'")
    # "Twain, Mark" cannot be told from "Voltaire, Candide", and either is right as it stands.
    is_surname = " " not in name and credit.startswith(f"{name},") and not _NOBODY.fullmatch(name)
    if rest and is_surname and _is_name(rest[0].strip()):
        name += f", {' '.join(rest[0].split())}"
    return name if _NAME.fullmatch(name) and not _NOBODY.fullmatch(name) else ""


def one_line(text: str) -> str:
    """`text` on one line, without the marks of a list or of italics."""
    text = " ".join(text.replace("_", "").split()).replace("--", "—")
    return text[mark.end() :] if (mark := _LIST_MARK.match(text)) else text


def unquoted(text: str) -> str:
    """`text` without quotation marks that enclose all of it, or whose partner was left behind."""
    text = text.strip()
    if _LEAST_LETTERS * len(text) > 2 * ENTRY_LETTERS.stop:
        return text  # It makes no puzzle, and pairing its quotes could take long.
    inner = text.strip(_QUOTES)
    return inner if inner == text or _quotes_match(inner) else text


def letters_of(text: str) -> str:
    """What is the same in two copies of a text, however they are punctuated."""
    return _NOT_LETTERS.sub("", text).lower()


def flaw_of(text: str, letters: int, whole: bool) -> Flaw | None:
    """What is wrong with a whole entry of so many letters, or else with a book's sentence."""
    lengths, prose = (ENTRY_LETTERS, _ENTRY) if whole else (SENTENCE_LETTERS, _SENTENCE)
    if not text:
        return Flaw.BLANK
    if not text.isascii() and _NOT_LATIN.search(text):
        return Flaw.FOREIGN
    if letters not in lengths:
        return Flaw.SHORT if letters < lengths.start else Flaw.LONG
    wordy = letters >= _LEAST_LETTERS * len(text)
    return (
        None if wordy and prose.fullmatch(text) and (whole or _quotes_match(text)) else Flaw.SIGNS
    )


def _is_name(credit: str) -> bool:
    """Whether what follows a dash is a few words in capitals, and not the end of a sentence."""
    words = _NAME_END.split(credit, maxsplit=1)[0].split()
    capitals = all(word[0].isupper() or len(word) <= _LONGEST_PARTICLE for word in words)
    ends = bool(words) and words[0][0].isupper() and words[-1][0].isupper()
    finished = credit.endswith(("!", "?", '."')) or (credit.endswith(".") and len(words) < 2)
    return capitals and ends and not finished and len(words) <= _MOST_NAME_WORDS


def _quotes_match(text: str) -> bool:
    """Whether each quotation in `text` opens before it closes. An apostrophe is not a quote."""
    return not (_STRAY_QUOTE.search(text) and _STRAY_QUOTE.search(_QUOTATION.sub("", text)))
