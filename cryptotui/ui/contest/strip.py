"""The row of question numbers over the board."""

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from cryptotui.game.contest.round import Round
from cryptotui.game.rules.game import Game
from cryptotui.ui.theme import MUTED

_TAB = 5
"""The most columns that a question takes."""


def fill_mark(game: Game) -> str:
    """Whether a question is untouched, begun or filled in. That is not whether it is right."""
    state = game.state
    if state.keyword if game.puzzle.terms.asks_keyword else state.full:
        return "●"
    return "○" if state.guesses == game.history[0].guesses else "◐"


class QuestionStrip(Widget):
    """A click goes to a question. Where they do not all fit, it shows those near this one."""

    DEFAULT_CSS = "QuestionStrip { height: 1; text-wrap: nowrap; padding: 0 1; }"
    auto_links = False

    def __init__(self, round_: Round) -> None:
        super().__init__()
        self._round = round_

    def render(self) -> Content:
        games, current = self._round.games, self._round.progress.current
        room = max(self.size.width // _TAB, 1)
        first = max(min(current - room // 2, len(games) - room), 0)
        return Content().join(
            Content.styled(
                f" {at + 1}{fill_mark(game)} ", "bold reverse" if at == current else MUTED
            ).stylize(Style.from_meta({"@click": f"screen.go({at})"}))
            for at, game in enumerate(games[first : first + room], first)
        )
