"""A page as lines of ciphertext, with any clear words in their place, and lines that are notes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cryptotui.formats.paste import aca
from cryptotui.formats.paste.page import Page
from cryptotui.formats.paste.remarks import read_remarks
from cryptotui.formats.paste.set_apart import LETTER, is_rule
from cryptotui.formats.paste.wrapping import ends_sentence, is_signature
from cryptotui.puzzle.words import CLEAR

NUMBERING = re.compile(
    r"\s*(?:(?:#|no\.|(?:puzzle|question|problem|cryptogram) #?) ?(\d{1,4})\b[.):]?"
    r"|[(\[Q]?(\d{1,3})(?:[.):\]]\s|[.):\]]$))\s*",
    re.I,
)
_LONGEST_SAMPLE = 30
_QUOTES = "\"'«»"


class Line(NamedTuple):
    """A line of the text, or the part of one that is ciphertext or a note. It may be blank."""

    number: int
    text: str
    is_cipher: bool = False
    clear: tuple[str, ...] = ()
    """What each CLEAR in the text stands for."""


def lines_of(page: Page, clear: list[range]) -> list[Line]:
    """The lines of a page, given its clear spans."""
    edges = [0, *(edge for span in clear for edge in (span.start, span.stop)), len(page.text)]
    spans = [page.text[start:stop] for start, stop in pairwise(edges)]
    spans[1::2] = [re.sub(r"\S(?:.*\S)?", "\0\\g<0>\0", span) for span in spans[1::2]]
    lines: list[Line] = []
    for number, marked in enumerate("".join(spans).split("\n")):
        text, last = marked.replace("\0", ""), lines[-1] if lines else Line(0, "")
        is_row = last.is_cipher and text.lstrip()[:1] == last.text.lstrip()[:1] == "|"
        if not text.strip() or (is_rule(text) and not is_row):
            lines.append(Line(number, ""))
        elif page.signs or re.search(LETTER, text) or (page.jumbles and last.is_cipher):
            lines += _parted(number, marked.split("\0"))
        elif last.is_cipher and not (ends_sentence(last.text) or is_signature(last.text)):
            lines.append(Line(number, text, True))  # Digits alone may end a sentence.
        else:
            lines += _note(number, text)
    return list(_with_numbering_apart(lines))


def _parted(number: int, parts: list[str]) -> list[Line]:
    """Ciphertext and clear words in turn, with a label before and a remark after as notes."""
    cipher, whole, before, after = "".join(parts[::2]).strip(), "".join(parts), "", ""
    # A remark may quote a little of the ciphertext.
    if not cipher or (len(cipher) < min(_LONGEST_SAMPLE, len(whole) / 2) and read_remarks(whole)):
        return _note(number, whole)
    if not parts[0].strip() and _is_aside(parts[1], cipher, leads=True):
        _, before, *parts = parts
    if not parts[-1].strip() and _is_aside(parts[-2], cipher, leads=False):
        *parts, after, _ = parts
    text = CLEAR.join(parts[::2])
    quoted = re.fullmatch(rf"\s*[{_QUOTES}]+(.*?)[{_QUOTES}]+[;,)}}]?\s*", text) if before else None
    text = quoted[1] if quoted and (after or before[-1] != ":") else text
    line = Line(number, text, True, tuple(parts[1::2]))
    return [*_note(number, before), line, *_note(number, after)]


def _is_aside(words: str, cipher: str, leads: bool) -> bool:
    """Whether clear words at a line's end speak about the ciphertext, and are no part of it."""
    inner = cipher[0 if leads else -1]
    if read_remarks(words) or re.match(r"\W*(?i:clue|hint)", words) or aca.is_heading(words):
        return True
    if (words[0] in "([" and words[-1] in ")]") or (inner == "{" and " " not in words):
        return False
    is_label = words[-1] in ":=" if leads else is_signature(words)
    return is_label or inner in _QUOTES or words.isupper() != cipher.isupper()


def _note(number: int, text: str) -> list[Line]:
    return [Line(number, " ".join(text.split()))] if text else []


def _with_numbering_apart(lines: list[Line]) -> Iterator[Line]:
    """The lines, with the `2.` that opens a line of ciphertext as a note of its own."""
    expected = None
    for last, line in pairwise([Line(0, ""), *lines]):
        if line.is_cipher and (found := NUMBERING.match(line.text)):
            number, rest = int(found[1] or found[2]), line.text[found.end() :]
            # In a cipher of numbers, or one with signs, a number may be part of the text.
            in_words = rest[:1].isalpha() and " " in rest
            if number == expected or (not last.is_cipher and (number == 1 or in_words)):
                expected = number + 1
                yield from (
                    Line(line.number, found[0].strip()),
                    line._replace(text=rest, is_cipher=bool(rest)),
                )
                continue
        yield line
