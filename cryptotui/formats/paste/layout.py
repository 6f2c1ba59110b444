"""Where one puzzle ends and the next begins, and which of the plain lines go with each."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import lgamma

from numpy import median

from cryptotui.formats.paste.lines import Kind, Line, classify
from cryptotui.formats.paste.names import without_codes
from cryptotui.language.alphabet import ENGLISH
from cryptotui.puzzle.breaks import SAMPLE
from cryptotui.puzzle.plaintext import plain_language

NUMBERING = re.compile(
    r"\s*(?:(?:#|no\.|(?:puzzle|question|problem|cryptogram) #?) ?(\d{1,4})\b[.):]?"
    r"|[(\[Q]?(\d{1,3})(?:[.):\]]\s|[.):\]]$))\s*",
    re.I,
)
_AFTERWORD = re.compile(r"clue|hint|answer|solution|=|equals|^\s*[–—~-]", re.I)
_SYMBOL = re.compile(r"""\d+|[^\s.,;:!?'"()/|–—\u200d\ufe0f-]""")

_LONG, _ENDS = 800, 100
"""A text of more lines is first judged by its ends. If each is one puzzle, so is the whole."""
_LEAST_PUZZLE = 15
"""Symbols. Fewer than this belong to a neighbour."""
_LONGEST_AUTHOR = 40
_EVENNESS = 1.2
"""The Dirichlet parameter under which shares come out as uneven as a language's letters."""
_UNFINISHED, _INTERRUPTED = 6.0, -4.0
"""What an unfinished sentence, or plain words in between, add to the log-odds of one key."""
_SEVERAL, _SURELY_SEVERAL, _SURELY_ONE = -2.0, -12.0, 3.0
"""Log-odds of one key. Two short quotations in one key fall below the first once in fifty."""


@dataclass
class Clipping:
    """The lines of one puzzle."""

    cipher: list[Line]
    """With the blank lines between its paragraphs."""
    before: list[Line] = field(default_factory=list)
    after: list[Line] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """What the reader could not be sure of, and the flag that settles it."""


@dataclass
class _Block:
    """Ciphertext that surely has one key, and whatever stands between it and the last."""

    gap: list[Line]
    lines: list[Line]

    def __post_init__(self) -> None:
        self.counts = _count(self.lines)

    @property
    def is_author(self) -> bool:
        return self.lines[0].is_signature and self.counts.total() < _LONGEST_AUTHOR

    @property
    def span(self) -> str:
        first, last = self.lines[0].number, self.lines[-1].number
        return str(first) if first == last else f"{first}-{last}"


def clip(texts: list[str], first_number: int = 1) -> list[Clipping]:
    """The puzzles in these lines: none if all of them read as language."""
    if len(texts) > _LONG:
        head = _clip(classify(texts[:_ENDS], first_number))
        tail = _clip(classify(texts[-_ENDS:], first_number + len(texts) - _ENDS))
        if len(head) == len(tail) == 1:
            return [_book(texts, first_number, head[0], tail[0])]
        if not (head or tail) and plain_language("\n".join(texts)):
            return []
    return _clip(classify(texts, first_number))


def _book(texts: list[str], first_number: int, head: Clipping, tail: Clipping) -> Clipping:
    """One long text: only what comes before its first ciphertext or after its last is set aside."""
    first, last = head.cipher[0].number, tail.cipher[-1].number
    body = "\n".join(texts[first - first_number : last - first_number + 1])
    before = [line for line in head.before if line.number < first]
    after = [line for line in tail.after if line.number > last]
    return Clipping([Line(first, body, Kind.CIPHER)], before, after)


def _clip(lines: list[Line]) -> list[Clipping]:
    blocks, rest = _blocks(_with_numbering_apart(lines))
    if not blocks:
        return []
    clippings = [Clipping([*blocks[0].lines], blocks[0].gap)]
    odds = _adjacent_odds(blocks)
    # In a collection a change of key needs little proof; in one long text it needs much.
    least = _SURELY_ONE if odds and median(odds) < _SEVERAL else _SURELY_SEVERAL
    counts = blocks[0].counts.copy()
    for last, block in pairwise(blocks):
        clipping, one_key = clippings[-1], _one_key_odds(last, block, counts)
        if _announces(block.gap, clipping) or (one_key is not None and one_key < least):
            cut = _cut(block.gap, clipping)
            clipping.after += block.gap[:cut]
            clippings.append(Clipping([*block.lines], block.gap[cut:]))
            counts = block.counts.copy()
        else:
            _carry_on(clipping, last, block)
            counts += block.counts
    clippings[-1].after += rest
    unsure = len(blocks) == 2 and odds and 2 * _SEVERAL < odds[0] < 0
    if unsure and not any(line.text for line in blocks[1].gap):
        clippings[0].doubts.append(_doubt(blocks[0], blocks[1], apart=len(clippings) > 1))
    return clippings


def _carry_on(clipping: Clipping, last: _Block, block: _Block) -> None:
    clipping.after += [line for line in block.gap if line.text]
    # Blank lines in mid-sentence are double spacing, or room for the answer.
    if block.gap and (last.lines[-1].ends_sentence or len(last.lines) > 1 or block.is_author):
        clipping.cipher.append(Line(block.gap[0].number, "", Kind.BLANK))
    clipping.cipher += block.lines


def _doubt(first: _Block, second: _Block, apart: bool) -> str:
    whole = f"{first.lines[0].number}-{second.lines[-1].number}"
    read = "two puzzles" if apart else "one"
    other = f"{whole} joins them" if apart else f"{second.span} takes one alone"
    return (
        f"Lines {first.span} and {second.span} are too short to tell if they share a key."
        f" They are read as {read}; --cipher-lines {other}."
    )


def _with_numbering_apart(lines: list[Line]) -> list[Line]:
    """The lines, with the `2.` that opens a line of ciphertext as a line of its own."""
    parted: list[Line] = []
    expected = None
    for line in lines:
        found = NUMBERING.match(line.text) if line.kind is Kind.CIPHER else None
        if found and (rest := line.text[found.end() :]):
            number = int(found[1] or found[2])
            opens = not parted or parted[-1].kind is not Kind.CIPHER
            # In a cipher of numbers, or one with signs, a number may be part of the text.
            in_words = rest[0].isalpha() and " " in rest
            if number == expected or (opens and (number == 1 or in_words)):
                parted.append(Line(line.number, found[0].strip(), Kind.PROSE))
                parted.append(Line(line.number, rest, Kind.CIPHER))
                expected = number + 1
                continue
        parted.append(line)
    return parted


def _blocks(lines: list[Line]) -> tuple[list[_Block], list[Line]]:
    """Each paragraph of ciphertext, or each line where lines differ in key; and what is left."""
    blocks: list[_Block] = []
    gap: list[Line] = []
    for is_cipher, group in groupby(lines, lambda line: line.kind is Kind.CIPHER):
        run = list(group)
        if not is_cipher:
            gap = run
            continue
        for part in [[line] for line in run] if _is_list(run) else [run]:
            blocks.append(_Block(gap, part))
            gap = []
    return blocks, gap


def _is_list(lines: list[Line]) -> bool:
    """Whether each of these lines may have a key of its own."""
    if len(lines) < 2:
        return False
    odds = _adjacent_odds([_Block([], [line]) for line in lines[:_ENDS]])
    return bool(odds and median(odds) < 0)


def _adjacent_odds(blocks: list[_Block]) -> list[float]:
    """The log-odds of one key for each two neighbours that are long enough to tell."""
    odds = (_one_key_odds(last, block, last.counts) for last, block in pairwise(blocks))
    return [value for value in odds if value is not None]


def _one_key_odds(last: _Block, block: _Block, counts: Counter[str]) -> float | None:
    """The log-odds that `block` goes on in the key that gave `counts`, unless it is too short."""
    if block.is_author or min(counts.total(), block.counts.total()) < _LEAST_PUZZLE:
        return None
    size = max(len(ENGLISH.alphabet), len(counts | block.counts))
    odds = _log_evidence(counts + block.counts, size)
    odds -= _log_evidence(counts, size) + _log_evidence(block.counts, size)
    if any(line.text for line in block.gap):
        return odds + _INTERRUPTED
    return odds if last.lines[-1].ends_sentence else odds + _UNFINISHED


def _log_evidence(counts: Counter[str], size: int) -> float:
    """The log-probability of a text with these counts, whatever the shares of its symbols."""
    each = sum(lgamma(count + _EVENNESS) - lgamma(_EVENNESS) for count in counts.values())
    return each + lgamma(size * _EVENNESS) - lgamma(size * _EVENNESS + counts.total())


def _count(lines: list[Line]) -> Counter[str]:
    text = " ".join(line.text for line in lines[:_ENDS])[:SAMPLE]
    return Counter(_SYMBOL.findall(without_codes(text).upper()))


def _is_numbered(line: Line) -> bool:
    """Whether a plain line opens one of a series of puzzles."""
    numbered = line.kind is Kind.PROSE and NUMBERING.match(line.text)
    return line.kind is Kind.HEADING or bool(numbered)


def _announces(gap: list[Line], clipping: Clipping) -> bool:
    """Whether a new puzzle is announced here, in the way that the last one was."""
    if any(line.kind is Kind.HEADING for line in gap):
        return True
    return any(map(_is_numbered, gap)) and any(map(_is_numbered, clipping.before))


def _cut(gap: list[Line], clipping: Clipping) -> int:
    """How many of the lines between two puzzles belong to the first."""
    end = next((at for at, line in enumerate(gap) if _is_numbered(line)), len(gap))
    blanks = [at for at, line in enumerate(gap[:end]) if line.kind is Kind.BLANK]
    if blanks:
        end = blanks[-1]
    cut = blanks[0] if blanks else 0
    hints_lead = any(re.match(r"\W*(?:clue|hint)", line.text, re.I) for line in clipping.before)
    for at, line in enumerate(gap[:end]):
        if line.kind is Kind.TABLE or (_AFTERWORD.search(line.text) and not hints_lead):
            cut = max(cut, next((blank for blank in blanks if blank > at), at + 1))
    return cut
