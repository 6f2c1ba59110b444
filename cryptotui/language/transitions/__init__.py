"""The classic method's model of a language: a transition matrix, in `matrix.py`, and its parts."""
