"""Slow work on a thread, awaited from the screen's event loop."""

import asyncio
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import TypeVar

from cryptotui.ui.heap import settle

T = TypeVar("T")


async def in_background(begin: Callable[[], Generator[object, None, T]]) -> T:
    """Run a generator to its end. Cancelling the caller abandons it at its next yield.

    Textual's own thread workers are joined at exit, so quitting would wait for the compiler.
    """
    outcome: Future[T] = Future()
    abandoned = threading.Event()

    def work() -> None:
        if not outcome.set_running_or_notify_cancel():
            return
        try:
            steps = begin()
            while not abandoned.is_set():
                next(steps)
        except StopIteration as end:
            outcome.set_result(end.value)
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wrap_future(outcome)
    finally:
        abandoned.set()
        settle()
