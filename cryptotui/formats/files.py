"""Puzzles from files, from standard input and from the packs that are shipped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from cryptotui.errors import InputError, blaming, reason
from cryptotui.formats.options import DEFAULTS, ReadOptions
from cryptotui.formats.pack.pack import Pack, Source, puzzle_of
from cryptotui.formats.reader import MAX_SIZE, read_pack
from cryptotui.formats.text import harmless
from cryptotui.textfile import decode

STDIN = "-"
DAILY = "puzzles/daily.txt"
LESSONS = "puzzles/lessons.txt"

_PACKAGE = Path(__file__).parent.parent


def shipped_packs() -> list[Path]:
    """The files of the packs that come with the program."""
    return sorted(shipped_folder().glob("*.txt"))


def locate(source: str | Path) -> Path:
    """The file that `source` means: a `puzzles/NAME` that does not exist is the shipped pack."""
    path = Path(source)
    if path.parent == Path("puzzles") and not path.exists():
        return next((pack for pack in shipped_packs() if path.name in (pack.name, pack.stem)), path)
    return path


def describe(source: str | Path) -> str:
    """What to call `source` in a message."""
    return "standard input" if source == STDIN else harmless(str(source)).replace("\n", " ")


def read_text(source: str | Path, limit: int = MAX_SIZE) -> str:
    """The text of a file, or of standard input for `-`. It is never blank."""
    name = describe(source)
    try:
        with _opened(source) as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {reason(error)}") from None
    if len(data) > limit:
        raise InputError(f"{name} is larger than the limit of {limit // 10**6} MB")
    text = decode(data, name)
    if not text or text.isspace():
        raise InputError(f"{name} is empty")
    return text


def open_pack(source: str | Path, options: ReadOptions = DEFAULTS) -> Pack:
    """The puzzles of a file, or of standard input for `-`. Errors name the file."""
    text, name = read_text(source), describe(source)
    with blaming(name):
        pack = read_pack(text, options)
    entries = [entry._replace(read=partial(_read, entry.read, name)) for entry in pack.entries]
    return replace(pack, entries=entries)


def shipped_folder() -> Path:
    """Inside the package when a wheel was installed, and beside it in a checkout."""
    inside = _PACKAGE / "puzzles"
    return inside if inside.is_dir() else _PACKAGE.parent / "puzzles"


@contextmanager
def _opened(source: str | Path) -> Iterator[BinaryIO]:
    if source == STDIN:
        if sys.stdin is None:
            raise InputError("standard input is closed")
        yield sys.stdin.buffer
        return
    path = locate(source)
    if path.is_dir():
        raise InputError(f"{describe(source)} is a folder, not a file")
    with path.open("rb") as stream:
        yield stream


def _read(read: Callable[[], Source], name: str) -> Source:
    with blaming(name):
        puzzle_of(source := read())
    return source
