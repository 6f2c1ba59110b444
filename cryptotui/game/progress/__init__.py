"""What outlives a game: its save, the player's settings, and the statistics."""
