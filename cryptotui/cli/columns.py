"""The flags that settle which columns of a table are meant."""

import click

from cryptotui.cli.gathering import Command

_text = click.option(
    "--text-column", metavar="NAME", help="A table's texts, if that is in doubt. Or its number."
)
_author = click.option("--author-column", metavar="NAME", help="Its authors, or none.")


def column_options(command: Command) -> Command:
    """Gives a command `text_column` and `author_column`."""
    return _text(_author(command))
