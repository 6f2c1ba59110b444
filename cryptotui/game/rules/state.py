"""The board at one moment, and the moves that lead from one board to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from cryptotui.puzzle.family import SIMPLE, Family
from cryptotui.puzzle.key import UNKNOWN
from cryptotui.puzzle.puzzle import Puzzle

BLANK = ""
"""The guess for a symbol that has none."""


class Kind(StrEnum):
    """What a move does. The values are written in saved games."""

    GUESS = "guess"
    """Set or erase the player's guesses."""
    LOCK = "lock"
    """Hold guesses against typing, clearing and autosolve."""
    UNLOCK = "unlock"
    REVEAL = "reveal"
    """Fill and lock a hinted letter, and take it from any symbol that cannot share it."""
    AUTOSOLVE = "autosolve"
    """Take the key at which the sampler stopped."""
    GIVE_UP = "give up"
    """Take the answer, over any locks."""
    CORRECT = "correct"
    """Give one misprinted cell a letter of its own. Its places are cells, not symbols."""


class Move(NamedTuple):
    """One undo step. It is plain data: `Move.load(json.loads(json.dumps(move)))` equals `move`."""

    kind: Kind
    letters: tuple[tuple[int, str], ...]
    """Pairs of a symbol id and its letter."""

    @classmethod
    def of(cls, kind: Kind, letters: Mapping[int, str]) -> "Move":
        """The move that gives each symbol id its letter."""
        return cls(kind, tuple(letters.items()))

    @classmethod
    def load(cls, data: tuple[str, list[tuple[int, str]]]) -> "Move":
        """A move from its JSON form."""
        kind, letters = data
        return cls.of(Kind(kind), dict(letters))


@dataclass(frozen=True)
class State:
    """The player's guesses. Unlike a key, they may be partial and may clash."""

    guesses: tuple[str, ...]
    """A letter, BREAK, one of MARKS or BLANK for each symbol id."""
    given: frozenset[int] = frozenset()
    """The symbols that are not the player's to guess: clues, and loners that were corrected."""
    locked: frozenset[int] = frozenset()
    """The symbols whose guesses are held, the given ones among them."""
    corrections: Mapping[int, str] = field(default_factory=dict)
    """The letters of misprinted cells, by cell."""
    loners: Mapping[int, int] = field(default_factory=dict)
    """The symbols that occur once, by cell. Correcting such a cell takes its symbol out of play."""
    family: Family = SIMPLE

    @classmethod
    def opening(cls, puzzle: Puzzle) -> "State":
        """An empty board, but for the clues."""
        text, given = puzzle.ciphertext, frozenset(puzzle.clues)
        guesses = tuple(puzzle.clues.get(symbol, BLANK) for symbol in range(len(text.symbols)))
        once = [s for s, count in enumerate(text.counts.tolist()) if count == 1 and s not in given]
        loners = {int((text.ids == symbol).argmax()): symbol for symbol in once}
        return cls(guesses, given, given, loners=loners, family=puzzle.family)

    @cached_property
    def clashes(self) -> frozenset[int]:
        """The symbols that share a guess which only one may have."""
        return self.family.clashes(dict(enumerate(self.guesses)))

    @cached_property
    def sound(self) -> dict[int, str]:
        """The guesses that do not clash, by symbol id."""
        guesses = enumerate(self.guesses)
        return {symbol: guess for symbol, guess in guesses if guess and symbol not in self.clashes}

    @property
    def full(self) -> bool:
        """Whether every symbol has a guess."""
        return BLANK not in self.guesses

    def after(self, move: Move) -> "State":
        """The state that `move` leads to. A move that is not allowed changes nothing."""
        letters = dict(move.letters)
        match move.kind:
            case Kind.GUESS | Kind.AUTOSOLVE:
                return self._guessing(letters, sparing=self.locked)
            case Kind.LOCK:
                return replace(self, locked=self.locked | {s for s in letters if self.guesses[s]})
            case Kind.UNLOCK:
                return replace(self, locked=self.locked - set(letters) | self.given)
            case Kind.REVEAL:
                taken = self.family.taken(letters.values())
                robbed = {s: BLANK for s, guess in enumerate(self.guesses) if guess in taken}
                state = self._guessing(robbed | letters, sparing=self.given)
                return replace(state, locked=self.locked - set(robbed) | set(letters) | self.given)
            case Kind.GIVE_UP:
                return replace(self._guessing(letters, sparing=self.given), locked=self.given)
            case Kind.CORRECT:
                return self._correcting(letters)

    def _correcting(self, letters: Mapping[int, str]) -> "State":
        corrections = {cell: c for cell, c in {**self.corrections, **letters}.items() if c}
        touched = {self.loners[cell]: cell for cell in letters if cell in self.loners}
        gone = {symbol for symbol, cell in touched.items() if cell in corrections}
        guesses = {symbol: UNKNOWN if symbol in gone else BLANK for symbol in touched}
        return replace(
            self._guessing(guesses, sparing=frozenset()),
            given=self.given - set(touched) | gone,
            locked=self.locked - set(touched) | gone,
            corrections=corrections,
        )

    def _guessing(self, letters: Mapping[int, str], sparing: frozenset[int]) -> "State":
        guesses = tuple(
            guess if symbol in sparing else letters.get(symbol, guess)
            for symbol, guess in enumerate(self.guesses)
        )
        return replace(self, guesses=guesses)
