"""What the game and the lab have in common as programs."""

from typing import ClassVar

from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType

from cryptotui.ui.theme import install_themes


class ThemedApp(App[object]):
    """Wears the theme of this name, and quits on ctrl+q or ctrl+c from any screen."""

    # ctrl+c quits, so a selection could not be copied, and Textual raises on a stale one.
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+c", "quit", "Quit", show=False, priority=True)
    ]

    def __init__(self, theme: str) -> None:
        super().__init__()
        install_themes(self, theme)

    def pop_screen(self) -> AwaitComplete:
        """Textual 8.2 holds on to whatever has listened for a theme, and so to its whole screen."""
        for node in self.screen.walk_children(with_self=True):
            self.theme_changed_signal.unsubscribe(node)
        return super().pop_screen()
