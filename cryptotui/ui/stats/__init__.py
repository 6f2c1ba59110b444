"""Statistics, drawn alike for the game and for the command line."""
