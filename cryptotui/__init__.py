"""A terminal cryptogram game and solver. `solve` is the way in from Python."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptotui.api import Alternative, InputError, Solution, solve

__all__ = ["Alternative", "InputError", "Solution", "solve"]


def __getattr__(name: str) -> object:
    """Import the API on first use, so that the command line need not pay for it."""
    if name in __all__:
        return getattr(import_module("cryptotui.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
