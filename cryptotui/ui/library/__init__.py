"""The library: past dailies, packs, saved games, and a place to paste."""
