"""Building a model from reference texts and ARPA files."""
