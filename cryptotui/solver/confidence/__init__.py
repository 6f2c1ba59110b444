"""How far to believe a reading."""
