"""The FILE argument and the reader's options, shared by every command that opens puzzles."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

import click

from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.options import ReadOptions, Script

Command: TypeAlias = Callable[..., Any]


def file_argument(default: str | None = None) -> Callable[[Command], Command]:
    """Gives a command `file: str`, for `open_pack` or `read_text`. Required without a default."""
    path = click.Path(allow_dash=True, readable=False)
    if default is None:
        return click.argument("file", type=path)
    return click.argument("file", type=path, default=default)


puzzle_option = click.option(
    "--puzzle", "number", type=int, metavar="N", help="Take puzzle N of a pack, counted from 1."
)
"""Gives a command `number: int | None`, for `Pack.choose`."""


def _line_numbers(_ctx: click.Context, _param: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    ends = re.fullmatch("([0-9]{1,9})(?:-([0-9]{1,9}))?", text)
    if not (ends and 1 <= int(ends[1]) <= int(ends[2] or ends[1])):
        raise click.BadParameter("write one line number, or the first and the last, like 3-5")
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1)


_OPTIONS = (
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


def reader_options(command: Command) -> Command:
    """Gives a command `options: ReadOptions`, gathered from the reader's flags."""

    @wraps(command)
    def gathering(*args: Any, **given: Any) -> Any:
        flags = {name: given.pop(name) for name in ReadOptions.__dataclass_fields__}
        flags |= {"clues": tuple(flags["clues"] or ()), "cribs": tuple(flags["cribs"] or ())}
        return command(*args, options=ReadOptions(**flags), **given)

    for option in reversed(_OPTIONS):
        gathering = option(gathering)
    return gathering
