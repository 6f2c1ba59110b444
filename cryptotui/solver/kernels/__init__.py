"""The compiled inner loops. Importing one loads Numba, so callers do it on first use."""
