"""The box under the library's puzzles."""

from textual.content import Content
from textual.widgets import Static

from cryptotui.ui.library.listing import Listing
from cryptotui.ui.stats.glyphs import MUTED


class Preview(Static):
    """The start of the puzzle under the cursor, or else a word of advice or an error."""

    def show(self, listing: Listing, heading: str) -> None:
        """Show a puzzle, and how it stands."""
        title = " · ".join(filter(None, [heading, listing.title, listing.difficulty]))
        self._say(listing.glimpse, "$error" if listing.broken else "", title)
        self.border_subtitle = listing.standing()

    def advise(self, text: str) -> None:
        """Show a remark, or with no text nothing."""
        self._say(text, MUTED)

    def refuse(self, verb: str, reason: object) -> None:
        """Say why something cannot be done."""
        self._say(str(reason), "$error", f"Cannot {verb} this")

    def _say(self, text: str, style: str, title: str = "") -> None:
        self.update(Content.styled(text, style), layout=False)
        self.border_title, self.border_subtitle = Content(title) if title else None, None
