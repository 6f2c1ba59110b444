"""Plaintexts to make puzzles of: collections, books and fortune files."""
