"""Autosolve: the sampler runs on a thread, and this panel then plays its record back."""

import time
from collections.abc import Callable, Generator
from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from cryptotui.errors import InputError
from cryptotui.game.autosolve.narration import changed
from cryptotui.game.autosolve.playback import Playback
from cryptotui.solver.engine import Engine, Progress, Task
from cryptotui.solver.solution import Solution
from cryptotui.ui.background import in_background
from cryptotui.ui.play import commands
from cryptotui.ui.play.gauges import columns
from cryptotui.ui.theme import MUTED

FRAME_SECONDS = 1 / 30
FLASH_SECONDS = 0.35
STATS_WIDTH = 41
SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class AutosolvePanel(Widget, can_focus=True):
    """The trace and the figures of a run. It has the keyboard for as long as the run lasts."""

    BINDINGS: ClassVar[list[BindingType]] = commands.bindings(commands.WATCHING)
    DEFAULT_CSS = """
    AutosolvePanel {
        display: none;
        height: 4;
        padding: 0 1;
        border-top: solid $accent;
        border-title-color: $accent;
        border-title-style: bold;
        text-wrap: nowrap;
    }
    """

    def __init__(self, shown: Callable[[], None], ended: Callable[[], None]) -> None:
        """`shown` is called when the picture changes, and `ended` once, when the run is over."""
        super().__init__()
        self._shown, self._ended = shown, ended
        self.playback: Playback | None = None
        self.solution: Solution | None = None
        self.failure = ""
        self.flashing: frozenset[int] = frozenset()
        self._timer: Timer | None = None
        self._ticked = self._flashed = 0.0
        self._trace: list[float] = []
        self._drawn = 0
        self._skipping = False

    @property
    def running(self) -> bool:
        """Whether a run is being searched for or shown."""
        return self._timer is not None

    def start(self, engine: Engine, task: Task) -> None:
        """Search in the background, and then play."""
        self.playback, self.solution, self.failure = None, None, ""
        self.flashing, self._trace, self._skipping = frozenset(), [], False
        self.border_title = "Autosolve"
        self.display = True
        self.screen.set_focus(self)
        self._timer = self.set_interval(FRAME_SECONDS, self._tick)
        self._search(engine, task)

    def action_pause(self) -> None:
        if self.playback:
            self.playback.paused = not self.playback.paused
            self.refresh()

    def action_step(self) -> None:
        self._move(Playback.step)

    def action_speed(self, notches: int) -> None:
        if self.playback:
            self.playback.change_speed(notches)
            self.refresh()

    def action_skip(self) -> None:
        self._skipping = True
        self._move(Playback.skip)

    def action_stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self.workers.cancel_node(self)
            self._ended()
            self.display = False

    async def action_undo(self) -> None:
        seen = self.playback is not None
        self.action_stop()
        if seen:
            await self.run_action("screen.undo")

    def render(self) -> Content:
        width, height = self.size
        if not self.playback:
            spinner = SPINNER[int(time.monotonic() * 10) % len(SPINNER)]
            return Content.assemble((f"\n{spinner} ", "$accent"), "The sampler is searching.")
        stats = self._stats(self.playback) if width > STATS_WIDTH + 10 else []
        chart = self._chart(self.playback, max(width - STATS_WIDTH * bool(stats), 1), height)
        above = max(height - len(stats), 0) // 2
        for line, figures in enumerate(stats[:height], above):
            chart[line] += figures
        return Content("\n").join(chart)

    @work(exclusive=True, description="autosolve")
    async def _search(self, engine: Engine, task: Task) -> None:
        def prepare() -> Generator[Progress, None, tuple[Solution, Playback]]:
            solution = yield from engine.search(task)
            assert solution.replay is not None
            return solution, Playback(solution.replay)

        try:
            self.solution, self.playback = await in_background(prepare)
        except InputError as error:
            self.failure = str(error)
            self.call_later(self.action_stop)
            return
        self.border_title = "Autosolve · the engine's own log-likelihood"
        self._ticked = time.monotonic()
        self.refresh()
        self._shown()

    def _tick(self) -> None:
        if not self.is_attached:
            return
        now = time.monotonic()
        elapsed, self._ticked = min(now - self._ticked, 0.25), now
        if self._skipping:
            self._move(Playback.skip)
        elif self.screen.is_active:
            self._move(lambda playback: playback.advance(elapsed))
        if not self.playback or self._seen(self.playback) != self._drawn:
            self.refresh()

    def _move(self, how: Callable[[Playback], None]) -> None:
        if not (self.running and (playback := self.playback)):
            return
        before, now = playback.frame, time.monotonic()
        how(playback)
        faded = self.flashing and not playback.paused and now - self._flashed > FLASH_SECONDS
        if playback.finished:
            self.action_stop()
        elif playback.frame is not before or faded:
            self.flashing, self._flashed = changed(before.key, playback.frame.key), now
            self.refresh()
            self._shown()

    def _seen(self, playback: Playback) -> int:
        """How many columns of the trace lie in the past."""
        return min(int(playback.progress * len(self._trace)) + 1, len(self._trace))

    def _chart(self, playback: Playback, width: int, height: int) -> list[Content]:
        if len(self._trace) != width:
            scores = playback.trace(width)
            low, high = min(scores), max(scores)
            self._trace = [(score - low) / (high - low or 1) for score in scores]
        seen = self._drawn = self._seen(playback)
        lines = []
        for line, text in enumerate(columns(self._trace[:seen], height)):
            ahead = ("·" if line == height - 1 else " ") * (width - seen)
            tint = f"$primary {100 - 35 * line // max(height - 1, 1)}%"
            parts = (text[:-1], tint), (text[-1], "$accent"), (ahead, "$foreground 30%")
            lines.append(Content.assemble(*parts))
        return lines

    def _stats(self, playback: Playback) -> list[Content]:
        frame, proposal = playback.frame, playback.frame.proposal
        rows = (
            (
                "step",
                f"{proposal.step:,}" if proposal else "0",
                "now",
                f"{frame.log_likelihood:.1f}",
            ),
            (
                "temperature",
                f"{proposal.temperature:.2f}" if proposal else "–",
                "best",
                f"{frame.best:.1f}",
            ),
            (
                "accepted",
                f"{frame.acceptance:.1%}",
                "speed",
                "paused" if playback.paused else f"×{playback.speed:g}",
            ),
        )
        return [
            Content.assemble(
                (f"  {first:<12}", MUTED),
                (f"{value:>8}", "bold"),
                (f"   {second:<6}", MUTED),
                (f"{other:>10}", "bold"),
            )
            for first, value, second, other in rows
        ]
