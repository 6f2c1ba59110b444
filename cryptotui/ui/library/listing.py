"""What the library says of one puzzle."""

from dataclasses import dataclass

from textual.content import Content

from cryptotui.game.progress.records import SavedGame
from cryptotui.game.progress.share import clock_face
from cryptotui.game.progress.statistics import OWN_WINS
from cryptotui.ui.stats.glyphs import MARKS, MUTED, UNTOUCHED, Mark


@dataclass(frozen=True)
class Listing:
    """A puzzle, and the player's game of it if there is one."""

    title: str
    difficulty: str
    glimpse: str
    game: SavedGame | None = None
    broken: bool = False
    """Whether the puzzle cannot be read. The glimpse then says why."""

    @property
    def mark(self) -> Mark:
        """The sign for how the puzzle stands."""
        if self.game and (self.game.over or self.game.begun):
            return MARKS[self.game.outcome]
        return UNTOUCHED

    @property
    def figure(self) -> str:
        """The time that a win took, or how much of an unfinished one is filled."""
        if self.game is None or self.mark is UNTOUCHED:
            return ""
        if not self.game.over:
            return f"{self.game.filled:.0%}"
        return clock_face(self.game.seconds) if self.game.outcome in OWN_WINS else ""

    def standing(self) -> Content:
        """How the puzzle stands, in words."""
        words = [self.mark.label]
        if self.game and self.mark is not UNTOUCHED:
            if not self.game.over:
                words.append(f"{self.figure} filled")
            played = self.game.played
            words += [clock_face(self.game.seconds), f"{played.day} {played:%b %Y}"]
        lead = "" if self.mark is UNTOUCHED else f"{self.mark.glyph} "
        return Content.assemble((lead, self.mark.colour), (" · ".join(words), MUTED))


def one_line(text: str) -> str:
    """`text`, fit for a row or a border."""
    return " ".join(text[:300].split())
