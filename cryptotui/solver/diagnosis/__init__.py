"""Cryptodiagnosis: what kind of cipher a text is in, where no substitution fits it."""
