"""What the user can tell the reader, beyond the text itself."""

import re
from dataclasses import dataclass
from enum import Enum

from cryptotui.puzzle.ciphertext import Spacing

CIPHERS = ("simple", "homophonic", "vigenere", "beaufort", "periodic", "transposition", "unknown")
"""The kinds of cipher that are told apart."""


class Script(Enum):
    """What a ciphertext's symbols are written with."""

    LETTERS = "letters"
    """Letters, in either case. Everything else was left in the clear."""
    NUMBERS = "numbers"
    """Numbers, one for each letter."""
    SIGNS = "signs"
    """Emoji, digits or any other signs, apart from ordinary punctuation."""
    ALL = "all"
    """Every printed character, punctuation too."""


@dataclass(frozen=True)
class ReadOptions:
    """Facts to add to a puzzle, and rulings on what the reader would otherwise work out."""

    clues: tuple[str, ...] = ()
    """Each like `X=E` or `QVW=THE`, ciphertext first."""
    cribs: tuple[str, ...] = ()
    no_self: bool = False
    spacing: Spacing | None = None
    script: Script | None = None
    as_is: bool = False
    """All of the text is one ciphertext, however it reads."""
    cipher_lines: range | None = None
    """The numbers of the lines that are ciphertext, counted from 1."""
    cipher: str | None = None
    """One of CIPHERS."""


DEFAULTS = ReadOptions()


def read_range(text: str) -> range:
    """The numbers that `3` or `8-14` names, counted from 1. It is empty for any other text."""
    ends = re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", text)
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends and int(ends[1]) else range(0)
