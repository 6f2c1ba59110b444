"""What a puzzle is: symbols, keys, and the files that hold them."""
