"""Keeping the garbage collector's pauses shorter than a frame."""

import gc
import sys
from functools import cache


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
