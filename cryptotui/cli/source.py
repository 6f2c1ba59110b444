"""The FILE argument and the reader's options, shared by every command that opens puzzles."""

import click

from cryptotui.cli.gathering import Decorator, gathered
from cryptotui.errors import InputError
from cryptotui.formats.options import CIPHERS, ReadOptions, Script, read_range
from cryptotui.formats.pack.pack import Pack
from cryptotui.puzzle.ciphertext import Spacing

FILE = click.Path(allow_dash=True, readable=False)


def file_argument(default: str | None = None) -> Decorator:
    """Gives a command `file: str`, for `open_pack` or `read_text`. Required without a default."""
    if default is None:
        return click.argument("file", type=FILE)
    return click.argument("file", type=FILE, default=default)


puzzle_option = click.option(
    "--puzzle", "number", type=int, metavar="N", help="Take puzzle N of a pack, counted from 1."
)
"""Gives a command `number: int | None`, for `Pack.choose`."""


minutes_option = click.option(
    "--minutes", type=click.IntRange(1, 600), metavar="N", help="A test's length, if not 50."
)
"""Gives a command `minutes: int | None`."""


def chosen_indexes(pack: Pack, numbers: str | None) -> list[int]:
    """The puzzles that a list like `8-14,20` names. By default all, or today's of a daily pack."""
    if numbers is None:
        return [pack.choose()] if pack.daily else list(range(len(pack)))
    indexes: list[int] = []
    for span in numbers.split(","):
        if not (wanted := read_range(span.strip())):
            raise InputError(f"--puzzle takes numbers like 3 or 8-14,20, not {numbers!r}")
        indexes += range(pack.choose(wanted[0]), pack.choose(wanted[-1]) + 1)
    return indexes


def _line_numbers(_ctx: click.Context, _param: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    if not (numbers := read_range(text)):
        raise click.BadParameter("write one line number, or the first and the last, like 3-5")
    return numbers


reader_options = gathered(
    "options",
    ReadOptions,
    click.option(
        "--clue",
        "clues",
        multiple=True,
        metavar="X=E",
        help="A known letter or word (QVW=THE), ciphertext first. May be repeated.",
    ),
    click.option(
        "--crib",
        "cribs",
        multiple=True,
        metavar="WORD",
        help="A word that the plaintext has somewhere. May be repeated.",
    ),
    click.option("--no-self", is_flag=True, help="No letter stands for itself."),
    click.option(
        "--spacing",
        type=click.Choice(Spacing, case_sensitive=False),
        help="How words are told apart, if that is misjudged.",
    ),
    click.option(
        "--symbols",
        "script",
        type=click.Choice(Script, case_sensitive=False),
        help="Which characters are enciphered, if that is misjudged.",
    ),
    click.option(
        "--cipher-lines",
        metavar="N-M",
        callback=_line_numbers,
        help="Only these lines of the file are ciphertext.",
    ),
    click.option(
        "--cipher",
        type=click.Choice(CIPHERS, case_sensitive=False),
        help="The kind of cipher, if that is misjudged.",
    ),
    click.option("--as-is", is_flag=True, help="All of the text is one ciphertext."),
)
"""Gives a command `options: ReadOptions`."""
