"""The board as a solver sees it: what is known, what is free, and what each word could be."""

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
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.printing import spelled
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor import wording
from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import COINCIDENCE, Floats, Odds, all_different
from cryptotui.tutor.outline import OPENING, Outline
from cryptotui.tutor.sharing import allotment, holdings
from cryptotui.tutor.usage import common_among, usage_of

GAP = "_"
UNLISTED_WORDS, UNLISTED_NAMES = 0.02, 0.5
"""The shares of words, and of names, that the dictionary lacks."""
AT_SIGHT = 9.0
"""The bits of rarity up to which a word comes to mind unbidden: the first sixty or so."""
PER_GAP = 0.1
"""Each further gap makes a word harder to see, however many letters stand around it."""
LONG_WORD = 6
CHOICES = 3
MOST_WORDS = 1500
"""Where no pattern narrows a cipher word, only so many of the words that fit are weighed."""
MOST_ALIKE = 4
SHARED_TRUST = 0.85
"""Among so many loose fits, the one that stands out most is right less often than it seems."""
MOST_CELLS = 500
"""The copies of a symbol that are pointed out."""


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
        """Where letters are shared: how open each is to one more symbol, to a second, and so on."""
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
    def slots(self) -> list["Slot"]:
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
        """From rows that agree with `word`, the letters for its blanks that the key allows."""
        blanks = self.blanks_in(word)
        columns = table.letters.T[[word.index(symbol) for symbol in blanks]]
        fit = np.ones(len(table.letters), np.bool_)
        for symbol, column in zip(blanks, columns, strict=True):
            fit &= self.allowed[symbol].take(column)
        rows = fit.nonzero()[0]
        return columns.take(rows, axis=1).T, table.probabilities.take(rows).astype(np.float64)

    def fitting(self, run: Spelling, table: Matches) -> tuple[NDArray[np.uint8], Floats]:
        """`filling`, from a table that has every pattern of repeats."""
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

    def verdict(self, lead: str, word: Spelling, odds: Odds) -> str:
        """The sentence that gives the likeliest way to fill `word`, and its rivals."""
        best, *rivals = self.readings(word, odds, [0, *odds.rivals()])
        return wording.verdict(lead, best, odds.best, decent(rivals))

    def conclusion(self, odds: Odds) -> str:
        """The same, symbol by symbol: `So symbol D stands for T and K for H, 19 times in 20.`"""
        pairs = ((self.spell([symbol]), letter) for symbol, letter in self.way(odds).items())
        meanings = f"symbol {wording.standing_for(pairs)}"
        return wording.verdict("So", meanings, odds.best, guess="The best guess is that")

    def shown(self, run: Spelling) -> str:
        """Symbols as they are written and, if any of them is known, as they read."""
        is_begun = any(symbol in self.known for symbol in run)
        return self.spell(run) + f" ({self.read(run)})" * is_begun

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
        return "at least " * (len(self.text.ids) > OPENING)


def cipher_words(slots: Iterable["Slot"]) -> str:
    """`cipher words DKT (TH_) and CKTP`."""
    return wording.plural("cipher word", [slot.shown for slot in slots])


class Slot:
    """A cipher word with blanks, wherever it stands."""

    def __init__(self, position: Position, outline: Outline, word: Spelling) -> None:
        self.position, self.outline, self.word = position, outline, word
        self.places = outline.places[word]
        self.blanks = position.blanks_in(word)
        self.reads = position.read(word)
        self.size = len(word) - word.count(APOSTROPHE)
        self.filled = 1 - self.reads.count(GAP) / self.size
        """The share of its letters that are known."""

    @cached_property
    def name(self) -> str:
        """The word as it is written."""
        return self.position.spell(self.word)

    @property
    def shown(self) -> str:
        """The word as it is written and, if any of it is known, as it reads."""
        return self.position.shown(self.word)

    @property
    def cells(self) -> frozenset[int]:
        """The cells of all its copies."""
        return self.outline.cells(self.word)

    @property
    def within_reach(self) -> bool:
        """Whether a person could be asked to name it: it is short, or half of it is known."""
        return self.size < LONG_WORD or self.filled >= 0.5

    @property
    def has_repeats(self) -> bool:
        """Whether a blank symbol stands in it twice."""
        return self.reads.count(GAP) > len(self.blanks)

    @cached_property
    def agreeing(self) -> Matches:
        """The words with its pattern and its known letters, whether or not the rest are free."""
        found, seen = self.outline.agreeing, (self.word, self.reads)
        if seen not in found:
            letters, shares = self.position.agreeing(self.word, self.outline.matching(self.word))
            most = None if self.position.distinct else MOST_WORDS
            found[seen] = Matches(letters[:most], shares[:most])
        return found[seen]

    @cached_property
    def odds(self) -> Odds:
        """The words that it could be, by how common they are."""
        letters, weights = self._fitting[0], self._weights
        if not self.position.distinct:
            return Odds.of(self.blanks, letters, weights, max(self.total - weights.sum(), 0.0))
        return Odds(self.blanks, letters, weights / self.total)

    @cached_property
    def total(self) -> float:
        """The share of running text that could stand here, in the dictionary or not."""
        position = self.position
        shares = position.usage.letters
        room = position.free if position.distinct else position.room[0]
        spelling = float(shares @ room) ** len(self.blanks)
        spelling *= COINCIDENCE ** (self.reads.count(GAP) - len(self.blanks))
        known = (at for at in map(position.letters.find, self.reads) if at >= 0)
        spelling *= math.prod(map(shares.item, known))
        rate = UNLISTED_WORDS if self.word in self.outline.in_prose else UNLISTED_NAMES
        unlisted = rate * math.exp(length_log_prob(self.size)) * spelling
        return float(self._weights.sum() + unlisted) or 1.0

    def choices(self, letters: Mapping[int, str]) -> str:
        """The word with these letters and its likeliest rivals, in no order that betrays it."""
        likeliest = self.position.readings(self.word, self.odds, [0, *self.odds.rivals()])
        words = list(dict.fromkeys([self.position.read(self.word, letters), *decent(likeliest)]))
        words = sorted(words[:CHOICES])
        return wording.listed(words + ["another word"] * (len(self.odds.shares) > len(words)), "or")

    @property
    def common(self) -> int:
        """How many common words fit."""
        return common_among(self._fitting[1], self.size)

    @cached_property
    def _weights(self) -> Floats:
        letters, frequencies = self._fitting
        if self.position.distinct or not len(letters):
            return frequencies
        weights = frequencies * self.position.openness(letters)
        flattened = weights**SHARED_TRUST
        return np.asarray(flattened * weights.sum() / flattened.sum())

    @cached_property
    def _fitting(self) -> tuple[NDArray[np.uint8], Floats]:
        return self.position.filling(self.word, self.agreeing)
