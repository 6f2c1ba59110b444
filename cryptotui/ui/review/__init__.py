"""After a game: the walk on the board, and where the time went."""
