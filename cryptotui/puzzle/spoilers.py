"""Notes that give a puzzle away: its answer, or its key."""

import re
from collections.abc import Hashable, Iterator, Sequence

from cryptotui.language.lexicon import pattern_of
from cryptotui.puzzle.ciphertext import MARK, WORD, Ciphertext

_TELLING, _SHORTEST = 22, 8
"""So many letters hardly ever have another text's pattern by chance; a whole line needs fewer."""
_COMPARED = 1_500
_KEY_ROW = 20


def gives_away(note: str, ciphertext: Ciphertext) -> bool:
    """Whether a note has a stretch of the answer in it, or a row of the key."""
    words = WORD.findall(note[:_COMPARED].upper())
    row = "".join(word for word in words if len(word) == 1 or len(word) >= _KEY_ROW)
    if len(set(row)) == len(row) >= _KEY_ROW:
        return list(row) != sorted(row)
    ids = ciphertext.ids[:_COMPARED]
    cells = ids[ids != MARK].tolist()
    size = min(_TELLING, len(cells))
    letters = re.sub("'", "", "".join(words))
    return size >= _SHORTEST and not _patterns(letters, size).isdisjoint(_patterns(cells, size))


def has_pattern_of(line: str, other: str) -> bool:
    """Whether two lines of letters are the same but for their key."""
    is_sized = len(line) == len(other) >= _SHORTEST // 2
    return is_sized and pattern_of(line[:_TELLING]) == pattern_of(other[:_TELLING])


def _patterns(cells: Sequence[Hashable], size: int) -> set[bytes]:
    return set(map(pattern_of, _windows(cells, size)))


def _windows(cells: Sequence[Hashable], size: int) -> Iterator[Sequence[Hashable]]:
    return (cells[at : at + size] for at in range(len(cells) - size + 1))
