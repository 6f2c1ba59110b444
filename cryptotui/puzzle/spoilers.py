"""Notes that give a puzzle away: its answer, or its key."""

from collections.abc import Hashable, Sequence
from itertools import accumulate

import numpy as np

from cryptotui.language.lexicon import pattern_of
from cryptotui.puzzle.ciphertext import MARK, WORD
from cryptotui.puzzle.puzzle import Puzzle

_TELLING, _SHORTEST = 22, 8
"""So many letters hardly ever have another text's pattern by chance; a whole line needs fewer."""
_COMPARED, _MOST_NOTES = 1_500, 100
_KEY_ROW = 20


def fair_notes(puzzle: Puzzle) -> tuple[str, ...]:
    """The notes that have neither a run of the answer in them, nor a row of the key."""
    ids = puzzle.ciphertext.ids[:_COMPARED]
    cells = ids[ids != MARK].tolist()
    size = min(_TELLING, len(cells))
    answer = set(_patterns(cells, size)) if puzzle.notes and size >= _SHORTEST else set()
    # An answer may run through several short notes.
    notes = [_letters(note[:_COMPARED]) for note in puzzle.notes[:_MOST_NOTES]]
    told = np.zeros(sum(map(len, notes)), np.bool_)
    for at, pattern in enumerate(_patterns("".join(notes), size) if answer else ()):
        told[at : at + size] |= pattern in answer
    ends = list(accumulate(map(len, notes)))
    spoilers = {
        note
        for note, part in zip(puzzle.notes, np.split(told, ends), strict=False)
        if part.sum() >= min(size, max(1, 0.8 * len(part))) or _is_key_row(note)
    }
    return tuple(note for note in puzzle.notes if note not in spoilers)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.upper()))


def has_pattern_of(line: str, other: str) -> bool:
    """Whether two lines are the same but for their key."""
    line, other = _letters(line), _letters(other)
    is_sized = len(line) == len(other) >= _SHORTEST // 2
    return is_sized and pattern_of(line[:_TELLING]) == pattern_of(other[:_TELLING])


def _is_key_row(note: str) -> bool:
    words = WORD.findall(note[:_COMPARED].upper())
    row = "".join(word for word in words if len(word) == 1 or len(word) >= _KEY_ROW)
    return len(set(row)) == len(row) >= _KEY_ROW and list(row) != sorted(row)


def _patterns(cells: Sequence[Hashable], size: int) -> list[bytes]:
    return [pattern_of(cells[at : at + size]) for at in range(len(cells) - size + 1)]
