"""Cells into rows, with no word split at the margin."""

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from cryptotui.language.alphabet import code_points, from_code_points

GAP = -1
"""A slot that holds no cell: the space that is drawn between groups, or between restored words."""
_LONG_RUN, _LOOSE = re.compile(r"\S{15,}"), "\x01"


class Rows:
    """A text wrapped to `width` slots. The space after a row's last word needs no room.

    A row may also end before any cell in `breaks`, and a gap is drawn there. If those are
    only `some` of the word breaks, it may end anywhere in a run that is too long for a word.
    """

    def __init__(
        self, template: str, breaks: Sequence[int], width: int, some: bool = False
    ) -> None:
        before = np.asarray(breaks, dtype=np.intp)
        self._slots = np.insert(np.arange(len(template)), before, GAP)
        self._slot_of = np.flatnonzero(self._slots != GAP)
        shape = from_code_points(np.insert(code_points(template), before, ord(" ")))
        if some:
            shape = _LONG_RUN.sub(lambda run: _LOOSE * len(run[0]), shape)
        # As many whole words as fit; failing that, up to a hyphen; failing that, a full row.
        row = rf".{{1,{width}}}(?:\s|\Z|(?<={_LOOSE}))|.{{0,{width - 1}}}[-–—]|.{{1,{width}}}"
        spans = [match.span() for match in re.finditer(row, shape)]
        self._starts = [start for start, _ in spans]
        self._ends = [end - shape[end - 1].isspace() for _, end in spans]
        self.longest = max(end - start for start, end in zip(self._starts, self._ends, strict=True))

    def __len__(self) -> int:
        return len(self._starts)

    def cells(self, row: int) -> list[int]:
        """The cell, or GAP, in each slot of a row."""
        cells: list[int] = self._slots[self._starts[row] : self._ends[row]].tolist()
        return cells

    def find(self, cell: int) -> tuple[int, int]:
        """The row and the slot of a cell."""
        slot = int(self._slot_of[cell])
        row = bisect_right(self._starts, slot) - 1
        return row, slot - self._starts[row]

    def cell_near(self, row: int, slot: int) -> int:
        """The cell in that slot, or else the last one before it."""
        row = min(max(row, 0), len(self) - 1)
        at = max(self._starts[row], min(self._starts[row] + slot, self._ends[row] - 1))
        return max(int(self._slot_of.searchsorted(at, "right")) - 1, 0)
