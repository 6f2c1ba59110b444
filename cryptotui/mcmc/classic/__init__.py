"""The classic engine: the textbook's chain as an `Engine`, for puzzles with clues and cribs."""
