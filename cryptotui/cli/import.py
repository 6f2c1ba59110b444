"""`cryptotui import`: keep your own quotations or puzzles, to play from."""  # noqa: N999

import sys

import click

from cryptotui.cli.columns import column_options
from cryptotui.cli.engine_options import lang_option
from cryptotui.errors import InputError
from cryptotui.formats.files import describe
from cryptotui.formats.quotations.sources import Columns, title_of
from cryptotui.game.imports.importing import import_file
from cryptotui.game.imports.keeping import Import, Imports
from cryptotui.phrasing import counted

_HOW = "cryptotui import FILE"


@click.command("import")
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option("--title", default="", help="The shelf to put them on. By default, the file's name.")
@column_options
@lang_option
@click.option("--list", "listing", is_flag=True, help="Show what has been imported.")
@click.option("--remove", metavar="TITLE", help="Remove an import. Its saved games stay.")
@click.option("-y", "--yes", is_flag=True, help="Remove without asking.")
def command(
    files: tuple[str, ...],
    title: str,
    text_column: str | None,
    author_column: str | None,
    lang: str | None,
    listing: bool,
    remove: str | None,
    yes: bool,
) -> None:
    """Keep your own quotations or puzzles, to play from.

    FILES are collections in CSV, JSON or JSON Lines, lists, Kindle clippings, fortune files,
    books or packs. Each becomes a shelf in the library, and a source for endless play.
    """
    imports, columns = Imports(), Columns(text_column, author_column)
    if remove is not None:
        if files:
            raise InputError("--remove takes one title, in quotation marks if it has spaces")
        _remove(imports, remove, yes)
    failures = 0
    for path in files:
        try:
            first, *rest = import_file(path, imports, title, columns, lang).lines
        except InputError as error:
            if len(files) == 1:
                raise
            failures += 1
            click.echo(f"Error: {error}", err=True)
        else:
            click.echo("\n  ".join([first, *rest]))
    if len(files) > failures:
        click.echo("To play, run cryptotui and press F2 for the library.", err=True)
    if listing or not (files or remove is not None):
        _list(imports.all())
    if failures:
        sys.exit(2)


def _list(kept: list[Import]) -> None:
    if not kept:
        click.echo(f"Nothing has been imported. Bring your own quotations with: {_HOW}", err=True)
    width = max((len(each.title) for each in kept), default=0)
    for each in kept:
        click.echo(f"{each.title:{width}}  {each.problem or _contents(each)}")


def _remove(imports: Imports, title: str, yes: bool) -> None:
    if not (kept := imports.find(title) or imports.find(title_of(title))):
        raise InputError(
            f"there is no import called {describe(title)}: see cryptotui import --list"
        )
    question = f"Remove {kept.title}, with its {_contents(kept)}? Your saved games stay."
    if not yes and not sys.stdin.isatty():
        raise InputError(f"add --yes to remove {kept.title}: there is no terminal to ask on")
    if yes or click.confirm(question, err=True):
        kept.remove()
        click.echo(f"Removed {kept.title}.")


def _contents(kept: Import) -> str:
    return counted(kept.count, "puzzle" if kept.ready_made else "text")
