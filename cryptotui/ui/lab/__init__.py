"""The lab: a screen for watching Metropolis at work."""

HAMLET = "puzzles/hamlet.txt"
"""The puzzle that the lab opens on."""
