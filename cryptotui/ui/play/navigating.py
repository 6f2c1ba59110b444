"""The text and the key grid together, and moving the cursor about in them."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from cryptotui.game.coach.advice import Advice, symbol_name
from cryptotui.game.coach.coach import Coach
from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.homophone_editor import HomophoneEditor
from cryptotui.game.rules.key_editor import Column, KeyEditor
from cryptotui.game.rules.state import Symbol
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.puzzle.printing import visible
from cryptotui.ui.dialogs import Choice
from cryptotui.ui.play.board import Board
from cryptotui.ui.play.finder import Finder
from cryptotui.ui.play.homophone_grid import HomophoneGrid
from cryptotui.ui.play.key_grid import KeyGrid
from cryptotui.ui.play.look import Look
from cryptotui.ui.play.side import SidePanel
from cryptotui.ui.play.tiles import Tiles

PENCIL = "Pencil · ( puts it down · ) inks in · ctrl+x rubs out"


class CursorPane(Vertical):
    """Calls `changed` after anything that the player does, with what to tell them, if anything."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", "row(-1)", show=False),
        Binding("down", "row(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "edge(False)", show=False),
        Binding("end", "edge(True)", show=False),
    ]
    DEFAULT_CSS = "CursorPane { height: 1fr; min-height: 9; & > Horizontal { height: 1fr; } }"

    def __init__(self, coach: Coach, changed: Callable[[Advice | None], None]) -> None:
        super().__init__()
        self.editor = Editor(coach.game)
        self._coach, self._changed = coach, changed
        self._text = coach.game.puzzle.ciphertext
        look = Look(coach.game.state)
        shares_letters = coach.game.puzzle.family == HOMOPHONIC
        self.board = Board(self._text, look)
        self.grid = (HomophoneGrid if shares_letters else KeyGrid)(self._text, look)
        self.side = SidePanel()
        self.editable = True
        letters = coach.analysis.model.alphabet.letters
        self._key = (HomophoneEditor if shares_letters else KeyEditor)(self.editor, letters)

    @property
    def key(self) -> KeyEditor:
        """The grid's cursor. The alphabet changes if the solver finds another language."""
        if (letters := self._coach.analysis.model.alphabet.letters) != self._key.letters:
            self._key = type(self._key)(self.editor, letters, self._key.plain_order)
        return self._key

    @property
    def symbol(self) -> Symbol | None:
        """The symbol under the cursor. In the grid it may be absent, or a letter may have none."""
        column = self.key.column if self._in_grid else None
        return column.symbol if column else self.editor.symbol

    def compose(self) -> ComposeResult:
        yield Horizontal(self.board, self.side)
        yield self.grid

    def show(self, look: Look) -> None:
        """Draw `look` in both places."""
        state, solved = look.state, self._coach.solved
        if solved and state.pencilled:  # A solution is on trial no longer.
            look = replace(look, state=replace(state, pencilled=state.pencilled & {*state.absent}))
        if self.editable and self._in_grid:
            symbol = look.symbol if isinstance(self.symbol, int) else None
            look = replace(look, symbol=symbol, column=self.key.column)
        self.board.show(look)
        if isinstance(self.grid, HomophoneGrid):
            self.grid.compare_with(self._coach.analysis)
        self.grid.show(look, self.key)
        pencil = PENCIL if self.editor.pencil and self.editable and not solved else None
        if pencil != self.board.border_subtitle:
            self.board.border_subtitle = pencil

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.editable

    def on_tiles_picked(self, picked: Tiles.Picked) -> None:
        if not self.editable:
            return
        if picked.cell is not None:
            self.editor.place(picked.cell)
            self.screen.set_focus(self.board)
        else:
            self.key.select(picked.column)
            self.screen.set_focus(self.grid)
        self._changed(None)

    def action_step(self, direction: int) -> None:
        if not self._move_in_stacks(direction, 0):
            (self.key if self._in_grid else self.editor).step(direction)
        self._changed(None)

    def action_row(self, rows: int) -> None:
        cell = self.board.cell_beside(self.editor.cell, rows)
        if self._move_in_stacks(0, rows):
            self._changed(None)
        elif rows < 0 if self._in_grid else (cell is None and rows == 1):
            self.action_switch()
        elif cell is not None and not self._in_grid:
            self.editor.place(cell)
            self._changed(None)

    def action_page(self, direction: int) -> None:
        self.action_row(direction * self.board.page)

    def action_edge(self, last: bool) -> None:
        if self._in_grid:
            self.key.select(self.key.stops[-1 if last else 0] if self.key.stops else None)
        else:
            self.editor.place(len(self._text.ids) if last else 0)
        self._changed(None)

    def action_blank(self, direction: int) -> None:
        if self._in_grid:
            self.key.step(direction, to_blank=True)
        else:
            self.editor.seek_blank(direction)
        self._changed(None)

    def action_word(self, direction: int) -> None:
        self.editor.seek_word(direction)
        self._changed(None)

    def action_switch(self) -> None:
        self.key.select(None)
        self.screen.set_focus(self.board if self._in_grid else self.grid)
        self._changed(self._way_to_type() if self._in_grid and self.key.takes_symbols else None)

    def action_order(self) -> None:
        if not self.grid.display:
            self.screen.set_focus(self.grid)  # That brings it out from behind the card.
        # Not a setting: the next puzzle would open on a grid with no symbols and no counts.
        self.key.plain_order = not self.key.plain_order
        self.key.select(None)
        self._changed(self._way_to_type())

    def action_find(self) -> None:
        def go(symbol: int | None) -> None:
            if symbol is not None:
                self.editor.seek_symbol(symbol)
                self.key.select(None)
                self._changed(None)

        guesses = map(visible, self._coach.game.state.guesses)
        choices = [
            Choice(symbol_name(self._text, symbol), f"× {count}  {guess}", symbol)
            for symbol, (count, guess) in enumerate(zip(self._text.counts, guesses, strict=True))
        ]
        self.app.push_screen(Finder(choices), go)

    @property
    def _in_grid(self) -> bool:
        # `focus()` and `has_focus` both lag by a message, and the next key may be here already.
        return self.screen.focused is self.grid

    def _move_in_stacks(self, across: int, down: int) -> bool:
        """Go to the symbol that is drawn that way, if the cursor is in a key that has one there."""
        if not (self._in_grid and isinstance(self.grid, HomophoneGrid)):
            return False
        if (symbol := self.grid.symbol_beside(self.editor.symbol, across, down)) is not None:
            self.key.select(Column(symbol))
        return symbol is not None

    def _retreat(self) -> None:
        """Go back to the letter that was last typed."""
        if self._in_grid:
            self.key.retreat()
        else:
            self.editor.step(-1)

    def _way_to_type(self) -> Advice:
        order = f"The key is in {'plain' if self.key.plain_order else 'cipher'} order."
        if self.key.takes_symbols:
            return Advice(f"{order} In it, type the symbol under each letter.")
        return Advice(order)
