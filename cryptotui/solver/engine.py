"""What every engine is asked, and what it reports as it works."""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np

from cryptotui.formats.pack.pack import Source
from cryptotui.language.alphabet import Language
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.solution import Solution

Result = TypeVar("Result")

DIVISIBLE = 120
"""The letters from which a search may stop early, because its key explains only a part."""


@dataclass(frozen=True)
class Task:
    """One puzzle to solve. The same task always gets the same solution."""

    puzzle: Puzzle
    fixed: Mapping[int, str] = field(default_factory=dict)
    """Letters to hold, by symbol id, as well as the puzzle's own clues."""
    start: Mapping[int, str] = field(default_factory=dict)
    """Letters to start from, by symbol id. The rest of the first key is random."""
    seed: int = 0
    record: bool = False
    """Whether the solution should carry a replay."""
    rivals: Callable[[], Iterable[Puzzle]] | None = None
    """Other ways to read the same text. If no key explains `puzzle`, one may be solved instead."""
    divisible: bool = False
    """Whether to stop as soon as a key is seen to explain only a part of the text."""
    brief: bool = False
    """Whether it is only a second opinion, which is not worth a search of seconds."""
    workers: int = 1
    """How many cores a long search may use. That makes no difference to what it finds."""

    @property
    def known(self) -> dict[int, str]:
        """The fixed letters and the clues together."""
        return {**self.fixed, **self.puzzle.clues}

    def generator(self) -> "np.random.Generator":
        """Fresh random numbers from the task's seed."""
        return np.random.default_rng(self.seed % 2**64)


class Progress(NamedTuple):
    """How far a search has come."""

    steps: int
    best: Key
    log_likelihood: float
    puzzle: Puzzle | None = None
    """What `best` is a key to. None for a trial, whose reading is not worth showing."""
    language: Language | None = None
    breaks: tuple[int, ...] = ()
    log_odds: float = 0.0
    """The evidence so far that the text is a substitution, where the engine weighs that."""


Solving: TypeAlias = Generator[Progress, None, Solution]
"""A search yields between short batches of steps, so its caller can pause or abandon it."""
Solutions: TypeAlias = Generator[Progress, None, list[Solution]]


class Engine(Protocol):
    """A way to search for keys."""

    def read(self, source: Source) -> Puzzle:
        """The puzzle in a source, as it seems to this engine before it is solved."""

    def search(self, task: Task) -> Solving:
        """Start on `task`. Raises InputError if no key can satisfy it."""

    def score(self, text: str) -> float:
        """The log-likelihood of a text as it stands."""


def finish(search: Generator[Progress, None, Result]) -> Result:
    """Run a search to its end."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            result: Result = end.value
            return result
