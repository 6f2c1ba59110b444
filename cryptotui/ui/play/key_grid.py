"""The key as a table: plain letters over cipher symbols over counts, in either order."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from cryptotui.game.rules.key_editor import Column, KeyEditor
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.printing import visible
from cryptotui.ui.play.look import Look
from cryptotui.ui.play.tiles import EMPTY, Face, Tiles

LABELS = ("plain", "cipher", "count")
PLAIN_LINE, SYMBOL_LINE, COUNT_LINE = range(3)
LABEL_WIDTH = 8
BORDERS = 2
LINES_PER_BAND = 12
"""The grid shows one band for so many lines of the screen, and scrolls to the others."""


class Place(NamedTuple):
    """Where a column is drawn."""

    column: Column
    left: int
    width: int
    pitch: int


class KeyGrid(Tiles):
    """The key. Gaps are kept for the letters that are missing, so that a keyword shows."""

    DEFAULT_CSS = """
    KeyGrid {
        height: 5;
        &.flush, &.flush:focus { border-left: none; border-right: none; }
    }
    """

    def __init__(self, ciphertext: Ciphertext, look: Look) -> None:
        super().__init__(ciphertext.symbols, look)
        self._counts = [str(count) for count in ciphertext.counts.tolist()]
        self._plain_order, self._typed_line = False, PLAIN_LINE
        self._columns: list[Column] = []
        self._bands: list[list[Place]] = []
        self._labelled = False
        self._captions = ("", "")

    def show(self, look: Look, key: KeyEditor) -> None:
        """Draw `look`, in the columns of `key`."""
        before, self.look = self.look, look
        self._plain_order = key.plain_order
        self._typed_line = SYMBOL_LINE if key.takes_symbols else PLAIN_LINE
        if (columns := key.columns) != self._columns:
            self._columns = columns
            self._arrange()
        if look.column != before.column and len(self._bands) > 1:
            self._follow_cursor()
        name, left = "unplaced" if key.plain_order else "unused", key.leftovers
        self._caption(f"{name}  {' '.join(map(visible, left))}" if left else "")
        self.refresh()

    def on_resize(self) -> None:
        self._arrange()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (column := self._column_at(offset)):
            self.post_message(self.Picked(column=column))

    def render_line(self, y: int) -> Strip:
        band, line = divmod(y + self.scroll_offset.y, len(LABELS))
        segments = []
        if band < len(self._bands):
            places = self._bands[band]
            label = f"{LABELS[line]:<{LABEL_WIDTH - 1}}" if self._labelled else ""
            segments.append(Segment(label.rjust(places[0].left), self.ink("faint")))
            for place in places:
                segments += self.tile(self._face(place.column, line), place.pitch, place.width)
        return Strip(Segment.simplify(segments)).adjust_cell_length(self.size.width, self.ink())

    def _column_at(self, offset: Offset) -> Column | None:
        band = (offset.y + self.scroll_offset.y) // len(LABELS)
        places = self._bands[band] if band < len(self._bands) else ()
        return next((p.column for p in places if 0 <= offset.x - p.left < p.pitch), None)

    def _face(self, column: Column, line: int) -> Face:
        symbol = column.symbol
        if line == COUNT_LINE:
            return Face(self._counts[symbol] if isinstance(symbol, int) else "", ("faint",))
        if line == SYMBOL_LINE and isinstance(symbol, int):
            face = self.symbol_face(symbol)
        elif line == SYMBOL_LINE:
            face = Face(str(symbol or ""), ("blank",))
        elif symbol is not None and (isinstance(symbol, int) or symbol in self.look.state.absent):
            face = self.guess_face(symbol)
        else:
            face = Face(column.letter, ("blank",))
        if self.has_focus and column == self.look.column and line == self._typed_line:
            return face._replace(text=face.text or EMPTY, inks=(*face.inks, "cursor"))
        return face

    def _caption(self, legend: str) -> None:
        parts = [f"Key in {'plain' if self._plain_order else 'cipher'} order"]
        if keyword := self.look.state.keyword:
            parts.append(keyword.replace(" ", ", "))
        elif not self._labelled:
            parts.append("plain over cipher over count")
        # Textual sets a caption off with spaces only where the border has corners.
        title, space = " · ".join(parts), " " if self.has_class("flush") else ""
        if (captions := (space + title + space, legend)) != self._captions:
            self._captions = captions
            self.border_title = Content(captions[0])
            self.border_subtitle = Content(space + legend + space) if legend else None

    def _arrange(self) -> None:
        """Even columns where they fit, without labels if need be; else snug ones, in bands."""
        room = self.outer_size.width - BORDERS
        if room <= 0 or not self._columns:
            return
        widths = [self._width(column) for column in self._columns]
        sizes = _even(widths, room - LABEL_WIDTH)
        self._labelled = bool(sizes)
        sizes = sizes or _even(widths, room)
        flush = [] if sizes else _squeezed(widths, room + BORDERS)
        self.set_class(bool(flush), "flush")
        if flush:
            sizes, room = flush, room + BORDERS
        self._labelled |= not sizes
        margin = LABEL_WIDTH if self._labelled else 0
        if in_one_band := bool(sizes):
            margin += (room - margin - sum(pitch for _, pitch in sizes)) // 2
        else:
            sizes = [(width, width + 1) for width in widths]
        self._bands, left = [[]], margin
        for column, (width, pitch) in zip(self._columns, sizes, strict=True):
            if not in_one_band and left + pitch >= room and self._bands[-1]:
                self._bands.append([])
                left = margin
            self._bands[-1].append(Place(column, left, width, pitch))
            left += pitch
        self._caption(self._captions[1])
        self.virtual_size = Size(room - 1, len(self._bands) * len(LABELS))
        in_view = min(len(self._bands), max(self.screen.size.height // LINES_PER_BAND, 1))
        self.styles.height = in_view * len(LABELS) + 2

    def _width(self, column: Column) -> int:
        if isinstance(symbol := column.symbol, int):
            return max(cell_len(self.symbols[symbol]), len(self._counts[symbol]))
        return len(symbol or column.letter)

    def _follow_cursor(self) -> None:
        for band, places in enumerate(self._bands):
            if any(place.column == self.look.column for place in places):
                region = Region(0, band * len(LABELS), 1, len(LABELS))
                self.scroll_to_region(region, animate=False, immediate=True)


def _even(widths: list[int], room: int) -> list[tuple[int, int]]:
    """The width and the pitch of each column, all at one pitch, if there is room for that."""
    widest = max(*widths, 2)
    for pitch in (widest + 2, widest + 1):
        if pitch * len(widths) <= room:
            return [(max(width, pitch - 2), pitch) for width in widths]
    return []


def _squeezed(widths: list[int], room: int) -> list[tuple[int, int]]:
    """The same, where one narrow column may have to give up a space: Spanish needs 81."""
    sizes = _even(widths, room + 1)
    if sum(pitch for _, pitch in sizes) > room:
        narrow = next((at for at, width in enumerate(widths) if width < max(widths)), 0)
        sizes[narrow] = widths[narrow], sizes[narrow][1] - 1
    return sizes
