"""The cover of a test, and a line to type a code or a keyword in."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from cryptotui.errors import InputError
from cryptotui.game.contest.exam import Exam
from cryptotui.phrasing import counted
from cryptotui.setter.exam import rules
from cryptotui.ui.dialogs import Dialog
from cryptotui.ui.theme import MUTED

T = TypeVar("T")

HOUSE_RULES = (
    "There are no hints, and nothing shows whether you are right. If you quit, the round waits"
    " for you, and its score says how long you were away."
)
LONGEST_TYPED = 60


def rules_of(exam: Exam) -> Content:
    """What a player needs to know of the scoring."""
    lines = [*rules.in_words([question.terms for question in exam.questions]), HOUSE_RULES]
    if all(question.no_self for question in exam.questions):
        lines[0] = f"No letter stands for itself. {lines[0]}"
    return Content("\n\n".join(lines))


class Cover(Dialog[bool]):
    """All that may be known of a test before the clock starts."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter", "start")]
    DEFAULT_CSS = "Cover > .window { width: 80; }"

    def __init__(self, exam: Exam) -> None:
        super().__init__()
        self._exam = exam

    def compose(self) -> ComposeResult:
        exam = self._exam
        questions, minutes = (
            counted(len(exam.questions), "question"),
            counted(exam.minutes, "minute"),
        )
        lines = [Content.styled(f"{questions} · {exam.points:,} points · {minutes}", "bold")]
        if exam.code:
            way = ("A friend plays the same round with: ", MUTED)
            lines.append(Content.assemble(way, "cryptotui contest ", (exam.code, "bold $accent")))
        body = Content("\n").join([*lines, Content(), rules_of(exam)])
        window = VerticalScroll(Static(body), classes="window")
        window.border_title = Content(exam.title)
        window.border_subtitle = "[@click=screen.start]Enter starts the clock[/] · Esc closes"
        yield window

    def action_start(self) -> None:
        self.answer(True)


class Prompt(Dialog[T]):
    """One line, at the foot of the screen. It stays open for as long as `read` raises."""

    DEFAULT_CSS = """
    Prompt {
        align: left bottom;
        background: transparent;
        & > .window { width: 100%; }
        & Static { color: $warning; }
    }
    """

    def __init__(self, title: str, read: Callable[[str], T], value: str = "") -> None:
        super().__init__()
        self._title, self._read = title, read
        self._line = Input(value, max_length=LONGEST_TYPED, compact=True)
        self._fault = Static()
        self._fault.display = False

    def compose(self) -> ComposeResult:
        window = Vertical(self._line, self._fault, classes="window")
        window.border_title = Content(self._title)
        window.border_subtitle = "Enter takes it · Esc closes"
        yield window

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.answer(self._read(event.value))
        except InputError as error:
            self._fault.update(Content(f"{str(error)[0].upper()}{str(error)[1:]}."))
            self._fault.display = True
