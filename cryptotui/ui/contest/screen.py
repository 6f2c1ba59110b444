"""A round on the screen. Nothing here but the judge of the timed question sees an answer."""

import asyncio
import math
from string import ascii_uppercase, digits
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from cryptotui.errors import InputError
from cryptotui.game.coach.advice import Advice, Tone
from cryptotui.game.contest.history import History
from cryptotui.game.contest.report import caveats
from cryptotui.game.contest.round import Round
from cryptotui.game.progress.share import clock_face
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.state import Kind, Move
from cryptotui.phrasing import counted
from cryptotui.setter.exam.questions import alphabet_of, listed_as
from cryptotui.setter.exam.rules import FREE_ERRORS
from cryptotui.ui.contest import commands
from cryptotui.ui.contest.dialogs import Prompt, rules_of
from cryptotui.ui.contest.pane import QuestionPane
from cryptotui.ui.contest.strip import QuestionStrip, fill_mark
from cryptotui.ui.dialogs import Choice, Chooser, Sheet
from cryptotui.ui.in_turn import Writable
from cryptotui.ui.play import side
from cryptotui.ui.play.captions import Heading, Speech
from cryptotui.ui.play.commands import WRITING, bindings
from cryptotui.ui.play.footer import KeyLine
from cryptotui.ui.play.help import keys_sheet
from cryptotui.ui.play.look import Look, word_starts
from cryptotui.ui.play.view import WIDE
from cryptotui.ui.resizing import LatestSizeOnly

WARNINGS = (300, 60)
"""The seconds left at which the time is called out."""


class RoundScreen(LatestSizeOnly, Writable, Screen[None]):
    """It closes when the round is over, or when the player takes a break."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(WIDE, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = bindings(commands.ROUND, (commands.WITHHELD,))
    DEFAULT_CSS = """
    RoundScreen {
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        &.wide SidePanel { display: block; }
    }
    """

    def __init__(self, round_: Round, history: History, store: Store) -> None:
        super().__init__()
        self.round, self._history, self._store = round_, history, store
        first = round_.progress.current
        self._panes = {first: QuestionPane(round_, first, store, self.changed)}
        """Those of the questions seen so far. To mount them all would delay the start."""
        self._turning = asyncio.Lock()
        self._heading, self._strip = Heading([round_.exam.title]), QuestionStrip(round_)
        self.speech, self._advice = Speech(), Advice()
        self._state, self._left = round_.game.state, round_.seconds_left

    @property
    def pane(self) -> QuestionPane:
        """The one in view."""
        return self._panes[self.round.progress.current]

    def compose(self) -> ComposeResult:
        keys = KeyLine()
        keys.show(commands.ROUND)
        self.set_class(self.app.size.width >= WIDE, "wide")  # Textual would, after a first paint.
        yield from (self._heading, self._strip, self.pane.notes, self.pane, self.speech, keys)

    def on_mount(self) -> None:
        self._turn_to(self.round.progress.current)
        self.set_interval(1, self._tick)

    def take_key(self, event: events.Key) -> bool:
        self._read_clock()
        return self.pane.take_key(event)

    def changed(self, advice: Advice | None = None) -> None:
        """Save and redraw. Advice stands until the board next changes."""
        if (state := self.round.game.state) is not self._state:
            self._state, self._advice = state, Advice()
            self._history.save(self.round)
        self._advice = advice or self._advice
        game, editor = self.round.game, self.pane.editor
        marks = dict.fromkeys(game.unchanged, "clash")
        breaks = word_starts(game.puzzle.ciphertext, state)
        self.pane.show(Look(state, editor.cell, editor.symbol, marks, breaks=breaks))
        self._strip.refresh()
        self._draw_clock()

    async def action_go(self, index: int) -> None:
        """Show a question. Its board is mounted on the first visit."""
        async with self._turning:
            if index not in self._panes and self.is_mounted and self.is_attached:
                pane = QuestionPane(self.round, index, self._store, self.changed)
                await self.mount(pane.notes, pane, before=self.speech)
                self._panes[index] = pane
            if index in self._panes:
                self._turn_to(index)

    async def action_turn(self, direction: int) -> None:
        await self.action_go((self.round.progress.current + direction) % len(self.round.games))

    def action_questions(self) -> None:
        async def go(index: int | None) -> None:
            if index is not None:
                await self.action_go(index)

        keys = (digits[1:] + digits[0] + ascii_uppercase).ljust(len(self.round.games))
        choices = [
            Choice(
                key, f"{fill_mark(game)} {game.puzzle.terms.points:>4} {listed_as(game.puzzle)}", at
            )
            for at, (key, game) in enumerate(zip(keys, self.round.games, strict=False))
        ]
        self.app.push_screen(Chooser("Go to which question?", choices), go)

    def action_answer(self) -> None:
        round_ = self.round
        if round_.question.terms.asks_keyword and not self._is_timed_and_open:
            self.action_keyword()
        elif not self._is_timed_and_open:
            self.changed(Advice("Nothing is checked until you hand in. > is the next question."))
        elif round_.call_judge():
            self._history.save(round_)
            when = clock_face(round_.progress.passed_at or 0)
            onward = "> is the next question" if len(round_.games) > 1 else "Esc hands in"
            text = f"It passes at {when}, for a bonus of {round_.score().timed:,}. {onward}."
            self.changed(Advice(text, Tone.GOOD))
        else:
            self.changed(Advice("It does not pass yet. Asking again costs nothing.", Tone.WARNING))

    def action_keyword(self) -> None:
        game, alphabet = self.round.game, alphabet_of(self.round.question)

        def read(typed: str) -> str:
            if not set(letters := alphabet.only_letters(typed)) <= set(alphabet.letters):
                raise InputError(f"a keyword is spelled with {alphabet.letters}")
            return letters

        def write(keyword: str | None) -> None:
            if keyword is not None and not self.round.progress.is_over:
                game.play(Move(Kind.KEYWORD, (), keyword))
                self.changed()

        if self.round.question.terms.asks_keyword:
            title = f"The keyword, of {len(self.round.question.keywords[0])} letters"
            self.app.push_screen(Prompt(title, read, game.state.keyword), write)
        else:
            self.changed(
                Advice("This question asks for its text. In a contest, fill the key by hand.")
            )

    def action_undo(self) -> None:
        self.changed(None if self.round.game.undo() else Advice("There is nothing to undo."))

    def action_redo(self) -> None:
        self.changed(None if self.round.game.redo() else Advice("There is nothing to redo."))

    def action_refuse(self) -> None:
        self.changed(Advice("A contest has no hints, word lists, autosolve or pause."))

    def action_frequencies(self) -> None:
        tables = side.frequency_tables(self.pane.analysis, self.round.game.state)
        self.app.push_screen(Sheet("Frequencies", Static(tables)))

    def action_notes(self) -> None:
        notes = "\n\n".join(self.pane.told) or "This question comes with no notes."
        self.app.push_screen(Sheet("Notes", notes))

    def action_help(self) -> None:
        writing = (command for command in WRITING if command.action != "keyword")
        title, rules = "Rules. The clock is still running", rules_of(self.round.exam)
        self.app.push_screen(keys_sheet(title, rules, (*commands.ROUND, *writing)))

    def action_leave(self) -> None:
        def decide(choice: str | None) -> None:
            if choice == "hand in":
                self.round.hand_in()
            if choice:
                self._close()

        unfilled = sum(fill_mark(game) != "●" for game in self.round.games)
        title = f"Hand in, with {counted(unfilled, 'question')} open?" if unfilled else "Hand in?"
        choices = [
            Choice("N", "Keep playing", ""),
            Choice("Y", "Hand in, and see the score", "hand in"),
        ]
        if not self._history.problem:  # A round that is not saved could not be come back to.
            choices.append(Choice("B", "Take a break, which the score will mention", "break"))
        self.app.push_screen(Chooser(title, choices), decide)

    @property
    def _is_timed_and_open(self) -> bool:
        round_ = self.round
        return round_.progress.current == round_.exam.timed and round_.bonus_on_offer > 0

    def _turn_to(self, index: int) -> None:
        self.pane.reveal(False)
        self.round.turn_to(index)
        self.pane.reveal(True)
        self.pane.side.show("Frequencies", side.letter_bars(self.pane.analysis))
        self.set_focus(self.pane.board)
        self.changed(Advice())

    def _draw_clock(self) -> None:
        round_, status = self.round, []
        if bonus := round_.bonus_on_offer:
            status.append(f"timed bonus {bonus:,}")
        status.append(f"{clock_face(math.ceil(round_.seconds_left))} left")
        self._heading.show("   ".join(status))
        self.speech.say(self._advice, self._history.problem or self._aside())

    def _aside(self) -> str:
        """The standing remark under the board: how to answer this question."""
        round_ = self.round
        if round_.question.terms.asks_keyword:
            keyword, wanted = round_.game.state.keyword, len(round_.question.keywords[0])
            key = "@" if self._is_timed_and_open else "Enter"
            if not keyword:
                return f"{key} writes your answer."
            misfit = "" if len(keyword) == wanted else f", which does not have {wanted} letters"
            return f"Your answer: {keyword}{misfit}. {key} changes it."
        if self._is_timed_and_open:
            return (
                f"Enter has it checked. It passes with up to {FREE_ERRORS} wrong or blank letters."
            )
        return " · ".join(caveats(round_.progress))

    def _read_clock(self) -> None:
        self.round.tick()
        self.pane.editable = not self.round.progress.is_over

    def _tick(self) -> None:
        self._read_clock()
        before, self._left = self._left, self.round.seconds_left
        if self.round.progress.is_over:
            self._close()
            return
        for warning in WARNINGS:
            if before > warning >= self._left:
                self._advice = Advice(f"{counted(warning // 60, 'minute')} left.", Tone.WARNING)
        self._history.save(self.round)
        self._draw_clock()

    def _close(self) -> None:
        self.round.tick()
        self._history.save(self.round)
        if self in self.app.screen_stack:
            while self.app.screen is not self:
                self.app.pop_screen()
            self.dismiss()
