"""Solving many puzzles in order, in one process or in several."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_order(work: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    """The result of each job. Processes, not threads: half of an easy puzzle's time is Python's."""
    workers = min(workers, len(jobs))
    if workers == 1:
        yield from map(work, jobs)
        return
    from multiprocessing import get_context

    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)  # This process ends the others.
    with get_context("spawn").Pool(workers, signal.signal, ignore_interrupts) as pool:
        yield from pool.imap(work, jobs, chunksize=min(8, 1 + len(jobs) // (16 * workers)))


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """A function to call after each job. On a terminal it moves a bar, below the results."""
    if total < 2 or not sys.stderr.isatty():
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
