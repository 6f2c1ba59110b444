"""The textbook method: letter pairs, and one Metropolis chain of swaps."""
