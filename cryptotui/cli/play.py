"""`cryptotui play`: the game."""

import click

from cryptotui.cli.engine_options import engine_options, seed_option
from cryptotui.cli.source import file_argument, puzzle_option, reader_options
from cryptotui.puzzle.files import DAILY, open_pack
from cryptotui.puzzle.options import ReadOptions


@click.command()
@file_argument(default=DAILY)
@puzzle_option
@click.option("--autosolve", is_flag=True, help="Watch the sampler solve it.")
@engine_options
@seed_option
@reader_options
def command(
    file: str,
    number: int | None,
    autosolve: bool,
    engine: str,
    model: str | None,
    lang: str | None,
    seed: int,
    options: ReadOptions,
) -> None:
    """Play a puzzle or a pack. FILE may be - for standard input; without it, today's puzzle."""
    pack = open_pack(file, options)
    index = pack.choose(number)

    from cryptotui.game.progress.store import Store
    from cryptotui.game.solvers import Solvers
    from cryptotui.ui.app import CryptoApp
    from cryptotui.ui.terminal import run

    solvers = Solvers.chosen(engine, model, lang, seed)
    run(CryptoApp(pack, index, solvers, Store(), autosolve))
