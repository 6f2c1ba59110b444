"""The tutor's walk through a finished puzzle, a step at a time."""

from collections.abc import Sequence
from itertools import count
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.screen import Screen

from cryptotui.game.coach.advice import Advice
from cryptotui.game.coach.review import Stage
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.ui.play import commands
from cryptotui.ui.play.board import Board
from cryptotui.ui.play.captions import Heading, Speech
from cryptotui.ui.play.footer import KeyLine
from cryptotui.ui.play.help import keys_sheet
from cryptotui.ui.play.look import Look, word_starts
from cryptotui.ui.play.view import WIDE
from cryptotui.ui.resizing import LatestSizeOnly
from cryptotui.ui.review.timeline import Timeline

ABOUT = "A good way through the puzzle, with the reason for each step and the time that you took."


class ReviewScreen(LatestSizeOnly, Screen[None]):
    """The board as the walk fills it, the reason for each step, and the player's time."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (WIDE, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = commands.bindings(commands.REVIEWING, (commands.HELP,))
    DEFAULT_CSS = """
    ReviewScreen {
        & > Horizontal { height: 1fr; }
        & Speech { min-height: 4; max-height: 50%; }
        & Timeline.flat { height: auto; }
        & Timeline.upright {
            display: none;
            width: 44;
            height: 1fr;
            border: round $foreground 25%;
            border-title-color: $text-muted;
        }
        &.wide Timeline.upright { display: block; }
        &.wide Timeline.flat { display: none; }
    }
    """

    def __init__(self, ciphertext: Ciphertext, stages: Sequence[Stage], heading: list[str]) -> None:
        super().__init__()
        self._text, self._stages, self.current = ciphertext, stages, 0
        self.board, self.speech = Board(ciphertext, Look(stages[0].state)), Speech()
        self.board.can_focus = False
        self._slow = count()
        self._heading = Heading(["Review", *heading])
        self._side, self._strip = Timeline(stages, upright=True), Timeline(stages, upright=False)
        timed = any(stage.seconds for stage in stages)
        self._side.border_title = "Steps, and your time" if timed else "Steps"

    def compose(self) -> ComposeResult:
        keys = KeyLine()
        keys.show((*commands.REVIEWING, commands.HELP, commands.QUIT))
        yield from (self._heading, Horizontal(self.board, self._side), self._strip, self.speech)
        yield keys

    def on_mount(self) -> None:
        self.action_go(0)

    def action_go(self, place: int) -> None:
        self.current = min(max(place, 0), len(self._stages) - 1)
        step, state, _, play = self._stages[self.current]
        look = Look(
            state,
            cell=min(step.told.cells, default=None),
            flashing=frozenset(step.letters),
            pointed=step.told.cells,
            breaks=word_starts(self._text, state),
        )
        self.board.show(look)
        self.speech.say(
            Advice.tutored(f"{step.technique.capitalize()}: {step.told.reason}", step.told.cells),
            play,
        )
        self._heading.show(f"Step {self.current + 1} of {len(self._stages)}")
        for timeline in (self._side, self._strip):
            timeline.show(self.current)

    def action_turn(self, steps: int) -> None:
        self.action_go(self.current + steps)

    def action_slowest(self) -> None:
        """Go to the step that took longest, and from there to the one that took next longest."""
        ranked = sorted(range(len(self._stages)), key=lambda at: -self._stages[at].seconds)
        self.action_go(ranked[next(self._slow) % len(ranked)])

    def action_help(self) -> None:
        self.app.push_screen(keys_sheet("Review", ABOUT, commands.REVIEWING))

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()
