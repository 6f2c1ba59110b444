"""What a puzzle is: its ciphertext, its cipher family, its keys and its clues."""
