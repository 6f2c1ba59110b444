"""A list of puzzles that draws only the rows in view, so that its length does not matter."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from cryptotui.ui.library.messages import Chosen, Highlighted
from cryptotui.ui.library.shelves import Shelf
from cryptotui.ui.stats.glyphs import MUTED

_DIFFICULTY_WIDTH = 7
_FIGURE_WIDTH = 8
_TITLE_WIDTH = 20
_ROOM_FOR_DIFFICULTY = 40
_ROOM_FOR_COLUMNS = 80


class PuzzleList(ScrollView, can_focus=True):
    """The puzzles of one shelf."""

    DEFAULT_CSS = "PuzzleList { overflow-x: hidden; scrollbar-size-vertical: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Play"),
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(False)", show=False),
        Binding("end", "jump(True)", show=False),
        Binding("left", "app.focus_previous", show=False),
    ]

    def __init__(self, shelf: Shelf, cursor: int = 0) -> None:
        super().__init__()
        self.shelf = shelf
        self.cursor = cursor
        self._clicked: int | None = None
        self.virtual_size = Size(0, len(shelf))

    def restock(self, shelf: Shelf) -> None:
        """Show a shelf as it now is."""
        self.shelf, self.virtual_size = shelf, Size(0, len(shelf))
        self.cursor = clamp(self.cursor, 0, max(0, len(shelf) - 1))
        self.refresh()

    def announce(self) -> None:
        """Say which puzzle the cursor is on."""
        if len(self.shelf):
            self.post_message(Highlighted("", self.shelf.listing(self.cursor)))

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        style = self.visual_style
        if index < len(self.shelf):
            row = self._row(index, width)
        else:
            row = Content.styled(" Nothing here yet." if index == 0 else "", MUTED)
        if index == self.cursor < len(self.shelf):
            row = Content(row.plain) if self.has_focus else row
            style += Style(reverse=self.has_focus, bold=True)
        row = row.truncate(width, pad=True)
        return Visual.to_strips(self, row, width, 1, style)[0] if width else Strip.blank(0)

    def on_resize(self) -> None:
        self._move(self.cursor)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        index = offset.y + self.scroll_offset.y
        if index == self.cursor == self._clicked:
            self.action_choose()
        elif index < len(self.shelf):
            self._move(index)
        self._clicked = index

    def on_blur(self) -> None:
        self._clicked = None

    def action_step(self, rows: int) -> None:
        """Move the cursor by so many rows."""
        self._move(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        """Move the cursor by so many screens."""
        self._move(self.cursor + pages * self.size.height)

    def action_jump(self, to_end: bool) -> None:
        """Move the cursor to the first row, or the last."""
        self._move(len(self.shelf) * to_end)

    def action_choose(self) -> None:
        """Play the puzzle under the cursor."""
        if len(self.shelf):
            self.post_message(Chosen(self.shelf, self.cursor))

    def _move(self, index: int) -> None:
        self.cursor = clamp(index, 0, max(0, len(self.shelf) - 1))
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)
        self.refresh()
        self.announce()

    def _row(self, index: int, width: int) -> Content:
        listing = self.shelf.listing(index)
        number = str(index + 1).rjust(len(str(len(self.shelf))) + 1)
        title = listing.title
        if title and width >= _ROOM_FOR_COLUMNS:
            title = title.ljust(_TITLE_WIDTH)
        left = Content.assemble(
            (f"{number} ", MUTED),
            listing.mark.span,
            f" {title}  " if title else " ",
            (listing.glimpse, "$error" if listing.broken else MUTED),
        )
        right = Content.styled(f"{listing.figure:>{_FIGURE_WIDTH}} ", listing.mark.colour)
        if listing.difficulty and width >= _ROOM_FOR_DIFFICULTY:
            difficulty = Content.styled(listing.difficulty, MUTED)
            right = Content("  ") + difficulty.truncate(_DIFFICULTY_WIDTH, pad=True) + right
        return left.truncate(max(1, width - right.cell_length), ellipsis=True, pad=True) + right
