"""A timed round of several puzzles: dealing it, playing it, marking it and keeping it."""
