"""A cipher family owns the rules of a key. Nothing else may assume that a key is one-to-one."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import perm
from typing import ClassVar

from cryptotui.language.lexicon import Lexicon, Matches
from cryptotui.puzzle.key import BREAK, MARKS, Assignment, Key
from cryptotui.puzzle.words import Spelling


@dataclass(frozen=True)
class Family(ABC):
    """A kind of substitution. In all of them, each symbol stands for one letter."""

    name: ClassVar[str]

    @abstractmethod
    def is_exclusive(self, letter: str) -> bool:
        """Whether only one symbol may stand for `letter`. BREAK must be, and MARKS must not."""

    @abstractmethod
    def count_keys(self, symbols: int, letters: int) -> int:
        """In how many ways so many symbols can be given letters. Zero if they are too many."""

    @abstractmethod
    def matching(self, word: Spelling, lexicon: Lexicon) -> Matches:
        """The dictionary words that fit the way in which the symbols of `word` repeat."""

    def taken(self, guesses: Iterable[str]) -> set[str]:
        """The letters that these guesses deny to every other symbol. The rest are free."""
        return {guess for guess in guesses if guess and self.is_exclusive(guess)}

    def clashes(self, guesses: Mapping[int, str]) -> frozenset[int]:
        """The symbols whose guess another has too, where only one may."""
        shared = self.taken(guess for guess, uses in Counter(guesses.values()).items() if uses > 1)
        return frozenset(symbol for symbol, guess in guesses.items() if guess in shared)

    def allows(self, pairs: Iterable[tuple[int, str]]) -> bool:
        """Whether one key could give each of these symbols the letter that it is paired with."""
        distinct = set(pairs)
        guesses = dict(distinct)
        return len(guesses) == len(distinct) and not self.clashes(guesses)

    def move(self, key: Key, symbol: int, letter: str) -> tuple[Assignment, ...]:
        """How a chain gives `symbol` this letter: by a swap, if another has it and cannot share."""
        holder = key.letters.find(letter)
        if holder in (-1, symbol) or not self.is_exclusive(letter):
            return (Assignment(symbol, letter),)
        return Assignment(symbol, letter), Assignment(holder, key.letters[symbol])

    def path(self, key: Key, goal: Key) -> Iterator[Key]:
        """The keys on the way to `goal`, each one `move` from the one before."""
        for symbol, letter in enumerate(goal.letters):
            if key.letters[symbol] != letter:
                key = key.after(self.move(key, symbol, letter))
                yield key


class Simple(Family):
    """One symbol for each letter: the newspaper cryptogram."""

    name = "simple"

    def is_exclusive(self, letter: str) -> bool:
        return letter not in MARKS

    def count_keys(self, symbols: int, letters: int) -> int:
        return perm(letters, symbols)

    def matching(self, word: Spelling, lexicon: Lexicon) -> Matches:
        return lexicon.matching(word)


class Homophonic(Family):
    """Any number of symbols for each letter, so that the common letters do not stand out."""

    name = "homophonic"

    def is_exclusive(self, letter: str) -> bool:
        return letter == BREAK

    def count_keys(self, symbols: int, letters: int) -> int:
        return int(letters**symbols)

    def matching(self, word: Spelling, lexicon: Lexicon) -> Matches:
        return lexicon.repeating(word)


SIMPLE, HOMOPHONIC = Simple(), Homophonic()
FAMILIES = {family.name: family for family in (SIMPLE, HOMOPHONIC)}
