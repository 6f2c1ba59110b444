"""What a language looks like: alphabets, models, and how they are trained."""
