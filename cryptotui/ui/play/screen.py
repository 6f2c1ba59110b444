"""What each of the player's commands does to the puzzle on the screen."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Static

from cryptotui.game.coach.advice import Advice, written
from cryptotui.game.progress.share import share_text
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move
from cryptotui.puzzle.key import Key
from cryptotui.solver.solution import percent
from cryptotui.ui.dialogs import Choice, FootChooser, Pause, Sheet, confirmation
from cryptotui.ui.play import commands, side
from cryptotui.ui.play.editing import SHORTCUTS
from cryptotui.ui.play.game_screen import GameScreen
from cryptotui.ui.play.tiles import EMPTY

if TYPE_CHECKING:
    from cryptotui.game.coach.word_list import Fit


class PlayScreen(GameScreen):
    """A game, with all the help that can be asked for."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *commands.bindings(commands.PLAYING, commands.GOING, commands.SETTINGS),
        ("escape", "card"),
    ]

    def on_mount(self) -> None:
        self.pane.tell_keyword = self.action_tell_keyword

    def offered(self) -> list[tuple[Widget, Sequence[commands.Command]]]:
        """What the palette should offer at present, and who carries each group out."""
        anytime = (self, commands.GOING + commands.SETTINGS)
        if self.panel.running:
            return [(self.panel, commands.WATCHING), anytime]
        return [(self, commands.PLAYING), anytime, (self.pane, commands.WRITING)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.panel.running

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
        def enter(fit: "Fit | None") -> None:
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

    @work(exclusive=True, group="review")
    async def _review(self, key: Key) -> None:
        from cryptotui.game.coach.review import review
        from cryptotui.ui.review.screen import ReviewScreen

        game = Game(self.game.puzzle, self.game.save())
        stages = await asyncio.to_thread(review, game, self.coach.hints.tutor, key)
        if stages and self.app.screen is self:
            self.leave()
            self.app.push_screen(ReviewScreen(game.puzzle.ciphertext, stages, self._heading))
