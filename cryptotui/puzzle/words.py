"""Where a ciphertext's words are. Everything that needs words asks here."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE, Alphabet, code_points, from_code_points
from cryptotui.language.tables import COMMA, STOP
from cryptotui.language.tokens import mark_token, tokenizer
from cryptotui.puzzle.ciphertext import MARK, UPPER, Ciphertext
from cryptotui.puzzle.printing import GROUP

Spelling: TypeAlias = tuple[int | str, ...]
"""Symbol ids, among which may stand apostrophes and letters that the cipher skipped."""

CLEAR = "\ufffc"
"""What a gap has in place of each cell that was left in the clear."""

_LETTER = re.compile(r"[^\W\d_]")
_ADDRESS = re.compile(r"(?P<site>(?:A+://)?[^/{}]+\.A+|A+://[^/]*)(?:[/:?#].*)?")
_RANDOM = re.compile(r"(?<![A\d])A*\d[A\d]*")
_LEET_WORD = re.compile(r"(?<!\d)\d*A[\dA]*")
_LEET = str.maketrans("013457", "OIEAST")


class Role(IntEnum):
    """What a word is part of, from the most like ordinary language to the least."""

    PROSE = 0
    NAME = 1
    SITE = 2
    """An e-mail address, or a web address as far as its host."""
    PATH = 3
    """The rest of a web address."""
    CODE = 4
    """A flag, a password, or a part of an address that mixes letters with digits."""


class Word(NamedTuple):
    """A cipher word, and where it is."""

    cells: range
    spelling: Spelling
    role: Role = Role.PROSE

    def read(self, guesses: Sequence[str]) -> str:
        """The word under a guess for each symbol id, with `_` for each blank."""
        return "".join([(guesses[s] or "_") if isinstance(s, int) else s for s in self.spelling])


@dataclass(frozen=True, eq=False)
class Words:
    """The words of a text, and the gaps between them. A word is spelled out when asked for."""

    starts: NDArray[np.intp]
    stops: NDArray[np.intp]
    roles: NDArray[np.uint8]
    ids: NDArray[np.int16]
    """Each cell's symbol id, or MARK where it is known what the cell reads as."""
    shape: str
    """What each MARK reads as, with UPPER for each of the other cells."""
    alphabet: Alphabet

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, number: int) -> Word:
        start, stop = self.starts.item(number), self.stops.item(number)
        return Word(range(start, stop), self._spelling(start, stop), Role(self.roles.item(number)))

    def __iter__(self) -> Iterator[Word]:
        return map(self.__getitem__, range(len(self)))

    def at(self, cell: int) -> Word | None:
        """The word that holds `cell`, if one does."""
        number = int(self.stops.searchsorted(cell, "right"))
        return self[number] if number < len(self) and self.starts[number] <= cell else None

    @cached_property
    def spellings(self) -> list[Spelling]:
        """Those of all the words. Each different one is spelled out only once."""
        # Bytes are several times quicker than tuples to cut and to hash.
        cells = np.where(self.ids == MARK, code_points(self.shape), ~self.ids).astype(np.int32)
        packed, starts, stops = cells.tobytes(), self.starts.tolist(), self.stops.tolist()
        keys = [packed[4 * start : 4 * stop] for start, stop in zip(starts, stops, strict=True)]
        copies = dict(zip(keys, range(len(keys)), strict=True))
        spelled = {key: self._spelling(starts[at], stops[at]) for key, at in copies.items()}
        return list(map(spelled.__getitem__, keys))

    @cached_property
    def gaps(self) -> list[str]:
        """What stands before each word, and then what follows the last."""
        edges = zip([0, *self.stops.tolist()], [*self.starts.tolist(), None], strict=True)
        return [self.shape[start:stop] for start, stop in edges]

    def _spelling(self, start: int, stop: int) -> Spelling:
        ids = self.ids[start:stop].tolist()
        if MARK not in ids:
            return tuple(ids)
        cells = zip(ids, self.shape[start:stop], strict=True)
        return tuple([self.alphabet.fold(char) if s == MARK else s for s, char in cells])


def find_words(
    ciphertext: Ciphertext, alphabet: Alphabet, marks: Mapping[int, str] | None = None
) -> Words:
    """The words as the language's model divides them. The answer is cached.

    `marks` has the symbols that stand for no letter: `{7: BREAK}` if symbol 7 is the space.
    """
    return _find_words(ciphertext, alphabet, frozenset((marks or {}).items()))


@lru_cache(maxsize=1024)
def pauses(gap: str, alphabet: Alphabet) -> tuple[int, ...]:
    """The word model's tokens for a gap. Whatever surrounds it, clear text is one pause."""
    tokens = tuple(map(mark_token, tokenizer(alphabet).findall(gap)))
    return (STOP if STOP in tokens else COMMA,) if CLEAR in gap else tokens


def without_clear(ciphertext: Ciphertext) -> Ciphertext:
    """The same cells, with CLEAR in place of all that was left in the clear."""
    if not ciphertext.clear:
        return ciphertext
    template = code_points(ciphertext.template).copy()
    template[cells_in(ciphertext.clear, len(template))] = ord(CLEAR)
    return replace(ciphertext, template=from_code_points(template))


def group_starts(ciphertext: Ciphertext) -> list[int]:
    """Where a text that shows no words is cut for the eye: in fives, and around clear text."""
    template, clear = ciphertext.template, sorted(ciphertext.clear, key=lambda span: span.start)
    runs = zip(
        [0, *(s.stop for s in clear)], [*(s.start for s in clear), len(template)], strict=True
    )
    cuts = dict.fromkeys(at for start, stop in runs for at in (*range(start, stop, GROUP), stop))
    return [at for at in cuts if 0 < at < len(template) and " " not in template[at - 1 : at + 1]]


def cells_in(spans: Sequence[range], length: int) -> NDArray[np.bool_]:
    """Which of so many cells lie in one of the spans."""
    inside = np.zeros(length, np.bool_)
    for span in spans:
        inside[span.start : span.stop] = True
    return inside


@lru_cache(maxsize=8)
def _find_words(
    ciphertext: Ciphertext, alphabet: Alphabet, marks: frozenset[tuple[int, str]]
) -> Words:
    ids = ciphertext.ids.copy()
    points = np.where(ids == MARK, code_points(without_clear(ciphertext).template), ord(UPPER))
    for symbol, mark in marks:
        points[ids == symbol], ids[ids == symbol] = ord(mark), MARK
    roles = np.where(cells_in(ciphertext.names, len(ids)), Role.NAME, Role.PROSE).astype(np.uint8)
    for code in ciphertext.codes:
        cells = slice(code.start, code.stop)
        written = from_code_points(points[cells])
        roles[cells] = Role.CODE
        if address := _ADDRESS.fullmatch(written):
            roles[cells] = Role.PATH
            roles[cells][: address.end("site")] = Role.SITE
            for random in _RANDOM.finditer(written):
                roles[cells][slice(*random.span())] = Role.CODE
        else:
            points[cells] = code_points(_LEET_WORD.sub(lambda w: w[0].translate(_LEET), written))
    starts, stops = _edges(points, alphabet.elides)
    roles[ids == MARK] = Role.PROSE
    return Words(
        starts, stops, np.maximum.reduceat(roles, starts), ids, from_code_points(points), alphabet
    )


def _edges(points: NDArray[np.uint32], elides: bool) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each word starts and stops. An apostrophe ends L' in French, and is inside DON'T."""
    is_letter = np.bincount(points).astype(np.bool_)
    is_letter[is_letter] = [bool(_LETTER.match(chr(point))) for point in np.flatnonzero(is_letter)]
    letter = np.concatenate(([False], is_letter[points], [False]))
    inside = letter.copy()
    inside[1:-1] |= (points == ord(APOSTROPHE)) & letter[:-2] & (elides | letter[2:])
    joined = (letter if elides else inside)[:-1] & inside[1:]
    return np.flatnonzero(inside[1:] & ~joined), np.flatnonzero(inside[:-1] & ~joined)
