"""Autosolve: the sampler runs on a thread, and this panel then plays its record back."""

import time
from collections.abc import Callable, Generator, Mapping
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.binding import BindingType
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from cryptotui.errors import InputError
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.solver.engine import Engine, Progress, Task
from cryptotui.solver.solution import Solution
from cryptotui.ui.background import in_background
from cryptotui.ui.play import commands

# The show is loaded when it is first asked for, since the first frame has no need of it.
if TYPE_CHECKING:
    from cryptotui.game.autosolve.playback import Playback

FRAME_SECONDS = 1 / 30
FLASH_SECONDS = 0.35
SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class AutosolvePanel(Widget, can_focus=True):
    """The chains or the beam of a run. It has the keyboard for as long as the run lasts."""

    BINDINGS: ClassVar[list[BindingType]] = commands.bindings(commands.WATCHING)
    DEFAULT_CSS = """
    AutosolvePanel {
        display: none;
        height: 5;
        padding: 0 1;
        text-wrap: nowrap;
    }
    """

    def __init__(
        self, ciphertext: Ciphertext, shown: Callable[[], None], ended: Callable[[], None]
    ) -> None:
        """`shown` is called when the picture changes, and `ended` once, when the run is over."""
        super().__init__()
        self._ciphertext, self._shown, self._ended = ciphertext, shown, ended
        self.playback: Playback | None = None
        self.solution: Solution | None = None
        self.failure = ""
        self.own_letters: Mapping[int, str] = {}
        """The player's letters that the run was asked to start from."""
        self.flashing: frozenset[int] = frozenset()
        self._timer: Timer | None = None
        self._ticked = self._flashed = 0.0
        self._guided = True
        self._skipping = False

    @property
    def running(self) -> bool:
        """Whether a run is being searched for or shown."""
        return self._timer is not None

    def start(self, engine: Engine, task: Task) -> None:
        """Search in the background, and then play."""
        self.playback, self.solution, self.failure = None, None, ""
        self.flashing, self.own_letters, self._skipping = frozenset(), task.start, False
        self.display = True
        self.screen.set_focus(self)
        self._timer = self.set_interval(FRAME_SECONDS, self._tick)
        self._search(engine, task)

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def action_pause(self) -> None:
        if self.playback:
            self.playback.paused = not self.playback.paused
            self._redraw()

    def action_step(self) -> None:
        self._move(lambda playback: playback.step())

    def action_speed(self, notches: int) -> None:
        if self.playback:
            self.playback.change_speed(notches)
            self._redraw()

    def action_skip(self) -> None:
        self._skipping = True
        self._move(lambda playback: playback.skip())

    def action_stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self.workers.cancel_node(self)
            self._ended()
            self.display = False

    def abandon(self, why: str) -> None:
        """Stop any run, and keep nothing of it."""
        self.playback, self.solution, self.failure = None, None, why
        self.action_stop()

    async def action_undo(self) -> None:
        seen = self.playback is not None
        self.action_stop()
        if seen:
            await self.run_action("screen.undo")

    def render(self) -> Content:
        from cryptotui.ui.play.autosolve.beam import draw_beam
        from cryptotui.ui.play.autosolve.chains import draw_chains
        from cryptotui.ui.play.autosolve.rule import rule

        width, height = self.size
        if not self.playback:
            spinner = SPINNER[int(time.monotonic() * 10) % len(SPINNER)]
            waiting = Content.assemble((f"{spinner} ", "$accent"), "The sampler is searching.")
            return rule("Autosolve", "", width) + "\n\n" + waiting
        draw = draw_beam if self.playback.frame.swept else draw_chains
        return Content("\n").join(draw(self.playback, self._ciphertext, width, height))

    @work(exclusive=True, description="autosolve")
    async def _search(self, engine: Engine, task: Task) -> None:
        from cryptotui.game.autosolve.playback import Playback

        def prepare() -> Generator[Progress, None, tuple[Solution, Playback]]:
            solution = yield from engine.search(task)
            assert solution.replay is not None
            return solution, Playback(solution.replay, self._guided)

        try:
            self.solution, self.playback = await in_background(prepare)
        except InputError as error:
            self.failure = str(error)
            self.call_later(self.action_stop)
            return
        self._guided = False  # Once explained, for each puzzle, is enough.
        self._ticked = time.monotonic()
        self._redraw()

    def _tick(self) -> None:
        if not self.is_attached:
            return
        now = time.monotonic()
        elapsed, self._ticked = min(now - self._ticked, 0.25), now
        if self._skipping:
            self._move(lambda playback: playback.skip())
        elif self.screen.is_active:
            self._move(lambda playback: playback.advance(elapsed))
        if not self.playback:
            self.refresh()

    def _move(self, how: "Callable[[Playback], None]") -> None:
        if not (self.running and (playback := self.playback)):
            return
        before, now = playback.frame, time.monotonic()
        how(playback)
        faded = (
            self.flashing
            and not (playback.paused or playback.at_stop)
            and now - self._flashed > FLASH_SECONDS
        )
        if playback.finished:
            self.action_stop()
        elif playback.frame is not before or faded:
            self.flashing, self._flashed = playback.changed_since(before), now
            self._redraw()

    def _redraw(self) -> None:
        if self.running and self.playback:
            self.refresh()
            self._shown()
