"""Where a round is chosen, and past scores are seen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.coach.advice import Advice
from cryptotui.game.contest.exam import Exam
from cryptotui.game.contest.history import History, PastRound
from cryptotui.game.contest.lineups import LINEUPS, Lineup, deal_exam, exam_of_code
from cryptotui.game.contest.report import summary, title_column
from cryptotui.game.contest.round import Round
from cryptotui.game.progress.store import Store
from cryptotui.phrasing import counted
from cryptotui.setter.exam.questions import is_exam
from cryptotui.ui.contest import commands
from cryptotui.ui.contest.dialogs import Cover, Prompt
from cryptotui.ui.contest.results import ResultsScreen
from cryptotui.ui.contest.screen import RoundScreen
from cryptotui.ui.dialogs import Options
from cryptotui.ui.play.captions import Heading, Speech
from cryptotui.ui.play.commands import QUIT, bindings
from cryptotui.ui.play.footer import KeyLine
from cryptotui.ui.play.help import keys_sheet
from cryptotui.ui.resizing import LatestSizeOnly
from cryptotui.ui.theme import MUTED

_Entry = tuple[Content, Callable[[], None]]

ABOUT = (
    "A contest is a timed round of several puzzles, with no meter, hints or checks. Choose one with"
    " the arrows. Its cover gives the rules, and a code with which a friend can play it too."
    " The clock starts only when you go on from there."
)
OWN_TEST = (
    "To set a test of your own texts: cryptotui encode FILE --test -o test.txt\n"
    "To play it or print it: cryptotui contest test.txt, cryptotui print test.txt"
)


class LobbyScreen(LatestSizeOnly, Screen[None]):
    """An `exam` opens at once. Without one, `pack` heads the list of new rounds if it is a test."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(commands.LOBBY)
    DEFAULT_CSS = """
    LobbyScreen > OptionList, LobbyScreen > OptionList:focus {
        height: 1fr;
        max-height: 100%;
        border: round $primary;
        background: $background;
        background-tint: transparent;
        scrollbar-size-vertical: 1;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        & > .option-list--option-highlighted {
            color: $foreground; background: $panel; text-style: bold;
        }
    }
    """

    def __init__(self, store: Store, exam: Exam | None = None, pack: Pack | None = None) -> None:
        super().__init__()
        self._store, self._history = store, History(store.database)
        self._is_due, self._exam = exam is not None, exam or (pack and _as_test(pack))
        self._list, self._speech = Options(), Speech()
        self._actions: list[Callable[[], None] | None] = []

    def compose(self) -> ComposeResult:
        keys = KeyLine()
        keys.show((*commands.LOBBY, QUIT))
        yield Heading(["Contests", "timed rounds, scored as in Codebusters"])
        yield from (self._list, self._speech, keys)

    def on_mount(self) -> None:
        self._fill()
        if self._exam and self._is_due:
            self._offer(self._exam)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self and (action := self._actions[event.option_index]):
            action()

    def on_paste(self, event: events.Paste) -> None:
        self._ask_for_code(event.text)

    def action_take(self) -> None:
        self._list.action_select()

    def action_help(self) -> None:
        self.app.push_screen(keys_sheet("Contests", ABOUT, commands.LOBBY))

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def _fill(self) -> None:
        rounds = self._history.rounds()
        fresh: list[_Entry] = []
        if exam := self._exam:
            fresh.append(
                (_line(exam.title, len(exam.questions), exam.minutes), partial(self._offer, exam))
            )
        for each in LINEUPS:
            line = _line(each.title, len(each.plans), each.minutes, each.description)
            fresh.append((line, partial(self._deal, each)))
        fresh.append((Content("  A friend's code…"), self._ask_for_code))
        past = [(r, Content(f"  {summary(r)}"), partial(self._reopen, r)) for r in rounds]
        groups: dict[str, list[_Entry]] = {
            "Go on with": [(line, go) for r, line, go in past if r.score is None],
            "New round": fresh,
            "Your scores": [(line, go) for r, line, go in past if r.score is not None],
        }
        options: list[Option] = []
        self._actions = []
        for title, entries in groups.items():
            if entries:
                heading = Content.styled(f"\n{title}" if options else title, "bold $accent")
                options += [Option(heading, disabled=True), *(Option(line) for line, _ in entries)]
                self._actions += [None, *(action for _, action in entries)]
        self._list.set_options(options)
        self._list.highlighted = 1
        self._speech.say(Advice(), self._history.problem or OWN_TEST)

    def _deal(self, lineup: Lineup) -> None:
        self._offer(deal_exam(lineup))

    def _ask_for_code(self, pasted: str = "") -> None:
        prompt = Prompt("The code of the round", exam_of_code, pasted.strip().rpartition("\n")[2])
        self.app.push_screen(prompt, self._offer)

    def _offer(self, exam: Exam | None) -> None:
        """Show a test's cover; or, if it was left unfinished, resume it where its clock stood."""
        if exam is None:
            return
        if past := self._history.unfinished(exam):
            self._reopen(past)
            return

        def start(sure: bool | None) -> None:
            if sure:
                for text in exam.texts:
                    self._store.note_dealt(text)
                self._enter(self._history.start(exam))

        self.app.push_screen(Cover(exam), start)

    def _reopen(self, past: PastRound) -> None:
        if round_ := self._history.open(past):
            self._enter(round_)
        else:
            self._fill()

    def _enter(self, round_: Round) -> None:
        def left(_: None) -> None:
            self._fill()
            if round_.progress.is_over:
                self.app.push_screen(ResultsScreen(round_))

        if round_.progress.is_over:
            self.app.push_screen(ResultsScreen(round_))
        else:
            self.app.push_screen(RoundScreen(round_, self._history, self._store), left)


def _as_test(pack: Pack) -> Exam | None:
    with suppress(InputError):
        if is_exam([pack[0]]):
            return Exam.of(pack)
    return None


def _line(title: str, questions: int, minutes: int, description: str = "") -> Content:
    size = f"{counted(questions, 'question'):>12}, {minutes} min"
    return Content.assemble(f"  {title_column(title)} ", f"{size}  ", (description, MUTED))
