"""The lab's screen: it turns keys into settings, and keeps the panels up with the chains."""

import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer

from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack
from cryptotui.language.transitions.matrix import SHIPPED, Matrix, load_matrix
from cryptotui.mcmc.classic.engine import ClassicEngine
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Engine, Task
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.ui.background import in_background
from cryptotui.ui.lab import HAMLET
from cryptotui.ui.lab.comparisons import ChainsPanel, EnginesPanel
from cryptotui.ui.lab.controls import SPEEDS, TEMPERATURES, Controls, Panels, turned
from cryptotui.ui.lab.experiment import CHAINS, LOOK_AHEAD, set_up
from cryptotui.ui.lab.guide import GuideScreen
from cryptotui.ui.lab.header import Dials
from cryptotui.ui.lab.pairs import HeatLegend, ReadingMap, ReferenceMap
from cryptotui.ui.lab.panel import Panel, Scene
from cryptotui.ui.lab.plot import TracePanel
from cryptotui.ui.lab.steps import LogPanel, ProposalPanel, ReadingPanel
from cryptotui.ui.lab.track import Verdict
from cryptotui.ui.resizing import LatestSizeOnly

FRAME = 1 / 30
ROOMY = (132, 40)
"""The columns and rows that every panel at once needs."""
WIDE = 116
"""The columns that leave room for the log of proposals."""
EVERY_FRAME = (ReadingPanel, ProposalPanel)
IN_TURN = ((TracePanel,), (ReadingMap,), (ChainsPanel, LogPanel))
"""The panels that are costly to draw take a frame each."""

SHOWN: dict[Panels, tuple[type[Panel], ...]] = {
    Panels.ALL: (
        *(ReadingPanel, ProposalPanel, LogPanel, TracePanel),
        *(ReferenceMap, ReadingMap, ChainsPanel, EnginesPanel),
    ),
    Panels.STEPS: (ReadingPanel, ProposalPanel, LogPanel, TracePanel),
    Panels.CHAINS: (TracePanel, ChainsPanel),
    Panels.PAIRS: (ReadingPanel, ReferenceMap, ReadingMap, HeatLegend),
    Panels.ENGINES: (EnginesPanel,),
}


class LabScreen(LatestSizeOnly, Screen[None]):
    """Metropolis on a puzzle, by default the Hamlet passage. Escape dismisses it."""

    CSS_PATH = "screen.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "run", "Run", tooltip="Run or pause", id="lab.run"),
        Binding("right,full_stop", "step", "Step", tooltip="One proposal", id="lab.step"),
        Binding("a", "seek(False)", "Next accepted move", show=False, id="lab.accepted"),
        Binding("d", "seek(True)", "Next downhill move", show=False, id="lab.downhill"),
        Binding("plus,equals_sign", "speed(1)", "Speed", key_display="+-", id="lab.faster"),
        Binding("minus", "speed(-1)", "Slower", show=False, id="lab.slower"),
        Binding("up", "heat(1)", "Heat", key_display="↑↓", id="lab.hotter"),
        Binding("down", "heat(-1)", "Colder", show=False, id="lab.colder"),
        Binding("r", "restart", "Restart", tooltip="New random keys", id="lab.restart"),
        Binding("b", "book", "Book", tooltip="Another reference text", id="lab.book"),
        Binding("c", "watch", "Chain", tooltip="Watch the next chain", id="lab.watch"),
        Binding("z", "zoom", "Zoom the plot", show=False, id="lab.zoom"),
        Binding("tab", "next_view(1)", "Next view", show=False, id="lab.next"),
        Binding("shift+tab", "next_view(-1)", "Previous view", show=False, id="lab.previous"),
        *(Binding(v.value, f"view('{v.value}')", v.name.title(), show=False) for v in Panels),
        Binding("question_mark,f1,backslash", "guide", "Help", id="lab.help"),
        Binding("escape,q", "dismiss", "Close", id="lab.close"),
    ]

    def __init__(
        self, puzzle: Puzzle | None = None, references: Sequence[Matrix] = (), seed: int = 0
    ) -> None:
        """`references` are the matrices to switch among, by default the shipped ones."""
        super().__init__()
        self._pressed = self._gave_way = False
        self._first_task = Task(puzzle or open_pack(HAMLET)[0], seed=seed)
        self._references = cycle(references or [load_matrix(name) for name in SHIPPED])
        self._turns = cycle(IN_TURN)
        self._last_frame = 0.0
        self.controls = Controls()
        self.scene: Scene | None = None
        """None until the chain has been compiled."""

    def compose(self) -> ComposeResult:
        yield Dials()
        yield ReadingPanel()
        yield Horizontal(ProposalPanel(), LogPanel(), TracePanel(), id="upper")
        comparisons = Vertical(ChainsPanel(), EnginesPanel(), id="comparisons")
        yield Horizontal(ReferenceMap(), ReadingMap(), HeatLegend(), comparisons, id="lower")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._panels = list(self.query(Panel))
        self._timer = self.set_interval(FRAME, self._frame, pause=True)
        self.app.theme_changed_signal.subscribe(self, lambda _: self._draw())
        self.query_one(ReadingPanel).put("Loading the chain.")
        self._arrange()
        self.call_after_refresh(self._prepare)

    def on_resize(self, event: events.Resize) -> None:
        roomy = event.size.width >= ROOMY[0] and event.size.height >= ROOMY[1]
        if roomy != self.controls.roomy:
            self.controls.roomy = roomy
            if self.controls.view in (Panels.ALL, Panels.STEPS):
                self.controls.view = self.controls.views[0]
        self._arrange()

    def on_key(self) -> None:
        self._pressed = True

    def on_panel_resized(self, event: Panel.Resized) -> None:
        self._draw([type(event.panel)])

    def action_run(self) -> None:
        self._set_running(not self.controls.running)
        self._draw()

    def action_step(self) -> None:
        self._set_running(False)
        if self.scene:
            self.scene.experiment.advance(1, self.controls.temperature)
        self._draw()

    def action_seek(self, downhill: bool) -> None:
        self._set_running(False)
        wanted = [Verdict.DOWNHILL] if downhill else [Verdict.DOWNHILL, Verdict.UPHILL]
        if self.scene and not self.scene.experiment.seek(wanted, self.controls.temperature):
            self.notify(f"None in {LOOK_AHEAD:,} proposals. A hotter chain accepts more: press ↑.")
        self._draw()

    def action_speed(self, notches: int) -> None:
        self.controls.speed = turned(SPEEDS, self.controls.speed, notches)
        self._draw([Dials])

    def action_heat(self, notches: int) -> None:
        self.controls.temperature = turned(TEMPERATURES, self.controls.temperature, notches)
        self._draw([Dials])

    def action_restart(self) -> None:
        if self.scene:
            self.scene.experiment.restart(self.scene.experiment.seed + 1)
            self._solve_classically(self.scene)

    def action_book(self) -> None:
        if not self.scene:
            return
        if (matrix := next(self._references)) is self.scene.experiment.likelihood.matrix:
            self.notify("No other book has this alphabet. Give one as a second --model.")
            return
        self.scene.experiment.switch_to(matrix)
        self._solve_classically(self.scene)

    def action_watch(self) -> None:
        if self.scene:
            self.scene.experiment.watched = (self.scene.experiment.watched + 1) % CHAINS
        self._draw()

    def action_zoom(self) -> None:
        self.controls.zoomed = not self.controls.zoomed
        self._draw([TracePanel])

    def action_view(self, key: str) -> None:
        if Panels(key) in self.controls.views:
            self.controls.view = Panels(key)
            self._arrange()
        else:
            self.notify(f"Every panel at once needs a terminal of {ROOMY[0]} by {ROOMY[1]}.")

    def action_next_view(self, notches: int) -> None:
        views = self.controls.views
        self.action_view(views[(views.index(self.controls.view) + notches) % len(views)].value)

    def action_guide(self) -> None:
        self._set_running(False)
        self._draw()
        self.app.push_screen(GuideScreen())

    @work
    async def _prepare(self) -> None:
        task, matrix = self._first_task, next(self._references)
        try:
            self.scene = Scene(await in_background(partial(set_up, task, matrix)), self.controls)
        except InputError as error:
            self.query_one(ReadingPanel).put(f"The lab cannot take this puzzle: {error}.")
            return
        self._arrange()
        self._solve_classically(self.scene)
        await self._solve(self.scene, "default", TemperedEngine())

    @work(group="classic", exclusive=True)
    async def _solve_classically(self, scene: Scene) -> None:
        scene.results.pop("classic", None)
        self._draw()
        await self._solve(scene, "classic", ClassicEngine(scene.experiment.likelihood.matrix))

    async def _solve(self, scene: Scene, name: str, engine: Engine) -> None:
        task = replace(self._first_task, seed=scene.experiment.seed)
        try:
            scene.results[name] = await in_background(partial(engine.search, task))
        except InputError as error:
            scene.results[name] = error
        self._draw([EnginesPanel, TracePanel])

    def _set_running(self, running: bool) -> None:
        self.controls.running = running
        self._last_frame = time.monotonic()
        (self._timer.resume if running else self._timer.pause)()

    def _frame(self) -> None:
        # After a key press, skip one frame so that the key's own repaint is not kept waiting.
        # Never two in a row, or a held key would stop the chains.
        self._gave_way, self._pressed = self._pressed and not self._gave_way, False
        if self._gave_way:
            return
        before, self._last_frame = self._last_frame, time.monotonic()
        if self.scene and (due := self.controls.proposals_in(self._last_frame - before)):
            self.scene.experiment.advance(due, self.controls.temperature)
            is_slow = self.controls.speed * FRAME * len(IN_TURN) <= 1
            self._draw(None if is_slow else [*EVERY_FRAME, *next(self._turns)])

    def _arrange(self) -> None:
        """Show the panels of the current view."""
        shown = {Dials, *SHOWN[self.controls.view]}
        if self.scene is None:
            shown = {Dials, ReadingPanel}
        if self.size.width < WIDE:
            shown.discard(LogPanel)
        for panel in self.query(Panel):
            panel.display = type(panel) in shown
        for box in reversed(self.query("#upper, #lower, #comparisons")):
            box.display = any(child.display for child in box.children)
        self.set_classes(self.controls.view.name.lower())
        self.set_class(self.size.height >= 30, "tall")
        self._draw()

    def _draw(self, kinds: Collection[type[Panel]] | None = None) -> None:
        """Bring the visible panels, or those of some kinds, up to date."""
        for panel in self._panels:
            if (
                self.scene
                and panel.display
                and panel.size
                and (kinds is None or type(panel) in kinds)
            ):
                panel.draw(self.scene)
