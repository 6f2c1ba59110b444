"""Solving many puzzles in order, in one process or in several."""

import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from cryptotui.cli.progress import compiling_notices
from cryptotui.solver.compiling import Part, listen

if TYPE_CHECKING:
    from multiprocessing.synchronize import Lock

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_order(work: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    """The result of each job. Processes, not threads: half of an easy puzzle's time is Python's."""
    workers = min(workers, len(jobs))
    if workers == 1:
        yield from map(work, jobs)
        return
    from multiprocessing import get_context

    context = get_context("spawn")
    untold = {part: context.Lock() for part in Part}
    with context.Pool(workers, _begin_worker, (untold,)) as pool:
        yield from pool.imap(work, jobs, chunksize=min(8, 1 + len(jobs) // (16 * workers)))


def _begin_worker(untold: "Mapping[Part, Lock]") -> None:
    """Of the workers that compile a part, the one that takes its lock says so."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process ends the others.
    announce = compiling_notices()
    listen(lambda part: announce(part if part and untold[part].acquire(block=False) else None))
