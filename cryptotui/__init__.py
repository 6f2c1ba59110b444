"""A terminal cryptogram game and solver."""
