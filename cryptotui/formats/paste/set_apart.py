"""The parts of a page that are neither prose nor ciphertext: rules, labels, tables and the like."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from cryptotui.formats.paste import aca
from cryptotui.formats.paste.cells import PUNCTUATION

LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_RULE = re.compile(r"[-=_+|:.,'!?–— \u2500-\u257f]{3,}|([*~#·•])(?: ?\1){2,}|```\w*")
_MORSE = re.compile(r"(?=.*[.·].*[.·])(?=.*[-–_])(?:[.·_–-]{1,7}(?:[ /|]+|$)){4,}")
_ANGLE = r"""(?<!\d)\d{1,3}(?:[°.' ]{1,2}\d{1,7}){1,3}[°'"]?"""
_COORDINATES = rf"\b[NS] ?{_ANGLE},? ?[EW] ?{_ANGLE}|{_ANGLE} ?[NS],? ?{_ANGLE} ?[EW]\b"
_SET_APART = re.compile(
    r"[(\[](?:sic|SIC)!?[)\]]|^ *```\w+"  # an editor's mark, a code fence
    r"|(?<![^\s(<])(?:https?://|www\.)\S+"  # an address
    r"|\b\d{1,4}[/.-]\d\d?[/.-](?:19|20)\d\d\b|\b\d\d?:\d\d ?(?i:[ap]m)\b"  # a date, a time
    rf"|{_COORDINATES}"
    r"|^(?:Date|Sent): .*"  # a mail's
    r"|(?<![^\s(])[^\s=]{1,8} ?(?:=|->|→) ?[^\W\d]\b(?![='-])"  # X = E
    r"|^ *(\w+) ?= ?(\w+) *$"  # QVW = THE
    r"|(?<!\S)[a-z_.]{2,16} ?=(?= ?[^=]{16})"  # a variable's name
    r"|^ *((?:[A-Z] ?){6,20})\s+is +((?:[A-Z] ?){6,20})",  # a newspaper's worked example
    re.M,
)
"""What is not language, and not ciphertext either. Two groups must be of one length."""
LABEL = re.compile(
    r"^[^A-Za-z\n]{0,12}(?:\w{2,12}|\d):(?= )|^ *[a-z]{1,3}[.)](?= )|\w{1,24}(?=\{)"
    rf"|{_COORDINATES}",
    re.M,
)
"""A speaker or a field's name, the letter of an item in a list, a flag's prefix, or a place."""
_LINE = re.compile(".+")
_SYMBOL = re.compile(rf"\d+|[^\s/|{PUNCTUATION}]")
LEAST_CIPHER, LEAST_SIGNS = 40, 6
"""So many letters of gibberish, or so many signs, are more than an oddity."""
_LONGEST_STRAY = 20
"""The most symbols in a line of signs that is no part of the cipher."""
SAMPLE, BOOK = 20_000, 200_000
"""The characters that show the kind of page, and those that are searched for labels and tables."""


def is_rule(line: str) -> bool:
    """Whether a line is only ruled, opens a mail's signature, or is blanks for the answer."""
    is_ruled = _RULE.fullmatch(line.strip()) and not _MORSE.fullmatch(line.strip())
    return bool(is_ruled) or line == "-- "


def is_alphabet(line: str) -> bool:
    """Whether a line, but for a label, is most of the letters once each."""
    words = re.findall(r"\w+", line[:300])
    letters = "".join(word for word in words if len(word) == 1 or len(word) >= 24)
    labels = sum(1 < len(word) < 24 for word in words)
    are_letters = letters.isalpha() and letters.upper().isupper()  # Not ideographs, say.
    return labels <= 2 and are_letters and len(set(letters)) == len(letters) >= 13


def set_apart(text: str) -> Iterator[tuple[int, int]]:
    """The characters of headings, tables and the like. A book has them only at its start."""
    for found in _SET_APART.finditer(text, 0, BOOK):
        if len({len(side.replace(" ", "")) for side in found.groups() if side}) <= 1:
            yield found.span()
    if "\n" in text.strip():
        yield from (line.span() for line in _LINE.finditer(text, 0, BOOK) if is_alphabet(line[0]))
    markers = list(re.finditer(r"(?im)^ *\(?([a-z]|[ivx]+)([.)]) ", text[:BOOK]))
    firsts = "".join(marker[1].lower() for marker in markers[:2])
    if firsts in ("ab", "iii") or (firsts == "a" and markers[0][2] == ")"):
        yield from (marker.span() for marker in markers)
    yield from (label.span() for label in questions(text))
    yield from aca.headings(text)


def strays(text: str) -> Iterator[tuple[int, int]]:
    """Short lines, such as a date or a sum, that are mostly of kinds of sign that no other has."""
    lines = [line for line in _LINE.finditer(text, 0, SAMPLE) if is_in_signs(line[0])]
    kinds = [[*map(_kind, _SYMBOL.findall(line[0]))] for line in lines]
    everywhere = Counter(chain.from_iterable(kinds))
    for line, own in zip(lines, kinds, strict=True):
        if (rest := everywhere - Counter(own)).total() >= LEAST_CIPHER:
            # A run of digits may end in a short one.
            known = {*rest, "number"} if "digits" in rest else {*rest}
            if 0 < len(own) <= min(2 * sum(kind not in known for kind in own), _LONGEST_STRAY):
                yield line.span()


def _kind(symbol: str) -> str:
    if symbol.isdecimal():
        return "number" if len(symbol) <= 2 else "digits"
    return "other" if not symbol.isascii() else "letter" if symbol.isalpha() else "keyboard"


def questions(text: str) -> list[re.Match[str]]:
    """Each `Q:` and `A:` that opens a line. If other letters do that too, all are enciphered."""
    labels = list(re.finditer(r"(?m)^ *([A-Z]): ", text[:BOOK]))
    return labels if all(label[1] in "QA" for label in labels) else []


def is_in_signs(line: str) -> bool:
    unlabelled = re.split("[a-z]{2}: ", line, maxsplit=1)[-1]
    solid = re.sub(rf"[\s/|{PUNCTUATION}]", "", unlabelled)
    if not solid:
        return _MORSE.fullmatch(line.strip()) is not None
    signs = re.sub(LETTER, "", solid)
    return 2 * len(signs) > len(solid) and not is_rule(line)
