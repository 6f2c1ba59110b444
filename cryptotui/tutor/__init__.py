"""A person's techniques, and the walk through a puzzle that they give."""
