"""The scale on which every heat map draws a probability, and the map that a notebook shows."""

import numpy as np
from numpy.typing import NDArray

FLOORS = (0.005, 0.02, 0.05, 0.1, 0.2, 0.4)
"""Where each level above the lowest starts. On an even scale nearly every pair would be blank."""
RAMP = ("#14142b", "#3b1a6b", "#77217f", "#b5367a", "#ee605e", "#fea772", "#fcf5b5")
"""A colour for each level. They brighten steadily, so they keep their order in grey."""
SHADES = " ·:░▒▓█"
"""A glyph for each level, where there is no colour."""
_CELL, _WIDEST = 15, 760
"""In pixels: the side of a square, and the most that a notebook's picture may span."""


def levels(probabilities: NDArray[np.float64]) -> NDArray[np.intp]:
    """The level of each probability."""
    return np.searchsorted(FLOORS, probabilities, side="right")


def heat_map(probabilities: NDArray[np.float64], labels: str, title: str) -> str:
    """A matrix as an SVG picture, with a key to its colours."""
    from html import escape

    def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
        printable = "".join(filter(str.isprintable, words))
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(printable)}</text>'

    def square(x: int, y: int, colour: str, note: str = "") -> str:
        size = f'width="{_CELL}" height="{_CELL}"'
        return f'<rect x="{x}" y="{y}" {size} fill="{colour}"><title>{escape(note)}</title></rect>'

    left, top = 2 * _CELL, 3 * _CELL
    right, bottom = left + _CELL * len(labels), top + _CELL * max(len(labels), len(RAMP))
    heading = f"P(column follows row) in {title}" if title else "P(column follows row)"
    parts = [text(left, _CELL + 2, heading, "start")]
    for row, shown in enumerate(levels(probabilities).tolist()):
        x, y = left + _CELL * row, top + _CELL * row
        parts += [text(x + _CELL / 2, top - 5, labels[row]), text(left - 9, y + 11, labels[row])]
        for column, level in enumerate(shown):
            note = f"{labels[row]} then {labels[column]}: {probabilities[row, column]:.3g}"
            parts.append(square(left + _CELL * column, y, RAMP[level], note))
    ranges = [f"< {100 * FLOORS[0]:g}%", *(f"≥ {100 * floor:g}%" for floor in FLOORS)]
    for row, (colour, name) in enumerate(zip(RAMP[::-1], ranges[::-1], strict=True)):
        x, y = right + _CELL, top + _CELL * row
        parts += [square(x, y, colour), text(x + _CELL + 5, y + 11, name, "start")]
    width, height = max(right + 6 * _CELL, 26 * _CELL), bottom + _CELL
    scale = min(_WIDEST / width, 1)
    # A notebook shows it as an image, which cannot take the page's colours.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="11" '
        f'shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )
