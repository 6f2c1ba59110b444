"""Text that is written backwards, which its capitals and punctuation can show with no key."""

import re
from enum import StrEnum
from itertools import pairwise

from cryptotui.formats.paste.notations import ORDINARY_WORD
from cryptotui.formats.paste.wrapping import ends_sentence, is_full
from cryptotui.puzzle.ciphertext import WORD


class Reversal(StrEnum):
    """What is written backwards, as a note calls it."""

    NONE = ""
    TEXT = "The text"
    LINES = "Each line"
    WORDS = "Each word"


_RUNS = {
    Reversal.TEXT: "(?s).+",
    Reversal.LINES: ".+",
    Reversal.WORDS: rf"(?:(?<!\S)[.,;:!?]+)?{WORD.pattern}",
}
_BACK_TO_FRONT = re.compile(r"""(?<![^\s"'])[.,;:!?][^\W\d_]|[a-z][A-Z](?![^\W\d_])""")
"""A word with its stop before it, or its capital last."""
_SEAM = re.compile(r"""(?:\A|[.!?]\s+)["'(]*[a-z]|[\w,;]\s{,9}(?:\n\n|\Z)""")
"""Where pieces are in the wrong order: a sentence with no capital, or a paragraph with no stop."""
_SAMPLE = 2000
_LEAST_SIGNS, _MARGIN, _ORDINARY_SHARE = 2, 4, 0.8
"""A text needs so many words back to front, so many times as many as face the right way, and so
large a share of ordinary words once it is turned."""


def turned(text: str, reversal: Reversal, token: str | None = None) -> str:
    """`text` the right way round. `token` matches any symbol of several characters."""
    if reversal is Reversal.NONE:
        return text
    import regex

    unit = regex.compile(rf"{token}|\X" if token else r"\X")
    return re.sub(_RUNS[reversal], lambda run: "".join(unit.findall(run[0])[::-1]), text)


def seems_reversed(text: str) -> bool:
    """Whether a text's capitals and stops are plainly at the wrong ends of its words."""
    sample = text[:_SAMPLE]
    if (signs := len(_BACK_TO_FRONT.findall(sample))) < _LEAST_SIGNS:
        return False
    mirror = sample[::-1]
    ordinary = [bool(ORDINARY_WORD.fullmatch(word)) for word in mirror.split()]
    is_writing = sum(ordinary) >= _ORDINARY_SHARE * len(ordinary)
    return is_writing and signs > _MARGIN * len(_BACK_TO_FRONT.findall(mirror))


def reversals(text: str) -> list[Reversal]:
    """The ways to turn a text that are worth a try, first those that look most like writing."""
    flaws = _flaws(text)
    # The words are the same in these two, so a solver is a poor judge between them.
    better, worse = sorted((Reversal.TEXT, Reversal.LINES), key=flaws.__getitem__)
    if "\n" not in text.strip() or flaws[worse] > flaws[better] + 1:
        del flaws[worse]
    return sorted(flaws, key=flaws.__getitem__)


def reversal_note(text: str, reversal: Reversal) -> str:
    """What was turned round, and whether the order of the lines is in doubt."""
    note, flaws = f"{reversal} is written backwards.", _flaws(text)
    is_tied = "\n" in text.strip() and flaws[Reversal.TEXT] == flaws[Reversal.LINES]
    if is_tied and reversal is not Reversal.WORDS:
        return f"{note} Its lines may belong in the opposite order: its punctuation does not say."
    return note


def _flaws(text: str) -> dict[Reversal, int]:
    """For each way to turn a text, the places in which it is then unlike writing."""
    sample = text.strip()[:_SAMPLE]
    results = {way: turned(sample, way) for way in _RUNS}
    return {
        way: len(_SEAM.findall(result) + _BACK_TO_FRONT.findall(result)) + _short_lines(result)
        for way, result in results.items()
    }


def _short_lines(text: str) -> int:
    """How many lines stop in mid-sentence with room to spare. Wrapping leaves only the last so."""
    lines = text.split("\n")
    width = max(map(len, lines))
    return sum(
        not (ends_sentence(line) or is_full(line, following, width))
        for line, following in pairwise(lines)
        if line.strip() and following.strip()
    )
