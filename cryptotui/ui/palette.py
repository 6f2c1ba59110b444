"""The palette, which finds a command by name."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList

from cryptotui.ui.dialogs import Dialog, Options
from cryptotui.ui.theme import MUTED


class Palette(Dialog[Callable[[], object]]):
    """Textual's own searches on workers, so a hasty Enter or a closing window can outrun it."""

    AUTO_FOCUS = "Input"
    DEFAULT_CSS = """
    Palette {
        align: center top;
        & > .window { width: 80; height: 18; margin-top: 1; }
        & Input, & Input:focus { margin-bottom: 1; background: $panel; }
        & Options {
            height: 1fr;
            min-width: 16;
            padding: 0;
            border: none;
            background: $surface;
            text-wrap: nowrap;
            text-overflow: ellipsis;
            scrollbar-size-vertical: 1;
            & > .option-list--option-highlighted { text-style: bold reverse; }
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
    ]

    def __init__(self, title: str, commands: Sequence[SystemCommand]) -> None:
        super().__init__()
        self._title, self._commands, self._found = title, commands, list(commands)
        self._input, self._list = Input(placeholder="Type to search", compact=True), Options()
        self._list.can_focus = False
        self._searched: str | None = None

    def compose(self) -> ComposeResult:
        self._search()
        window = Vertical(self._input, self._list, classes="window")
        window.border_title, window.border_subtitle = self._title, "Enter chooses · Esc closes"
        yield window

    def on_input_changed(self) -> None:
        self._search()

    def on_input_submitted(self) -> None:
        self._search()
        if self._found:
            self.answer(self._found[self._list.highlighted or 0].callback)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._found):
            self.answer(self._found[event.option_index].callback)

    def action_move(self, rows: int) -> None:
        self._search()
        self._list.highlighted = (self._list.highlighted or 0) + rows

    def _search(self) -> None:
        """Commands that have every word, and first those that have them early in the title."""
        if (query := self._input.value.casefold()) == self._searched:
            return
        self._searched, ranked = query, []
        for command in self._commands:
            text = f"{command.title:<30} {command.help}".casefold()
            if -1 not in (places := [text.find(word) for word in query.split()]):
                ranked.append((sum(places), command))
        self._found = [command for _, command in sorted(ranked, key=lambda pair: pair[0])]
        self._list.set_options(
            Content.assemble((f"{command.title:<21}", "bold"), (command.help, MUTED))
            for command in self._found
        )
        self._list.highlighted = 0
