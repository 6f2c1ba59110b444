"""A place to paste or type a cryptogram."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Offset
from textual.message import Message
from textual.widgets import Button, TextArea

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.formats.reader import read_pack
from cryptotui.formats.text import harmless

MOST_CHARACTERS = 20_000
"""Ten pages. An editor that held much more would lag."""


@dataclass
class Pasted(Message):
    """The text has been read."""

    pack: Pack


@dataclass
class Refused(Message):
    """The text cannot be used."""

    reason: str


class PasteArea(TextArea):
    """An editor that lets no control characters in."""

    def take(self, text: str) -> None:
        """Put pasted `text` in place of the selection."""
        if len(self.text) - len(self.selected_text) + len(text) > MOST_CHARACTERS:
            limit = f"A paste can have {MOST_CHARACTERS:,} characters."
            self.post_message(
                Refused(f"{limit} For more, save a file and run cryptotui play FILE.")
            )
        else:
            edit = self.replace(harmless(text), *self.selection, maintain_selection_offset=False)
            self.move_cursor(edit.end_location)

    def scroll_cursor_visible(self, center: bool = False, animate: bool = False) -> Offset:
        """In mid-undo Textual may ask this with the cursor on a line that is gone, and raise."""
        if self.cursor_location[0] >= self.document.line_count:
            return Offset()
        return super().scroll_cursor_visible(center, animate)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self.take(event.text)


class PastePane(Vertical):
    """The editor, and a button to play what is in it."""

    DEFAULT_CSS = """
    PastePane {
        padding: 0 1;
        align-horizontal: right;
        PasteArea { height: 1fr; min-width: 8; background: $surface; scrollbar-size-vertical: 1; }
        Button { dock: bottom; width: 100%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "start", "Start", id="library.start")
    ]

    def __init__(self) -> None:
        super().__init__()
        self.area = PasteArea(
            placeholder="Paste or type a cryptogram here.",
            compact=True,
            highlight_cursor_line=False,
        )
        self.area.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield self.area
        yield Button("Start this puzzle", variant="primary", compact=True)

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        """Read the text, and play it if it is a puzzle."""
        if not self.area.text.strip():
            self.post_message(Refused("There is nothing here yet: paste or type a cryptogram."))
            return
        try:
            pack = read_pack(self.area.text)
        except InputError as error:
            self.post_message(Refused(str(error)))
        else:
            self.post_message(Pasted(pack))
