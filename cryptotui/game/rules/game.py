"""One game: a history of moves with a place in it, and how the game ended."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate

from cryptotui.game.rules.state import Kind, Move, State
from cryptotui.puzzle.key import MARKS, Key
from cryptotui.puzzle.puzzle import Puzzle


class Outcome(StrEnum):
    """How a game stands. The values are written in saved games."""

    PLAYING = "playing"
    UNAIDED = "unaided"
    HINTED = "hinted"
    AUTOSOLVED = "autosolved"
    GAVE_UP = "gave up"


@dataclass(frozen=True)
class Save:
    """All that a game needs, besides its puzzle, to reopen as it was left."""

    moves: tuple[Move, ...] = ()
    index: int = 0
    """How many of the moves are in force. The rest can be redone."""
    seconds: float = 0.0
    hints: float = 0
    """A nudge counts for a part of one."""
    autosolved: bool = False
    """Whether the player has seen the sampler work. Like a hint, that cannot be undone."""
    outcome: Outcome = Outcome.PLAYING
    times: tuple[float, ...] = ()
    """The clock at each move. The first release kept none."""


class Game:
    """A puzzle being played. The first ending counts, whatever is undone after it."""

    def __init__(self, puzzle: Puzzle, save: Save | None = None) -> None:
        save = save or Save()
        self.puzzle = puzzle
        self.seconds = save.seconds
        self.hints = save.hints
        self.autosolved = save.autosolved
        self.outcome = save.outcome
        self._moves = list(save.moves)
        self._times = [*save.times, *[0.0] * (len(save.moves) - len(save.times))]
        self._index = save.index
        self._states = list(accumulate(save.moves, State.after, initial=State.opening(puzzle)))

    @property
    def state(self) -> State:
        """The board as it stands."""
        return self._states[self._index]

    @property
    def history(self) -> list[State]:
        """The states that led here, from the opening one to this one."""
        return self._states[: self._index + 1]

    @property
    def over(self) -> bool:
        """Whether the game has been won or given up."""
        return self.outcome is not Outcome.PLAYING

    @property
    def unchanged(self) -> list[int]:
        """The symbols that are guessed as themselves, where the puzzle says that none is."""
        if not self.puzzle.no_self:
            return []
        pairs = enumerate(zip(self.puzzle.ciphertext.symbols, self.state.guesses, strict=True))
        return [
            s for s, (written, guess) in pairs if written == guess and s not in self.state.given
        ]

    def save(self) -> Save:
        """The game as plain data."""
        moves, times = tuple(self._moves), tuple(self._times)
        return Save(
            moves, self._index, self.seconds, self.hints, self.autosolved, self.outcome, times
        )

    def play(self, move: Move) -> bool:
        """Make a move, and say whether it changed anything. If so, it ends what could be redone."""
        if not self.over:
            self.autosolved |= move.kind is Kind.AUTOSOLVE
            if move.kind is Kind.GIVE_UP:
                self.outcome = Outcome.GAVE_UP
        state = self.state.after(move)
        if state == self.state:
            return False
        self._moves[self._index :] = [move]
        self._times[self._index :] = [round(self.seconds, 1)]
        self._index += 1
        self._states[self._index :] = [state]
        if self.puzzle.answer and self.reads_as(self.puzzle.answer):
            self.win()
        return True

    def afresh(self) -> "Game":
        """An empty board. Until the puzzle has once ended, its time and its help still count."""
        spent = Save(seconds=self.seconds, hints=self.hints, autosolved=self.autosolved)
        return Game(self.puzzle, None if self.over else spent)

    def undo(self) -> bool:
        """Step back, and say whether there was a move to undo."""
        return self._go_to(self._index - 1)

    def redo(self) -> bool:
        """Step forward, and say whether there was a move to redo."""
        return self._go_to(self._index + 1)

    def count_hint(self, share: float = 1) -> None:
        """Record that the player asked for help: a whole hint, or a share of one."""
        if not self.over:
            self.hints += share

    def differences(self, key: Key) -> list[int]:
        """The symbols whose guess is not what `key` says. Marks other than letters are free."""
        pairs = enumerate(zip(self.state.guesses, key.letters, strict=True))
        return [
            symbol
            for symbol, (guess, letter) in pairs
            if guess != letter
            and not (letter in MARKS and (guess in MARKS or not guess))
            and symbol not in self.state.given
        ]

    def reads_as(self, key: Key) -> bool:
        """Whether the board is the reading that `key` gives."""
        return not self.differences(key)

    def win(self) -> None:
        """End the game as a win of the kind that the player earned."""
        if self.over:
            return
        if self.autosolved:
            self.outcome = Outcome.AUTOSOLVED
        else:
            self.outcome = Outcome.HINTED if self.hints else Outcome.UNAIDED

    def _go_to(self, index: int) -> bool:
        if not 0 <= index < len(self._states):
            return False
        self._index = index
        return True
