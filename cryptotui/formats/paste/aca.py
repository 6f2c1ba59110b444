"""The heading of an American Cryptogram Association puzzle: `A-1. Title. K2 [95] (TIP) NOM`."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from cryptotui.formats.readability import word_odds
from cryptotui.language.model import load_model

_KEYING = r"\bK-?[1-4]M?\b"
_SIZE = r"[\[(]\d{2,3}(?:/\d\d?)?[\])]"
_HEADING = re.compile(
    rf"^ *(?:(?:A|P|X|AA|AC|AP)-(?:Sp-?)?\d{{1,3}}\b\.? |.{{0,60}}{_KEYING}\.? +{_SIZE})", re.M
)
_TIP = re.compile(r"\(([A-Z][A-Z' -]+|[a-z][a-z' -]+)(?:-? ?\d|, twice)?\)")
_DETAIL = re.compile(f"{_KEYING}|{_SIZE}")
_LAST_DETAIL = re.compile(rf"{_DETAIL.pattern}|(?<=[\]\d] ){_TIP.pattern}")
_LONGEST, _LONGEST_NOM = 120, 30
"""Of a heading, and of the setter's pen name, which ends it."""
_LIKELY_SHIFTS = 5


def is_heading(line: str) -> bool:
    """Whether a line opens as a heading does."""
    return _HEADING.match(line) is not None


def headings(text: str) -> Iterator[tuple[int, int]]:
    """Where each heading starts, and how far it surely goes: the ciphertext may run on after it."""
    for opening in _HEADING.finditer(text) if re.search(r"[-K]\d|-Sp", text) else ():
        start, line = opening.start(), text[opening.start() :][: 2 * _LONGEST].partition("\n")[0]
        end = max([len(opening[0]), *(d.end() for d in _LAST_DETAIL.finditer(line, 0, _LONGEST))])
        yield start, start + (len(line) if len(line) - end <= _LONGEST_NOM else end)


def title_of(heading: str) -> str:
    """The number and the title, which may have brackets of its own."""
    details = _DETAIL.search(heading) or re.search(r"(?<=[.!?]) \(", heading)
    return heading[: details.start()].rstrip() if details else heading


def tips(heading: str, language: str) -> Iterator[list[str]]:
    """What each tip may be, the likeliest first. One in capitals is shifted along the alphabet."""
    details = heading[len(title_of(heading)) :]
    size = re.search(_SIZE, details)
    for found in _TIP.findall(details, size.end() if size else 0):
        tip = found.strip(" -")
        if tip.islower():
            yield [tip]
            continue
        rows = (ascii_uppercase[n:] + ascii_uppercase[:n] for n in range(len(ascii_uppercase)))
        shifts = [tip.translate(str.maketrans(ascii_uppercase, row)) for row in rows]
        odds = {s: word_odds(re.split("[ -]+", s), load_model(language)).sum() for s in shifts}
        yield sorted(shifts, key=odds.__getitem__, reverse=True)[:_LIKELY_SHIFTS]
