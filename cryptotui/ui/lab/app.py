"""The lab as a program of its own."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from cryptotui.ui.lab.screen import LabScreen
from cryptotui.ui.theme import install_themes


class LabApp(App[None]):
    """Shows one LabScreen, and ends when that is closed."""

    TITLE = "cryptotui lab"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", "Quit", show=False, priority=True)
    ]

    def __init__(self, lab: LabScreen, theme: str) -> None:
        super().__init__()
        self._lab = lab
        install_themes(self, theme)

    def on_mount(self) -> None:
        self.push_screen(self._lab, lambda _: self.exit())
