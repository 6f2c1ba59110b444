"""The textbook method: letter pairs, and one Metropolis chain of swaps."""

from cryptotui.solver.classic.engine import ClassicEngine

__all__ = ["ClassicEngine"]
