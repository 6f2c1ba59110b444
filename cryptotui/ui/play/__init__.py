"""The screen on which a puzzle is played."""
