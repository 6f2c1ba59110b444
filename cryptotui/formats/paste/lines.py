"""A page as lines of ciphertext, with any clear words in their place, and lines that are notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from cryptotui.formats.paste import aca
from cryptotui.formats.paste.page import LETTER, Page, is_alphabet, is_rule
from cryptotui.formats.paste.remarks import read_remarks
from cryptotui.formats.paste.wrapping import ends_sentence
from cryptotui.puzzle.words import CLEAR

NUMBERING = re.compile(
    r"\s*(?:(?:#|no\.|(?:puzzle|question|problem|cryptogram) #?) ?(\d{1,4})\b[.):]?"
    r"|[(\[Q]?(\d{1,3})(?:[.):\]]\s|[.):\]]$))\s*",
    re.I,
)
_LONGEST_SAMPLE = 30
_QUOTES = "\"'«»"
_HAS_LETTER = re.compile(LETTER)


class Purpose(Enum):
    """What a line is."""

    BLANK = auto()
    """Empty, or only ruled."""
    HEADING = auto()
    """The heading of an American Cryptogram Association puzzle."""
    TABLE = auto()
    """A row of an alphabet or frequency table."""
    NOTE = auto()
    CIPHER = auto()


@dataclass(frozen=True)
class Line:
    """A line of the text, or the part of one that has a single role."""

    number: int
    """Counted from 0."""
    text: str
    purpose: Purpose
    clear: tuple[str, ...] = ()
    """What each CLEAR in the text stands for."""


def lines_of(page: Page, clear: list[range]) -> list[Line]:
    """The lines of a page, given its clear spans."""
    lines: list[Line] = []
    texts = page.text.split("\n")
    for number, parts in enumerate(_cut(texts, clear)):
        text, last = texts[number], lines[-1] if lines else Line(0, "", Purpose.BLANK)
        if not text.strip() or (is_rule(text) and not _is_row(text, last)):
            lines.append(Line(number, "", Purpose.BLANK))
        elif not (page.signs or _HAS_LETTER.search(text)):
            # Digits and signs alone go with the sentence or the table that they carry on.
            carries_on = last.purpose is Purpose.CIPHER and not _is_finished(last.text)
            lines.append(
                Line(number, text, Purpose.CIPHER) if carries_on else _note(number, text, last)
            )
        else:
            lines += _parted(number, parts, last)
    return list(_with_numbering_apart(lines))


def _cut(texts: list[str], clear: list[range]) -> Iterator[list[tuple[str, bool]]]:
    """Each line as parts, with whether each is clear."""
    cuts = [edge for span in reversed(clear) for edge in (span.stop, span.start)]
    start = 0
    for text in texts:
        parts, done = [], 0
        while cuts and cuts[-1] <= start + len(text):
            parts.append((text[done : max(done, cuts[-1] - start)], len(cuts) % 2 == 1))
            done = max(done, cuts.pop() - start)
        parts.append((text[done:], len(cuts) % 2 == 1))
        yield [(part, is_clear) for part, is_clear in parts if part.strip()]
        start += len(text) + 1


def _parted(number: int, parts: list[tuple[str, bool]], last: Line) -> list[Line]:
    """One line, with a label before its ciphertext and a remark after it as notes."""
    cipher = "".join(text for text, is_clear in parts if not is_clear)
    whole = "".join(text for text, _ in parts)
    # A remark may quote a little of the ciphertext.
    if not cipher or (len(cipher) < min(_LONGEST_SAMPLE, len(whole) / 2) and read_remarks(whole)):
        return [_note(number, whole, last)]
    before = parts.pop(0)[0] if parts[0][1] and _is_aside(parts[0][0], cipher, True) else ""
    after = parts.pop()[0] if parts[-1][1] and _is_aside(parts[-1][0], cipher, False) else ""
    text = "".join(re.sub(r"\S(?:.*\S)?", CLEAR, text) if clear else text for text, clear in parts)
    if before and (quoted := re.fullmatch(rf"\s*[{_QUOTES}]+(.*?)[{_QUOTES}]+[;,)]?\s*", text)):
        text = quoted[1] if after or before.rstrip()[-1] != ":" else text
    line = Line(number, text, Purpose.CIPHER, tuple(text.strip() for text, clear in parts if clear))
    return [
        *[_note(number, before, last)] * bool(before),
        line,
        *[_note(number, after, line)] * bool(after),
    ]


def _is_aside(clear: str, cipher: str, leads: bool) -> bool:
    """Whether clear words at a line's end speak about the ciphertext, and are no part of it."""
    words, inner = clear.strip(), cipher.strip()[0 if leads else -1]
    if inner == "{" and " " not in words:
        return False
    if read_remarks(words) or re.match(r"\W*(?i:clue|hint)", words) or aca.is_heading(words):
        return True
    if words[0] in "([" and words[-1] in ")]":
        return False
    is_label = words[-1] in ":=" if leads else words[0] in "-–—―~"
    return is_label or inner in _QUOTES or words.isupper() != cipher.isupper()


def _note(number: int, text: str, last: Line) -> Line:
    in_table = last.purpose is Purpose.TABLE and len(re.findall(r"[^\W\d]{2,}", text)) <= 1
    is_table = in_table or is_alphabet(text)
    role = Purpose.HEADING if aca.is_heading(text) else Purpose.TABLE if is_table else Purpose.NOTE
    return Line(number, " ".join(text.split()), role)


def _is_row(text: str, last: Line) -> bool:
    """Whether a ruled line is part of an enciphered table."""
    return last.purpose is Purpose.CIPHER and text.lstrip()[0] == last.text.lstrip()[:1] == "|"


def _is_finished(line: str) -> bool:
    return ends_sentence(line) or line.lstrip()[:1] in "-–—―~"


def _with_numbering_apart(lines: list[Line]) -> Iterator[Line]:
    """The lines, with the `2.` that opens a line of ciphertext as a note of its own."""
    expected, opens = None, True
    for line in lines:
        found = NUMBERING.match(line.text) if line.purpose is Purpose.CIPHER else None
        if found:
            number, rest = int(found[1] or found[2]), line.text[found.end() :]
            # In a cipher of numbers, or one with signs, a number may be part of the text.
            in_words = rest[:1].isalpha() and " " in rest
            if number == expected or (opens and (number == 1 or in_words)):
                yield Line(line.number, found[0].strip(), Purpose.NOTE)
                line = replace(line, text=rest, purpose=Purpose.CIPHER if rest else Purpose.BLANK)
                expected = number + 1
        opens = line.purpose is not Purpose.CIPHER
        yield line
