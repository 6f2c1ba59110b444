"""The key written out as two whole alphabets, in which a keyword shows."""

import re
from functools import lru_cache

from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle

_KIND = re.compile(r"\bK[1-4]\b")


@lru_cache(maxsize=8)
def cipher_alphabet(symbols: tuple[str, ...], letters: str) -> tuple[str, ...]:
    """The row of letters or numbers that `symbols` are drawn from. Other signs have no order."""
    digits = min(map(len, symbols))
    rows = (
        tuple(letters),
        *(tuple(f"{n:0{digits}}" for n in range(first, first + len(letters))) for first in (1, 0)),
    )
    return next((row for row in rows if set(symbols) <= set(row)), ())


def stated_keying(puzzle: Puzzle) -> Keying:
    """The kind of alphabet that a puzzle's field gives, or else its title or its notes."""
    if puzzle.keying is Keying.RANDOM and (
        kind := _KIND.search(" ".join([puzzle.title, *puzzle.notes]))
    ):
        return Keying(kind[0].lower())
    return puzzle.keying
