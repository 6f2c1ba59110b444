"""What the game and the lab have in common as programs."""

from typing import Any, ClassVar

from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget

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
        self._let_go()
        return super().pop_screen()

    def switch_screen(self, screen: Screen[Any] | str) -> AwaitComplete:
        self._let_go()
        return super().switch_screen(screen)

    def _let_go(self) -> None:
        """Textual 8.2 keeps whatever listened for a theme, and the lines of 1,024 old widgets."""
        for node in self.screen.walk_children(Widget, with_self=True):
            self.theme_changed_signal.unsubscribe(node)
            node.refresh()  # This drops its lines.
