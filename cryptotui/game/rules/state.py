"""The board at one moment, and the moves that lead from one board to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from cryptotui.puzzle.family import SIMPLE, Family
from cryptotui.puzzle.key import UNKNOWN
from cryptotui.puzzle.puzzle import Puzzle

BLANK = ""
"""The guess for a symbol that has none."""

Symbol: TypeAlias = int | str
"""A symbol of the text, by its id; or an absent one, which only the key has, as it is written."""


class Kind(StrEnum):
    """What a move does. The values are written in saved games."""

    GUESS = "guess"
    """Set or erase the player's guesses, in ink."""
    WORD = "word"
    """Enter a word from the list of those that fit."""
    PENCIL = "pencil"
    """Set guesses on trial, wherever there is no ink."""
    KEYWORD = "keyword"
    """Note a keyword, and pencil in the letters that it gives."""
    DIVIDE = "divide"
    """Mark or remove word breaks. Its places are the cells that begin words."""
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
    letters: tuple[tuple[Symbol, str], ...]
    """Pairs of a symbol and its letter."""
    keyword: str = ""

    @classmethod
    def of(
        cls, kind: Kind, letters: Mapping[int, str] | Mapping[Symbol, str], keyword: str = ""
    ) -> "Move":
        """The move that gives each symbol its letter."""
        return cls(kind, tuple(letters.items()), keyword)

    @classmethod
    def load(cls, data: Sequence[Any]) -> "Move":
        """A move from its JSON form, which before format 3 had no keyword."""
        kind, letters, *keyword = data
        return cls.of(Kind(kind), dict(letters), *keyword)


@dataclass(frozen=True)
class State:
    """The player's guesses. Unlike a key, they may be partial and may clash."""

    guesses: tuple[str, ...]
    """A letter, BREAK, one of MARKS or BLANK for each symbol id."""
    given: frozenset[int] = frozenset()
    """The symbols that are not the player's to guess: clues, and singletons that were corrected."""
    locked: frozenset[int] = frozenset()
    """The symbols whose guesses are held, the given ones among them."""
    corrections: Mapping[int, str] = field(default_factory=dict)
    """The letters of misprinted cells, by cell."""
    singletons: Mapping[int, int] = field(default_factory=dict)
    """The symbols that occur once, by cell. Correcting such a cell takes its symbol out of play."""
    family: Family = SIMPLE
    absent: Mapping[str, str] = field(default_factory=dict)
    """The guesses for symbols that the text lacks."""
    pencilled: frozenset[Symbol] = frozenset()
    """The symbols whose guesses are on trial. The rest are in ink."""
    breaks: frozenset[int] = frozenset()
    """In a text without spaces, the cells that the player has marked as beginning a word."""
    keyword: str = ""
    """The keyword as the player has it. K4's two have a space between them."""

    @classmethod
    def opening(cls, puzzle: Puzzle) -> "State":
        """An empty board, but for the clues."""
        text, given = puzzle.ciphertext, frozenset(puzzle.clues)
        guesses = tuple(puzzle.clues.get(symbol, BLANK) for symbol in range(len(text.symbols)))
        once = [s for s, count in enumerate(text.counts.tolist()) if count == 1 and s not in given]
        singletons = {int((text.ids == symbol).argmax()): symbol for symbol in once}
        return cls(guesses, given, given, singletons=singletons, family=puzzle.family)

    @cached_property
    def entries(self) -> dict[Symbol, str]:
        """Every guess that has been made, those for absent symbols too."""
        pairs: list[tuple[Symbol, str]] = [*enumerate(self.guesses), *self.absent.items()]
        return {symbol: guess for symbol, guess in pairs if guess}

    @cached_property
    def contested(self) -> frozenset[Symbol]:
        """The symbols that share a letter, which only one may have, with one as firm or firmer."""
        holders: dict[str, list[Symbol]] = {}
        for symbol, guess in self.entries.items():
            holders.setdefault(guess, []).append(symbol)
        return frozenset(
            symbol
            for letter, rivals in holders.items()
            if len(rivals) > 1 and self.family.is_exclusive(letter)
            for symbol in rivals
            if any(self._firmness(s) >= self._firmness(symbol) for s in rivals if s != symbol)
        )

    @cached_property
    def clashes(self) -> frozenset[int]:
        """The contested symbols of the text."""
        return frozenset(symbol for symbol in self.contested if isinstance(symbol, int))

    @cached_property
    def sound(self) -> dict[int, str]:
        """The guesses that do not clash, by symbol id."""
        guesses = enumerate(self.guesses)
        return {symbol: guess for symbol, guess in guesses if guess and symbol not in self.clashes}

    @property
    def full(self) -> bool:
        """Whether every symbol has a guess."""
        return BLANK not in self.guesses

    @property
    def inked(self) -> frozenset[Symbol]:
        """The symbols with a firm guess."""
        return frozenset(self.entries.keys() - self.pencilled)

    def after(self, move: Move) -> "State":
        """The state that `move` leads to. A move that is not allowed changes nothing."""
        letters = dict(move.letters)
        places = {place: letter for place, letter in move.letters if isinstance(place, int)}
        match move.kind:
            case Kind.GUESS | Kind.WORD | Kind.AUTOSOLVE:
                return self._guessing(letters, sparing=self.locked)
            case Kind.PENCIL:
                return self._pencilling(letters)
            case Kind.KEYWORD:
                return replace(self._pencilling(letters), keyword=move.keyword)
            case Kind.DIVIDE:
                marked = {cell for cell, mark in places.items() if mark}
                return replace(self, breaks=self.breaks - set(places) | marked)
            case Kind.LOCK:
                locked = self.locked | {s for s in places if self.guesses[s]}
                return replace(self, locked=locked, pencilled=self.pencilled - locked)
            case Kind.UNLOCK:
                return replace(self, locked=self.locked - set(places) | self.given)
            case Kind.REVEAL:
                taken = self.family.taken(letters.values())
                robbed = {s: BLANK for s, guess in self.entries.items() if guess in taken}
                state = self._guessing(robbed | letters, sparing=self.given)
                return replace(state, locked=self.locked - set(robbed) | set(places) | self.given)
            case Kind.GIVE_UP:
                return replace(self._guessing(letters, sparing=self.given), locked=self.given)
            case Kind.CORRECT:
                return self._correcting(places)

    def _firmness(self, symbol: Symbol) -> tuple[bool, bool]:
        """The text outranks the rest of the key, and then ink outranks pencil."""
        return isinstance(symbol, int), symbol not in self.pencilled

    def _pencilling(self, letters: Mapping[Symbol, str]) -> "State":
        state = self._guessing(letters, sparing=self.inked)
        return replace(state, pencilled=frozenset(state.entries.keys() - self.inked))

    def _correcting(self, letters: Mapping[int, str]) -> "State":
        corrections = {cell: c for cell, c in {**self.corrections, **letters}.items() if c}
        touched = {self.singletons[cell]: cell for cell in letters if cell in self.singletons}
        gone = {symbol for symbol, cell in touched.items() if cell in corrections}
        guesses: dict[Symbol, str] = {s: UNKNOWN if s in gone else BLANK for s in touched}
        return replace(
            self._guessing(guesses, sparing=frozenset()),
            given=self.given - set(touched) | gone,
            locked=self.locked - set(touched) | gone,
            corrections=corrections,
        )

    def _guessing(self, letters: Mapping[Symbol, str], sparing: frozenset[Symbol]) -> "State":
        written = {symbol: letter for symbol, letter in letters.items() if symbol not in sparing}
        absent = {**self.absent, **{s: c for s, c in written.items() if isinstance(s, str)}}
        return replace(
            self,
            guesses=tuple(written.get(symbol, guess) for symbol, guess in enumerate(self.guesses)),
            absent={symbol: guess for symbol, guess in absent.items() if guess},
            pencilled=self.pencilled - written.keys(),
        )
