"""Small windows over the game: something to choose, something to read, and the pause."""

from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.screen import ModalScreen
from textual.style import Style
from textual.widget import Widget
from textual.widgets import OptionList, Static

from cryptotui.ui.resizing import LatestSizeOnly

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    """One line of a Chooser. Typing `key` takes it."""

    key: str
    label: str
    value: T


class Options(OptionList):
    """Textual's own list raises if it is paged before it is drawn, or with no room to be."""

    # It also raises on folding a line into no columns.
    DEFAULT_CSS = "Options { text-overflow: ellipsis; }"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.scrollable_content_region) or action not in ("page_up", "page_down")

    def on_click(self, event: events.Click) -> None:
        """And on a click on a line that is still drawn, but has just left the list."""
        if event.style.meta.get("option", -1) >= self.option_count:
            event.prevent_default()


class Dialog(LatestSizeOnly, ModalScreen[T | None]):
    """A window that Escape, or a click outside it, closes."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "close", "Close")]
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 40%;
        & > .window {
            height: auto;
            max-height: 100%;
            max-width: 100%;
            padding: 0 1;
            background: $surface;
            border: round $primary;
            border-title-style: bold;
            scrollbar-size-vertical: 1;
        }
    }
    """

    def action_close(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.answer(None)

    def answer(self, value: T | None) -> None:
        """Close with `value`. Keys that were already on their way must not close it twice."""
        if self.app.screen is self:
            self.dismiss(value)


class Chooser(Dialog[T]):
    """A list from which one key takes a line. It sits low, so the text stays in view."""

    DEFAULT_CSS = """
    Chooser {
        align: right bottom;
        background: transparent;
        & > OptionList.window, & > OptionList.window:focus {
            width: 56;
            min-width: 12;
            max-height: 11;
            text-wrap: nowrap;
            text-overflow: ellipsis;
            border: round $primary;
        }
    }
    """

    def __init__(self, title: str, choices: Sequence[Choice[T]]) -> None:
        super().__init__()
        self._title, self._choices = title, choices

    def compose(self) -> ComposeResult:
        lines = (Content.assemble((f" {c.key:1}  ", "bold"), c.label) for c in self._choices)
        options = Options(*lines, classes="window")
        options.border_title = Content(self._title)
        options.border_subtitle = "Esc closes"
        yield options

    def on_key(self, event: events.Key) -> None:
        if not event.is_printable:
            return
        event.stop()
        for choice in self._choices:
            if choice.key.upper() == str(event.character).upper():
                self.answer(choice.value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._choices[event.option_index].value)


class ChoiceColumns(Widget):
    """Short labels side by side, one of them highlighted. A click takes one."""

    auto_links = False
    highlighted = reactive(0)

    def __init__(self, labels: Sequence[Content]) -> None:
        super().__init__(classes="window")
        self._labels = labels
        self._pitch = max(label.cell_length for label in labels)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return -(-len(self._labels) // self._across(width))

    def render(self) -> Content:
        cells = [
            label.truncate(self._pitch, pad=True)
            .stylize(Style(reverse=at == self.highlighted))
            .stylize(Style.from_meta({"@click": f"screen.take({at})"}))
            for at, label in enumerate(self._labels)
        ]
        across = self._across(self.size.width)
        rows = (Content().join(cells[at : at + across]) for at in range(0, len(cells), across))
        return Content("\n").join(rows)

    def _across(self, width: int) -> int:
        return max(width // self._pitch, 1)


class FootChooser(Chooser[T]):
    """A few short choices across the foot of the screen, where they leave the key in view."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("right,down", "move(1)"),
        ("left,up", "move(-1)"),
        ("enter", "take"),
    ]
    DEFAULT_CSS = """
    FootChooser > ChoiceColumns.window {
        width: 100%;
        min-height: 4;
        border: none;
        border-top: solid $primary;
        text-wrap: nowrap;
    }
    """

    def __init__(self, title: str, choices: Sequence[Choice[T]]) -> None:
        super().__init__(title, choices)
        self._columns = ChoiceColumns(
            [Content.assemble((f" {c.key} ", "bold $accent"), c.label, " ") for c in choices]
        )
        self._columns.border_title = Content(f"{title} · Esc closes")

    def compose(self) -> ComposeResult:
        yield self._columns

    def action_move(self, step: int) -> None:
        self._columns.highlighted = (self._columns.highlighted + step) % len(self._choices)

    def action_take(self, at: int | None = None) -> None:
        self.answer(self._choices[self._columns.highlighted if at is None else at].value)


def confirmation(question: str, consequence: str, refusal: str = "Keep playing") -> Chooser[bool]:
    """Asks before something that cannot be undone. Enter alone declines."""
    return Chooser(question, [Choice("N", refusal, False), Choice("Y", consequence, True)])


class Sheet(Dialog[None]):
    """Something to read."""

    DEFAULT_CSS = "Sheet > .window { width: 80; }"

    def __init__(self, title: str, body: Widget | str) -> None:
        super().__init__()
        self._title = title
        self._body = Static(Content(body)) if isinstance(body, str) else body

    def compose(self) -> ComposeResult:
        window = VerticalScroll(self._body, classes="window")
        window.border_title = Content(self._title)
        window.border_subtitle = "Esc closes"
        yield window


class Pause(Dialog[None]):
    """Hides the puzzle while the clock is stopped."""

    DEFAULT_CSS = "Pause { background: $background; & > .window { width: auto; padding: 1 3; } }"

    def compose(self) -> ComposeResult:
        yield Static("Paused. Press any key to go on.", classes="window")

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.answer(None)
