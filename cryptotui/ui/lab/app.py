"""The lab as a program of its own."""

from cryptotui.ui.lab.screen import LabScreen
from cryptotui.ui.themed_app import ThemedApp


class LabApp(ThemedApp):
    """Shows one LabScreen, and ends when that is closed."""

    TITLE = "cryptotui lab"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, lab: LabScreen, theme: str) -> None:
        super().__init__(theme)
        self._lab = lab

    def on_mount(self) -> None:
        self.push_screen(self._lab, lambda _: self.exit())
