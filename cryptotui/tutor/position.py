"""The board as a solver sees it: which letters are known, and which are free."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.lexicon import Matches
from cryptotui.language.model import Model
from cryptotui.puzzle.printing import spelled
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor import wording
from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import Floats, Odds, all_different
from cryptotui.tutor.outline import OPENING, Outline
from cryptotui.tutor.sharing import allotment, holdings
from cryptotui.tutor.slot import Slot
from cryptotui.tutor.usage import usage_of
from cryptotui.tutor.wording import GAP

AT_SIGHT = 9.0
"""The bits of rarity up to which a word comes to mind unbidden: the first sixty or so."""
PER_GAP = 0.1
"""Each further gap makes a word harder to see, however many letters stand around it."""
MOST_ALIKE = 4
"""With homophones, the most new symbols for one letter that a word is reckoned to bring."""
MOST_CELLS = 500
"""The most copies of a symbol that are pointed out."""


class Jottings(NamedTuple):
    """What a player has put down besides the letters of the text."""

    breaks: frozenset[int] = frozenset()
    """The cells that are marked as beginning a word."""
    words: tuple[range, ...] = ()
    """The pieces between those that are taken for one word each."""
    absent: tuple[tuple[str, str], ...] = ()
    """Symbols that the text lacks, as they are written, with their letters."""


NO_JOTTINGS = Jottings()


class Position:
    """Some letters of a puzzle, taken as right. It holds no answer."""

    def __init__(
        self,
        puzzle: Puzzle,
        model: Model,
        known: Mapping[int, str],
        outline: Outline | None,
        jottings: Jottings = NO_JOTTINGS,
    ) -> None:
        """`outline` is None while there is no telling where any word ends."""
        self.puzzle, self.model, self.known, self.outline = puzzle, model, known, outline
        self.jottings = jottings
        in_words = sum(map(len, jottings.words)) == puzzle.ciphertext.counts.sum()
        self.divided = outline is not None and (in_words or not jottings.words)
        """Whether all of the text is in words, and not only what the player has marked off."""
        self.text, self.usage = puzzle.ciphertext, usage_of(model)
        self.letters = model.alphabet.letters
        by_count = np.argsort(-self.text.counts, kind="stable").tolist()
        self.blanks: list[int] = [symbol for symbol in by_count if symbol not in known]
        """The commonest first."""
        self.distinct = puzzle.family.is_exclusive(self.letters[0])
        """Whether each letter has only one symbol."""
        taken = puzzle.family.taken([*known.values(), *dict(jottings.absent).values()])
        self.free = np.array([letter not in taken for letter in self.letters])
        """By letter id, whether a blank symbol could still take it."""

    @cached_property
    def allowed(self) -> NDArray[np.bool_]:
        """By symbol, the letters that it could take if it were blank."""
        allowed = np.tile(self.free, (len(self.text.symbols), 1))
        for symbol, written in enumerate(self.text.symbols):
            if self.puzzle.no_self and len(written) == 1 and written in self.letters:
                allowed[symbol, self.letters.index(written)] = False
        return allowed

    @cached_property
    def held(self) -> NDArray[np.intp]:
        """By letter id, how many symbols are known to have it."""
        return holdings(self.known.values(), self.letters)

    @cached_property
    def room(self) -> Floats:
        """With homophones: how open each letter is to one more symbol, to a second, and so on."""
        sizes = allotment(self.text, self.model)
        return np.array([sizes.room(self.held + more) for more in range(MOST_ALIKE)])

    def openness(self, letters: NDArray[np.uint8]) -> Floats:
        """For each way to fill some blank symbols, how far its letters have room for them."""
        weights, columns = np.ones(len(letters)), letters.T
        for at, column in enumerate(() if self.distinct else columns):
            alike = (columns[:at] == column).sum(axis=0)
            weights *= self.room[np.minimum(alike, MOST_ALIKE - 1), column]
        return weights

    @cached_property
    def slots(self) -> list[Slot]:
        """The words in view that still have blanks."""
        if (outline := self.outline) is None:
            return []
        return [Slot(self, outline, word) for word in outline.in_view if self.blanks_in(word)]

    def assuming(self, letters: Mapping[int, str]) -> "Position":
        """The position with these letters too."""
        known = {**self.known, **letters}
        return Position(self.puzzle, self.model, known, self.outline, self.jottings)

    def unused(self, symbol: int) -> list[str]:
        """The letters that a blank symbol could take."""
        return list(compress(self.letters, self.allowed[symbol]))

    def may_be_letter(self, symbol: int) -> bool:
        """Whether a symbol is not known to be the space or a mark."""
        return symbol not in self.known or self.known[symbol].isalpha()

    def blanks_in(self, word: Spelling) -> tuple[int, ...]:
        """The different blank symbols of a word."""
        known = self.known
        return tuple({s: None for s in word if s not in known and isinstance(s, int)})

    def agreeing(self, word: Spelling, table: Matches) -> Matches:
        """The rows of `table` that have the word's known letters, and repeat where it does."""
        letters, shares = table
        rows: NDArray[np.intp] | slice = slice(None)
        for place, cell in enumerate(word):
            if letter := cell if isinstance(cell, str) else self.known.get(cell):
                fit = letters[rows, place] == (self.letters + APOSTROPHE).find(letter)
            elif (first := word.index(cell)) < place:
                fit = letters[rows, place] == letters[rows, first]
            else:
                continue
            rows = fit.nonzero()[0] if isinstance(rows, slice) else rows[fit]
        return Matches(letters[rows], shares[rows])

    def filling(self, word: Spelling, table: Matches) -> tuple[NDArray[np.uint8], Floats]:
        """Of rows that agree with `word`, those the key allows: their blanks, and their shares."""
        blanks = self.blanks_in(word)
        columns = table.letters.T[[word.index(symbol) for symbol in blanks]]
        fit = np.ones(len(table.letters), np.bool_)
        for symbol, column in zip(blanks, columns, strict=True):
            fit &= self.allowed[symbol].take(column)
        rows = fit.nonzero()[0]
        return columns.take(rows, axis=1).T, table.probabilities.take(rows).astype(np.float64)

    def fitting(self, run: Spelling, table: Matches) -> tuple[NDArray[np.uint8], Floats]:
        """As `filling`, but from a table of any runs of letters, whatever their repeats."""
        letters, shares = self.filling(run, self.agreeing(run, table))
        if not self.distinct:
            return letters, shares * self.openness(letters)
        fit = all_different(letters)
        return letters[fit], shares[fit]

    def way(self, odds: Odds, row: int = 0) -> dict[int, str]:
        """The letters of one row of `odds`, by symbol."""
        ids = odds.letters[row].tolist()
        return {symbol: self.letters[at] for symbol, at in zip(odds.symbols, ids, strict=True)}

    def spell(self, word: Iterable[int | str]) -> str:
        """Symbols as they are written in a sentence, flagged as ciphertext."""
        return wording.flagged(spelled(self.text, word))

    def read(self, word: Iterable[int | str], trying: Mapping[int, str] | None = None) -> str:
        """Symbols under the known letters and some that are being tried."""
        known, tried = self.known.get, (trying or {}).get
        return "".join([s if isinstance(s, str) else tried(s) or known(s, GAP) for s in word])

    def readings(self, word: Spelling, odds: Odds, rows: Iterable[int]) -> list[str]:
        """How `word` reads in each of these rows of `odds`."""
        parts = [
            f"{{{odds.symbols.index(s)}}}" if s in odds.symbols else self.read([s]) for s in word
        ]
        form, letter = "".join(parts).format, self.letters.__getitem__
        return [form(*map(letter, ids)) for ids in odds.letters[list(rows)].tolist()]

    def likeliest(self, word: Spelling, odds: Odds) -> list[str]:
        """How `word` reads in the best row of `odds`, and in the rivals that are worth naming."""
        return self.readings(word, odds, [0, *odds.rivals()])

    def verdict(self, lead: str, word: Spelling, odds: Odds, chance: float | None = None) -> str:
        """A sentence on the likeliest `word` and its rivals, at its odds or else at `chance`."""
        best, *rivals = self.likeliest(word, odds)
        return wording.verdict(lead, best, chance or odds.best, decent(rivals))

    def conclusion(self, odds: Odds) -> str:
        """The same, symbol by symbol: `So symbol D stands for T and K for H, 19 times in 20.`"""
        pairs = ((self.spell([symbol]), letter) for symbol, letter in self.way(odds).items())
        meanings = f"symbol {wording.standing_for(pairs)}"
        return wording.verdict("So", meanings, odds.best, guess="The best guess is that")

    def shown(self, run: Spelling) -> str:
        """Symbols as they are written and, if any of them is known, as they read."""
        is_begun = any(symbol in self.known for symbol in run)
        return self.spell(run) + (f" ({self.read(run)})" if is_begun else "")

    def recall(self, word: Spelling, letters: Mapping[int, str]) -> float:
        """The bits that it takes to think of `word` so filled: more if it is rare, or bare."""
        log_prob = self.usage.log_prob(self.read(word, letters))
        rarity = -log_prob / math.log(2) if log_prob else 2 * AT_SIGHT
        gaps = self.read(word).count(GAP)
        return max(rarity - AT_SIGHT, 0.0) * (gaps / len(word) + PER_GAP * (gaps - 1))

    def copies(self, *symbols: int) -> frozenset[int]:
        """The cells of these symbols."""
        return frozenset(np.flatnonzero(np.isin(self.text.ids, symbols))[:MOST_CELLS].tolist())

    @property
    def narrowed(self) -> bool:
        """Whether some letters are taken, which a reason must then allow for."""
        return not self.free.all()

    def at_least(self) -> str:
        """What goes before a count that was made in only the opening of a long text."""
        return "at least " if len(self.text.ids) > OPENING else ""
