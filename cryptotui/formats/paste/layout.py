"""Where one puzzle seems to end and the next to begin, and which notes go with each."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby, pairwise
from math import lgamma
from statistics import median
from typing import NamedTuple, TypeVar

from cryptotui.formats.paste import aca
from cryptotui.formats.paste.lines import NUMBERING, Line
from cryptotui.formats.paste.names import without_codes
from cryptotui.formats.paste.wrapping import ends_sentence, is_signature
from cryptotui.language.alphabet import ENGLISH

Symbol = TypeVar("Symbol", bound=Hashable)

_AFTERWORD = re.compile(r"clue|hint|answer|solution|=|equals|^\s*[–—~-]", re.I)
_TABLE = re.compile(r"(?:\b\w\W+){9}|^Replacement")
"""These notes belong to the puzzle above them."""
_SYMBOL = re.compile(r"""\d+|[^\s.,;:!?'"()/|–—\u200d\ufe0f\ufffc-]""")
_COUNTED, _COUNTED_LINES = 600, 50
_LEAST_PUZZLE, _LONGEST_AUTHOR = 15, 40
"""Symbols. Fewer than this belong to a neighbour."""
_EVENNESS = 1.2
"""The Dirichlet parameter under which shares come out as uneven as a language's letters."""
_UNFINISHED, _INTERRUPTED = 6.0, -3.0
"""What an unfinished sentence, or notes in between, add to the log-odds of one key."""
_SEVERAL, _SURELY_SEVERAL, _SURELY_ONE = -2.0, -12.0, 3.0
"""Log-odds of one key. Two short quotations in one key fall below the first once in fifty."""


class _Block(NamedTuple):
    """Ciphertext that surely has one key, and whatever stands between it and the last."""

    gap: list[Line]
    lines: list[Line]
    counts: Counter[str]


def puzzles_in(lines: list[Line]) -> list[list[Line]]:
    """The lines of each puzzle, judged by how often each symbol occurs in each part."""
    blocks = list(_blocks(lines))
    odds = _adjacent_odds(blocks)
    # In a collection a change of key needs little proof; in one long text it needs much.
    least = _SURELY_ONE if odds and median(odds) < _SEVERAL else _SURELY_SEVERAL
    puzzles, counts = [blocks[0].gap + blocks[0].lines], blocks[0].counts.copy()
    hints_lead = any(re.match(r"\W*(?:clue|hint)", line.text, re.I) for line in blocks[0].gap)
    for last, block in pairwise(blocks):
        one_key = _going_on_odds(last, block, counts)
        is_headed = any(aca.is_heading(line.text) for line in block.gap)
        if is_headed or (one_key is not None and one_key < least):
            cut = _cut(block.gap, hints_lead)
            puzzles[-1] += block.gap[:cut]
            puzzles.append(block.gap[cut:] + block.lines)
            counts = block.counts.copy()
        else:
            puzzles[-1] += block.gap + block.lines
            counts.update(block.counts)
    puzzles[-1] += lines[sum(map(len, puzzles)) :]
    return puzzles


def one_key_odds(first: Counter[Symbol], second: Counter[Symbol]) -> float:
    """The log-odds that two texts with these counts of symbols have one key and not two."""
    size = max(len(ENGLISH.alphabet), len(first | second))
    return _evidence(first + second, size) - _evidence(first, size) - _evidence(second, size)


def _evidence(counts: Counter[Symbol], size: int) -> float:
    """The log-probability of a text with these counts, whatever the shares of its symbols."""
    each = sum(lgamma(count + _EVENNESS) - lgamma(_EVENNESS) for count in counts.values())
    return each + lgamma(size * _EVENNESS) - lgamma(size * _EVENNESS + counts.total())


def _blocks(lines: list[Line]) -> Iterator[_Block]:
    """Each paragraph of ciphertext, or each line where lines differ in key."""
    gap: list[Line] = []
    is_long = len(lines) > _COUNTED_LINES**2
    for is_cipher, group in groupby(lines, lambda line: line.is_cipher):
        run = list(group)
        if not is_cipher:
            gap = run
            continue
        asked = run[:_COUNTED_LINES] if len(run) > (_COUNTED_LINES if is_long else 1) else []
        odds = _adjacent_odds([_block([], [line]) for line in asked])
        for part in [[line] for line in run] if odds and median(odds) < 0 else [run]:
            yield _block(gap, part)
            gap = []


def _block(gap: list[Line], lines: list[Line]) -> _Block:
    text = " ".join(line.text for line in lines[:_COUNTED_LINES])[:_COUNTED]
    text = without_codes(text).upper()
    letters = re.findall("[A-Z]", text)
    symbols = letters if 4 * len(letters) > len(text) else _SYMBOL.findall(text)
    return _Block(gap, lines, Counter(symbols))


def _adjacent_odds(blocks: list[_Block]) -> list[float]:
    """The log-odds of one key for each two neighbours that are long enough to tell."""
    odds = (_going_on_odds(last, block, last.counts) for last, block in pairwise(blocks[:_COUNTED]))
    return [value for value in odds if value is not None]


def _going_on_odds(last: _Block, block: _Block, counts: Counter[str]) -> float | None:
    """The log-odds that `block` goes on in the key that gave `counts`, unless it is too short."""
    least = _LONGEST_AUTHOR if is_signature(block.lines[0].text) else _LEAST_PUZZLE
    if block.counts.total() < least or counts.total() < _LEAST_PUZZLE:
        return None
    odds = one_key_odds(counts, block.counts)
    if any(line.text for line in block.gap):
        return odds + _INTERRUPTED
    return odds + _UNFINISHED * (not ends_sentence(last.lines[-1].text) and len(block.gap) < 2)


def _cut(gap: list[Line], hints_lead: bool) -> int:
    """How many of the lines between two puzzles belong to the first."""
    opens = [NUMBERING.match(line.text) or aca.is_heading(line.text) for line in gap]
    end = next((at for at, is_opening in enumerate(opens) if is_opening), len(gap))
    blanks = [at for at, line in enumerate(gap[:end]) if not line.text]
    if blanks:
        end = blanks[-1]
    cut = blanks[0] if blanks else 0
    for at, line in enumerate(gap[:end]):
        if _TABLE.search(line.text) or (_AFTERWORD.search(line.text) and not hints_lead):
            cut = max(cut, next((blank for blank in blanks if blank > at), at + 1))
    return cut
