"""Streaks, counts and best times."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median

from cryptotui.game.progress.records import Result
from cryptotui.game.rules.game import Outcome

ENDINGS = (Outcome.UNAIDED, Outcome.HINTED, Outcome.AUTOSOLVED, Outcome.GAVE_UP)
"""The ways in which a game ends, the proudest first."""
OWN_WINS = (Outcome.UNAIDED, Outcome.HINTED)
"""The endings that keep a streak going, and whose times mean something."""
UNGRADED = "ungraded"

_GRADES = ("easy", "medium", "hard")
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Tally:
    """The times of some games, by how they ended."""

    times: dict[Outcome, list[float]]

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Tally":
        """The tally of these results."""
        return cls({end: [r.seconds for r in results if r.outcome is end] for end in ENDINGS})

    def count(self, *endings: Outcome) -> int:
        """How many games ended in one of these ways."""
        return sum(len(self.times[ending]) for ending in endings)

    def best(self, ending: Outcome) -> float | None:
        """The shortest time, if any game ended so."""
        return min(self.times[ending], default=None)

    def median(self, ending: Outcome) -> float | None:
        """The usual time, if any game ended so."""
        return median(self.times[ending]) if self.times[ending] else None


@dataclass(frozen=True)
class Statistics:
    """All that the player has done, as of one day."""

    today: date
    streak: int
    """Days in a row with a win of the player's own. Today does not break it until it is over."""
    longest_streak: int
    total: Tally
    by_difficulty: dict[str, Tally]
    days: dict[date, Outcome]
    """The proudest ending of each day on which a game ended."""

    @classmethod
    def of(cls, results: Sequence[Result], today: date) -> "Statistics":
        """The statistics of these results."""
        graded = defaultdict(list)
        for result in results:
            graded[grade_of(result.difficulty)].append(result)
        order = [grade for grade in _GRADES if grade in graded] + sorted(graded.keys() - _GRADES)
        humblest_first = sorted(results, key=lambda result: -ENDINGS.index(result.outcome))
        days = {result.day: result.outcome for result in humblest_first}
        runs = _runs(day for day, ending in days.items() if ending in OWN_WINS)
        return cls(
            today,
            streak=runs.get(today) or runs.get(today - _DAY, 0),
            longest_streak=max(runs.values(), default=0),
            total=Tally.of(results),
            by_difficulty={grade: Tally.of(graded[grade]) for grade in order},
            days=dict(sorted(days.items())),
        )


def grade_of(difficulty: str) -> str:
    """The heading under which a puzzle's difficulty is counted."""
    return " ".join(difficulty.lower().split()) or UNGRADED


def _runs(days: Iterable[date]) -> dict[date, int]:
    """For each day, the length of the unbroken run that ends on it."""
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - _DAY, 0) + 1
    return runs
