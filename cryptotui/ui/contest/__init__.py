"""Contests: the lobby, the round itself, and its results."""
