"""The searches for a key: a module for each kind of text."""
