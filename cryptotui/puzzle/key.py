"""A complete key, and the one way in which it changes."""

from dataclasses import dataclass
from typing import NamedTuple

BREAK = " "
"""What a symbol stands for when it is the enciphered space."""
UNKNOWN = "·"
"""What a symbol stands for when it is some digit or punctuation mark."""


class Swap(NamedTuple):
    """Give `symbol` this `letter`. The symbol that held it, if any, takes the old one."""

    symbol: int
    letter: str


@dataclass(frozen=True)
class Key:
    """A letter, BREAK or UNKNOWN for each symbol id. Only UNKNOWN may repeat."""

    letters: str

    def swapped(self, *swaps: Swap) -> "Key":
        """The key after these swaps, in order."""
        letters = list(self.letters)
        for symbol, letter in swaps:
            if letter != UNKNOWN and letter in letters:
                letters[letters.index(letter)] = letters[symbol]
            letters[symbol] = letter
        return Key("".join(letters))

    def swaps_to(self, goal: "Key") -> tuple[Swap, ...]:
        """Swaps that turn this key into `goal`."""
        key, swaps = self, []
        for symbol, letter in enumerate(goal.letters):
            if key.letters[symbol] != letter:
                swaps.append(Swap(symbol, letter))
                key = key.swapped(swaps[-1])
        return tuple(swaps)
