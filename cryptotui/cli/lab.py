"""`cryptotui lab`: watch the classic method at work."""

from contextlib import closing
from dataclasses import replace

import click

from cryptotui.cli.engine_options import seed_option
from cryptotui.cli.source import file_argument, puzzle_option, reader_options
from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack
from cryptotui.formats.options import ReadOptions
from cryptotui.language.transitions.matrix import SHIPPED, Matrix, load_matrix
from cryptotui.language.transitions.symbols import SPACE
from cryptotui.mcmc.classic.paste import puzzle_for
from cryptotui.mcmc.likelihood import likelihood_for
from cryptotui.solver.engine import Task
from cryptotui.ui.lab import HAMLET


@click.command()
@file_argument(HAMLET)
@puzzle_option
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME|PATH",
    help="A matrix to start with, as for `cryptotui matrix`. Repeat it to switch among several.",
)
@seed_option
@reader_options
def command(
    file: str, number: int | None, models: tuple[str, ...], seed: int, options: ReadOptions
) -> None:
    """Watch Metropolis solve a puzzle, by default a passage of Hamlet."""
    pack = open_pack(file, options)
    references = _references(models)
    puzzle = puzzle_for(pack.source(pack.choose(number)), references[0])
    likelihood_for(Task(puzzle), references[0])  # What no key can satisfy is refused off screen.

    from cryptotui.game.progress.store import Store
    from cryptotui.ui.lab.app import LabApp
    from cryptotui.ui.lab.screen import LabScreen
    from cryptotui.ui.terminal import run

    with closing(Store()) as store:
        theme = store.settings.theme
    run(LabApp(LabScreen(puzzle, references, seed), theme))


def _references(models: tuple[str, ...]) -> list[Matrix]:
    """The matrices that were asked for, and then the shipped ones that have their alphabet."""
    matrices = {name: load_matrix(name) for name in (*models, *SHIPPED)}
    # Chains go on from their numeric keys, so each number must keep its meaning.
    alphabets = {
        name: (matrix.language.alphabet.letters, matrix.marks, SPACE in matrix.alphabet)
        for name, matrix in matrices.items()
    }
    first = next(iter(alphabets.values()))
    if odd := [name for name in models if alphabets[name] != first]:
        raise InputError(f"the models {models[0]} and {odd[0]} have different alphabets")
    return [
        replace(matrix, title=matrix.title or name)
        for name, matrix in matrices.items()
        if alphabets[name] == first
    ]
