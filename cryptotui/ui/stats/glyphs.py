"""The sign for each way that a game can stand. Each differs by shape as well as by colour."""

from collections.abc import Iterable
from typing import NamedTuple

from cryptotui.game.rules.game import Outcome

Span = tuple[str, str]
"""Some text, and its colour in terms of the theme."""

PLAIN = "$foreground"
MUTED = "$foreground 65%"


class Mark(NamedTuple):
    """A glyph, what it means, and its colour."""

    glyph: str
    label: str
    colour: str

    @property
    def span(self) -> Span:
        """The glyph in its colour."""
        return self.glyph, self.colour


UNTOUCHED = Mark("·", "not started", MUTED)
MARKS = {
    Outcome.UNAIDED: Mark("★", "unaided", "$success"),
    Outcome.HINTED: Mark("☆", "hinted", "$primary"),
    Outcome.AUTOSOLVED: Mark("!", "autosolved", "$secondary"),
    Outcome.GAVE_UP: Mark("×", "gave up", "$error"),
    Outcome.PLAYING: Mark("◐", "unfinished", "$accent"),
}


def legend(outcomes: Iterable[Outcome]) -> list[Span]:
    """One line that explains these marks."""
    spans: list[Span] = []
    for outcome in outcomes:
        spans += [("  ", MUTED), MARKS[outcome].span, (f" {MARKS[outcome].label}", MUTED)]
    return spans[1:]
