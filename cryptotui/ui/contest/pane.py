"""One question of a round: what it tells the player, and the board that it is answered on."""

from collections.abc import Callable

from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.coach.advice import Advice
from cryptotui.game.coach.coach import Coach
from cryptotui.game.contest.round import Round
from cryptotui.game.progress.store import Store
from cryptotui.puzzle.spoilers import fair_notes
from cryptotui.setter.exam.questions import briefing, listed_as
from cryptotui.ui.play.captions import Notes
from cryptotui.ui.play.editing import EditingPane


class QuestionPane(EditingPane):
    """The board and key grid of the question at `index`. Its `notes` go above it."""

    def __init__(
        self, round_: Round, index: int, store: Store, changed: Callable[[Advice | None], None]
    ) -> None:
        question, game = round_.exam.questions[index], round_.games[index]
        coach = Coach(game, Solvers().first_model(question))
        super().__init__(coach, store, changed)
        self.analysis = coach.analysis
        cribs = (f"The text contains {crib}." for crib in question.cribs)
        self.told = [
            *filter(None, [question.title, *briefing(question), *cribs, *fair_notes(question)])
        ]
        self.notes = Notes(self.told)
        self.board.border_title = (
            f"{index + 1}. {listed_as(question)} · {question.terms.points} points"
        )
        self.reveal(False)

    def reveal(self, is_shown: bool) -> None:
        """Show it with its notes, or hide both."""
        self.display = self.notes.display = is_shown

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave `@` to the screen. The game would say if a keyword fits, which is a check."""
        return action != "keyword" and super().check_action(action, parameters)
