"""The heading of an American Cryptogram Association puzzle: `A-1. Title. K2 [95] (TIP) NOM`."""

import re
from itertools import takewhile
from string import ascii_uppercase
from typing import NamedTuple

from cryptotui.puzzle.plaintext import judge

_NUMBER = r"(?:A|P|X|AA|AC|AP)-(?:Sp-?)?\d{1,3}\b\.?"
_KEYING = r"\bK-?[1-4]M?\b"
_SIZE = r"[\[(]\d{2,3}(?:/\d\d?)?[\])]"
_HEADING = re.compile(rf"{_NUMBER} |.{{0,60}}{_KEYING}\.? +{_SIZE}")
_DETAILS = re.compile(rf" *(?:{_KEYING}|{_SIZE}|\()")
_TIP = re.compile(r"\(([A-Z][A-Z' -]+|[a-z][a-z' -]+)(?:-? ?\d|, twice)?\)")
_LAST_DETAIL = re.compile(rf"{_KEYING}|{_SIZE}|(?<=[\]\d] ){_TIP.pattern}")
_LONGEST = 120
_LONGEST_NOM = 30
"""The setter's pen name, which ends a heading."""


class Heading(NamedTuple):
    """What a heading gives. Every such puzzle also keeps the rule that no letter is itself."""

    title: str
    cribs: list[str]


def find_heading(line: str) -> str:
    """The heading that `line` is, or opens with if the ciphertext runs on after it; or nothing."""
    opening = _HEADING.match(line)
    if opening is None:
        return ""
    ends = [detail.end() for detail in _LAST_DETAIL.finditer(line, 0, _LONGEST)]
    rest = line[max([opening.end(), *ends]) :]
    if len(rest) <= _LONGEST_NOM or judge(rest).log_odds > 0:
        return line
    nom = takewhile(_could_be_nom, rest.split(" ") if ends else [])
    return line[: len(line) - len(rest) + len(" ".join(nom))].rstrip()


def _could_be_nom(word: str) -> bool:
    """A short word of ciphertext reads too often by chance."""
    return not word or (len(word) > 3 and judge(word).log_odds > 0)


def read_heading(line: str) -> Heading:
    """The number and title of a heading, and its tips in the clear."""
    details = _DETAILS.search(line)
    tips = [tip.strip(" -") for tip in _TIP.findall(line)]
    cribs = [tip if tip.islower() else _unshifted(tip) for tip in tips]
    return Heading(line[: details.start()] if details else line, cribs)


def _unshifted(tip: str) -> str:
    """A tip in capitals is shifted along the alphabet, so that only those who want it see it."""
    shifts = (ascii_uppercase[n:] + ascii_uppercase[:n] for n in range(len(ascii_uppercase)))
    readings = (tip.translate(str.maketrans(ascii_uppercase, shift)) for shift in shifts)
    return max(readings, key=lambda reading: judge(reading).log_odds)
