"""A terminal cryptogram game and solver.

`solve`, `search` and `solve_all` break cryptograms, and `mcmc` is the textbook method.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptotui import mcmc
    from cryptotui.api import Alternative, InputError, Solution, search, solve, solve_all

__all__ = ["Alternative", "InputError", "Solution", "mcmc", "search", "solve", "solve_all"]


def __getattr__(name: str) -> object:
    """Import the API on first use, so that the command line need not pay for it."""
    if name == "mcmc":
        return import_module("cryptotui.mcmc")
    if name in __all__:
        return getattr(import_module("cryptotui.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
