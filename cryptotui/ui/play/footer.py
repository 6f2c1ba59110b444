"""The line of keys at the foot of the screen.

Textual's Footer mounts a widget for each key at each change of focus, and in 8.2 it never lets go
of the old ones: about a megabyte for each autosolve.
"""

from collections.abc import Sequence

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from cryptotui.ui.play.commands import Command


class KeyLine(Widget):
    """The few commands that a newcomer needs. Those at the end give way if there is no room."""

    DEFAULT_CSS = """
    KeyLine {
        dock: bottom;
        height: 1;
        padding: 0 1;
        background: $footer-background;
        text-wrap: nowrap;
    }
    """
    auto_links = False

    def __init__(self) -> None:
        super().__init__()
        self._commands: list[Command] = []

    def show(self, commands: Sequence[Command]) -> None:
        """Offer those of `commands` that are marked for the footer."""
        if (marked := [command for command in commands if command.footer]) != self._commands:
            self._commands = marked
            self.refresh()

    def render(self) -> Content:
        items = [*map(clickable, self._commands)]
        while (line := Content("  ").join(items)).cell_length > self.size.width:
            items.pop()
        return line


def clickable(command: Command) -> Content:
    """A command's key and title. A click presses the key."""
    item = Content.assemble((command.key.replace("ctrl+", "^"), "bold $accent"), " ", command.title)
    press = f"app.simulate_key({command.pressed!r})"
    return item.stylize(Style.from_meta({"@click": press}))
