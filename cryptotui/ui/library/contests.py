"""The library's way to the contests."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Static


class ContestWanted(Message):
    """The player wants the list of contests."""


class ContestPane(Static, can_focus=True):
    """Says what a contest is."""

    DEFAULT_CSS = "ContestPane { padding: 1 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "Open")]

    def __init__(self) -> None:
        super().__init__(
            "A timed round of several puzzles, with no meter, hints or checks. It is scored as"
            " in Science Olympiad's Codebusters, and has that event's substitution ciphers.\n\n"
            "A short code gives a friend the same round."
        )

    def action_open(self) -> None:
        self.post_message(ContestWanted())

    def on_click(self) -> None:
        self.action_open()
