"""The lab: a screen for watching Metropolis at work."""
