"""Keeping a screen alive while its terminal is dragged to a new size."""

from textual import events
from textual.screen import Screen


class LatestSizeOnly:
    """For every screen, as its first base class.

    In Textual 8.2 a screen that is laid out at a new size tells itself so. With two sizes in its
    queue, each brings the other back, and the app can hang for good.
    """

    def on_resize(self, event: events.Resize) -> None:
        assert isinstance(self, Screen)
        if event.size != self.app.size:
            event.prevent_default().stop()
