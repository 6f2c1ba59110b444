"""A terminal cryptogram game and solver. `solve` is the way in from Python."""

from cryptotui.api import solve
from cryptotui.errors import InputError
from cryptotui.solver.solution import Alternative, Solution

__all__ = ["Alternative", "InputError", "Solution", "solve"]
