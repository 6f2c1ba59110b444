"""What the language says of a board, with no solver: the meter, word lists and counts."""
