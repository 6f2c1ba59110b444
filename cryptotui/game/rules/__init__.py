"""Moves, undo, the cursor and the clock."""
