"""One puzzle on the screen: it joins the pane, the coach, the clock and autosolve."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from cryptotui.errors import InputError
from cryptotui.game.analysis.analysis import Fit
from cryptotui.game.autosolve.credit import credit
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.coach.advice import Advice, Tone, other_cipher, written
from cryptotui.game.coach.coach import Coach
from cryptotui.game.coach.tools import opening_tip
from cryptotui.game.progress.share import share_text
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.clock import Clock
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move
from cryptotui.puzzle.key import Key
from cryptotui.solver.engine import Task
from cryptotui.solver.solution import percent
from cryptotui.ui.background import in_background
from cryptotui.ui.dialogs import Choice, FootChooser, Pause, Sheet, confirmation
from cryptotui.ui.play import commands, side
from cryptotui.ui.play.autosolve.panel import AutosolvePanel
from cryptotui.ui.play.editing import SHORTCUTS, EditingPane
from cryptotui.ui.play.look import EMPTY
from cryptotui.ui.play.view import WIDE, View
from cryptotui.ui.resizing import LatestSizeOnly
from cryptotui.ui.themed_app import Writable

TALL = 34
SAVE_EVERY = 5
"""Seconds of the clock that a crash may lose. Moves are saved as they are made."""
WAITING = "The solver is reading the puzzle."
WELCOME = "Type a letter to guess. Arrows or the mouse move. Stuck? Press ? for a hint."


class PlayScreen(LatestSizeOnly, Writable, Screen[None]):
    """The game. `heading` names the puzzle, the largest part first.

    `onward` are the ways to another puzzle, which the end of the game offers.
    """

    AUTO_FOCUS = "Board"
    HORIZONTAL_BREAKPOINTS = [(WIDE, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(TALL, "tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *commands.bindings(commands.PLAYING, commands.GOING, commands.SETTINGS),
        ("escape", "card"),
    ]
    DEFAULT_CSS = """
    PlayScreen {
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
        self.pane.tell_keyword = self.action_tell_keyword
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
            self.view.greet(self.view.advice if self.view.advice.text else Advice(tip or WELCOME))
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

    def offered(self) -> list[tuple[Widget, Sequence[commands.Command]]]:
        """What the palette should offer at present, and who carries each group out."""
        anytime = (self, commands.GOING + commands.SETTINGS)
        if self.panel.running:
            return [(self.panel, commands.WATCHING), anytime]
        return [(self, commands.PLAYING), anytime, (self.pane, commands.WRITING)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.panel.running

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self.focused is self.pane.grid and self.view.card.display:
            self.action_card()

    def action_card(self) -> None:
        """Change between a finished game's card and its key."""
        self.view.card_wanted = not self.view.card_wanted
        if self.view.card_wanted and self.coach.solved:
            self.set_focus(self.pane.board)
        self.view.draw()

    def action_undo(self) -> None:
        self.changed(None if self.game.undo() else Advice("There is nothing to undo."))

    def action_redo(self) -> None:
        self.changed(None if self.game.redo() else Advice("There is nothing to redo."))

    def action_hint(self) -> None:
        def give(key: Key) -> Advice:
            advice = self.coach.hint(key)
            if advice.cursor is not None:
                self.pane.editor.place(advice.cursor)
            return advice

        if self.coach.solved:
            self.action_review()
        else:
            self._with_key(give)

    def action_review(self) -> None:
        if not (self.game.over or self.game.autosolved):
            self.changed(Advice("The review opens once you finish, or autosolve."))
        elif key := self.coach.reading:
            self._review(key)
        else:
            self._wait(self.action_review)

    def action_reveal(self) -> None:
        if isinstance(symbol := self.pane.symbol, int):
            self._with_key(lambda key: self.coach.reveal(symbol, key))
        else:
            self.changed(Advice("Only a symbol of the text can be revealed."))

    def action_tell_keyword(self) -> None:
        self._with_key(lambda _key: self.coach.tell_keyword())

    def action_check(self) -> None:
        self._with_key(lambda _key: self.coach.check())

    def action_give_up(self) -> None:
        def decide(sure: bool | None) -> None:
            if sure:
                self._with_key(self.coach.give_up)

        self.app.push_screen(confirmation("Give up?", "Show the answer. It is not a win"), decide)

    def action_words(self) -> None:
        def enter(fit: Fit | None) -> None:
            if fit:
                self.game.play(
                    Move.of(Kind.PENCIL if self.pane.editor.pencil else Kind.WORD, fit.letters)
                )
                self.pane.editor.place(fit.cells[-1])
                self.pane.editor.seek_blank()
                self.changed()

        fits = self.coach.words(self.pane.editor.cell, len(SHORTCUTS))
        if not fits:
            self.changed(Advice("No word in the dictionary fits here with your letters."))
            return
        self.changed()
        word = written(self.game.puzzle.ciphertext, max((fit.cells for fit in fits), key=len))
        choices = [
            Choice(key, f"{fit.text} {percent(fit.probability)}", fit)
            for key, fit in zip(SHORTCUTS, fits, strict=False)
        ]
        self.app.push_screen(FootChooser(f"Words that fit {word}", choices), enter)

    def action_frequencies(self) -> None:
        tables = side.frequency_tables(self.coach.analysis, self.game.state)
        self.app.push_screen(Sheet("Frequencies", Static(tables)))

    def action_readings(self) -> None:
        if not (self.game.over or self.game.autosolved):
            self.changed(Advice("The solver's readings are shown once you finish, or autosolve."))
        elif solution := self.coach.solution:
            body = side.readings(self.coach.analysis, solution, whole=True)
            self.app.push_screen(Sheet("The solver's readings", Static(body)))
        else:
            self._wait(self.action_readings)

    def action_notes(self) -> None:
        notes = "\n\n".join([" · ".join(self._heading), *self.view.notes])
        self.app.push_screen(Sheet("Notes", notes))

    def action_pause(self) -> None:
        self.leave()
        self.app.push_screen(Pause())

    def action_share(self) -> None:
        if not self.game.over:
            self.changed(Advice("There will be a result to share when the puzzle is finished."))
            return
        text = share_text(self.game, " · ".join(self._heading))
        self.app.copy_to_clipboard(text)
        self.app.push_screen(Sheet("Copied, if your terminal allows it", text))

    def action_copy(self) -> None:
        letters = [guess or EMPTY for guess in self.game.state.guesses]
        text = list(self.game.puzzle.ciphertext.read(letters))
        for cell, letter in self.game.state.corrections.items():
            text[cell] = letter
        self.app.copy_to_clipboard("".join(text))
        self.changed(Advice("The reading is copied, if your terminal allows it."))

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

    @work(exclusive=True, group="review")
    async def _review(self, key: Key) -> None:
        from cryptotui.game.coach.review import review
        from cryptotui.ui.review.screen import ReviewScreen

        game = Game(self.game.puzzle, self.game.save())
        stages = await asyncio.to_thread(review, game, self.coach.hints.tutor, key)
        if stages and self.app.screen is self:
            self.leave()
            self.app.push_screen(ReviewScreen(game.puzzle.ciphertext, stages, self._heading))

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
