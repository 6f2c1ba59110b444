"""The card at the end of a game: the sentence, what came with it, the record, and what next."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from cryptotui.ui.play.commands import Command
from cryptotui.ui.play.footer import clickable
from cryptotui.ui.theme import MUTED

_WIDEST = 72
"""Columns of text. Longer lines are hard to read."""
_ROOMY = 20
"""The lines of a screen that can spare a blank one."""


class Ending(NamedTuple):
    """All that a card says."""

    sentence: str
    credits: str
    """The author, and the keyword."""
    afterword: str
    verdict: Content
    standing: str
    keys: Sequence[Command]


class Card(Widget):
    """It takes the place of the key grid, the meter and the game's remarks."""

    DEFAULT_CSS = """
    Card {
        display: none;
        height: auto;
        padding: 0 1;
        background: $surface;
        border: round $success;
        border-subtitle-color: $text-muted;
        text-align: center;
        &.lost { border: round $panel-lighten-2; }
    }
    """
    auto_links = False

    def __init__(self) -> None:
        super().__init__()
        self.ending: Ending | None = None
        self.border_subtitle = "Esc shows the key"

    def show(self, ending: Ending | None) -> None:
        """Show `ending`, or go away."""
        if ending != self.ending:
            self.ending, self.display = ending, ending is not None
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        if not (ending := self.ending):
            return []
        width, height = max(width, 1), self.screen.size.height
        most = max(height // 6, 1)
        lines = _wrapped(Content.styled(ending.sentence, "bold"), min(width, _WIDEST), most)
        lines += _wrapped(Content.styled(ending.credits, "$accent"), width, 1)
        lines += _wrapped(Content.styled(ending.afterword, "italic $secondary"), width, most)
        if height >= _ROOMY:
            lines.append(Content())
        lines += _wrapped(ending.verdict, width, most)
        lines += _wrapped(Content.styled(ending.standing, MUTED), width, 2)
        return [*lines, *_wrapped(Content("   ").join(map(clickable, ending.keys)), width, 2)]


def _wrapped(text: Content, width: int, most: int) -> list[Content]:
    """At most so many lines, and none for an empty text."""
    lines = [line.rstrip() for line in text.wrap(width)] if text.plain else []
    if len(lines) > most:
        lines[most - 1] = (lines[most - 1] + " …").truncate(width, ellipsis=True)
    return lines[:most]
