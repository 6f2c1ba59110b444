"""The key as a table: plain letters over cipher symbols over counts, in either order."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip

from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.printing import visible
from cryptotui.ui.play.look import Face, Look, Tiles

LABELS = ("plain", "cipher", "count")
LABEL_WIDTH = 8
LINES_PER_BAND = 12
"""The grid shows one band for so many lines of the screen, and scrolls to the others."""


class Column(NamedTuple):
    """A symbol's column, or the gap where the text does not use a letter."""

    symbol: int | None
    letter: str = ""


class Place(NamedTuple):
    """Where a column is drawn."""

    column: Column
    left: int
    width: int
    pitch: int


class KeyGrid(Tiles):
    """The key. Gaps are kept for the letters that are missing, so that a keyword shows."""

    DEFAULT_CSS = "KeyGrid { height: 5; }"

    def __init__(self, ciphertext: Ciphertext, look: Look) -> None:
        super().__init__(ciphertext.symbols, look)
        self._counts = [str(count) for count in ciphertext.counts.tolist()]
        self._letters = ""
        self._plain_order = False
        self._columns: list[Column] = []
        self._bands: list[list[Place]] = []
        self._labelled = False
        self._legend = ""

    @property
    def order(self) -> list[int]:
        """The symbols that have a column, from left to right."""
        return [column.symbol for column in self._columns if column.symbol is not None]

    def show(self, look: Look, letters: str, plain_order: bool) -> None:
        """Draw `look`, for an alphabet of these `letters`."""
        before, self.look = self.look, look
        self._letters, self._plain_order = letters, plain_order
        columns = self._in_plain_order() if plain_order else self._in_cipher_order()
        if columns != self._columns:
            self._columns = columns
            self._arrange()
        if look.symbol != before.symbol and len(self._bands) > 1:
            self._follow_cursor()
        if (legend := self._leftovers()) != self._legend:
            self._legend = legend
            self.border_subtitle = Content(legend) if legend else None
        self.refresh()

    def on_resize(self) -> None:
        self._arrange()

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        band = (offset.y + self.scroll_offset.y) // len(LABELS)
        for place in self._bands[band] if band < len(self._bands) else ():
            if 0 <= offset.x - place.left < place.pitch and place.column.symbol is not None:
                self.post_message(self.Picked(symbol=place.column.symbol))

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

    def _face(self, column: Column, line: int) -> Face:
        if column.symbol is None:
            lines = (column.letter, "", "") if self._plain_order else ("", column.letter, "")
            return Face(lines[line], ("blank",))
        if line == 0:
            return self.guess_face(column.symbol)
        if line == 1:
            return self.symbol_face(column.symbol)
        return Face(self._counts[column.symbol], ("faint",))

    def _in_cipher_order(self) -> list[Column]:
        ids = {written: symbol for symbol, written in enumerate(self.symbols)}
        if ids.keys() <= set(self._letters):
            return [Column(ids.get(letter), letter) for letter in self._letters]
        return [Column(symbol) for symbol in range(len(self.symbols))]

    def _in_plain_order(self) -> list[Column]:
        guesses = self.look.state.guesses
        columns = []
        for letter in (*self._letters, *sorted(set(guesses) - {"", *self._letters})):
            holders = [symbol for symbol, guess in enumerate(guesses) if guess == letter]
            columns += [Column(symbol, letter) for symbol in holders] or [Column(None, letter)]
        return columns

    def _leftovers(self) -> str:
        guesses = self.look.state.guesses
        if self._plain_order:
            name, left = "unplaced", [self.symbols[s] for s, g in enumerate(guesses) if not g]
        else:
            name, left = "unused", [letter for letter in self._letters if letter not in guesses]
        return f"{name}  {' '.join(map(visible, left))}" if left else ""

    def _arrange(self) -> None:
        """Even columns where they fit, without labels if need be; else snug ones, in bands."""
        room = self.size.width
        if not room or not self._columns:
            return
        widths = [
            1 if s is None else max(cell_len(self.symbols[s]), len(self._counts[s]))
            for s, _ in self._columns
        ]
        even = max(*widths, 2)
        pitches = [pitch for pitch in (even + 2, even + 1) if pitch * len(widths) <= room]
        roomy = [pitch for pitch in pitches if pitch * len(widths) + LABEL_WIDTH <= room]
        self._labelled = bool(roomy or not pitches)
        margin = LABEL_WIDTH * self._labelled
        if pitches:
            pitch = (roomy or pitches[-1:])[0]
            margin += (room - margin - pitch * len(widths)) // 2
            sizes = [(max(width, pitch - 2), pitch) for width in widths]
        else:
            sizes = [(width, width + 1) for width in widths]
        self._bands, left = [[]], margin
        for column, (width, pitch) in zip(self._columns, sizes, strict=True):
            if not pitches and left + pitch >= room and self._bands[-1]:
                self._bands.append([])
                left = margin
            self._bands[-1].append(Place(column, left, width, pitch))
            left += pitch
        order = "plain" if self._plain_order else "cipher"
        rows = "" if self._labelled else " · plain over cipher over count"
        self.border_title = f"Key in {order} order{rows}"
        self.virtual_size = Size(room - 1, len(self._bands) * len(LABELS))
        in_view = min(len(self._bands), max(self.screen.size.height // LINES_PER_BAND, 1))
        self.styles.height = in_view * len(LABELS) + 2

    def _follow_cursor(self) -> None:
        for band, places in enumerate(self._bands):
            if any(place.column.symbol == self.look.symbol for place in places):
                region = Region(0, band * len(LABELS), 1, len(LABELS))
                self.scroll_to_region(region, animate=False, immediate=True)
