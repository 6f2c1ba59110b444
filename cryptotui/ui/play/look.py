"""What the text and the key grid show at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from cryptotui.game.rules.key_editor import Column
from cryptotui.game.rules.state import State
from cryptotui.puzzle.ciphertext import Ciphertext, Spacing
from cryptotui.puzzle.key import BREAK


@dataclass(frozen=True)
class Look:
    """A state, and everything that is drawn over it."""

    state: State
    cell: int | None = None
    """Where the cursor is."""
    symbol: int | None = None
    """The symbol under the cursor."""
    marks: Mapping[int, str] = field(default_factory=dict)
    """The symbols that are "wrong" or "doubtful", or that "clash" with the puzzle's rule."""
    flashing: frozenset[int] = frozenset()
    """The symbols that autosolve has just changed."""
    pointed: frozenset[int] = frozenset()
    """The cells that a hint or a word move is about."""
    lit: frozenset[int] | range = frozenset()
    """The cells that are shown as read: all of them in a solved puzzle."""
    breaks: tuple[int, ...] = ()
    """In a text printed without spaces, the cells that begin a word."""
    column: Column | None = None
    """Where the cursor is in the key grid."""


def word_starts(text: Ciphertext, state: State) -> tuple[int, ...]:
    """In a text printed without spaces, the cells after the symbol that is guessed to be one."""
    if text.spacing is Spacing.WORDS or BREAK not in state.sound.values():
        return ()
    return tuple((np.flatnonzero(text.ids[:-1] == state.guesses.index(BREAK)) + 1).tolist())
