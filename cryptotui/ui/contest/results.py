"""A round that is over: its score, and each answer with its errors marked."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.coach.review import review
from cryptotui.game.contest import report
from cryptotui.game.contest.round import Round
from cryptotui.game.progress.share import clock_face
from cryptotui.game.rules.game import Game
from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.phrasing import counted
from cryptotui.puzzle.wording import wording_of
from cryptotui.setter.exam.questions import listed_as
from cryptotui.tutor.tutor import Tutor
from cryptotui.ui.contest import commands
from cryptotui.ui.dialogs import Options, Sheet
from cryptotui.ui.play.board import Board
from cryptotui.ui.play.captions import Heading, Notes, Speech
from cryptotui.ui.play.commands import QUIT, bindings
from cryptotui.ui.play.footer import KeyLine
from cryptotui.ui.play.help import keys_sheet
from cryptotui.ui.play.look import Look
from cryptotui.ui.resizing import LatestSizeOnly
from cryptotui.ui.review.screen import ReviewScreen
from cryptotui.ui.theme import MUTED

ABOUT = "Each question is shown as you handed it in, with its errors marked, over its answer."


class ResultsScreen(LatestSizeOnly, Screen[None]):
    """The questions above, and under them the chosen one as it was handed in."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = bindings(commands.RESULTS)
    DEFAULT_CSS = """
    ResultsScreen {
        & > OptionList {
            height: auto;
            max-height: 27%;
            border: none;
            background: $background;
            scrollbar-size-vertical: 1;
            text-wrap: nowrap;
        }
    }
    """

    def __init__(self, round_: Round) -> None:
        super().__init__()
        self.round, self._score, self.current = round_, round_.score(), 0
        self._list = Options(*map(self._row, range(len(round_.games))))
        self._list.can_focus = False
        self.speech = Speech()

    def compose(self) -> ComposeResult:
        round_, keys = self.round, KeyLine()
        heading = Heading([f"Score {self._score.total:,}", round_.exam.title])
        ending = "Time was up at" if round_.seconds_left <= 0 else "Handed in at"
        heading.status = f"{ending} {clock_face(round_.progress.seconds)}"
        keys.show((*commands.RESULTS, QUIT))
        yield from (heading, Notes([report.sums(round_), *report.caveats(round_.progress)]))
        yield from (self._list, self.speech, keys)

    def on_mount(self) -> None:
        self.action_turn(0)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_turn(event.option_index - self.current)

    def action_turn(self, steps: int) -> None:
        self._list.highlighted = self.current = (self.current + steps) % len(self.round.games)
        self.remove_children(Board)
        self.mount(self._board(self.current), after=self._list)
        question = self.round.exam.questions[self.current]
        state = self.round.games[self.current].state
        language = LANGUAGES.get(question.language or "", ENGLISH)
        letters = question.answer.letters if question.answer else ""
        answer = question.wording or wording_of(question.ciphertext, letters, language)
        extras = [question.afterword, f"By {question.author}." if question.author else ""]
        if question.keywords:
            extras.append(f"Keyword: {' and '.join(question.keywords)}.")
        if question.terms.asks_keyword:
            extras.append(f"You wrote {state.keyword or 'none'}.")
        self.speech.show(Content.assemble(answer, (" ".join(["", *filter(None, extras)]), MUTED)))

    @work(exclusive=True)
    async def action_review(self) -> None:
        index = self.current
        question = self.round.exam.questions[index]
        game, tutor = self.round.games[index], Tutor(question, Solvers().first_model(question))
        if not question.answer:
            return
        played = Game(game.puzzle, game.save())
        stages = await asyncio.to_thread(review, played, tutor, question.answer)
        if stages and self.app.screen is self:
            heading = [self.round.exam.title, f"Question {index + 1}"]
            self.app.push_screen(ReviewScreen(question.ciphertext, stages, heading))

    def action_share(self) -> None:
        text = report.share_text(self.round)
        self.app.copy_to_clipboard(text)
        self.app.push_screen(Sheet("Copied, if your terminal allows it", text))

    def action_help(self) -> None:
        self.app.push_screen(keys_sheet("Your score", ABOUT, commands.RESULTS))

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def _row(self, index: int) -> Content:
        question, marking = self.round.exam.questions[index], self._score.markings[index]
        is_full = marking.points == question.terms.points
        errors = counted(marking.errors, "error") if marking.is_attempted else "blank"
        return Content.assemble(
            (
                "✓" if is_full else "×" if marking.is_attempted else " ",
                "$success" if is_full else "$error",
            ),
            f"{index + 1:>3}. {listed_as(question):<28}",
            f"{errors:>11}{marking.points:>7} of {question.terms.points:<6}",
            clock_face(self.round.games[index].seconds),
        )

    def _board(self, index: int) -> Board:
        game, marking = self.round.games[index], self._score.markings[index]
        is_marked = marking.is_attempted and not game.puzzle.terms.asks_keyword
        marks = dict.fromkeys(marking.wrong if is_marked else (), "wrong")
        board = Board(game.puzzle.ciphertext, Look(game.state, marks=marks))
        board.can_focus = False
        board.border_title = f"{index + 1}. As you handed it in"
        return board
