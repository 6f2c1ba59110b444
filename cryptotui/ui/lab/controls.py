"""The lab's dials."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

SPEEDS = (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
"""Proposals a second, for each chain."""
TEMPERATURES = (0.01, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 10, 20, 50, 100, 1000)
# After a stall, to make up all the lost time at once would cause another.
LONGEST_FRAME = 0.1


class Panels(Enum):
    """Which panels are shown. ALL needs a large terminal."""

    ALL = "0"
    STEPS = "1"
    CHAINS = "2"
    PAIRS = "3"
    ENGINES = "4"


@dataclass
class Controls:
    """Everything that the user sets."""

    view: Panels = Panels.STEPS
    running: bool = False
    speed: float = 100
    temperature: float = 1
    zoomed: bool = False
    roomy: bool = False
    """Whether the terminal is large enough for every panel at once."""
    _owed: float = 0.0

    @property
    def views(self) -> list[Panels]:
        """The views that fit."""
        return [view for view in Panels if self.roomy or view is not Panels.ALL]

    def proposals_in(self, seconds: float) -> int:
        """How many proposals fall due in the next so many seconds."""
        if not self.running:
            return 0
        due, self._owed = divmod(self._owed + self.speed * min(seconds, LONGEST_FRAME), 1)
        return int(due)


def turned(dial: Sequence[float], value: float, notches: int) -> float:
    """The setting some notches along from `value`, as far as the dial goes."""
    return dial[min(max(dial.index(value) + notches, 0), len(dial) - 1)]
