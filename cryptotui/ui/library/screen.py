"""The library screen."""

from collections.abc import Generator
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.endless import Order
from cryptotui.game.imports.keeping import Import
from cryptotui.game.progress.records import SavedGame
from cryptotui.game.progress.store import Store
from cryptotui.ui.background import in_background
from cryptotui.ui.dialogs import confirmation
from cryptotui.ui.library.keys import ActiveKeys
from cryptotui.ui.library.menu import Menu, legend
from cryptotui.ui.library.messages import Chosen, Highlighted
from cryptotui.ui.library.panes import ADVICE, Panes, Tool, tools
from cryptotui.ui.library.preview import Preview
from cryptotui.ui.library.shelves import Choice, ImportShelf, PackShelf, Shelf, gather
from cryptotui.ui.order import Ordered
from cryptotui.ui.play.commands import HELP, Command, bindings
from cryptotui.ui.play.help import keys_sheet
from cryptotui.ui.resizing import LatestSizeOnly

if TYPE_CHECKING:
    from cryptotui.ui.library.importing import Imported
    from cryptotui.ui.library.paste import Pasted, Refused

CONTESTS = "contests"
"""What the library answers when the player goes on to those."""
_ACCOUNT_SECONDS = 15
"""How long the account of an import stays up."""
ABOUT = (
    "The shelves are on the left, and the puzzles of one on the right. The arrows or a click look"
    " at a puzzle, and Enter or a second click plays it. In the calendar, Page Up and Page Down"
    " turn the months. Paste a cryptogram to open it, or drop in a file of quotations."
)
KEYS = (
    Command("escape", "leave", "Back", "To the puzzle in play"),
    Command("tab", "app.focus_next", "Switch", "From the shelves to the puzzles, or back"),
    Command("delete,backspace", "delete", "Delete", "The saved game under the cursor"),
    Command("ctrl+x", "remove", "Remove shelf", "One that you imported"),
    HELP,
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
    DEFAULT_CLASSES = "-wide -tall"  # The usual ones: to add them later means painting twice.
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(KEYS),
        Binding("right", "enter_shelf", show=False),
    ]

    def __init__(self, store: Store, pack: Pack, index: int) -> None:
        """The library, with the cursor on the puzzle in play: the one at `index` in `pack`."""
        super().__init__()
        self._store, self._pack, self._index = store, pack, index
        self._menu, self._panes = Menu(id="shelves"), Panes(store)
        self._preview = Preview(id="preview")
        self._game: SavedGame | None = None
        """The one under the cursor."""
        self._take_stock()
        self._shown = self._home

    def compose(self) -> ComposeResult:
        yield Horizontal(
            Vertical(self._menu, Static(legend(), id="legend"), id="side"),
            Vertical(self._panes, self._preview),
        )
        yield ActiveKeys()

    async def on_mount(self) -> None:
        await self._enter(self._home)

    def on_option_list_option_highlighted(self) -> None:
        if (line := self._menu.highlighted) is not None and line != self._shown:
            self._show(line)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self._enter(event.option_index)

    async def on_paste(self, event: events.Paste) -> None:
        from cryptotui.ui.library.importing import ImportPane, file_named
        from cryptotui.ui.library.paste import PasteArea

        event.stop()
        path = file_named(event.text) if Tool.IMPORT in self._items else None
        await self._enter(self._items.index(Tool.IMPORT if path else Tool.PASTE))
        if path:
            for pane in self.query(ImportPane):
                pane.offer(path)
        else:
            for area in self.query(PasteArea):
                area.select_all()
                area.take(event.text)

    async def on_imported(self, event: "Imported") -> None:
        await self._rebuild(event.kept)
        self.notify(event.account, timeout=_ACCOUNT_SECONDS, markup=False)

    def on_highlighted(self, event: Highlighted) -> None:
        self._preview.show(event.listing, event.heading)
        self._game = event.listing.game
        self.refresh_bindings()

    def on_ordered(self, event: Ordered) -> None:
        self.action_leave(event.order)

    def on_contest_wanted(self) -> None:
        self.action_leave(CONTESTS)

    def on_chosen(self, event: Chosen) -> None:
        if isinstance(event.shelf, ImportShelf):
            self._judge_and_play(event.shelf, event.index)
        else:
            self._play(event.shelf, event.index)

    def on_pasted(self, event: "Pasted") -> None:
        self._play(PackShelf(event.pack, {}), event.pack.choose())

    def on_refused(self, event: "Refused") -> None:
        self._preview.refuse("open", event.reason)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "remove":
            return self._import_at(self._shown) is not None
        return action != "delete" or self._game is not None

    async def action_enter_shelf(self) -> None:
        """Put the cursor in the shelf that the menu is on."""
        await self._enter(self._menu.highlighted or 0)

    def action_delete(self) -> None:
        """Delete the game under the cursor, if the player is sure."""

        async def decide(sure: bool | None) -> None:
            if sure and game:
                await self._delete(game)

        if game := self._game:
            kept = "result still counts" if game.over else "time and hints still count"
            question = confirmation(
                "Delete this saved game?", f"Delete for good; its {kept}", "Keep"
            )
            self.app.push_screen(question, decide)

    def action_remove(self) -> None:
        """Remove the import on show, if the player is sure."""

        async def decide(sure: bool | None) -> None:
            try:
                if sure and kept:
                    kept.remove()
                    await self._rebuild()
            except InputError as error:
                self._preview.refuse("remove", error)

        if kept := self._import_at(self._shown):
            self.app.clear_notifications()  # An import's account would cover the question.
            consequence = "Remove this shelf. Its saved games stay"
            self.app.push_screen(confirmation(f"Remove {kept.title}?", consequence, "Keep"), decide)

    def action_help(self) -> None:
        self.app.push_screen(keys_sheet("The library", ABOUT, KEYS))

    def action_leave(self, choice: Choice | Order | str | None = None) -> None:
        """Go back to the game, once, however often the key was pressed."""
        if self.is_active:
            self.dismiss(choice)

    def _take_stock(self) -> None:
        """List the shelves as they now are, and find the line of the puzzle in play."""
        shelves, current = gather(self._store, self._pack)
        self._items: list[Shelf | Tool] = [*shelves, *tools()]
        self._home = self._items.index(Tool.ENDLESS if self._pack.endless else current)
        self._menu.fill(self._items)

    def _import_at(self, line: int) -> Import | None:
        item = self._items[line]
        return item.pack.origin if isinstance(item, ImportShelf) else None

    def _show(self, line: int) -> None:
        item, self._game = self._items[line], None
        self._shown = self._menu.highlighted = line
        self._preview.advise(ADVICE[item] if isinstance(item, Tool) else "")
        self._panes.show(line, item, self._index if line == self._home else None)
        self.refresh_bindings()

    async def _enter(self, line: int) -> None:
        self._show(line)
        await self._panes.enter()

    async def _delete(self, game: SavedGame) -> None:
        if not self._store.delete(game):
            self._preview.refuse("delete", self._store.problem or "")
            return
        count = len(self._items)
        self._take_stock()
        if len(self._items) == count:
            self._panes.restock(self._items)
            self._show(self._shown)
        else:  # Another window has added or removed an import.
            await self._rebuild()

    async def _rebuild(self, wanted: Import | None = None) -> None:
        """Make the panes afresh, and put the cursor on an import if one is wanted."""
        self._take_stock()
        self._panes.clear()
        lines = (at for at in range(len(self._items)) if wanted and self._import_at(at) == wanted)
        await self._enter(next(lines, self._home))

    def _play(self, shelf: Shelf, index: int) -> None:
        try:
            self.action_leave(shelf.take(index))
        except InputError as error:
            self._preview.refuse("open", error)

    @work(exclusive=True)
    async def _judge_and_play(self, shelf: ImportShelf, index: int) -> None:
        """The solver has to load, and perhaps to be compiled, before it can judge a text."""

        def begin() -> Generator[None, None, Choice]:
            yield
            return shelf.take(index)

        self.app.clear_notifications()
        self._preview.advise("Making sure that it is fair…")
        try:
            self.action_leave(await in_background(begin))
        except InputError as error:
            self._preview.refuse("open", error)
