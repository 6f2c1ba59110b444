"""A puzzle: its ciphertext, and all that came with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.family import SIMPLE, Family
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.terms import Terms


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A ciphertext with its title, its clues and, sometimes, its answer."""

    ciphertext: Ciphertext
    title: str = ""
    notes: tuple[str, ...] = ()
    """Text that came with the puzzle and is not ciphertext, kept so that it can be shown."""
    clues: Mapping[int, str] = field(default_factory=dict)
    """The letters that are given, by symbol id."""
    cribs: tuple[str, ...] = ()
    """Words, in capitals, that the plaintext is known to contain somewhere."""
    no_self: bool = False
    """Whether the puzzle says that no letter stands for itself."""
    language: str | None = None
    """The code of the plaintext's language, where the puzzle names it."""
    difficulty: str = ""
    answer: Key | None = None
    """The setter's key. Neither the solver nor the meter ever reads it."""
    was_reversed: bool = False
    """Whether the text was written backwards, and has been turned round."""
    family: Family = SIMPLE
    """The rules that its key keeps."""
    cipher: str | None = None
    """One of CIPHERS, if the user has said which it is. No other is then tried."""
    technique: str = ""
    """In a lesson, the technique that the first hint should use."""
    author: str = ""
    keying: Keying = Keying.RANDOM
    """The kind of keyword alphabet, where the puzzle says that it has one."""
    keywords: tuple[str, ...] = ()
    """In capitals: one, or for K4 the plain alphabet's and the cipher alphabet's. Secret."""
    wording: str = ""
    """The plaintext as it would be printed, with its case, spaces and accents. Secret."""
    afterword: str = ""
    """What waits for the end, such as a riddle's answer. Secret."""
    terms: Terms = field(default_factory=Terms)
    """What it is worth in a test."""
