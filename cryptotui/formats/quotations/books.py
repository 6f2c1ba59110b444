"""Running text: a book's paragraphs and sentences, or the items of a list."""

import re
from collections.abc import Iterator, Sequence

from cryptotui.formats.quotations.quotation import SENTENCE_LETTERS, letters_of, split_credit

_GUTENBERG_START = re.compile(r"^\*\*\* ?START OF.*$", re.M)
_GUTENBERG_TEXT = re.compile(r"([\s\S]*)^\*\*\* ?END OF", re.M)
_GUTENBERG_AUTHOR = re.compile(r"^Author: *(.*)", re.M)
_PARAGRAPH_BREAK = re.compile(r"\n *\n")
_SENTENCE_END = re.compile(r"""(?<!\w)(\w*+)(?<![.!?])[.!?]++["'»)]*+ (?=["'«¿¡(]*(\w))""")
_TITLES = frozenset({"Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Mme", "Mlle", "Sr", "Sra", "Hr"})
_ITEM_END = re.compile(r"""[.!?]["'»)]* *$""")
_FEWEST_ITEMS, _SAMPLE, _MOSTLY = 3, 200, 0.85


def book_proper(text: str) -> tuple[str, str]:
    """An ebook without the licence around it, and its author if that is named there."""
    start = _GUTENBERG_START.search(text)
    if not (start and (book := _GUTENBERG_TEXT.match(text, start.end()))):
        return text, ""
    author = _GUTENBERG_AUTHOR.search(text, 0, start.start())
    return book[1], author[1] if author else ""


def paragraphs(text: str) -> list[str]:
    """What blank lines part; or each line, where the lines are a list's and were not wrapped."""
    blocks = _PARAGRAPH_BREAK.split(text.strip())
    lines = [line for line in text.splitlines() if line.strip()]
    sample = lines[:: 1 + len(lines) // _SAMPLE]
    continued = sum(line.lstrip()[0].islower() for line in sample)
    ended = sum(bool(_ITEM_END.search(line) or _credit_of(line)) for line in sample)
    listed = 2 * continued < len(sample) if len(blocks) == 1 else ended >= _MOSTLY * len(sample)
    found: list[str] = []
    for piece in lines if listed else blocks:
        if found and _credit_of(piece) == piece.strip(" \n-–—―~") != "":
            found[-1] += f"\n{piece.strip()}"
        else:
            found.append(piece)
    return found


def is_list(pieces: Sequence[str]) -> bool:
    """Whether they are entries to take whole: half have a credit, or nearly all are short."""
    sample = pieces[:: 1 + len(pieces) // _SAMPLE]
    credited = sum(bool(split_credit(piece)[1]) for piece in sample)
    short = sum(len(letters_of(piece)) < SENTENCE_LETTERS.stop for piece in sample)
    brief = len(sample) >= _FEWEST_ITEMS and short >= _MOSTLY * len(sample)
    return brief or 2 * credited >= len(sample)


def sentences(text: str) -> Iterator[str]:
    """The sentences of a paragraph on one line. A title or an initial ends none."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        last_word, next_letter = end.groups()
        if len(last_word) != 1 and last_word not in _TITLES and not next_letter.islower():
            yield text[start : end.end()]
            start = end.end()
    yield text[start:]


def _credit_of(piece: str) -> str:
    """The credit that `piece` ends in, or is, if it follows a sentence."""
    return split_credit(f". {piece.strip()}")[1]
