"""Solving many puzzles in order, in one process or in several."""

import signal
from collections.abc import Callable, Iterator, Sequence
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
