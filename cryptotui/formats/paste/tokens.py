"""The ways to cut a text into symbols that take several characters, such as 17, XIV or an emoji."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cryptotui.puzzle.words import CLEAR

TOKEN = "\ufffb"
"""Holds the place of a long symbol. `clean` drops it from users' text."""

NUMBER = r"(?:(?<![^\s,\[])-)?[0-9]+"
SEPARATED = (r"[^\W_]+", r"[^\W_]+[-.:,/][^\W_]+", r"[^\s/|\ufffc]+")
"""Numbers or names; coordinates like 2-4; and anything at all between spaces, such as Morse."""
PACKED = tuple(f"[0-9A-Za-z]{{{width}}}" for width in (2, 3, 5, 7, 8))
"""Where nothing parts the symbols: pairs, decimal ASCII, Baconian and binary."""

MOST_NAMES = 8_000
"""So many tokens show whether they are names of symbols, however many symbols there are."""

_DIVIDERS = "/|"
_LEAST_WORD_GAPS = 0.08
"""The share of gaps from which the second commonest is the one between words."""
_ON_A_LETTER = r"(?<=\p{LC})[\p{GCB=Extend}\p{M}\u200d]+"
"""Accents that no single character has, such as an acute left on the Q that an E became."""
_EMOJI_PART = re.compile("[\u200d\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")
_LEAST_LETTERS, _MOST_LETTERS = 13, 32
_ENOUGH = 8
"""Fewer tokens than this show no pattern."""


class Tokens(NamedTuple):
    """Text with one character for each cell."""

    text: str
    long: list[str]
    """What each TOKEN in it spells, in order."""


def separated(text: str, pattern: str) -> Tokens:
    """Each match of `pattern` as a symbol, with nothing between those of one word."""
    text = text.replace("\u200d", "")
    if pattern in PACKED and in_groups(text.split()):  # A group may cut a symbol in two.
        text = "".join(text.split())
    if "  " in text and _in_columns(text):
        text = re.sub("  +", " ", text)
    pieces = re.split(f"({pattern})", text)
    long = [token.upper() for token in pieces[1::2]]
    pieces = _without_gaps(pieces)
    pieces[1::2] = TOKEN * len(long)
    return Tokens("".join(pieces), long)


def characters(text: str, signs: bool) -> Tokens:
    """A cell for each character or, if `signs` may be symbols, for each grapheme."""
    if text.isascii() or not any(map(_joins_neighbour, set(text))):
        return Tokens(text, [])
    import regex  # It is slow to import, and few puzzles get this far.

    text = regex.sub(_ON_A_LETTER, "", text)
    if not signs:
        return Tokens(text, [])
    found = [cell.strip("\u200d") for cell in regex.findall(r"\s|\ufffc|\X", text)]
    # A heart is the same symbol whether or not it asks to be drawn in colour.
    bare = {cell: re.sub("[\ufe0e\ufe0f]", "", cell) for cell in sorted(set(found))}
    fullest = {plain: cell for cell, plain in bare.items()}
    cells = [fullest[bare[cell]] for cell in found if bare[cell]]
    text = "".join([TOKEN if len(cell) > 1 else cell for cell in cells])
    return Tokens(text, [cell for cell in cells if len(cell) > 1])


def closed_up(tokens: Tokens, sample: int) -> Tokens:
    """Words from text that is s p a c e d  o u t, or that has a slash between its words."""
    start = tokens.text[:sample]
    if is_spaced_grid(start):
        return tokens._replace(text=tokens.text.replace(" ", ""))
    for joiner in _joiners(start):
        symbol = rf"[^\s{_DIVIDERS}{joiner}]"
        runs = re.findall(symbol + "+", re.sub("[.,;:!?'\"]", " ", start))
        if len(runs) >= _ENOUGH and sum(len(run) == 1 for run in runs) >= 0.9 * len(runs):
            pieces = _without_gaps(re.split(f"({symbol})", tokens.text))
            return tokens._replace(text="".join(pieces))
    for divider in _DIVIDERS:
        if 2 * start.count(f" {divider} ") > 0.7 * start.count(" ") > 0:
            return tokens._replace(text=re.sub(rf"(?<!\S)\{divider}(?!\S)", "", tokens.text))
    return tokens


def is_spaced_grid(text: str) -> bool:
    """Whether more kinds of character than an alphabet has stand singly, with no word breaks."""
    if len(set(text)) <= _MOST_LETTERS or re.search(r"\S\S|\S  +\S", text):
        return False
    return max(map(text.count, _DIVIDERS)) < _LEAST_WORD_GAPS * len(text.split())


def recur_as_letters(tokens: list[str]) -> bool:
    """Whether these come over and over, and in every order, as words never do."""
    counts = Counter(tokens).values()
    is_even = len(counts) >= _LEAST_LETTERS and 3 * max(counts) < len(tokens)
    return is_even and min(len(tokens) / 1.8, len(set(pairwise(tokens))) / 1.5) > len(counts)


def recur_as_homophones(tokens: list[str]) -> bool:
    """Whether these are many, and all about as common. In prose, most words come only once."""
    counts = list(Counter(tokens).values())
    if len(counts) <= 2 * _LEAST_LETTERS or 5 * counts.count(1) > 2 * len(counts):
        return False
    return len(set(pairwise(tokens))) > min(0.6 * len(tokens), 8 * len(counts))


def in_groups(words: list[str]) -> bool:
    """Whether these are blocks of one length, as telegraphists write, and not words."""
    lettered = [word for word in words if not word.isdigit()]
    words = lettered if 4 * len(lettered) > 3 * len(words) else words  # Lines may be numbered.
    size = len(words[0]) if words else 0
    if len(words) < (4 if size >= 5 else 8) or len(words[1]) != size:
        return False
    # Two may have been joined where a line was cut.
    return sum(len(word) in (size, 2 * size) for word in words[:-1]) >= 0.9 * (len(words) - 1)


def _in_columns(text: str) -> bool:
    """Whether the lines are padded so that their tokens line up. A wide gap then parts no words."""
    lines = text.strip("\n").split("\n", _ENOUGH)[1:-1]
    spans = [[token.span() for token in re.finditer(r"\S+", line)] for line in lines if line]
    edges = [{tuple(span[side] for span in line) for line in spans} for side in (0, 1)]
    return len(spans) > 1 and min(map(len, edges)) == 1


def _joiners(text: str) -> Iterator[str]:
    least = max(_ENOUGH, len(text) // 5)
    return (joiner for joiner in ("", "-", ",") if text.count(joiner or " ") >= least)


def _joins_neighbour(char: str) -> bool:
    return unicodedata.category(char).startswith("M") or _EMOJI_PART.match(char) is not None


def _without_gaps(pieces: list[str]) -> list[str]:
    """Gaps and symbols in turn, with each gap reduced to its marks, and a space between words.

    The commonest gap is the one between letters.
    """
    gaps = Counter(pieces[2:-1:2])
    in_line = [gap for gap, _ in gaps.most_common() if {*gap}.isdisjoint("\n" + CLEAR)]
    joiner, *others = in_line or [""]
    if 4 * gaps[joiner] < sum(count for gap, count in gaps.items() if "\n" not in gap):
        return pieces
    dividers = _DIVIDERS
    if others and gaps[others[0]] > _LEAST_WORD_GAPS * gaps.total() and others[0].strip() != "'":
        dividers += others[0].strip()
    read = {gap: _read_gap(gap, joiner, dividers) for gap in gaps}
    if line_ends := [gap for gap in gaps if "\n" in gap]:
        divided = [gap for gap in gaps if set(gap) & set(dividers)]
        has_words = any(read[gap].endswith(" ") for gap in others)
        at_words = not set(divided) & set(line_ends) and _wraps_at_words(
            "".join(pieces), joiner, has_words, bool(divided)
        )
        for gap in line_ends:
            if gap.count("\n") > 1:
                read[gap] = read[gap].rstrip() + "\n\n"
            elif gap.strip() in ("", joiner.strip()):
                read[gap] = " " if at_words and not gap.strip() else ""
    closed = [*pieces[:-1], pieces[-1].strip(f" \n{_DIVIDERS}").removesuffix(joiner.strip(" ."))]
    closed[2:-1:2] = [read[gap] for gap in pieces[2:-1:2]]
    return closed


def _wraps_at_words(text: str, joiner: str, has_words: bool, divided: bool) -> bool:
    """Whether a bare line end parts words. Lines that were cut anywhere are of one width."""
    if has_words and not joiner.isspace():
        return True
    lines = [line.strip() for line in text.strip().split("\n")[:-1] if line.strip()]
    widths = list(map(len, lines)) or [0]
    ragged = max(widths) - min(widths) > 2 + max(map(len, text.split()[:100]))
    return ragged or (has_words and not divided and (len(widths) < 3 or len(set(widths)) > 2))


def _read_gap(gap: str, joiner: str, dividers: str) -> str:
    """The marks in a gap, with a space if it parts two words."""
    if gap in (joiner, ""):
        return ""
    marks = "".join(" " if char in dividers + "\n" else char for char in gap)
    inner = marks.replace(joiner.strip(), "").strip()
    if inner in ("'", "-") and not set(gap) & set(dividers) and " " in joiner:
        return inner
    marks = marks.removeprefix(joiner.strip()).removesuffix(joiner.strip())
    return re.sub(r" (?=[.,;:!?])", "", re.sub(" +", " ", marks))
