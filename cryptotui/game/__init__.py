"""The rules of the game, with no screen: moves, undo, hints and saved progress."""
