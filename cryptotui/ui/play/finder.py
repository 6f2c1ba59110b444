"""Finding a symbol by typing it."""

from collections.abc import Sequence

from textual import events
from textual.content import Content

from cryptotui.ui.dialogs import Choice, Chooser, Options

TITLE = "Find which symbol?"


class Finder(Chooser[int]):
    """A symbol is taken as soon as no other begins so. Case counts only where it must."""

    def __init__(self, choices: Sequence[Choice[int]]) -> None:
        super().__init__(TITLE, choices)
        self._typed = ""

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if not event.is_printable and event.key != "backspace":
            return
        event.stop()
        typed = self._typed + str(event.character) if event.is_printable else self._typed[:-1]
        names = [choice.key for choice in self._choices]
        fitting = [at for at, name in enumerate(names) if name.startswith(typed)] or [
            at
            for at, name in enumerate(names)
            if name.upper().lstrip("0").startswith(typed.upper())
        ]
        if len(fitting) == 1:
            self.answer(self._choices[fitting[0]].value)
        elif fitting:
            self._typed, options = typed, self.query_one(Options)
            options.highlighted = min(fitting, key=lambda at: len(names[at]))
            options.border_title = Content(f"{TITLE} {typed}▏ Enter takes it" if typed else TITLE)
