"""Keeping the garbage collector from slowing the start, or stalling a frame."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def uncollected() -> Iterator[None]:
    """Starting up makes many objects and next to no garbage; collecting would add a fifth to it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def settle() -> None:
    """Exempt all that has been loaded from collection. Call this after work that may import.

    Numba brings so many objects that a full collection takes over 100 ms, and an animation sets
    one off every second or two. Nothing happens unless more modules have been loaded, so the
    little garbage that is exempted along with them does not pile up.
    """
    _freeze_once(len(sys.modules))


@cache
def _freeze_once(modules: int) -> None:
    gc.freeze()
