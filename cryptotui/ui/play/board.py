"""The ciphertext, with each guess over its symbol. Only the lines in view are ever drawn."""

from itertools import chain

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip

from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER, Ciphertext, Spacing
from cryptotui.puzzle.words import group_starts, without_clear
from cryptotui.ui.play.look import Look
from cryptotui.ui.play.rows import GAP, Rows
from cryptotui.ui.play.tiles import Face, Tiles

SWEEP_SECONDS = 1.1
WAVE_COLUMNS = 10
WIDEST_GROUPED = 2
"""Whole groups of any wider symbols would leave much of each row empty."""
DIVIDER = "│"
GUESS_LINE, SYMBOL_LINE, POINTER_LINE = range(3)
# Spare columns for each tile, and lines for each row. The first at which the whole text is in
# view is used. A text that fits at none of them scrolls, at the last.
DENSITIES = ((2, 4), (2, 3), (1, 3), (1, 2), (1, 3))


def _graphemes(ciphertext: Ciphertext) -> dict[int, str]:
    """In clear text, an emoji of several characters is drawn whole in its first cell."""
    drawn: dict[int, str] = {}
    for span in ciphertext.clear:
        if not (words := ciphertext.template[span.start : span.stop]).isascii():
            import regex

            drawn |= dict.fromkeys(span, "")
            drawn |= {
                span.start + found.start(): found[0] for found in regex.finditer(r"\X", words)
            }
    return drawn


class Board(Tiles):
    """The text of the puzzle."""

    DEFAULT_CSS = """
    Board {
        width: 1fr;
        height: 1fr;
        border-title-align: center;
        border-title-style: bold;
    }
    """

    wave = reactive(1.0)
    """How far the wave has come, from 0 to 1."""

    def __init__(self, ciphertext: Ciphertext, look: Look) -> None:
        super().__init__(ciphertext.symbols, look)
        self._text = ciphertext
        self._width = max(map(cell_len, (*self.symbols, *set(ciphertext.template))))
        self.mixed_case = {UPPER, LOWER} <= set(without_clear(ciphertext).template)
        is_grouped = ciphertext.spacing is Spacing.NONE and self._width <= WIDEST_GROUPED
        self._groups = group_starts(ciphertext) if is_grouped else []
        self._names = {cell for name in ciphertext.names for cell in name}
        self._graphemes = _graphemes(ciphertext)
        self._rows: Rows | None = None
        self._pitch, self._lines = self._width + 1, 3
        self._left = self._top = 0

    def show(self, look: Look) -> None:
        """Draw `look`, and keep its cursor in view."""
        before, self.look = self.look, look
        if (look.breaks, look.state.breaks) != (before.breaks, before.state.breaks):
            self._wrap()
        if look.cell != before.cell:
            self._follow_cursor()
        self.refresh()

    def sweep(self) -> None:
        """Send one wave of light across the text."""
        self.wave = 0.0
        self.animate("wave", 1.0, duration=SWEEP_SECONDS, easing="linear")

    def cell_beside(self, cell: int, rows: int) -> int | None:
        """The cell some rows below `cell`, or above it. None from the edge of the text."""
        if not self._rows:
            return None
        row, slot = self._rows.find(cell)
        onward = range(row + 1, len(self._rows)) if rows > 0 else range(row - 1, -1, -1)
        # A row of clear text is passed over. Failing any beyond, a shorter move will do.
        for target in chain(onward[abs(rows) - 1 :], reversed(onward[: abs(rows) - 1])):
            cells = [(abs(at - slot), c) for at, c in enumerate(self._rows.cells(target))]
            if near := [(far, c) for far, c in cells if c != GAP and self._text.ids[c] != MARK]:
                return min(near)[1]
        return None

    @property
    def page(self) -> int:
        """How many rows are in view."""
        return max(self.size.height // self._lines, 1)

    def on_resize(self) -> None:
        self._wrap()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and self._rows:
            row = (offset.y + self.scroll_offset.y - self._top) // self._lines
            cell = self._rows.cell_near(row, (offset.x - self._left) // self._pitch)
            self.post_message(self.Picked(cell=cell))

    def render_line(self, y: int) -> Strip:
        segments = []
        row, line = divmod(y + self.scroll_offset.y - self._top, self._lines)
        if self._rows and 0 <= row < len(self._rows) and line <= POINTER_LINE:
            segments = [Segment(" " * self._left, self.ink())]
            # The wave leans, so that each row meets it a little after the one above.
            span = self.size.width + 2 * self.size.height + WAVE_COLUMNS
            crest = self.wave * span - 2 * y - self._left
            cells, divided = self._rows.cells(row), self._marked if line < POINTER_LINE else ()
            for slot, cell in enumerate(cells):
                if cell == GAP and divided:
                    stroke = DIVIDER.rjust((self._pitch + 1) // 2).ljust(self._pitch)
                    segments.append(Segment(stroke, self.ink("faint")))
                else:
                    washed = 0 < crest - slot * self._pitch <= WAVE_COLUMNS
                    segments += self._draw(cell, line, washed)
            # A row may also end in the middle of a long piece.
            if cells and cells[-1] + 1 in divided:
                segments.append(Segment(DIVIDER, self.ink("faint")))
        strip = Strip(Segment.simplify(segments)).adjust_cell_length(self.size.width, self.ink())
        crowded = self._lines == POINTER_LINE
        return self._striped(strip) if segments and crowded and row % 2 else strip

    @property
    def _marked(self) -> frozenset[int]:
        """The player's own breaks, until better ones are known."""
        return frozenset() if self.look.breaks else self.look.state.breaks

    def _striped(self, strip: Strip) -> Strip:
        """With no blank line between rows, a tint tells which guesses go with which symbols."""
        paper, tint = self.ink().bgcolor, self.ink("stripe").background_style
        return Strip(
            Segment(text, style + tint if style and style.bgcolor == paper else style)
            for text, style, _ in strip
        )

    def _draw(self, cell: int, line: int, washed: bool) -> list[Segment]:
        if cell == GAP or line == POINTER_LINE:
            if cell in self.look.pointed:
                return [Segment("▔" * self._pitch, self.ink("pointer"))]
            stroke = "˙" if cell in self._names else " "
            return [Segment(stroke * self._pitch, self.ink("faint"))]
        symbol = int(self._text.ids[cell])
        if symbol == MARK:
            upper = "lit" if cell in self.look.lit else "guess"
            mark = self._graphemes.get(cell, self._text.template[cell])
            face = Face(mark, (upper if line == GUESS_LINE else "symbol",))
        elif line == GUESS_LINE:
            face = self.guess_face(symbol, cell)
            if washed:
                face = face._replace(inks=("flash",))
        else:
            face = self.symbol_face(symbol)
            if cell in self.look.pointed:
                face = face._replace(inks=(*face.inks, "pointer"))
        if self.mixed_case and self._text.template[cell] == LOWER:
            face = face._replace(text=face.text.lower()[: len(face.text)])
        return self.tile(face, self._pitch, self._width)

    def _wrap(self) -> None:
        width, height = self.size
        template = self._text.template
        could_fit = len(template) <= width * height
        breaks = self.look.breaks or sorted(self._marked) or self._groups
        for spare, lines in DENSITIES if could_fit else DENSITIES[-1:]:
            pitch = self._width + spare
            rows = Rows(template, breaks, max((width - 2) // pitch, 1), bool(self._marked))
            # The last row needs no blank line under it.
            needed = len(rows) * lines - (lines - 2)
            if needed <= height:
                break
        self._rows, self._pitch, self._lines = rows, pitch, lines
        self._left = max((width - rows.longest * pitch) // 2 + (spare == 1), 0)
        self._top = max((height - needed) // 2, 0)
        self.virtual_size = Size(width - 1, needed)
        # Left to itself, Textual keeps the scrollbar that the rows needed before they were wrapped.
        self.styles.overflow_y = "hidden" if needed <= height else "auto"
        self.call_after_refresh(self._follow_cursor)
        self.refresh()

    def _follow_cursor(self) -> None:
        if self._rows and self.look.cell is not None:
            row, _ = self._rows.find(self.look.cell)
            place = Region(0, self._top + row * self._lines, 1, 2)
            self.scroll_to_region(place, animate=False, immediate=True)
