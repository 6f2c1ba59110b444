"""The app: the screens around the puzzle, the palette, pasting and the settings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import SystemCommand
from textual.screen import Screen

from cryptotui.errors import InputError
from cryptotui.formats.files import DAILY, LESSONS, open_pack
from cryptotui.formats.pack.pack import Pack
from cryptotui.formats.reader import read_pack
from cryptotui.game.coach.advice import Tone
from cryptotui.game.progress.course import first_unfinished
from cryptotui.game.progress.records import standings
from cryptotui.ui.dialogs import Sheet
from cryptotui.ui.pack_app import PackApp
from cryptotui.ui.play.commands import QUIT, THEME
from cryptotui.ui.theme import DARK, LIGHT

if TYPE_CHECKING:
    from cryptotui.game.endless import Order

LONGEST_TYPED_PASTE = 20
"""A pasted word up to this long is typed. Anything else is a puzzle to open."""
FLIPPED = {
    "skip_filled": ("Typing steps on to every cell.", "Typing skips filled cells."),
    "show_meter": ("The meter is hidden.", "The meter is shown."),
    "show_timer": ("The timer is hidden. It still counts.", "The timer is shown."),
    "flash": ("Flashing is off.", "Flashing is on."),
}


class CryptoApp(PackApp):
    """The whole game. Its other screens are imported when they are opened."""

    TITLE = "cryptotui"

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda theme: self._keep(theme=theme.name))

    def on_paste(self, event: events.Paste) -> None:
        text = event.text.strip()
        if self.screen is not self.play or self.play.panel.running or not text:
            return
        if text.isalpha() and len(text) <= LONGEST_TYPED_PASTE:
            self.play.pane.type(text)
            return
        try:
            pack = read_pack(text)
        except InputError as error:
            self._say(f"That paste was not opened: {error}.", Tone.WARNING)
        else:
            self._open(pack, pack.choose())

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        groups = self.play.offered() if screen is self.play else []
        for node, group in [*groups, (self, (THEME, QUIT))]:
            for command in group:
                action = partial(self.run_action, command.action, node)
                yield SystemCommand(command.title, f"{command.key:<11}{command.help}", action)

    def action_help(self) -> None:
        from cryptotui.ui.play.help import help_sheet

        self._visit(Sheet("How to play", help_sheet()))

    def action_order(self) -> None:
        from cryptotui.ui.order import OrderDialog

        self.play.leave()
        self.push_screen(OrderDialog(self.store), self._chosen)

    def action_lessons(self) -> None:
        try:
            pack = open_pack(LESSONS)
        except InputError as error:
            self._say(str(error), Tone.WARNING)
        else:
            self._open(pack, first_unfinished(pack, standings(self.store.games())) or 0)

    def action_library(self) -> None:
        from cryptotui.ui.library.screen import LibraryScreen

        self.play.leave()
        self.push_screen(LibraryScreen(self.store, self._pack, self._index), self._chosen)

    def action_stats(self) -> None:
        from cryptotui.ui.stats.screen import StatsScreen

        self._visit(StatsScreen(self.store))

    def action_contest(self) -> None:
        from cryptotui.ui.contest.lobby import LobbyScreen

        self._visit(LobbyScreen(self.store, pack=self._pack))

    def action_lab(self) -> None:
        from cryptotui.ui.lab.screen import LabScreen

        self._visit(LabScreen())

    def action_flip(self, setting: str) -> None:
        value = not getattr(self.store.settings, setting)
        self._keep(**{setting: value})
        self._say(FLIPPED[setting][value])

    def action_light_or_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def _chosen(self, choice: "tuple[Pack, int] | Order | str | None") -> None:
        from cryptotui.game.endless import Order

        if isinstance(choice, Order):
            choice.keep_in(self.store)
            self.action_deal()
        elif isinstance(choice, str):
            self.action_contest()
        elif choice:
            self._open(*choice)
        elif self.store.was_deleted(self.play.game):
            # Opening a paste again would put back the copy that was just deleted.
            pack = self._pack if self._pack.daily or self._pack.story else open_pack(DAILY)
            self._open(pack, self._index if pack is self._pack else pack.choose())

    def _keep(self, **settings: Any) -> None:
        self.store.keep_settings(replace(self.store.settings, **settings))

    def _visit(self, screen: Screen[None]) -> None:
        self.play.leave()
        self.push_screen(screen)
