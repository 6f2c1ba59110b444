"""`cryptotui new`: fresh puzzles from a book, a text or the fortune files."""

import sys
from itertools import islice
from random import Random

import click

from cryptotui.cli.play import play_pack
from cryptotui.cli.setting import Setting, setting_options
from cryptotui.errors import InputError
from cryptotui.formats.pack.write import write_pack
from cryptotui.formats.quotations.books import (
    MAX_LETTERS,
    MIN_LETTERS,
    installed_fortunes,
    quotations,
    read_source,
)
from cryptotui.formats.reader import read_pack
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.recipe import fresh_puzzles
from cryptotui.solver.tempered import TemperedEngine

MAX_COUNT = 10_000


@click.command()
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    default=1,
    metavar="N",
    help="How many puzzles to make.",
)
@click.option(
    "--difficulty", type=click.Choice(Difficulty, case_sensitive=False), help="By default, any."
)
@click.option(
    "--play/--no-play", default=None, help="Open the game. The default on a terminal, without -o."
)
@setting_options
def command(
    files: tuple[str, ...],
    count: int,
    difficulty: Difficulty | None,
    play: bool | None,
    setting: Setting,
) -> None:
    """Make fresh puzzles from a book or your fortune files.

    FILES are books, lists with a text on each line, or fortune files. With none, the fortune files
    of this machine are used. Only puzzles that have one good reading are kept.
    """
    sources = [read_source(path) for path in files]
    recipe = setting.recipe("\n".join(sources[0].pieces) if sources else "")
    sources = sources or installed_fortunes(recipe.model.language.code)
    rng, engine = Random(setting.seed), TemperedEngine(recipe.model)
    fresh = islice(fresh_puzzles(quotations(sources, rng), recipe, difficulty, engine, rng), count)
    quiet = not sys.stderr.isatty()
    with click.progressbar(fresh, count, "Setting", hidden=quiet, file=sys.stderr) as progress:
        puzzles = list(progress)
    kind = f"fair {difficulty.value}" if difficulty else "fair"
    if not puzzles:
        raise InputError(
            f"found no {kind} puzzle: that takes a passage of {MIN_LETTERS} to {MAX_LETTERS}"
            f" letters, in plain {recipe.model.language.name} and without digits"
            " (`cryptotui encode` takes any text)"
        )
    if len(puzzles) < count:
        click.echo(f"Found only {len(puzzles)} of {count} {kind} puzzles.", err=True)
    if play is None:
        play = setting.output is None and sys.stdout.isatty()
    if setting.output or not play:
        setting.deliver(puzzles)
    if play:
        play_pack(read_pack(write_pack(puzzles, title="New")), model=setting.model)
