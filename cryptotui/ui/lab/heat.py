"""The scale on which every heat map draws a probability."""

import numpy as np
from numpy.typing import NDArray

FLOORS = (0.005, 0.02, 0.05, 0.1, 0.2, 0.4)
"""Where each level above the lowest starts. On an even scale nearly every pair would be blank."""
RAMP = ("#14142b", "#3b1a6b", "#77217f", "#b5367a", "#ee605e", "#fea772", "#fcf5b5")
"""A colour for each level. They brighten steadily, so they keep their order in grey."""
SHADES = " ·:░▒▓█"
"""A glyph for each level, where there is no colour."""


def levels(probabilities: NDArray[np.float64]) -> NDArray[np.intp]:
    """The level of each probability."""
    return np.searchsorted(FLOORS, probabilities, side="right")
