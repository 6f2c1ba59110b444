"""Two heat maps: the reference text's transitions, and the current reading's."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.strip import Strip

from cryptotui.language.transitions.heat import FLOORS, RAMP, SHADES, levels
from cryptotui.language.transitions.matrix import Matrix
from cryptotui.language.transitions.values import shares
from cryptotui.ui.lab.panel import Panel, Scene
from cryptotui.ui.theme import MUTED

RARE = len(RAMP)
"""One more level, for a pair that the reading has and the reference hardly ever does."""
_COLOURS = (*RAMP, "#3fe0d0")
_GLYPHS = SHADES + "×"
_LABELS = 2
"""The columns that a small map needs beside its cells."""

# A character holds two cells of a small map, one above the other: two colours of a half block or,
# where there is no colour, the upper and the lower four dots of a braille pattern.
_HALF_BLOCKS = [[Style(color=upper, bgcolor=lower) for lower in _COLOURS] for upper in _COLOURS]
_UPPER_DOTS = (0x00, 0x00, 0x01, 0x11, 0x13, 0x1B, 0x1B)
_LOWER_DOTS = (0x00, 0x00, 0x04, 0x84, 0xC4, 0xE4, 0xE4)


class HeatPanel(Panel):
    """A matrix with its labels: two columns a cell where that fits, and otherwise half a row."""

    DEFAULT_CSS = "HeatPanel { padding: 0; }"

    def __init__(self) -> None:
        super().__init__()
        self._strips: list[Strip] = []

    def paint(self, cells: NDArray[np.intp], matrix: Matrix, title: str, subtitle: str) -> None:
        """Show a level for each of a matrix's pairs: of its commonest symbols, if not all fit."""
        room = max(min(self.size.width - _LABELS, 2 * (self.size.height - 1)), 0)
        shown = np.sort(np.argsort(-matrix.stationary, kind="stable")[:room])
        labels, rows = matrix.labels, cells[np.ix_(shown, shown)].tolist()
        if len(shown) < len(labels):
            subtitle = f"top {len(shown)} of {len(labels)}, {subtitle.removesuffix(' pairs')}"
        self.label(title, subtitle)
        labels = "".join(labels[at] for at in shown.tolist())
        roomy = self.size.height > len(labels) and self.size.width >= 2 * len(labels) + 2
        lines = self._large(rows, labels) if roomy else self._small(rows, labels)
        strips = [Strip(line).simplify() for line in lines]
        if strips != self._strips:
            self._strips = strips
            self.refresh()

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.text_align(self.size.width, "center").apply_style(self.rich_style)

    def _large(self, rows: list[list[int]], labels: str) -> Iterator[list[Segment]]:
        if self.app.no_color:
            cells = [Segment(shade * 2) for shade in _GLYPHS]
        else:
            cells = [Segment("  ", Style(bgcolor=colour)) for colour in _COLOURS]
        yield [Segment(f"  {' '.join(labels)} ")]
        for label, row in zip(labels, rows, strict=True):
            yield [Segment(f"{label} "), *(cells[level] for level in row)]

    def _small(self, rows: list[list[int]], labels: str) -> Iterator[list[Segment]]:
        margin = min(self.size.width - len(labels), _LABELS + 1)
        yield [Segment(" " * margin + labels)]
        for at in range(0, len(rows), 2):
            cells = zip_longest(rows[at], rows[at + 1] if at + 1 < len(rows) else (), fillvalue=0)
            yield [
                Segment(labels[at : at + 2].ljust(margin)),
                *(self._halves(*cell) for cell in cells),
            ]

    def _halves(self, upper: int, lower: int) -> Segment:
        if not self.app.no_color:
            return Segment("▀", _HALF_BLOCKS[upper][lower])
        if RARE in (upper, lower):
            return Segment(_GLYPHS[RARE])
        return Segment(chr(0x2800 + _UPPER_DOTS[upper] + _LOWER_DOTS[lower]))


class ReferenceMap(HeatPanel):
    """The matrix that scores the keys."""

    def draw(self, scene: Scene) -> None:
        matrix = scene.experiment.likelihood.matrix
        rare = _rare(matrix.pairs, matrix.probabilities)
        self.paint(levels(matrix.probabilities), matrix, matrix.title, rare)


class ReadingMap(HeatPanel):
    """The same matrix, counted from the watched chain's reading."""

    def draw(self, scene: Scene) -> None:
        chain = scene.experiment.track.chain
        matrix, counts = chain.likelihood.matrix, chain.likelihood.transitions(chain.state.key)
        rare = (counts > 0) & (matrix.probabilities < FLOORS[0])
        cells = np.where(rare, RARE, levels(shares(counts)))
        title = f"Chain {chain.number + 1}'s reading"
        self.paint(cells, matrix, title, _rare(counts, matrix.probabilities))


class HeatLegend(Panel):
    """How to read the maps."""

    DEFAULT_CSS = "HeatLegend { width: 16; border: none; padding: 1 0 0 1; }"

    def draw(self, scene: Scene) -> None:
        swatches = [
            Content(glyph * 2) if self.app.no_color else Content.styled("██", colour)
            for glyph, colour in zip(_GLYPHS, _COLOURS, strict=True)
        ]
        scale = [swatches[level] + f" {100 * floor:g}%" for level, floor in enumerate(FLOORS, 1)]
        about = Content.styled("How often the column follows the row. _ is a space.", MUTED)
        rare = swatches[RARE] + Content.styled(" Rare: dark in the book's map.", MUTED)
        self.put(*about.wrap(self.size.width), "", *scale[::-1], "", *rare.wrap(self.size.width))


def _rare(counts: NDArray[np.number], probabilities: NDArray[np.float64]) -> str:
    """How many of these pairs fall where the reference's map is dark."""
    return f"{counts[probabilities < FLOORS[0]].sum() / (counts.sum() or 1):.0%} rare pairs"
