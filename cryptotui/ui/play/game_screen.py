"""One puzzle on the screen: it joins the pane, the coach, the clock and autosolve."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from textual import events, work
from textual.app import ComposeResult
from textual.screen import Screen

from cryptotui.errors import InputError
from cryptotui.game.autosolve.credit import credit
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.coach.advice import Advice, Tone, other_cipher
from cryptotui.game.coach.coach import Coach
from cryptotui.game.coach.tools import opening_tip
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.clock import Clock
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move
from cryptotui.puzzle.key import Key
from cryptotui.solver.engine import Task
from cryptotui.ui.background import in_background
from cryptotui.ui.in_turn import Writable
from cryptotui.ui.play import commands
from cryptotui.ui.play.autosolve.panel import AutosolvePanel
from cryptotui.ui.play.editing import EditingPane
from cryptotui.ui.play.view import WIDE, View
from cryptotui.ui.resizing import LatestSizeOnly

TALL = 34
SAVE_EVERY = 5
"""Seconds of the clock that a crash may lose. Moves are saved as they are made."""
WAITING = "The solver is reading the puzzle."
WELCOME = "Type a letter to guess. Arrows or the mouse move. Stuck? Press ? for a hint."


class GameScreen(LatestSizeOnly, Writable, Screen[None]):
    """The game. `heading` names the puzzle, the largest part first.

    `onward` are the ways to another puzzle, which the end of the game offers.
    """

    AUTO_FOCUS = "Board"
    HORIZONTAL_BREAKPOINTS = [(WIDE, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(TALL, "tall")]  # noqa: RUF012
    DEFAULT_CSS = """
    GameScreen {
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        & Speech { max-height: 50%; }
        &.wide SidePanel { display: block; }
        &.tall Notes { max-height: 5; }
        EditingPane.gridless { min-height: 4; }
        EditingPane.gridless KeyGrid { display: none; }
        &.carded EditingPane { min-height: 4; }
        &.carded KeyGrid, &.carded Speech, &.carded Notes { display: none; }
        &.tall AutosolvePanel { height: 12; }
    }
    """

    def __init__(
        self,
        game: Game,
        heading: list[str],
        store: Store,
        solvers: Solvers,
        autosolve: bool,
        onward: Sequence[commands.Command],
    ) -> None:
        super().__init__()
        self.game, self.clock = game, Clock(game)
        self._heading, self._store, self._solvers = heading, store, solvers
        self.coach = Coach(game, solvers.first_model(game.puzzle))
        self.pane = EditingPane(self.coach, store, self.changed)
        self.panel = AutosolvePanel(game.puzzle.ciphertext, self._show_frame, self._end_autosolve)
        self.view = View(self.coach, self.pane, self.panel, store, heading, onward)
        self._autosolve_at_once = autosolve
        self._runs, self._ticks = count(), count(1)
        self._saved = game.save()
        self._state = game.state
        self._waiting: Callable[[], None] | None = None
        self._refusal = self._other_cipher = ""

    def compose(self) -> ComposeResult:
        # The breakpoints would set these only after a first layout, made for the wrong widths.
        width, height = self.app.size
        self.update_classes({"wide": width >= WIDE, "tall": height >= TALL}, update=False)
        yield from self.view.widgets()

    def on_mount(self) -> None:
        if self.game.history[1:]:
            self.view.advice = self.coach.remark()
        else:
            tip = opening_tip(self.game.puzzle, self.coach.analysis.model.language)
            opening = "\n".join(filter(None, [tip, self.view.advice.text]))
            self.view.greet(Advice(opening or WELCOME))
        self.view.draw()
        self.set_interval(1, self._tick)
        # While the app starts it paints nothing, and "after the refresh" would be at once. Loading
        # the solver would then hold up the first frame.
        self.app.call_later(self.call_after_refresh, self._wake_solver)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They are fresh: a new theme reaches covered screens too.
        self.clock.start()

    def take_key(self, event: events.Key) -> bool:
        return self.pane.take_key(event)

    def leave(self) -> None:
        """Stop the clock and save, because the puzzle is about to go out of sight."""
        self.clock.stop()
        self._store.save(self.game)

    def changed(self, advice: Advice | None = None) -> None:
        """Save and redraw. Without `advice`, a new state gets the coach's remark on it."""
        self.clock.tick()
        self.coach.timed = self._store.settings.show_timer
        if self.game.state is not self._state:
            self._state, self._waiting, remark = self.game.state, None, self.coach.remark()
            advice = advice or remark
        if advice:
            self.view.advice = advice
        before, save = self._saved, self.game.save()
        if replace(save, seconds=before.seconds) != before:
            self._saved = save
            self._store.save(self.game)
        if save.outcome is not before.outcome:
            self.set_focus(self.pane.board)
            self.view.celebrate()
        self.view.draw()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self.focused is self.pane.grid and self.view.card.display:
            self.action_card()

    def action_card(self) -> None:
        """Change between a finished game's card and its key."""
        self.view.card_wanted = not self.view.card_wanted
        if self.view.card_wanted and self.coach.solved:
            self.set_focus(self.pane.board)
        self.view.draw()

    def action_autosolve(self, classic: bool = False) -> None:
        if self._other_cipher:
            self.changed(Advice(self._other_cipher, Tone.WARNING))
            return
        try:
            language = self.coach.analysis.model.language
            engine = self._solvers.watched(language, classic, self.game.puzzle.family)
        except InputError as error:
            self.changed(Advice(str(error), Tone.WARNING))
            return
        task = self._solvers.autosolve_task(self.game, next(self._runs), afresh=self.coach.solved)
        self._waiting, self.pane.editable = None, False
        self.panel.start(engine, task)
        self.changed(Advice("" if self.coach.solution else WAITING))

    def _show_frame(self) -> None:
        if not (self.game.autosolved or self.game.over):
            self.game.autosolved = True
            self._store.save(self.game)
        self.view.draw()

    def _end_autosolve(self) -> None:
        playback, solution = self.panel.playback, self.panel.solution
        advice = Advice(self.panel.failure, Tone.WARNING)
        if playback and solution:
            self.game.play(Move.of(Kind.AUTOSOLVE, dict(enumerate(playback.frame.guesses))))
            advice = self.coach.after_autosolve(solution if playback.finished else None)
            if playback.finished:
                found = credit(playback.replay, self.game.puzzle.ciphertext)
                advice = replace(advice, text=f"{advice.text.strip()}\n{found}")
        self.pane.editable = True
        self.set_focus(self.pane.board)
        self.changed(advice)

    def _wake_solver(self) -> None:
        self._keep()
        self._survey()
        if self._autosolve_at_once:
            self.action_autosolve()

    @work
    async def _survey(self) -> None:
        """Have the solver read the puzzle, so that hints and checks are ready when asked for."""
        task = Task(self.game.puzzle, seed=self._solvers.seed)
        try:
            solution = await in_background(lambda: self._solvers.survey(task))
        except InputError as error:
            self._refusal = f"The solver cannot help: {error}."
            self.changed(Advice(self._refusal, Tone.WARNING))
            return
        if solution.diagnosis:
            self._refusal = self._other_cipher = other_cipher(solution)
            self.panel.abandon(self._refusal)
            self.changed(Advice(self._refusal, Tone.WARNING))
            return
        self.coach.learn(solution)
        waiting, self._waiting = self._waiting, None
        self.changed(self.coach.remark() if self.game.state.full else None)
        if waiting:
            waiting()

    def _with_key(self, advise: Callable[[Key], Advice]) -> None:
        if key := self.coach.key:
            self.changed(advise(key))
        else:
            self._wait(lambda: self._with_key(advise))

    def _wait(self, then: Callable[[], None]) -> None:
        self._waiting = then
        self.changed(Advice(self._refusal, Tone.WARNING) if self._refusal else Advice(WAITING))

    def _tick(self) -> None:
        self.clock.tick()
        self.view.draw_heading()
        due = next(self._ticks) % SAVE_EVERY == 0 and self.is_current
        if due and (self._store.problem or not self.game.over):
            self._keep()

    def _keep(self) -> None:
        problem = self._store.problem
        self._store.save(self.game)
        if self._store.problem != problem:
            self.view.draw()
