"""Symbols that take several characters, such as 17 or an emoji, reduced to one character each."""

import re
import unicodedata
from dataclasses import dataclass, field

from cryptotui.errors import InputError
from cryptotui.formats.options import Script
from cryptotui.formats.paste.gaps import DIVIDERS, without_gaps
from cryptotui.puzzle.breaks import SAMPLE

_STAND_INS = range(0x100000, 0x10FFFE)
"""Private-use characters."""
_EMOJI_PART = re.compile("[\u200d\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")
_ON_A_LETTER = r"(?<=\p{LC})[\p{GCB=Extend}\p{M}\u200d]+"
"""Accents that no single character has, such as an acute left on the Q that an E became."""
_NUMBER = re.compile(r"([0-9]+)")
_PAIR = re.compile(r"([0-9A-Za-z]+)")
_PACKED_WIDTHS = (2, 3, 5, 7, 8)
"""Digits to a symbol, where nothing parts them: decimal, ASCII, Baconian and binary."""
_ALPHABET_SIZES = range(8, 41)
_ENOUGH = 8
"""Fewer tokens than this show no pattern."""


@dataclass
class Tokens:
    """Text with one character for each cell."""

    text: str
    spellings: dict[str, str] = field(default_factory=dict)
    """What each character that stands in for a longer symbol spells."""
    numbered: bool = False
    """Whether the stand-ins are numbers, and so are the symbols."""


def tokenize(text: str, script: Script | None) -> Tokens:
    """`text` without whatever parts its symbols from one another, and with spaces between words."""
    sample = text[:SAMPLE]
    if script is Script.NUMBERS or (script is None and _mostly_digits(sample)):
        if parted := _parted_numbers(text):
            return _numbered(_NUMBER.split(parted.replace("\u200d", "")))
    elif script is None and _all_pairs(sample):
        return _numbered(_PAIR.split(text.upper().replace("\u200d", "")))
    tokens = _graphemes(text)
    if script is not Script.ALL:
        tokens.text = _closed_up(tokens.text)
    return tokens


def _mostly_digits(text: str) -> bool:
    if not _NUMBER.search(text):
        return False
    solid = re.sub(r"""[\s.,;:!?'"()\[\]/|_–—-]""", "", text)
    return sum(map(str.isdigit, solid)) >= 0.9 * len(solid) and len(solid) >= _ENOUGH


def _all_pairs(text: str) -> bool:
    """Whether each symbol is two letters or digits, as in hexadecimal or a Polybius square."""
    if re.search("[0-9A-Za-z]{3}", text):
        return False
    runs = _PAIR.findall(text)[:-1]
    return len(runs) >= 2 * _ENOUGH and set(map(len, runs)) == {2}


def _parted_numbers(text: str) -> str | None:
    """`text` with something between its numbers, unless its digits do not divide into any."""
    runs = _NUMBER.findall(text)
    lengths = set(map(len, runs[:-1] or runs))
    repeated = len(lengths) == 1 and len(set(runs)) < min(0.8 * len(runs), _ALPHABET_SIZES.stop)
    if max(lengths, default=0) <= 3 or repeated:
        return text
    if len(lengths) == 1:  # Groups, which may cut a number in two.
        text = "".join(runs)
        runs = [text]
    for width in _PACKED_WIDTHS:
        number = f"[0-9]{{{width}}}"
        divides = all(len(run) % width == 0 for run in runs)
        if divides and len(set(re.findall(number, text))) in _ALPHABET_SIZES:
            return re.sub(f"({number})(?=[0-9])", r"\1-", text)
    return None


def _numbered(pieces: list[str]) -> Tokens:
    """From the pieces of a split, where every other one is a symbol."""
    stand_ins = _stand_ins(set(pieces[1::2]), "".join(set(pieces[::2])))
    pieces = without_gaps(pieces)
    pieces[1::2] = [stand_ins[number] for number in pieces[1::2]]
    spellings = {char: number for number, char in stand_ins.items()}
    return Tokens("".join(pieces), spellings, numbered=True)


def _graphemes(text: str) -> Tokens:
    if text.isascii() or not any(map(_joins_neighbour, set(text))):
        return Tokens(text)
    import regex  # It is slow to import, and few puzzles get this far.

    cells = regex.findall(r"\s|\X", regex.sub(_ON_A_LETTER, "", text))
    # A heart is the same symbol whether or not it asks to be drawn in colour.
    plain = {
        cell: re.sub("[\ufe0e\ufe0f]", "", cell).strip("\u200d") for cell in sorted(set(cells))
    }
    spellings = {bare: cell.strip("\u200d") for cell, bare in plain.items()}
    stand_ins = _stand_ins({bare for bare, cell in spellings.items() if len(cell) > 1}, text)
    text = "".join([stand_ins.get(plain[cell], plain[cell]) for cell in cells])
    return Tokens(text, {char: spellings[bare] for bare, char in stand_ins.items()})


def _joins_neighbour(char: str) -> bool:
    return unicodedata.category(char).startswith("M") or _EMOJI_PART.match(char) is not None


def _stand_ins(symbols: set[str], text: str) -> dict[str, str]:
    taken = set(text)
    free = (char for char in map(chr, _STAND_INS) if char not in taken)
    stand_ins = dict(zip(symbols, free, strict=False))
    if len(stand_ins) < len(symbols):
        raise InputError("the text has far more distinct symbols than a simple substitution")
    return stand_ins


def _closed_up(text: str) -> str:
    """Words from text that is s p a c e d  o u t, or that has a slash between its words."""
    sample = text[:SAMPLE]
    for joiner in ("", "-", ","):
        if sample.count(joiner or " ") < max(_ENOUGH, len(sample) // 5):
            continue
        symbol = rf"[^\s{DIVIDERS}{joiner}]"
        runs = re.findall(symbol + "+", re.sub("[.,;:!?'\"]", " ", sample))
        if len(runs) >= _ENOUGH and sum(len(run) == 1 for run in runs) >= 0.9 * len(runs):
            return "".join(without_gaps(re.split(f"({symbol})", text)))
    for divider in DIVIDERS:
        if 2 * sample.count(f" {divider} ") > 0.7 * sample.count(" ") > 0:
            return re.sub(rf"(?<!\S)\{divider}(?!\S)", "", text)
    return text
