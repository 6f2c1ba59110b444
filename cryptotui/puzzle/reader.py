"""The one reader: from text in any layout to puzzles."""

from cryptotui.errors import InputError
from cryptotui.puzzle.cells import read_ciphertext
from cryptotui.puzzle.cleaning import clean
from cryptotui.puzzle.clues import with_options
from cryptotui.puzzle.options import DEFAULTS, ReadOptions
from cryptotui.puzzle.pack import Entry, Pack
from cryptotui.puzzle.pack_reader import is_pack, parse_pack
from cryptotui.puzzle.puzzle import Puzzle


def read_pack(text: str, options: ReadOptions = DEFAULTS) -> Pack:
    """All the puzzles in `text`."""
    if is_pack(text):
        return parse_pack(text, options)
    ciphertext = read_ciphertext(clean(text), options.spacing, options.script)
    puzzle = with_options(Puzzle(ciphertext), options)
    return Pack([Entry("", "", lambda: puzzle)])


def read_puzzle(text: str, options: ReadOptions = DEFAULTS) -> Puzzle:
    """The one puzzle in `text`."""
    pack = read_pack(text, options)
    if len(pack) > 1:
        raise InputError(f"the text holds {len(pack)} puzzles, not one")
    return pack[0]
