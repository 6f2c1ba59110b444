"""Handing the board to an engine, and playing its record back."""
