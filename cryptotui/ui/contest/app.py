"""Contests as a program of their own."""

from cryptotui.game.contest.exam import Exam
from cryptotui.game.progress.store import Store
from cryptotui.ui.contest.lobby import LobbyScreen
from cryptotui.ui.themed_app import ThemedApp


class ContestApp(ThemedApp):
    """Shows the lobby, and ends when that is closed."""

    TITLE = "cryptotui contest"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, store: Store, exam: Exam | None = None) -> None:
        super().__init__(store.settings.theme)
        self.store, self._exam = store, exam

    def on_mount(self) -> None:
        self.push_screen(LobbyScreen(self.store, self._exam), lambda _: self.exit())

    def on_unmount(self) -> None:
        self.store.close()
