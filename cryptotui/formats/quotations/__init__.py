"""Plaintexts to make puzzles of: books and fortune files."""
