"""A place to name a file of one's own quotations, by typing its path or dropping it in."""

import os
import shlex
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from glob import escape
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlsplit
from urllib.request import url2pathname

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input, Static

from cryptotui.errors import InputError
from cryptotui.formats.text import harmless
from cryptotui.game.imports.keeping import Import, Imports
from cryptotui.ui.background import in_background

_INVITATION = "Type the path of a file of quotations, or drop the file here, and press Enter."
_LONGEST_PATH = 4096
_BOXES = {"--text-column": "Text column", "--author-column": "Author column"}


@dataclass
class Imported(Message):
    """A file has been kept."""

    kept: Import
    account: str


def file_named(text: str) -> Path | None:
    """The file that `text` names. A terminal drops a path in quoted, escaped or as a URL."""
    if not 0 < len(text := text.strip()) <= _LONGEST_PATH:
        return None
    forms = [text, text.strip("\"'")]
    with suppress(ValueError):
        forms.append(" ".join(shlex.split(text)))
        if text.startswith("file:"):
            forms.append(url2pathname(urlsplit(text).path))
    # Unlike Path's, these raise nothing for a name that is too long, or a user who is unknown.
    paths = map(os.path.expanduser, forms)
    return next((Path(path).absolute() for path in paths if os.path.exists(path)), None)  # noqa: PTH110


class _Paths(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(os.path.expanduser(value))  # noqa: PTH111
        with suppress(OSError, ValueError):
            if start and (path := min(Path(folder).glob(f"{escape(start)}*"), default=None)):
                return value + harmless(path.name[len(start) :]) + os.sep * path.is_dir()
        return None


class _Box(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Import")]

    def __init__(self, title: str, suggester: Suggester | None = None) -> None:
        super().__init__(suggester=suggester)
        self.border_title, self.cursor_blink = title, False

    def on_paste(self, event: events.Paste) -> None:
        """A file that is dropped takes the place of what was typed."""
        event.prevent_default().stop()
        if file_named(event.text):
            self.clear()
        self.replace(" ".join(harmless(event.text[:_LONGEST_PATH]).split("\n")), *self.selection)


class ImportPane(VerticalScroll, can_focus=False):
    """A box for the path. Two more appear if a table's columns are in doubt."""

    DEFAULT_CSS = """
    ImportPane {
        padding: 0 1;
        scrollbar-size-vertical: 1;
        Input { min-width: 8; border: round $panel-lighten-2; background: $background; }
        Input:focus { border: round $primary; }
    }
    """

    def __init__(self, imports: Imports) -> None:
        super().__init__()
        self._imports, self._busy = imports, False
        self._path, self._columns = _Box("File", _Paths()), [*map(_Box, _BOXES.values())]
        self._news = Static(Content(_INVITATION))
        for box in self._columns:
            box.display = False

    def compose(self) -> ComposeResult:
        yield self._path
        yield self._news
        yield from self._columns

    def offer(self, path: Path) -> None:
        """Fill in a file that was dropped elsewhere in the library."""
        self._path.value = harmless(str(path))
        self._news.update(Content("Press Enter to import this file."))

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._path:
            for box in self._columns:
                box.display, box.value = False, ""

    def on_input_submitted(self) -> None:
        """Import the file that is named, unless one is being imported already."""
        if self._busy or not self._path.value.strip():
            return
        if path := file_named(self._path.value):
            self._busy = True
            self._news.update(Content("Importing…"))
            self._import(path, *(box.value.strip() or None for box in self._columns))
        else:
            self._news.update(Content.styled("There is no such file.", "$error"))

    @work
    async def _import(self, path: Path, text: str | None, author: str | None) -> None:
        def begin() -> Generator[None, None, Imported]:
            from cryptotui.formats.quotations.sources import Columns
            from cryptotui.game.imports.importing import import_file

            yield
            kept, lines = import_file(path, self._imports, columns=Columns(text, author))
            return Imported(kept, " ".join(lines))

        try:
            self.post_message(await in_background(begin))
        except InputError as error:
            self._refuse(str(error).replace(str(path), harmless(path.name)))
        finally:
            self._busy = False

    def _refuse(self, reason: str) -> None:
        for (flag, title), box in zip(_BOXES.items(), self._columns, strict=True):
            if flag in reason:
                reason, box.display = reason.replace(flag, f"the {title} box"), True
                box.focus()
        self._news.update(Content.styled(reason, "$error"))
