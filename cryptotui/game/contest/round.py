"""A round in play: a game for each question, one clock, and the judge of the timed question."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cryptotui.game.contest.exam import Exam
from cryptotui.game.contest.marking import Marking, mark
from cryptotui.game.rules.game import Game, Save
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import Bonus
from cryptotui.setter.exam import rules

LONGEST_GAP = 10.0
"""The clock is read every second. A longer gap than this is a break: a quit, a crash or a sleep."""
_DRIFT = 2.0
"""How far the system's time may step back without its being a break."""


@dataclass
class RoundProgress:
    """All that a round keeps besides its games. It is plain data."""

    seen: float
    """The Unix time at which the clock was last read."""
    seconds: float = 0.0
    current: int = 0
    passed_at: float | None = None
    """The clock when the judge accepted the timed question."""
    breaks: int = 0
    away: float = 0.0
    """The seconds that the breaks lasted."""
    is_repeat: bool = False
    """Whether the player had started this test before."""
    is_over: bool = False


class Score(NamedTuple):
    """A round, marked."""

    markings: list[Marking]
    timed: int
    special: int

    @property
    def total(self) -> int:
        """With both bonuses."""
        return sum(marking.points for marking in self.markings) + self.timed + self.special


class Round:
    """A sitting of an exam. Its games lack their answers, so none can be won or give a hint."""

    def __init__(
        self,
        exam: Exam,
        progress: RoundProgress | None = None,
        saves: Sequence[Save] = (),
        now: Callable[[], float] = time.time,
    ) -> None:
        self.exam, self._now = exam, now
        self.progress = progress or RoundProgress(now())
        saves = saves or [Save()] * len(exam.questions)
        pairs = zip(exam.questions, saves, strict=True)
        self.games = [Game(_without_secrets(question), save) for question, save in pairs]

    @property
    def game(self) -> Game:
        """The one in view."""
        return self.games[self.progress.current]

    @property
    def question(self) -> Puzzle:
        """The one in view."""
        return self.exam.questions[self.progress.current]

    @property
    def seconds_left(self) -> float:
        """Until the round is collected."""
        return 60 * self.exam.minutes - self.progress.seconds

    @property
    def bonus_on_offer(self) -> int:
        """What the timed question would earn if it passed now."""
        progress = self.progress
        is_open = self.exam.timed is not None and progress.passed_at is None
        return rules.timed_bonus(progress.seconds) if is_open and not progress.is_over else 0

    def tick(self) -> None:
        """Read the clock. Time counts against the question in view, and at the end it is over."""
        progress = self.progress
        if progress.is_over:
            return
        last, progress.seen = progress.seen, self._now()
        gap = progress.seen - last
        if not -_DRIFT <= gap <= LONGEST_GAP:
            progress.breaks += 1
            progress.away += max(gap, 0.0)
        elif gap >= self.seconds_left:
            self.game.seconds += self.seconds_left
            progress.seconds, progress.is_over = 60 * self.exam.minutes, True
        elif gap > 0:
            self.game.seconds += gap
            progress.seconds += gap

    def turn_to(self, index: int) -> None:
        """Look at another question. The row wraps round."""
        self.tick()
        self.progress.current = index % len(self.games)

    def call_judge(self) -> bool:
        """Whether the timed question passes. While no bonus is on offer, nothing does."""
        self.tick()
        index = self.exam.timed
        if index is None or not self.bonus_on_offer:
            return False
        question = self.exam.questions[index]
        if mark(question, self.games[index].state).points == question.terms.points:
            self.progress.passed_at = self.progress.seconds
        return self.progress.passed_at is not None

    def hand_in(self) -> None:
        """End the round. Handing in early is also a last call to the judge."""
        self.call_judge()
        self.progress.is_over = True

    def score(self) -> Score:
        """The marks for the answers as they stand."""
        questions, passed_at = self.exam.questions, self.progress.passed_at
        markings = [mark(q, game.state) for q, game in zip(questions, self.games, strict=True)]
        specials = sum(
            question.terms.bonus is Bonus.SPECIAL and marking.points == question.terms.points
            for question, marking in zip(questions, markings, strict=True)
        )
        timed = 0 if passed_at is None else rules.timed_bonus(passed_at)
        return Score(markings, timed, rules.SPECIAL_BONUS[specials])


def _without_secrets(question: Puzzle) -> Puzzle:
    return replace(question, answer=None, keywords=(), wording="", afterword="")
