"""The library screen."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, OptionList, Static

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.progress.store import Store
from cryptotui.ui.dialogs import Options
from cryptotui.ui.library.messages import Chosen, Highlighted
from cryptotui.ui.library.month import Month
from cryptotui.ui.library.paste import Pasted, PastePane, Refused
from cryptotui.ui.library.puzzle_list import PuzzleList
from cryptotui.ui.library.shelves import Choice, PackShelf, SavedShelf, Shelf, gather
from cryptotui.ui.resizing import LatestSizeOnly
from cryptotui.ui.stats.glyphs import MARKS, MUTED, UNTOUCHED

PASTE_TITLE = "Paste a puzzle"
_SHELF_WIDTH = 22
_PASTE_ADVICE = (
    "Paste it as you found it: a title, a clue or yesterday's answer is set aside. "
    "The puzzle is kept with your games."
)


class LibraryScreen(LatestSizeOnly, Screen[Choice | None]):
    """Shelves on the left, and on the right one shelf's puzzles over a look at one of them."""

    DEFAULT_CSS = """
    LibraryScreen {
        #side { width: 26; }
        #shelves, #panes, #preview {
            background: $background;
            border: round $panel-lighten-2;
            border-title-color: $text-muted;
            border-subtitle-color: $text-muted;
            &:light { border: round $panel-darken-2; }
            &:focus-within { border: round $primary; border-title-color: $primary; }
        }
        #shelves {
            height: 1fr;
            max-height: 100%;
            padding: 0 1;
            text-wrap: nowrap;
            text-overflow: clip;
            background-tint: $background 0%;
            scrollbar-size-vertical: 1;
            & > .option-list--option-highlighted {
                color: $foreground; background: $panel; text-style: bold;
            }
            &:focus > .option-list--option-highlighted { text-style: bold reverse; }
        }
        #legend { height: 6; padding: 0 2; }
        #panes { height: 1fr; }
        #panes > * { height: 100%; background: $background; }
        #preview { height: 6; padding: 0 1; border-title-color: $foreground; }
        &.-short #preview { height: 3; }
        &.-short #legend, &.-narrow #legend { display: none; }
        &.-narrow #side { width: 12; }
        &.-narrow #shelves { padding: 0; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (64, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (18, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Back", id="library.back"),
        Binding("tab", "app.focus_next", "Switch side", show=False, id="library.switch"),
        Binding("right", "enter_shelf", show=False),
    ]

    def __init__(self, store: Store, pack: Pack, index: int) -> None:
        """The library, with the cursor on the puzzle in play: the one at `index` in `pack`."""
        super().__init__()
        self._shelves, current = gather(store, pack)
        self._first = self._shelves.index(current)
        self._paste = PastePane()
        self._panes: list[Widget] = [
            _pane(shelf, store, index if shelf is current else None) for shelf in self._shelves
        ]
        self._panes.append(self._paste)
        self._menu = Options(id="shelves")
        self._frame = Container(*self._panes, id="panes")
        self._preview = Static(id="preview")
        self._shown = self._first

    def compose(self) -> ComposeResult:
        self._menu.border_title = "Library"
        for shelf, after in zip(self._shelves, [*self._shelves[1:], None], strict=True):
            self._menu.add_option(_label(shelf))
            if type(after) is not type(shelf):
                self._menu.add_option(None)
        self._menu.add_option(Content(PASTE_TITLE))
        marks = [*MARKS.values(), UNTOUCHED]
        key = [Content.assemble(mark.span, (f" {mark.label}", MUTED)) for mark in marks]
        with Horizontal():
            with Vertical(id="side"):
                yield self._menu
                yield Static(Content("\n").join(key), id="legend")
            with Vertical():
                yield self._frame
                yield self._preview
        yield Footer()

    def on_mount(self) -> None:
        self._show(self._first)
        self.action_enter_shelf()

    def on_option_list_option_highlighted(self) -> None:
        if self._menu.highlighted not in (None, self._shown):
            self._show(self._menu.highlighted or 0)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._show(event.option_index)
        self.action_enter_shelf()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._show(len(self._shelves))
        self.action_enter_shelf()
        self._paste.area.select_all()
        self._paste.area.take(event.text)

    def on_highlighted(self, event: Highlighted) -> None:
        listing = event.listing
        heading = " · ".join(filter(None, [event.heading, listing.title, listing.difficulty]))
        text = Content.styled(listing.glimpse, "$error" if listing.broken else "")
        self._say(text, heading, listing.standing())

    def on_chosen(self, event: Chosen) -> None:
        self._play(event.shelf, event.index)

    def on_pasted(self, event: Pasted) -> None:
        self._play(PackShelf(event.pack, {}), event.pack.choose())

    def on_refused(self, event: Refused) -> None:
        self._say(Content.styled(event.reason, "$error"), "Cannot open this")

    def action_enter_shelf(self) -> None:
        """Put the cursor in the shelf on show."""
        pane = self._panes[self._shown]
        self.set_focus(self._paste.area if pane is self._paste else pane)

    def action_leave(self, choice: Choice | None = None) -> None:
        """Go back to the game, once, however often the key was pressed."""
        if self.is_active:
            self.dismiss(choice)

    def _play(self, shelf: Shelf, index: int) -> None:
        try:
            self.action_leave(shelf.take(index))
        except InputError as error:
            self.on_refused(Refused(str(error)))

    def _show(self, number: int) -> None:
        self._shown = self._menu.highlighted = number
        shown = self._panes[number]
        for pane in self._panes:
            pane.display = pane is shown
        if isinstance(shown, Month | PuzzleList):
            self._frame.border_title = Content(shown.shelf.title)
            self._say(Content())
            shown.announce()
        else:
            self._frame.border_title = PASTE_TITLE
            self._say(Content.styled(_PASTE_ADVICE, MUTED))

    def _say(self, text: Content, title: str = "", standing: Content | None = None) -> None:
        self._preview.update(text, layout=False)
        self._preview.border_title = Content(title) if title else None
        self._preview.border_subtitle = standing


def _pane(shelf: Shelf, store: Store, index: int | None) -> Month | PuzzleList:
    if isinstance(shelf, PackShelf) and shelf.pack.daily:
        return Month(shelf, store.today(), index)
    return PuzzleList(shelf, 0 if isinstance(shelf, SavedShelf) else index or 0)


def _label(shelf: Shelf) -> Content:
    tally = shelf.tally()
    title = Content(shelf.title).truncate(_SHELF_WIDTH - len(tally) - 1, ellipsis=True, pad=True)
    return Content.assemble(title, " ", (tally, MUTED))
