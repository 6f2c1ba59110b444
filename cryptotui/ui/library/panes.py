"""The right side of the library: a pane for each shelf, and for each tool under the shelves."""

from collections.abc import Sequence
from enum import Enum

from textual.containers import Container
from textual.content import Content
from textual.widget import AwaitMount, Widget

from cryptotui.game.imports.keeping import Imports
from cryptotui.game.progress.store import Store
from cryptotui.ui.host import is_served
from cryptotui.ui.library.contests import ContestPane
from cryptotui.ui.library.month import Month
from cryptotui.ui.library.puzzle_list import PuzzleList
from cryptotui.ui.library.shelves import PackShelf, Shelf
from cryptotui.ui.order import OrderForm


class Tool(Enum):
    """A line of the menu that is not a shelf. Its value is its title."""

    ENDLESS = "Endless play"
    CONTESTS = "Contests"
    PASTE = "Paste a puzzle"
    IMPORT = "Import quotations"


ADVICE = {
    Tool.ENDLESS: "Enter deals a fresh puzzle of this kind. In the game, + then deals another.",
    Tool.CONTESTS: "Enter opens the contests. In the game, so does F8.",
    Tool.PASTE: (
        "Paste it as you found it: a title, a clue or yesterday's answer is set aside. "
        "The puzzle is kept with your games."
    ),
    Tool.IMPORT: (
        "CSV, JSON, a list, Kindle clippings, a fortune file, a book or a pack. "
        "It becomes a shelf here, and endless play can deal from it."
    ),
}


def tools() -> list[Tool]:
    """Those on offer. A visitor at a browser may not name the server's files."""
    return [tool for tool in Tool if not (tool is Tool.IMPORT and is_served())]


class Panes(Container):
    """Shows one pane at a time. Each is made when first shown, or the library would open slowly."""

    def __init__(self, store: Store) -> None:
        super().__init__(id="panes")
        self._store = store
        self._panes: dict[int, Widget] = {}
        self._mounting = AwaitMount(self, [])

    def show(self, line: int, item: Shelf | Tool, index: int | None) -> None:
        """Show the item on a line of the menu. `index` is the puzzle in play, if it is there."""
        if line not in self._panes:
            self._panes[line] = _pane_of(item, self._store, index)
            self._mounting = self.mount(self._panes[line])
        shown = self._panes[line]
        for pane in self._panes.values():
            pane.display = pane is shown
        self.border_title = Content(item.value if isinstance(item, Tool) else item.title)
        if isinstance(shown, Month | PuzzleList):
            shown.announce()

    async def enter(self) -> None:
        """Put the cursor in the pane on show, once it is there."""
        await self._mounting
        for pane in self.displayed_children:
            parts = pane.walk_children(Widget, with_self=True)
            self.screen.set_focus(next((part for part in parts if part.can_focus), None))

    def restock(self, items: Sequence[Shelf | Tool]) -> None:
        """Show the same shelves with their games as they now are."""
        for line, pane in self._panes.items():
            if isinstance(pane, Month | PuzzleList) and not isinstance(item := items[line], Tool):
                pane.restock(item)

    def clear(self) -> None:
        """Drop every pane, since the lines of the menu have changed."""
        self._panes.clear()
        self.remove_children()


def _pane_of(item: Shelf | Tool, store: Store, index: int | None) -> Widget:
    match item:
        case Tool.ENDLESS:
            return OrderForm(store)
        case Tool.CONTESTS:
            return ContestPane()
        case Tool.PASTE:  # These two are slow to import, and seldom wanted.
            from cryptotui.ui.library.paste import PastePane

            return PastePane()
        case Tool.IMPORT:
            from cryptotui.ui.library.importing import ImportPane

            return ImportPane(Imports(store.folder))
        case PackShelf() if item.pack.daily:
            return Month(item, store.today(), index)
        case PackShelf():
            return PuzzleList(item, item.bookmark() if index is None else index)
        case _:
            return PuzzleList(item)
