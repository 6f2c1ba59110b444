"""The library screen."""

from collections.abc import Generator
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, OptionList, Static

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.endless import Order
from cryptotui.game.imports.keeping import Import, Imports
from cryptotui.game.progress.records import SavedGame
from cryptotui.game.progress.store import Store
from cryptotui.ui.background import in_background
from cryptotui.ui.dialogs import Options, confirmation
from cryptotui.ui.host import is_served
from cryptotui.ui.library.contests import ContestPane
from cryptotui.ui.library.importing import Imported, ImportPane, file_named
from cryptotui.ui.library.messages import Chosen, Highlighted
from cryptotui.ui.library.month import Month
from cryptotui.ui.library.paste import Pasted, PastePane, Refused
from cryptotui.ui.library.puzzle_list import PuzzleList
from cryptotui.ui.library.shelves import Choice, ImportShelf, PackShelf, Shelf, gather
from cryptotui.ui.order import Ordered, OrderForm
from cryptotui.ui.resizing import LatestSizeOnly
from cryptotui.ui.stats.glyphs import MARKS, MUTED, UNTOUCHED

CONTESTS = "contests"
"""What the library answers when the player goes on to those."""
_SHELF_WIDTH, _LEGEND_COLUMN = 22, 13
_ACCOUNT_SECONDS = 15
_ENDLESS_ADVICE = "Enter deals a fresh puzzle of this kind. In the game, + then deals another."
_IMPORT_ADVICE = (
    "CSV, JSON, a list, Kindle clippings, a fortune file, a book or a pack. "
    "It becomes a shelf here, and endless play can deal from it."
)
_PASTE_ADVICE = (
    "Paste it as you found it: a title, a clue or yesterday's answer is set aside. "
    "The puzzle is kept with your games."
)


class LibraryScreen(LatestSizeOnly, Screen[Choice | Order | str | None]):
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
            padding: 0 0 0 1;
            scrollbar-gutter: stable;
            text-wrap: nowrap;
            text-overflow: clip;
            background-tint: $background 0%;
            scrollbar-size-vertical: 1;
            & > .option-list--option-highlighted {
                color: $foreground; background: $panel; text-style: bold;
            }
            &:focus > .option-list--option-highlighted { text-style: bold reverse; }
        }
        #legend { height: 3; text-wrap: nowrap; }
        #panes { height: 1fr; }
        #panes > * { height: 100%; background: $background; }
        #preview { height: 6; padding: 0 1; border-title-color: $foreground; }
        &.-short #preview { height: 3; }
        &.-short #legend, &.-narrow #legend { display: none; }
        &.-narrow #side { width: 12; }
        &.-narrow #shelves { padding: 0; scrollbar-gutter: auto; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (64, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (18, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Back", id="library.back"),
        Binding("tab", "app.focus_next", "Other side", id="library.switch"),
        Binding("delete,backspace", "delete", "Delete game", id="library.delete"),
        Binding("ctrl+x", "remove", "Remove shelf", id="library.remove"),
        Binding("right", "enter_shelf", show=False),
    ]

    def __init__(self, store: Store, pack: Pack, index: int) -> None:
        """The library, with the cursor on the puzzle in play: the one at `index` in `pack`."""
        super().__init__()
        self._store, self._pack, self._index = store, pack, index
        self._lay_out()

    def _lay_out(self) -> None:
        store, pack, index = self._store, self._pack, self._index
        self._shelves, current = gather(store, pack)
        self._order, self._paste = OrderForm(store), PastePane()
        self._import = ImportPane(Imports(store.folder))
        self._panes: list[Widget] = [
            _pane(shelf, store, index if shelf is current else None) for shelf in self._shelves
        ]
        self._doors: dict[Widget, tuple[str, str]] = {
            self._order: ("Endless play", _ENDLESS_ADVICE),
            ContestPane(): ("Contests", "Enter opens the contests. In the game, so does F8."),
            self._paste: ("Paste a puzzle", _PASTE_ADVICE),
        }
        """The panes that are no shelves, each with its title and a word of advice."""
        if not is_served():  # A visitor at a browser may not name the server's files.
            self._doors[self._import] = "Import quotations", _IMPORT_ADVICE
        self._panes += self._doors
        self._first = len(self._shelves) if pack.endless else self._shelves.index(current)
        self._game: SavedGame | None = None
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
        self._menu.add_options(Content(title) for title, _ in self._doors.values())
        marks = [
            Content.assemble(m.span, (f" {m.label}", MUTED)) for m in [*MARKS.values(), UNTOUCHED]
        ]
        pairs = zip(marks[:3], marks[3:], strict=True)
        key = [left.truncate(_LEGEND_COLUMN, pad=True) + right for left, right in pairs]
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
        path = None if is_served() else file_named(event.text)
        self._show(self._panes.index(self._import if path else self._paste))
        self.action_enter_shelf()
        if path:
            self._import.offer(path)
        else:
            self._paste.area.select_all()
            self._paste.area.take(event.text)

    async def on_imported(self, event: Imported) -> None:
        await self._rebuild(event.kept)
        self.notify(event.account, timeout=_ACCOUNT_SECONDS, markup=False)

    def on_highlighted(self, event: Highlighted) -> None:
        listing = event.listing
        heading = " · ".join(filter(None, [event.heading, listing.title, listing.difficulty]))
        text = Content.styled(listing.glimpse, "$error" if listing.broken else "")
        self._say(text, heading, listing.standing())
        self._point_at(listing.game)

    def on_ordered(self, event: Ordered) -> None:
        self.action_leave(event.order)

    def on_contest_wanted(self) -> None:
        self.action_leave(CONTESTS)

    def on_chosen(self, event: Chosen) -> None:
        if isinstance(event.shelf, ImportShelf):
            self._judge_and_play(event.shelf, event.index)
        else:
            self._play(event.shelf, event.index)

    def on_pasted(self, event: Pasted) -> None:
        self._play(PackShelf(event.pack, {}), event.pack.choose())

    def on_refused(self, event: Refused) -> None:
        self._say(Content.styled(event.reason, "$error"), "Cannot open this")

    def action_enter_shelf(self) -> None:
        """Put the cursor in the shelf on show."""
        parts = self._panes[self._shown].walk_children(Widget, with_self=True)
        self.set_focus(next(part for part in parts if part.can_focus))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "remove":
            return self._import_at(self._shown) is not None
        return action != "delete" or self._game is not None

    def action_delete(self) -> None:
        """Delete the game under the cursor, if the player is sure."""
        if game := self._game:
            kept = "result still counts" if game.over else "time and hints still count"
            question = confirmation(
                "Delete this saved game?", f"Delete for good; its {kept}", "Keep"
            )
            self.app.push_screen(question, lambda sure: self._delete(game) if sure else None)

    def action_remove(self) -> None:
        """Remove the import on show, if the player is sure."""

        async def decide(sure: bool | None) -> None:
            try:
                if sure and kept:
                    kept.remove()
                    await self._rebuild()
            except InputError as error:
                self._say(Content.styled(str(error), "$error"), "Cannot remove this")

        if kept := self._import_at(self._shown):
            self.app.clear_notifications()  # An import's account would cover the question.
            consequence = "Remove this shelf. Its saved games stay"
            self.app.push_screen(confirmation(f"Remove {kept.title}?", consequence, "Keep"), decide)

    def action_leave(self, choice: Choice | Order | str | None = None) -> None:
        """Go back to the game, once, however often the key was pressed."""
        if self.is_active:
            self.dismiss(choice)

    def _delete(self, game: SavedGame) -> None:
        if not self._store.delete(game):
            self._say(Content.styled(self._store.problem or "", "$error"), "Cannot delete this")
            return
        self._shelves, _ = gather(self._store, self._pack)
        for number, (shelf, pane) in enumerate(zip(self._shelves, self._panes, strict=False)):
            self._menu.replace_option_prompt_at_index(number, _label(shelf))
            if isinstance(pane, Month | PuzzleList):
                pane.restock(shelf)
        self._show(self._shown)

    def _import_at(self, number: int) -> Import | None:
        shelf = self._shelves[number] if number < len(self._shelves) else None
        return shelf.pack.origin if isinstance(shelf, ImportShelf) else None

    async def _rebuild(self, wanted: Import | None = None) -> None:
        """Show the shelves as they now are, with the cursor on an import if one is wanted."""
        self._lay_out()
        await self.recompose()
        places = (
            at for at in range(len(self._shelves)) if wanted and self._import_at(at) == wanted
        )
        self._show(next(places, self._first))
        self.action_enter_shelf()

    @work(exclusive=True)
    async def _judge_and_play(self, shelf: ImportShelf, index: int) -> None:
        """The solver has to load, and perhaps to be compiled, before it can judge a text."""

        def begin() -> Generator[None, None, Choice]:
            yield
            return shelf.take(index)

        self.app.clear_notifications()
        self._say(Content.styled("Making sure that it is fair…", MUTED))
        try:
            self.action_leave(await in_background(begin))
        except InputError as error:
            self.on_refused(Refused(str(error)))

    def _point_at(self, game: SavedGame | None) -> None:
        had_one, self._game = self._game is not None, game
        if had_one != (game is not None):
            self.refresh_bindings()

    def _play(self, shelf: Shelf, index: int) -> None:
        try:
            self.action_leave(shelf.take(index))
        except InputError as error:
            self.on_refused(Refused(str(error)))

    def _show(self, number: int) -> None:
        if bool(self._import_at(number)) != bool(self._import_at(self._shown)):
            self.refresh_bindings()
        self._shown = self._menu.highlighted = number
        shown = self._panes[number]
        for pane in self._panes:
            pane.display = pane is shown
        self._point_at(None)
        if isinstance(shown, Month | PuzzleList):
            self._frame.border_title = Content(shown.shelf.title)
            self._say(Content())
            shown.announce()
        else:
            self._frame.border_title, advice = self._doors[shown]
            self._say(Content.styled(advice, MUTED))

    def _say(self, text: Content, title: str = "", standing: Content | None = None) -> None:
        self._preview.update(text, layout=False)
        self._preview.border_title = Content(title) if title else None
        self._preview.border_subtitle = standing


def _pane(shelf: Shelf, store: Store, index: int | None) -> Month | PuzzleList:
    if isinstance(shelf, PackShelf) and shelf.pack.daily:
        return Month(shelf, store.today(), index)
    if isinstance(shelf, PackShelf):
        return PuzzleList(shelf, shelf.bookmark() if index is None else index)
    return PuzzleList(shelf)


def _label(shelf: Shelf) -> Content:
    tally = shelf.tally()
    title = Content(shelf.title).truncate(_SHELF_WIDTH - len(tally) - 1, ellipsis=True, pad=True)
    return Content.assemble(title, " ", (tally, MUTED))
