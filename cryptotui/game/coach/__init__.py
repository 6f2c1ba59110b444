"""What the game says to the player: hints, checks and endings."""
