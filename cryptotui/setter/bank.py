"""The shipped texts that puzzles are dealt from. Each was graded and found fair beforehand."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from zlib import crc32

from cryptotui.formats.files import shipped_folder
from cryptotui.formats.pack.answer import unveiled, veiled
from cryptotui.setter.grading import Difficulty

LANGUAGES = ("en", "es")
FOLDER = shipped_folder() / "bank"
_HEADER = "genre\ttopic\tdifficulty\tunfair as\ttext\tafterword"


class BankText(NamedTuple):
    """A line of the bank. Its words stay in Base64 until they are wanted."""

    genre: str
    topic: str
    difficulty: Difficulty
    unfair_as: tuple[str, ...]
    """The varieties in which it has a second reading, or is too short."""
    veiled_text: str
    veiled_afterword: str

    @property
    def text(self) -> str:
        """The plaintext, as it would be printed."""
        return unveiled(self.veiled_text)

    @property
    def afterword(self) -> str:
        """A riddle's answer."""
        return unveiled(self.veiled_afterword)

    @property
    def name(self) -> str:
        """What it is remembered by, once dealt."""
        return f"bank:{crc32(self.veiled_text.encode()):08x}"


@cache
def texts(language: str) -> tuple[BankText, ...]:
    """The bank of a language. Most languages have none."""
    rows = (line.split("\t") for line in _lines(f"{language}.tsv")[1:])
    return tuple(
        BankText(genre, topic, Difficulty(grade), tuple(unfair.split()), text, afterword)
        for genre, topic, grade, unfair, text, afterword in rows
    )


@cache
def keywords(language: str) -> list[str]:
    """Words to build keyword alphabets on. A language without a bank borrows the English ones."""
    return [*map(unveiled, _lines(f"keywords-{language}.txt") or _lines("keywords-en.txt"))]


def write_bank(language: str, entries: Iterable[BankText], words: Iterable[str]) -> None:
    """Replace the bank of a language, and its keywords."""
    rows = (
        [genre, topic, difficulty.value, " ".join(unfair), *veils]
        for genre, topic, difficulty, unfair, *veils in entries
    )
    files = {
        f"{language}.tsv": [_HEADER, *map("\t".join, rows)],
        f"keywords-{language}.txt": [*map(veiled, words)],
    }
    for name, lines in files.items():
        (FOLDER / name).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def _lines(name: str) -> list[str]:
    path = FOLDER / name
    return path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
