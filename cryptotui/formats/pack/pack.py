"""A pack: any number of puzzles, each read only when it is asked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from cryptotui.errors import InputError
from cryptotui.puzzle.puzzle import Puzzle

if TYPE_CHECKING:
    from cryptotui.formats.paste.clipping import Clipping

DAYS_IN_WEEK = 7
_LONGEST_YEAR = 53 * DAYS_IN_WEEK

Source: TypeAlias = "Puzzle | Clipping"
"""A puzzle, which is certain; or part of a paste, which the solver may yet read otherwise."""


def puzzle_of(source: Source) -> Puzzle:
    """The puzzle, as it seems before it is solved."""
    return source if isinstance(source, Puzzle) else source.puzzle


class Entry(NamedTuple):
    """What a list shows of a puzzle, and the way to get the rest."""

    title: str
    difficulty: str
    read: Callable[[], Source]


@dataclass(frozen=True, eq=False)
class Pack:
    """The puzzles of one file. Taking a broken one raises InputError, and harms no other."""

    entries: Sequence[Entry]
    title: str = ""
    notes: tuple[str, ...] = ()
    daily: bool = False
    """Whether the date picks the puzzle."""
    story: bool = False
    """Whether each puzzle waits until the one before it is finished."""
    endless: bool = False
    """Whether it grows as puzzles are dealt."""
    slow: bool = False
    """Whether a puzzle takes so long to read that the next had better be read ahead."""
    minutes: int = 0
    """How long a test lasts, where the pack says."""
    _read: dict[int, Source] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> Puzzle:
        return puzzle_of(self.source(index))

    def source(self, index: int) -> Source:
        """What a puzzle is read from."""
        if index not in self._read:
            self._read[index] = self.entries[index].read()
        return self._read[index]

    def __iter__(self) -> Iterator[Puzzle]:
        return (self[index] for index in range(len(self)))

    def index_for(self, day: date) -> int:
        """The puzzle of a day: seven for each ISO week, Monday first. A short pack repeats."""
        _, week, weekday = day.isocalendar()
        return ((week - 1) * DAYS_IN_WEEK + weekday - 1) % len(self)

    def last_day_of(self, index: int, today: date) -> date | None:
        """The latest day, within a year of `today`, whose puzzle was the one at `index`."""
        past = (today - timedelta(back) for back in range(_LONGEST_YEAR))
        return next((day for day in past if self.index_for(day) == index), None)

    def choose(self, number: int | None = None) -> int:
        """The index of puzzle `number`, counted from 1. By default today's, or else the first."""
        if number is None:
            return self.index_for(date.today()) if self.daily else 0
        if not 1 <= number <= len(self):
            held = "only one" if len(self) == 1 else f"puzzles 1 to {len(self)}"
            raise InputError(f"there is no puzzle {number}: the file has {held}")
        return number - 1
