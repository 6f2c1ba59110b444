"""Where the symbols of a homophonic key are drawn: stacked under their letters, or in a tray."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cryptotui.game.rules.state import BLANK

WIDEST_GAP = 2
TRAY = "?"
"""What stands before the symbols that have no letter yet."""


class Label(NamedTuple):
    """A letter, over the whole width of its symbols."""

    left: int
    width: int
    letter: str


class Spot(NamedTuple):
    """A symbol, and the columns that it has to itself."""

    left: int
    width: int
    symbol: int


Block = tuple[str, list[Sequence[int]]]
"""A letter, and its symbols in stacks."""


class Stacks:
    """The lines of the grid. Letters that do not fit side by side go on in further bands."""

    def __init__(
        self,
        groups: Mapping[str, Sequence[int]],
        widths: Sequence[int],
        tray_widths: Sequence[int],
        room: int,
        depth: int,
    ) -> None:
        """The widths are by symbol, with the space after each. No stack is over `depth` high."""
        self._widths, self._room = widths, room
        self.lines: list[list[Label | Spot]] = []
        self.bands: list[range] = []
        """The lines that belong in view together."""
        placed = {letter: symbols for letter, symbols in groups.items() if letter != BLANK}
        bands = self._banded(placed, depth)
        for band in bands:
            self._lay(band, spread=len(bands) == 1)
        self._lay_tray(groups[BLANK], tray_widths)
        self._places = {
            spot.symbol: (line, spot)
            for line in range(len(self.lines))
            for spot in self._spots(line)
        }

    def band_of(self, symbol: int) -> range:
        """The lines to bring into view with a symbol."""
        return next(band for band in self.bands if self._places[symbol][0] in band)

    def pinned(self, line: int) -> int:
        """What to draw at the top of a view that begins at `line`: the letters of its band."""
        return next((band.start for band in self.bands if line in band), line)

    def beside(self, symbol: int, across: int, down: int) -> int | None:
        """The symbol a step across, going round, or some lines down. None beyond the edge."""
        line, spot = self._places[symbol]
        if across:
            order = list(self._places)
            return order[(order.index(symbol) + across) % len(order)]
        onward = range(line + 1, len(self.lines)) if down > 0 else range(line - 1, -1, -1)
        if not (filled := [at for at in onward if self._spots(at)][: abs(down)]):
            return None
        return min(self._spots(filled[-1]), key=lambda other: abs(other.left - spot.left)).symbol

    def symbol_at(self, left: int, line: int) -> int | None:
        """What a click takes. On a letter, that is its commonest symbol."""
        for item in self.lines[line] if 0 <= line < len(self.lines) else ():
            if 0 <= left - item.left < item.width:
                if isinstance(item, Spot):
                    return item.symbol
                below = (spot for spot in self._spots(line + 1) if spot.left == item.left)
                return next((spot.symbol for spot in below), None)
        return None

    def _spots(self, line: int) -> list[Spot]:
        return [i for items in self.lines[line : line + 1] for i in items if isinstance(i, Spot)]

    def _width(self, stack: Sequence[int]) -> int:
        return max((self._widths[symbol] for symbol in stack), default=2)

    def _banded(self, placed: Mapping[str, Sequence[int]], depth: int) -> list[list[Block]]:
        bands: list[list[Block]] = [[]]
        used = 0
        for letter, symbols in placed.items():
            for at in range(0, len(symbols) or 1, depth):
                stack = symbols[at : at + depth]
                if used and used + self._width(stack) > self._room:
                    bands, used = [*bands, []], 0
                if not (at and used):
                    bands[-1].append((letter, []))
                bands[-1][-1][1].append(stack)
                used += self._width(stack)
        return bands

    def _lay(self, band: list[Block], spread: bool) -> None:
        stacks = [stack for _, block in band for stack in block]
        spare = max(self._room - sum(map(self._width, stacks)), 0) if spread else 0
        # Uneven gaps let a letter stay about where it was when another gains a stack.
        gaps = max(len(band) - 1, 1)
        spent = min(spare, WIDEST_GAP * gaps)
        left, top = (spare - spent) // 2, len(self.lines)
        self.lines += [[] for _ in range(1 + max(map(len, stacks)))]
        self.bands.append(range(top, len(self.lines)))
        for at, (letter, block) in enumerate(band):
            self.lines[top].append(Label(left, sum(map(self._width, block)), letter))
            for stack in block:
                for line, symbol in enumerate(stack, top + 1):
                    self.lines[line].append(Spot(left, self._width(stack), symbol))
                left += self._width(stack)
            left += spent * (at + 1) // gaps - spent * at // gaps

    def _lay_tray(self, symbols: Sequence[int], widths: Sequence[int]) -> None:
        left = margin = len(TRAY) + 1
        for at, symbol in enumerate(symbols):
            if not at or left + widths[symbol] > self._room:
                self.bands.append(range(len(self.lines), len(self.lines) + 1))
                self.lines.append([Label(0, margin, TRAY)])
                left = margin
            self.lines[-1].append(Spot(left, widths[symbol], symbol))
            left += widths[symbol]
