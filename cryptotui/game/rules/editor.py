"""The cursor, and how typing at it becomes moves. The cursor lives outside the history."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import BLANK, Kind, Move
from cryptotui.puzzle.ciphertext import MARK


class Editor:
    """A cursor on one game. It always rests on an enciphered cell, and wraps at the ends."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._ids = game.puzzle.ciphertext.ids
        self._cells = np.flatnonzero(self._ids != MARK)
        self.cell = int(self._cells[0])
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
            self.game.play(Move.of(Kind.GUESS, {self.symbol: letter}))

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
        """Erase every guess that is not locked."""
        symbols = range(len(self.game.state.guesses))
        self.game.play(Move.of(Kind.GUESS, dict.fromkeys(symbols, BLANK)))

    def step(self, direction: int) -> None:
        """Move one cell forward (1) or back (-1)."""
        self._seek(self._cells, direction)

    def seek_blank(self, direction: int = 1) -> bool:
        """Move to the next cell without a guess, and say whether there is one."""
        blank = np.array([not guess for guess in self.game.state.guesses])
        return self._seek(self._cells[blank[self._ids[self._cells]]], direction)

    def seek_word(self, direction: int) -> None:
        """Move to the next start of a run of symbols."""
        self._seek(self._cells[np.diff(self._cells, prepend=-2) > 1], direction)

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
