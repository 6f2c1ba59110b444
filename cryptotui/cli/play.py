"""`cryptotui play`: the game."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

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
    with _uncollected():
        pack = open_pack(file, options)
        index = pack.choose(number)

        from cryptotui.game.progress.store import Store
        from cryptotui.game.solvers import Solvers
        from cryptotui.ui.app import CryptoApp
        from cryptotui.ui.terminal import run

        app = CryptoApp(pack, index, Solvers.chosen(engine, model, lang, seed), Store(), autosolve)
    run(app)


@contextmanager
def _uncollected() -> Iterator[None]:
    """Starting up makes many objects and next to no garbage; collecting would add a fifth to it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
