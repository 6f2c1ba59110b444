"""The left side of the library: the shelves and tools, and what the marks mean."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content

from cryptotui.ui.dialogs import Options
from cryptotui.ui.library.panes import Tool
from cryptotui.ui.library.shelves import Shelf
from cryptotui.ui.stats.glyphs import MARKS, MUTED, UNTOUCHED

_LABEL_WIDTH, _LEGEND_COLUMN = 22, 13


class Menu(Options):
    """A line for each shelf, with its tally, and for each tool."""

    BORDER_TITLE = "Library"

    def fill(self, items: Sequence[Shelf | Tool]) -> None:
        """List these, with a rule between one kind and the next."""
        lines = [line for _, kind in groupby(items, type) for line in (None, *map(_label, kind))]
        self.set_options(lines[1:])


def legend() -> Content:
    """Each mark and its meaning, in two columns."""
    marks = [Content.assemble(m.span, (f" {m.label}", MUTED)) for m in [*MARKS.values(), UNTOUCHED]]
    pairs = zip(marks[:3], marks[3:], strict=True)
    return Content("\n").join(
        left.truncate(_LEGEND_COLUMN, pad=True) + right for left, right in pairs
    )


def _label(item: Shelf | Tool) -> Content:
    if isinstance(item, Tool):
        return Content(item.value)
    tally = item.tally()
    title = Content(item.title).truncate(_LABEL_WIDTH - len(tally) - 1, ellipsis=True, pad=True)
    return Content.assemble(title, " ", (tally, MUTED))
