"""An import's entries as puzzles. Fairness and difficulty are worked out when one is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from random import Random
from typing import overload

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.formats.quotations.quotation import Text
from cryptotui.formats.reader import read_pack
from cryptotui.game.imports.keeping import Import
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.model import load_model
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.encipher import Cipher, encipher
from cryptotui.setter.fairness import made_fair
from cryptotui.setter.grading import grade
from cryptotui.solver.tempered import TemperedEngine

MOST_CLUES = 4
"""A text that needs more letters than this to have one reading is no puzzle."""


@dataclass(frozen=True, eq=False)
class ImportedPack(Pack):
    """A pack that knows which import it is."""

    origin: Import = field(kw_only=True)


class _Entries(Sequence[Entry]):
    """Made as they are asked for, since there may be half a million."""

    def __init__(self, kept: Import) -> None:
        self._kept = kept

    def __len__(self) -> int:
        return self._kept.count

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        return Entry("", "", partial(_puzzle_at, self._kept, at))


def pack_of(kept: Import) -> ImportedPack:
    """The puzzles of an import. One that cannot be read has a single puzzle, which says why."""
    if not kept.ready_made:
        return ImportedPack(_Entries(kept), kept.title, slow=True, origin=kept)
    try:
        pack = _ready_made(kept)
    except InputError:
        pack = Pack([Entry("", "", lambda: _ready_made(kept)[0])])
    return ImportedPack(pack.entries, kept.title, pack.notes, story=pack.story, origin=kept)


def enciphered(text: Text) -> Puzzle:
    """The text under a key of its own, which is always the same, so its game is found again."""
    puzzle = encipher(text.text, LANGUAGES[text.language], Cipher(), Random(text.text))
    return replace(puzzle, author=text.author)


def with_fair_clues(puzzle: Puzzle) -> Puzzle | None:
    """`puzzle` with the clues that leave it one reading, if a few will do that."""
    return made_fair(puzzle, TemperedEngine(load_model(puzzle.language or "en")), MOST_CLUES)


def _puzzle_at(kept: Import, index: int) -> Puzzle:
    if not (puzzle := _judged(kept.text(index))):
        raise InputError(f"Number {index + 1:,} is passed over: it has no one good reading.")
    return replace(puzzle, title=kept.title)


@lru_cache
def _judged(text: Text) -> Puzzle | None:
    if not (puzzle := with_fair_clues(enciphered(text))):
        return None
    return replace(puzzle, difficulty=grade(text.text, load_model(text.language)).value)


def _ready_made(kept: Import) -> Pack:
    return read_pack(b"\n".join(kept.lines).decode(errors="replace"))
