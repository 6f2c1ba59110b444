"""How a cipher alphabet is made from a keyword."""

from enum import Enum


class Keying(Enum):
    """The kinds of alphabet, by the American Cryptogram Association's names."""

    RANDOM = "random"
    K1 = "k1"
    """The keyword is in the plain alphabet, and the cipher alphabet is straight."""
    K2 = "k2"
    """The keyword is in the cipher alphabet, and the plain alphabet is straight."""
    K3 = "k3"
    """One keyed alphabet is set against itself."""
    K4 = "k4"
    """Each alphabet has a keyword of its own."""

    @property
    def keywords(self) -> int:
        """How many keywords it takes."""
        return {Keying.RANDOM: 0, Keying.K4: 2}.get(self, 1)
