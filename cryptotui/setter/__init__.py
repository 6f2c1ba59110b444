"""Making, grading, checking and printing puzzles."""
