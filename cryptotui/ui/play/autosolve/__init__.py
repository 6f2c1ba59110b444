"""Autosolve on the screen: its panel, and what the rest of the play screen shows meanwhile."""
