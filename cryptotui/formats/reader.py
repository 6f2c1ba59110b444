"""The one reader: from text in any layout to puzzles."""

from cryptotui.errors import InputError
from cryptotui.formats.options import DEFAULTS, ReadOptions
from cryptotui.formats.pack.pack import Pack, Source, puzzle_of
from cryptotui.formats.pack.read import parse_pack
from cryptotui.formats.pack.sections import is_pack
from cryptotui.puzzle.puzzle import Puzzle

MAX_SIZE = 20_000_000
"""Bytes of a file, or characters of a text: six times War and Peace."""


def read_pack(text: str, options: ReadOptions = DEFAULTS) -> Pack:
    """All the puzzles in `text`, which is a pack or anything that people paste."""
    if len(text) > MAX_SIZE:
        raise InputError(f"the text is longer than the limit of {MAX_SIZE:,} characters")
    if is_pack(text):
        return parse_pack(text, options)
    # The daily puzzle should not wait for all that is known about layouts to be loaded.
    from cryptotui.formats.paste.read import read_paste

    return read_paste(text, options)


def read_puzzle(text: str, options: ReadOptions = DEFAULTS) -> Puzzle:
    """The one puzzle in `text`, as it seems before it is solved."""
    return puzzle_of(read_one(text, options))


def read_one(text: str, options: ReadOptions = DEFAULTS) -> Source:
    """What the one puzzle in `text` is read from."""
    pack = read_pack(text, options)
    if len(pack) > 1:
        raise InputError(f"the text holds {len(pack)} puzzles, not one")
    return pack.source(0)
