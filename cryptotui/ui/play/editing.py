"""The text and the key grid together: where keys and clicks become moves."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from cryptotui.game.coach.advice import Advice, symbol_name
from cryptotui.game.coach.coach import Coach
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.state import BLANK
from cryptotui.puzzle.key import BREAK, UNKNOWN
from cryptotui.ui.dialogs import Choice, Chooser
from cryptotui.ui.play import commands
from cryptotui.ui.play.board import Board
from cryptotui.ui.play.key_grid import KeyGrid
from cryptotui.ui.play.look import Look, Tiles
from cryptotui.ui.play.side import SidePanel

SHORTCUTS = "123456789"


class EditingPane(Vertical):
    """Calls `changed` after anything that the player does, with what to tell them, if anything."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *commands.bindings(commands.WRITING),
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", "row(-1)", show=False),
        Binding("down", "row(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "edge(False)", show=False),
        Binding("end", "edge(True)", show=False),
        Binding("delete", "erase", show=False),
        Binding("backspace", "backspace", show=False),
    ]
    DEFAULT_CSS = "EditingPane { height: 1fr; min-height: 9; & > Horizontal { height: 1fr; } }"

    def __init__(
        self, coach: Coach, store: Store, changed: Callable[[Advice | None], None]
    ) -> None:
        super().__init__()
        self.editor = Editor(coach.game)
        self._coach, self._store, self._changed = coach, store, changed
        self._text = coach.game.puzzle.ciphertext
        look = Look(coach.game.state)
        self.board, self.grid = Board(self._text, look), KeyGrid(self._text, look)
        self.side = SidePanel()
        self.editable = True
        # Not a setting: the next puzzle would open on a grid with no symbols and no counts.
        self._plain_order = False

    def compose(self) -> ComposeResult:
        yield Horizontal(self.board, self.side)
        yield self.grid

    def show(self, look: Look) -> None:
        """Draw `look` in both places."""
        self.board.show(look)
        letters = self._coach.analysis.model.alphabet.letters
        self.grid.show(look, letters, self._plain_order)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.editable

    def take_key(self, event: events.Key) -> bool:
        """Write a key that is a letter or a space, and say whether it was one."""
        # With alt held, a key still carries its character.
        if not (self.editable and event.is_printable and event.character) or "alt+" in event.key:
            return False
        if event.character == " ":
            self._write(BREAK if self._coach.has_space else BLANK)
        elif event.character == "." and self._coach.has_space:
            self._write(UNKNOWN)
        elif event.character.isalpha():
            self.type(event.character)
        else:
            return False
        return True

    def on_tiles_picked(self, picked: Tiles.Picked) -> None:
        if not self.editable:
            return
        if picked.cell is not None:
            self.editor.place(picked.cell)
            self.screen.set_focus(self.board)
        elif picked.symbol is not None:
            self.editor.select(picked.symbol)
            self.screen.set_focus(self.grid)
        self._changed(None)

    def type(self, letters: str) -> None:
        """Write these letters from the cursor on."""
        language = self._coach.analysis.model.language
        for letter in language.alphabet.fold(letters):
            if letter in language.alphabet.letters:
                self._write(letter)
            else:
                self._changed(Advice(f"{letter} is no letter of {language.name}. ~ lists others."))

    def action_step(self, direction: int) -> None:
        order = self.grid.order
        if not (self._in_grid and order):
            self.editor.step(direction)
        elif self.editor.symbol in order:
            self.editor.select(order[(order.index(self.editor.symbol) + direction) % len(order)])
        else:
            self.editor.select(order[0])
        self._changed(None)

    def action_row(self, rows: int) -> None:
        cell = self.board.cell_beside(self.editor.cell, rows)
        if self._in_grid:
            if rows < 0:
                self.screen.set_focus(self.board)
        elif cell is not None:
            self.editor.place(cell)
        elif rows == 1:
            self.screen.set_focus(self.grid)
        self._changed(None)

    def action_page(self, direction: int) -> None:
        self.action_row(direction * self.board.page)

    def action_edge(self, last: bool) -> None:
        self.editor.place(len(self._text.ids) * last)
        self._changed(None)

    def action_blank(self, direction: int) -> None:
        guesses, symbol = self._coach.game.state.guesses, self.editor.symbol
        order = self.grid.order[::direction]
        if self._in_grid and symbol in order and not self._plain_order:
            after = order.index(symbol) + 1
            blanks = (s for s in order[after:] + order[:after] if not guesses[s])
            self.editor.select(next(blanks, symbol))
        else:
            self.editor.seek_blank(direction)
        self._changed(None)

    def action_word(self, direction: int) -> None:
        self.editor.seek_word(direction)
        self._changed(None)

    def action_switch(self) -> None:
        self.screen.set_focus(self.board if self._in_grid else self.grid)

    def action_order(self) -> None:
        if not self.grid.display:
            self.screen.set_focus(self.grid)  # That brings it out from behind the card.
        self._plain_order = not self._plain_order
        self._changed(Advice(f"The key is in {'plain' if self._plain_order else 'cipher'} order."))

    def action_find(self) -> None:
        def go(symbol: int | None) -> None:
            if symbol is not None:
                self.editor.seek_symbol(symbol)
                self._changed(None)

        choices = [
            Choice(symbol_name(self._text, symbol), f"× {count}", symbol)
            for symbol, count in enumerate(self._text.counts.tolist())
        ]
        self.app.push_screen(Chooser("Find which symbol?", choices), go)

    def action_erase(self) -> None:
        self._write(BLANK, advance=False)

    def action_backspace(self) -> None:
        if not self.editor.guess or self.editor.locked:
            self.action_step(-1)
        self.action_erase()

    def action_clear(self) -> None:
        self.editor.clear()
        self._changed(Advice("Cleared, but for locked letters. ctrl+z brings it all back."))

    def action_lock(self) -> None:
        state = self._coach.game.state
        # Typing has moved on from the letter that the player means.
        if not self.editor.guess:
            self.action_step(-1)
        if self.editor.symbol in state.given or not state.guesses[self.editor.symbol]:
            self._changed(Advice("Only a guess of your own can be locked or freed."))
        else:
            self.editor.toggle_lock()
            self._changed(None)

    def action_correct(self) -> None:
        if self.editor.cell in self._coach.game.state.corrections:
            self.editor.correct(BLANK)
            self._changed(Advice("This cell follows its symbol again."))
        else:
            self.editor.correct(self.editor.guess or UNKNOWN)
            self.screen.set_focus(self.board)
            self._changed(Advice("Type the letter that belongs in this one cell. * undoes that."))

    def action_special(self) -> None:
        language = self._coach.analysis.model.language
        letters = [letter for letter in language.alphabet.letters if not letter.isascii()]
        if len(letters) > 1:
            keys = SHORTCUTS.ljust(len(letters))
            choices = [Choice(k, letter, letter) for k, letter in zip(keys, letters, strict=False)]
            self.app.push_screen(Chooser("Which letter?", choices), lambda c: self.type(c or ""))
        elif letters:
            self.type(letters[0])
        else:
            self._changed(Advice(f"{language.name} needs no letters beyond A to Z."))

    @property
    def _in_grid(self) -> bool:
        # `focus()` and `has_focus` both lag by a message, and the next key may be here already.
        return self.screen.focused is self.grid

    def _write(self, letter: str, advance: bool = True) -> None:
        editor, game, advice = self.editor, self._coach.game, None
        # Whoever is typing out the sentence will overrun the letter that wins.
        if self._coach.solved and game.puzzle.answer and editor.cell not in game.state.corrections:
            return
        if editor.locked and letter != editor.guess:
            name = symbol_name(self._text, editor.symbol)
            given = editor.symbol in game.state.given
            advice = Advice(
                f"{name} is a clue." if given else f"{name} is locked. ctrl+l frees it."
            )
        editor.enter(letter)
        skip = self._store.settings.skip_filled and letter != BLANK
        if advance and self._in_grid:
            (self.action_blank if skip else self.action_step)(1)
        elif advance:
            editor.advance(skip)
        self._changed(advice)
