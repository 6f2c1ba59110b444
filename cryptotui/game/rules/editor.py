"""The cursor, and how typing at it becomes moves. The cursor lives outside the history."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import BLANK, Kind, Move, Symbol
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.key import BREAK


class Editor:
    """A cursor on one game. It always rests on an enciphered cell, and wraps at the ends."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._ids = game.puzzle.ciphertext.ids
        self._cells = np.flatnonzero(self._ids != MARK)
        self.cell = int(self._cells[0])
        self.pencil = False
        """Whether guesses are written in pencil."""
        if self.guess:
            self.seek_blank()

    @property
    def symbol(self) -> int:
        """The symbol under the cursor."""
        return int(self._ids[self.cell])

    @property
    def guess(self) -> str:
        """What the cell under the cursor reads as."""
        state = self.game.state
        return state.corrections.get(self.cell, state.guesses[self.symbol])

    @property
    def locked(self) -> bool:
        """Whether typing here would change nothing."""
        state = self.game.state
        return self.symbol in state.locked and self.cell not in state.corrections

    def enter(self, letter: str) -> None:
        """Guess `letter` here, for every copy of the symbol, or for a corrected cell alone."""
        if self.cell in self.game.state.corrections:
            self.correct(letter)
        else:
            self.write({self.symbol: letter})

    def write(self, letters: Mapping[int, str] | Mapping[Symbol, str]) -> None:
        """Make these guesses as one move, in pencil or in ink. Erasing is the same in both."""
        in_pencil = self.pencil and any(letters.values())
        self.game.play(Move.of(Kind.PENCIL if in_pencil else Kind.GUESS, letters))

    def ink(self) -> bool:
        """Make all the pencilled guesses firm, and say whether there were any."""
        state = self.game.state
        letters = {s: guess for s, guess in state.entries.items() if s in state.pencilled}
        return self.game.play(Move.of(Kind.GUESS, letters))

    @property
    def may_divide(self) -> bool:
        """Whether a word break can be marked before the cursor."""
        unspaced = self.game.puzzle.ciphertext.spacing is Spacing.NONE
        return unspaced and self.cell > 0 and bool(self._ids[self.cell - 1] != MARK)

    def divide(self, marked: bool) -> None:
        """Mark a word break before the cursor, or remove it."""
        if self.may_divide:
            self.game.play(Move.of(Kind.DIVIDE, {self.cell: BREAK if marked else BLANK}))

    def advance(self, skip_filled: bool) -> None:
        """Go on to where the next letter will be typed."""
        if not (skip_filled and self.seek_blank()):
            self.step(1)

    def correct(self, letter: str) -> None:
        """Make this one cell read as `letter`. BLANK hands it back to its symbol."""
        self.game.play(Move.of(Kind.CORRECT, {self.cell: letter}))

    def toggle_lock(self) -> None:
        """Lock the guess under the cursor, or unlock it."""
        kind = Kind.UNLOCK if self.symbol in self.game.state.locked else Kind.LOCK
        self.game.play(Move.of(kind, {self.symbol: BLANK}))

    def clear(self) -> None:
        """Erase the pencilled guesses; with none, all that are not locked; and then the breaks."""
        state = self.game.state
        erased = [symbol for symbol in state.entries if symbol in state.pencilled] or state.entries
        if not self.game.play(Move.of(Kind.GUESS, dict.fromkeys(erased, BLANK))):
            self.game.play(Move.of(Kind.DIVIDE, dict.fromkeys(sorted(state.breaks), BLANK)))

    def step(self, direction: int) -> None:
        """Move one cell forward (1) or back (-1)."""
        self._seek(self._cells, direction)

    def seek_blank(self, direction: int = 1) -> bool:
        """Move to the next cell without a guess, and say whether there is one."""
        blank = np.array([not guess for guess in self.game.state.guesses])
        return self._seek(self._cells[blank[self._ids[self._cells]]], direction)

    def seek_word(self, direction: int) -> None:
        """Move to the next start of a run of symbols, or to a marked break."""
        starts = self._cells[np.diff(self._cells, prepend=-2) > 1].tolist()
        self._seek(np.array(sorted({*starts, *self.game.state.breaks})), direction)

    def seek_symbol(self, symbol: int) -> None:
        """Move to the next copy of `symbol`."""
        self._seek(np.flatnonzero(self._ids == symbol), 1)

    def select(self, symbol: int) -> None:
        """Move to the nearest copy of `symbol`."""
        self._approach(np.flatnonzero(self._ids == symbol), self.cell)

    def place(self, cell: int) -> None:
        """Move to `cell`, or to the nearest one that is enciphered."""
        self._approach(self._cells, cell)

    def _seek(self, cells: NDArray[np.intp], direction: int) -> bool:
        if not cells.size:
            return False
        if direction > 0:
            self.cell = int(cells[cells.searchsorted(self.cell, "right") % cells.size])
        else:
            self.cell = int(cells[cells.searchsorted(self.cell) - 1])
        return True

    def _approach(self, cells: NDArray[np.intp], cell: int) -> None:
        self.cell = int(cells[np.abs(cells - cell).argmin()])
