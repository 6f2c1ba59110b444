"""Word of progress, on standard error. Rich is imported only if there is a terminal to draw on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import click

from cryptotui.formats.text import harmless
from cryptotui.solver.compiling import Listener, Part


def compiling_notices() -> Listener:
    """A listener that prints a line for each part of the solver that has to be compiled."""

    @cache
    def announce(part: Part | None) -> None:
        if part:
            click.echo(part.notice, sys.stderr)

    return announce


def shows_solving(total: int) -> bool:
    """Whether so many jobs get a bar."""
    return total > 1 and sys.stderr.isatty()


@contextmanager
def solving_progress(total: int) -> Iterator[Callable[[], None]]:
    """A function to call after each job. On a terminal it moves a bar, below the results."""
    if not shows_solving(total):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("Solving", total=total)
        yield lambda: bar.advance(task)


@contextmanager
def training_progress() -> Iterator[Callable[[str, float], None]]:
    """A function to tell of the stage and the share done: a bar on a terminal, or else lines."""
    if not sys.stderr.isatty():
        announce = cache(lambda stage: click.echo(harmless(stage), err=True))
        yield lambda stage, done: announce(stage)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda stage, done: bar.update(task, description=harmless(stage), completed=done)
