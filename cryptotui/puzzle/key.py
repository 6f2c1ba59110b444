"""A complete key, and the moves by which it changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

BREAK = " "
"""What a symbol stands for when it is the enciphered space."""
UNKNOWN = "·"
"""What a symbol stands for when it is some digit or punctuation mark."""
MARKS = frozenset(UNKNOWN + ".,'")
"""UNKNOWN, and the marks that it may turn out to be. No search or game tells them apart."""


class Assignment(NamedTuple):
    """Give `symbol` this `letter`. A move is a tuple of these, and a swap is two."""

    symbol: int
    letter: str


@dataclass(frozen=True)
class Key:
    """A letter, BREAK or one of MARKS for each symbol id. Its family says which may repeat."""

    letters: str

    def after(self, move: Iterable[Assignment]) -> "Key":
        """The key with these assignments made."""
        letters = list(self.letters)
        for symbol, letter in move:
            letters[symbol] = letter
        return Key("".join(letters))

    def move_to(self, goal: "Key") -> tuple[Assignment, ...]:
        """The assignments that turn this key into `goal`."""
        pairs = enumerate(zip(self.letters, goal.letters, strict=True))
        return tuple(Assignment(symbol, new) for symbol, (old, new) in pairs if old != new)


def unpunctuated(letter: str) -> str:
    """A key's letter, with UNKNOWN for any of MARKS."""
    return UNKNOWN if letter in MARKS else letter
