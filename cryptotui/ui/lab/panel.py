"""What the lab's panels have in common."""

from dataclasses import dataclass, field

from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from cryptotui.errors import InputError
from cryptotui.formats.text import harmless
from cryptotui.solver.solution import Solution
from cryptotui.ui.lab.controls import Controls
from cryptotui.ui.lab.experiment import Experiment
from cryptotui.ui.lab.track import Verdict
from cryptotui.ui.theme import MUTED

# Every verdict has a glyph as well as a colour.
MARKS = {
    Verdict.UPHILL: ("▲", "$success"),
    Verdict.DOWNHILL: ("▼", "$accent"),
    Verdict.LEVEL: ("=", "$primary"),
    Verdict.REJECTED: ("·", MUTED),
}


@dataclass
class Scene:
    """All that the panels draw."""

    experiment: Experiment
    controls: Controls
    results: dict[str, Solution | InputError] = field(default_factory=dict)
    """What each engine made of the puzzle, by name, once it has finished."""

    @property
    def yardstick(self) -> float | None:
        """The matrix's score for the default engine's reading, if that is probably right."""
        solution = self.results.get("default")
        if not isinstance(solution, Solution) or solution.confidence < 0.5:
            return None
        return self.experiment.likelihood.log_likelihood_of(solution.best.key)


class Panel(Widget):
    """A bordered part of the screen. It draws the scene only when told to."""

    DEFAULT_CSS = """
    Panel {
        width: 1fr;
        height: 1fr;
        padding: 0 1;
        border: round $foreground 25%;
        border-title-color: $primary;
        border-title-style: bold;
        border-subtitle-color: $foreground 75%;
        text-wrap: nowrap;
        text-overflow: clip;
    }
    """

    @dataclass
    class Resized(Message):
        """The panel needs drawing at its new size."""

        panel: "Panel"

    def __init__(self) -> None:
        super().__init__()
        self._drawn = Content()
        self._labels = ("", "")

    def draw(self, scene: Scene) -> None:
        """Catch up with the scene."""
        raise NotImplementedError

    def put(self, *lines: Content | str) -> None:
        """Show these lines. A string is plain text, never markup."""
        drawn = Content("\n").join(lines)
        if not drawn.is_same(self._drawn):
            self._drawn = drawn
            self.refresh()

    def label(self, title: str, subtitle: str = "") -> None:
        """Write plain text on the border."""
        if self._labels != (title, subtitle):
            self._labels = title, subtitle
            self.border_title, self.border_subtitle = Content(harmless(title)), Content(subtitle)

    def on_resize(self) -> None:
        self.post_message(self.Resized(self))

    def render(self) -> Content:
        return self._drawn
