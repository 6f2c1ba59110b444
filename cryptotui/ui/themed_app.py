"""What the game and the lab have in common as programs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from cryptotui.solver.compiling import Part
from cryptotui.ui.in_turn import InTurnApp
from cryptotui.ui.theme import install_themes

# In seconds: longer than any compilation, and than the gap between the kernels of one part.
_UNTIL_CLEARED, _BETWEEN_KERNELS = 3600, 0.4


@dataclass
class Compiling(Message):
    """A kernel of this part is being compiled; or, for None, no longer."""

    part: Part | None


class ThemedApp(InTurnApp):
    """Wears the theme of this name, and quits on ctrl+q or ctrl+c from any screen."""

    # ctrl+c quits, so a selection could not be copied, and Textual raises on a stale one.
    ALLOW_SELECT = False
    # Notices go over the heading: at the foot they would cover what the game has to say.
    CSS = """
    ToastRack { dock: top; margin: 0; overflow-y: hidden; }
    Toast { width: auto; max-width: 100%; margin: 0; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+c", "quit", "Quit", show=False, priority=True),
        Binding("ctrl+p", "command_palette", "palette", show=False, priority=True),
        Binding("colon", "command_palette", "palette", show=False),
    ]

    def __init__(self, theme: str) -> None:
        super().__init__()
        install_themes(self, theme)
        self._announced: Part | None = None
        self._clearing: Timer | None = None

    def action_command_palette(self) -> None:
        self._search("Commands", list(self.get_system_commands(self.screen)))

    def search_themes(self) -> None:
        def wear(name: str) -> None:
            self.theme = name

        themes = [SystemCommand(name, "", partial(wear, name)) for name in self.available_themes]
        self._search("Themes", themes)

    def _search(self, title: str, commands: list[SystemCommand]) -> None:
        from cryptotui.ui.palette import Palette

        def carry_out(command: Callable[[], object] | None) -> None:
            if command:
                self.call_later(command)

        if self.ENABLE_COMMAND_PALETTE and not isinstance(self.screen, Palette):
            self.push_screen(Palette(title, commands), carry_out)

    def on_compiling(self, message: Compiling) -> None:
        """Keep a notice up for as long as the compiler works."""
        if self._clearing:
            self._clearing.stop()
        if message.part is None:
            self._clearing = self.set_timer(_BETWEEN_KERNELS, self._clear_notice)
        elif message.part is not self._announced:
            self._clear_notice()
            self._announced = message.part
            self.notify(message.part.notice, timeout=_UNTIL_CLEARED)

    def _clear_notice(self) -> None:
        self._announced = None
        self.clear_notifications()

    def copy_to_clipboard(self, text: str) -> None:
        """Textual raises on half a surrogate pair, which a paste can leave in a text box."""
        super().copy_to_clipboard(text.encode(errors="replace").decode())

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
