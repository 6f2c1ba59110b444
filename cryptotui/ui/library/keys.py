"""The line of keys at the foot of the library."""

from cryptotui.ui.host import keeps
from cryptotui.ui.play.commands import QUIT, Command
from cryptotui.ui.play.footer import KeyLine


class ActiveKeys(KeyLine):
    """The keys that work with the cursor where it is, one for each action."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._follow())

    def _follow(self) -> None:
        keys: dict[str, Command] = {}
        for _, key, _, _ in self.screen.active_bindings.values():
            if key.show and not keeps(key.key):
                keys.setdefault(key.action, Command(key.key, key.action, key.description, "", True))
        self.show([*keys.values(), QUIT])
