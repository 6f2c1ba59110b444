"""`cryptotui play`: the game."""

import click

from cryptotui.cli.engine_options import engine_options, neural_options, seed_option
from cryptotui.cli.source import file_argument, puzzle_option, reader_options
from cryptotui.formats.files import DAILY, open_pack
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.ui.heap import uncollected


@click.command()
@file_argument(default=DAILY)
@puzzle_option
@click.option("--autosolve", is_flag=True, help="Watch the sampler solve it.")
@engine_options
@neural_options
@seed_option
@reader_options
def command(
    file: str,
    number: int | None,
    autosolve: bool,
    engine: str,
    model: str | None,
    lang: str | None,
    neural: bool,
    neural_model: str | None,
    seed: int,
    options: ReadOptions,
) -> None:
    """Play a puzzle or a pack. FILE may be - for standard input; without it, today's puzzle."""
    with uncollected():
        pack = open_pack(file, options)
        index = pack.choose(number) if number is not None or pack.daily else None
        solvers = Solvers.chosen(engine, model, lang, seed, neural, neural_model)
    play_pack(pack, solvers, index, autosolve)


def play_pack(
    pack: Pack, solvers: Solvers, index: int | None = None, autosolve: bool = False
) -> None:
    """Open the game at a puzzle, or else the first unfinished, and return when the player quits."""
    with uncollected():
        from cryptotui.game.progress.course import first_unfinished
        from cryptotui.game.progress.records import standings
        from cryptotui.game.progress.store import Store
        from cryptotui.ui.app import CryptoApp
        from cryptotui.ui.terminal import run

        store = Store()
        if index is None and len(pack) > 1:
            index = first_unfinished(pack, standings(store.games()))
        app = CryptoApp(pack, index or 0, solvers, store, autosolve)
    run(app)
