"""The FILE argument and the reader's options, shared by every command that opens puzzles."""

import click

from cryptotui.cli.gathering import Decorator, gathered
from cryptotui.formats.options import ReadOptions, Script, read_range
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
    click.option("--as-is", is_flag=True, help="All of the text is one ciphertext."),
)
"""Gives a command `options: ReadOptions`."""
