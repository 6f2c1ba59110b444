"""A calendar of a daily pack, one month at a time."""

from calendar import Calendar, monthrange
from datetime import date, timedelta
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import clamp
from textual.widget import Widget

from cryptotui.ui.library.listing import Listing
from cryptotui.ui.library.messages import Chosen, Highlighted
from cryptotui.ui.library.shelves import PackShelf, Shelf
from cryptotui.ui.stats.charts import WEEKDAYS
from cryptotui.ui.stats.glyphs import MUTED, PLAIN

_HEADING_LINES = 2
_TALLEST_CELL = 6
_ROOM_FOR_TITLE = 11
_EARLIEST = date(2000, 1, 1)


class Month(Widget, can_focus=True):
    """Each day with how its puzzle stands. Days to come cannot be chosen."""

    DEFAULT_CSS = "Month { text-wrap: nowrap; text-overflow: clip; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Play"),
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", "step(-7)", show=False),
        Binding("down", "step(7)", show=False),
        Binding("pageup", "turn(-1)", "Earlier"),
        Binding("pagedown", "turn(1)", show=False),
        Binding("home,end", "today", "Today", show=False),
    ]

    def __init__(self, shelf: PackShelf, today: date, index: int | None = None) -> None:
        """The cursor starts on the last day whose puzzle was the one at `index`, or on today."""
        super().__init__()
        self.shelf = shelf
        self._today = today
        self._clicked: date | None = None
        self.cursor = (index is not None and shelf.pack.last_day_of(index, today)) or today

    def restock(self, shelf: Shelf) -> None:
        """Show the pack's games as they now are."""
        if isinstance(shelf, PackShelf):
            self.shelf = shelf
            self.refresh()

    def announce(self) -> None:
        """Say which day the cursor is on."""
        day = self.cursor
        heading = "Today" if day == self._today else f"{day:%A} {day.day} {day:%B}"
        self.post_message(Highlighted(heading, self._listing(day)))

    def render(self) -> Content:
        margin, width, height = self._grid()
        later = "▶" if self.cursor < self._today.replace(day=1) else " "
        title = Content.assemble(
            ("◀", "$primary"), (f"{self.cursor:%B %Y}".center(20), "bold"), (later, "$primary")
        )
        names = "".join(f" {name[: width - 1]}".ljust(width) for name in WEEKDAYS)
        lines = [title.center(width * len(WEEKDAYS)), Content.styled(names, MUTED)]
        for week in self._weeks():
            cells = [self._cell(day, width, height) for day in week]
            lines += [Content.assemble(*parts) for parts in zip(*cells, strict=True)]
        return Content("\n").join(line.pad_left(margin) for line in lines)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        margin, width, height = self._grid()
        row, column = (offset.y - _HEADING_LINES) // height, (offset.x - margin) // width
        if offset.y == 0:
            self.action_turn(-1 if offset.x < self.size.width // 2 else 1)
        elif 0 <= row < len(self._weeks()) and 0 <= column < len(WEEKDAYS):
            day = self._weeks()[row][column]
            if day == self.cursor == self._clicked:
                self.action_choose()
            elif day <= self._today:
                self._move(day)
            self._clicked = day

    def on_blur(self) -> None:
        self._clicked = None

    def on_mouse_scroll_up(self) -> None:
        self.action_turn(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_turn(1)

    def action_step(self, days: int) -> None:
        """Move the cursor by so many days."""
        self._move(self.cursor + timedelta(days=days))

    def action_turn(self, months: int) -> None:
        """Move the cursor by so many months."""
        year, month = divmod(self.cursor.year * 12 + self.cursor.month - 1 + months, 12)
        self._move(date(year, month + 1, min(self.cursor.day, monthrange(year, month + 1)[1])))

    def action_today(self) -> None:
        """Move the cursor to today."""
        self._move(self._today)

    def action_choose(self) -> None:
        """Play the puzzle of the day under the cursor."""
        self.post_message(Chosen(self.shelf, self.shelf.pack.index_for(self.cursor)))

    def _move(self, day: date) -> None:
        self.cursor = min(max(day, _EARLIEST), self._today)
        self.refresh()
        self.announce()

    def _weeks(self) -> list[list[date]]:
        return Calendar().monthdatescalendar(self.cursor.year, self.cursor.month)

    def _grid(self) -> tuple[int, int, int]:
        """The left margin, and the width and height of a day."""
        width = max(3, self.size.width // len(WEEKDAYS))
        height = clamp((self.size.height - _HEADING_LINES) // len(self._weeks()), 1, _TALLEST_CELL)
        return max(0, self.size.width - width * len(WEEKDAYS)) // 2, width, height

    def _listing(self, day: date) -> Listing:
        return self.shelf.listing(self.shelf.pack.index_for(day), day)

    def _cell(self, day: date, width: int, height: int) -> list[Content]:
        if day > self._today:
            lines = [Content.styled(f"{_gap(width)}{day.day:>2}", "$foreground 30%")]
        else:
            lines = self._describe(day, width)
        lines = [line.truncate(width, pad=True) for line in lines]
        if day == self.cursor:
            style = "bold reverse" if self.has_focus else "bold on $panel"
            lines = [Content.styled(line.plain, style) for line in lines]
        rule = [Content.styled("─" * width, "$foreground 15%")] if height > 1 else []
        return [*rule, *lines, *[Content(" " * width)] * height][:height]

    def _describe(self, day: date, width: int) -> list[Content]:
        listing = self._listing(day)
        colour = PLAIN if day.month == self.cursor.month else MUTED
        number = (str(day.day), "bold underline $accent" if day == self._today else colour)
        gap = _gap(width)
        lines = [Content.assemble(gap, " " if day.day < 10 else "", number, gap, listing.mark.span)]
        if width >= _ROOM_FOR_TITLE:
            lines.append(
                Content.styled(f" {listing.figure or listing.difficulty}", listing.mark.colour)
            )
            title = Content.styled(f" {listing.title}", MUTED)
            lines.append(title.truncate(width - 1, ellipsis=True))
        return lines


def _gap(width: int) -> str:
    """The space before a day's number and its mark, if a cell this wide can spare it."""
    return " " if width > 4 else ""
