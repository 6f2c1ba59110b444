"""Which lines of a pasted text are ciphertext. The rule is that language is not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, pairwise

from cryptotui.formats.paste import aca
from cryptotui.formats.paste.asides import split_asides
from cryptotui.formats.paste.names import find_codes
from cryptotui.puzzle.plaintext import Verdict, judge

_RULE = re.compile(r"[-=_+|:.,'!?–— \u2500-\u257f]{3,}|([*~#·•])(?: ?\1){2,}|```\w*")
_PROSE = re.compile(
    r"\W*(?:https?://|www\.|(?:today's )?(?:\w+ )?(?:clues?|hints?|crib)\b ?[:=-])"
    r"|\(?(?:\S{1,8} ?(?:=|->|→) ?[^\W\d]\b[,;. ]*)+\)?$",
    re.I,
)
_WORD_CLUE = re.compile(r"(\w+) ?= ?(\w+)")
_TRADE_WORD = re.compile(r"crypt|cipher|istocrat", re.I)
_COUNTS = re.compile(r"\W*(?:freq\w*|counts?|replacements?)\b[\W\d_]*$", re.I)
_SENTENCE_END = re.compile(r"""[.!?]["')»]*$""")

_FULL_LINE = 20
"""Characters, spaces aside, from which a line can be judged without its neighbours."""
_GIBBERISH, _LEANS_PLAIN, _SURELY_PLAIN = -3.0, 4.0, 15.0
"""Log-odds that a line is language."""
_TRADE_WORD_ODDS = 12.0
"""What a word like CRYPTOQUIP adds, since no dictionary has it."""


class Kind(Enum):
    """What a line is."""

    BLANK = auto()
    RULE = auto()
    """A ruled line. Once tables are found, it counts as BLANK."""
    HEADING = auto()
    """The heading of an American Cryptogram Association puzzle."""
    TABLE = auto()
    """A row of an alphabet or frequency table."""
    PROSE = auto()
    CIPHER = auto()
    DOUBTFUL = auto()


class _Style(Enum):
    CAPITALS = auto()
    SMALL = auto()
    SIGNS = auto()


@dataclass
class Line:
    """A line of the text, or the part of one that is of a single kind."""

    number: int
    text: str
    kind: Kind = Kind.DOUBTFUL

    @cached_property
    def size(self) -> int:
        """Its characters, spaces aside."""
        return len(self.text) - self.text.count(" ")

    @property
    def ends_sentence(self) -> bool:
        """Whether the next line could be the start of something else."""
        return _SENTENCE_END.search(self.text.rstrip()[-6:]) is not None

    @property
    def is_signature(self) -> bool:
        """Whether it opens with a dash, as an author does."""
        return self.text.lstrip()[:1] in tuple("-–—―~")

    @cached_property
    def verdict(self) -> Verdict:
        """How well it reads as language."""
        spaced_out = 2 * self.size <= len(self.text.strip()) + 3
        verdict = judge(self.text.replace(" ", "") if spaced_out else self.text)
        if _TRADE_WORD.search(self.text, 0, 200):
            return verdict._replace(log_odds=max(verdict.log_odds, 0) + _TRADE_WORD_ODDS)
        return verdict

    @cached_property
    def style(self) -> _Style:
        """What it is written in."""
        solid = re.sub(r"""[\s.,;:!?'"()–—-]""", "", self.text[:200])
        if 2 * sum(map(str.isalpha, solid)) <= len(solid):
            return _Style.SIGNS
        return _Style.CAPITALS if solid.isupper() else _Style.SMALL


def classify(texts: list[str], first_number: int = 1) -> list[Line]:
    """The lines, each of a known kind. None is CIPHER if all of the text reads as language."""
    numbered = enumerate(pairwise(["", *texts]), first_number)
    lines = [line for n, (last, text) in numbered if text or last for line in _parts(n, text)]
    if sum(bool(line.text) for line in lines) > 1:
        _mark_tables(lines)
    for line in lines:
        if line.kind is Kind.RULE:
            line.kind = Kind.BLANK
    unknown = [line for line in lines if line.kind is Kind.DOUBTFUL]
    for line in unknown:
        if line.verdict.is_plain:
            line.kind = Kind.PROSE
    unknown = [line for line in unknown if line.kind is Kind.DOUBTFUL]
    if not unknown:
        return lines
    likeliest = max(unknown, key=lambda line: min(line.size, 60) - line.verdict.log_odds)
    _mark_gibberish(lines, likeliest.style)
    if not any(line.kind is Kind.CIPHER for line in unknown) and _will_do(likeliest, lines):
        likeliest.kind = Kind.CIPHER
    _settle(lines, likeliest.style)
    return lines


def _parts(number: int, text: str) -> Iterator[Line]:
    stripped = text.strip()
    if not stripped:
        yield Line(number, "", Kind.BLANK)
    elif _RULE.fullmatch(stripped):
        yield Line(number, "", Kind.RULE)
    elif heading := aca.find_heading(stripped):
        yield Line(number, heading, Kind.HEADING)
        if rest := stripped[len(heading) :].strip():
            yield Line(number, rest)
    elif _COUNTS.match(stripped):
        yield Line(number, stripped, Kind.TABLE)
    elif _is_labelled_prose(stripped):
        yield Line(number, stripped, Kind.PROSE)
    else:
        before, middle, after = split_asides(text)
        if before:
            yield Line(number, before, Kind.PROSE)
        yield Line(number, middle)
        if after:
            yield Line(number, after, Kind.PROSE)


def _is_labelled_prose(text: str) -> bool:
    """A clue or an address, which is not language and not ciphertext either."""
    if word_clue := _WORD_CLUE.fullmatch(text):
        return len(word_clue[1]) == len(word_clue[2]) or len(word_clue[2]) == 1
    return len(text) < 300 and _PROSE.match(text) is not None


def _mark_tables(lines: list[Line]) -> None:
    """An alphabet, in any order, and the rows of counts or blanks under it."""
    in_table = False
    for line in lines:
        if line.kind is Kind.DOUBTFUL and len(line.text) < 300:
            row = in_table and len(re.findall(r"[^\W\d]{2,}|\S{5,}", line.text)) <= 1
            if (row and " " in line.text.strip()) or _is_alphabet(line.text):
                line.kind = Kind.TABLE
        in_table = line.kind is Kind.TABLE or (in_table and line.kind in (Kind.PROSE, Kind.RULE))


def _is_alphabet(text: str) -> bool:
    """Whether the line, but for a label, is most of the letters once each."""
    words = re.findall(r"\w+", text)
    letters = "".join(word for word in words if len(word) == 1 or len(word) >= 24)
    labels = sum(1 < len(word) < 24 for word in words)
    return labels <= 2 and letters.isalpha() and len(set(letters)) == len(letters) >= 13


def _mark_gibberish(lines: list[Line], style: _Style) -> None:
    """Lines that are ciphertext beyond doubt, alone or as a run of short ones."""
    for doubtful, group in groupby(lines, lambda line: line.kind is Kind.DOUBTFUL):
        run = list(group) if doubtful else []
        for written_in in _Style:
            alike = [line for line in run if line.style is written_in and _is_gibberish(line)]
            # A name or a date may be gibberish too, but is seldom written as the ciphertext is.
            weight = sum(min(line.size, _heft(line)) for line in alike)
            if weight >= _FULL_LINE * (1 if written_in is style else 2):
                for line in alike:
                    line.kind = Kind.CIPHER


def _heft(line: Line) -> float:
    """How many characters of ciphertext it takes to read as badly as this line does."""
    return line.size if line.style is _Style.SIGNS else -2 * line.verdict.log_odds


def _is_gibberish(line: Line) -> bool:
    if line.style is _Style.SIGNS:
        return line.size >= _FULL_LINE and line.verdict.log_odds < _LEANS_PLAIN
    return line.verdict.log_odds < _GIBBERISH


def _will_do(line: Line, lines: list[Line]) -> bool:
    """Whether the least readable line is a short ciphertext, and not an oddity in a plain text."""
    prose = [other for other in lines if other.kind is Kind.PROSE]
    if line.verdict.log_odds < _GIBBERISH or line.style is _Style.SIGNS:
        return not prose or (line.size >= 8 and len(prose) <= 5)
    return not prose or (line.size >= _FULL_LINE and len(prose) <= 2 and line.verdict.log_odds < 0)


def _settle(lines: list[Line], style: _Style) -> None:
    """Judge each short or doubtful line by the company that it keeps."""
    ciphers = [at for at, line in enumerate(lines) if line.kind is Kind.CIPHER]
    edge = Line(0, "", Kind.BLANK)
    for at, line in enumerate(lines):
        before = lines[at - 1] if at else edge
        known = (other for other in lines[at + 1 : at + 5] if other.kind is not Kind.DOUBTFUL)
        after = next(known, edge)
        if line.kind is Kind.DOUBTFUL:
            follows = bool(ciphers) and ciphers[0] < at
            joins = ciphers and _joins_cipher(line, before, after, style, follows)
            line.kind = Kind.CIPHER if joins else Kind.PROSE
        elif line.kind is Kind.PROSE and _reads_by_chance(line, before, after):
            line.kind = Kind.CIPHER


def _joins_cipher(line: Line, before: Line, after: Line, style: _Style, follows: bool) -> bool:
    """`follows` says that there is ciphertext somewhere above."""
    odds = line.verdict.log_odds
    if follows and find_codes(line.text) and odds < 0:
        return True
    finished = before.kind is Kind.BLANK or before.ends_sentence or before.is_signature
    if finished and _is_dateline(line) and style is not _Style.SIGNS:
        return False
    if before.kind is Kind.CIPHER:
        if line.style in (style, before.style):
            return odds < _LEANS_PLAIN or not before.ends_sentence
        # A wrapped sentence may end in a year, or in a lone capital.
        return not before.ends_sentence and (line.ends_sentence or odds < 0) and odds < _LEANS_PLAIN
    if line.style is not style:
        return False
    if line.size >= _FULL_LINE and odds < 0 and before.kind is not Kind.PROSE:
        return True
    if after.kind is Kind.CIPHER:
        # A title is short, and the first line of a wrapped text is not.
        fills = line.size > 0.6 * after.size or after.size < _FULL_LINE / 2
        return odds < (_LEANS_PLAIN if fills else _GIBBERISH)
    if before.kind is not Kind.BLANK or line.size == 1:
        return False
    if follows:
        return not any(map(str.isalnum, line.text)) if style is _Style.SIGNS else odds < 0
    greeting = line.text.rstrip()[-1] in ",:!"
    return after.kind is Kind.BLANK and odds < _GIBBERISH * (1 if greeting else 3)


def _is_dateline(line: Line) -> bool:
    """A date, a page or a serial number: a short word or two with digits, and no sentence."""
    is_text = line.ends_sentence or line.is_signature or line.verdict.letters > 8
    return any(map(str.isdigit, line.text)) and not is_text


def _reads_by_chance(line: Line, before: Line, after: Line) -> bool:
    """Whether a line in mid-sentence reads only because its key leaves common letters alone."""
    inside = before.kind is after.kind is Kind.CIPHER and not before.ends_sentence
    whole = before.number < line.number < after.number
    if not (inside and whole and line.style is before.style) or _is_labelled_prose(line.text):
        return False
    return line.verdict.log_odds < _SURELY_PLAIN and line.size > 0.6 * before.size
