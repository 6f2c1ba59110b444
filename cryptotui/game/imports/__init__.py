"""The player's own quotations and puzzles, kept beside the saved games."""
