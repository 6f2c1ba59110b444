"""The statistics screen."""

from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Digits, Static

from cryptotui.game.progress.statistics import ENDINGS, OWN_WINS, Statistics
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Outcome
from cryptotui.ui.play.commands import HELP, QUIT, Command
from cryptotui.ui.play.footer import KeyLine
from cryptotui.ui.play.help import keys_sheet
from cryptotui.ui.resizing import LatestSizeOnly
from cryptotui.ui.stats import charts
from cryptotui.ui.stats.glyphs import legend

KEYS = (
    Command("left", "turn(1)", "Earlier", "The weeks before these", True),
    Command("right", "turn(-1)", "Later", "The weeks after them", True),
    Command("escape", "close", "Back", "Back to the puzzle", True),
    HELP,
)
ABOUT = "Your streaks, a calendar of how each day's games ended, and your times by difficulty."
_TALL = 32
"""From this many rows, the panels are spaced out."""


class SolvingCalendar(Widget):
    """As many weeks as there is room for."""

    pages_back = reactive(0)

    def __init__(self, statistics: Statistics) -> None:
        super().__init__(classes="panel")
        self._statistics = statistics
        self.border_subtitle = Content.assemble(*legend(ENDINGS))

    @property
    def has_earlier(self) -> bool:
        """Whether any game ended before the weeks on show."""
        return min(self._statistics.days, default=self._statistics.today) < self._weeks()[0]

    def render(self) -> Content:
        return Content.assemble(*charts.calendar(self._statistics, self._weeks()))

    def on_resize(self) -> None:
        self.watch_pages_back()

    def watch_pages_back(self) -> None:
        weeks = self._weeks()
        last = weeks[-1] if self.pages_back else self._statistics.today
        self.border_title = f"{weeks[0]:%B %Y} to {last:%B %Y}"

    def _weeks(self) -> list[date]:
        latest = charts.mondays(self._statistics.today, self.content_size.width)
        return [monday - self.pages_back * len(latest) * charts.WEEK for monday in latest]


class StatsScreen(LatestSizeOnly, Screen[None]):
    """Streaks, the solving calendar, and times by difficulty."""

    DEFAULT_CSS = """
    StatsScreen {
        VerticalScroll { align: center middle; }
        #heading, #tiles, .panel, #problem { width: 100%; max-width: 114; }
        #heading { padding: 0 1; color: $primary; text-style: bold; }
        &.-tall #tiles, &.-tall .panel { margin-top: 1; }
        &.-tall .panel { padding: 1 1; }
        &.-tall SolvingCalendar.panel { height: 12; }
        #tiles { height: 5; }
        Digits, .panel {
            border: round $panel-lighten-2;
            border-title-color: $text-muted;
            border-subtitle-color: $text-muted;
            &:light { border: round $panel-darken-2; }
        }
        Digits { width: 1fr; text-align: center; }
        #streak { color: $accent; }
        #unaided { color: $success; }
        .panel { height: auto; padding: 0 1; text-wrap: nowrap; text-overflow: clip; }
        SolvingCalendar.panel { height: 10; }
        #times { overflow-x: auto; Static { width: auto; text-wrap: nowrap; } }
        #problem { color: $warning; padding: 0 1; }
    }
    """
    VERTICAL_BREAKPOINTS = [(_TALL, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key.keys, key.action, priority=True) for key in KEYS
    ]

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._statistics = Statistics.of(store.results(), store.today())
        self._problem = store.problem
        self._calendar = SolvingCalendar(self._statistics)

    def compose(self) -> ComposeResult:
        statistics, keys = self._statistics, KeyLine()
        keys.show((*KEYS, QUIT))
        self.set_class(
            self.app.size.height >= _TALL, "-tall"
        )  # Textual would, after a first paint.
        with VerticalScroll():
            yield Static("Statistics", id="heading")
            if self._problem:
                yield Static(Content(self._problem), id="problem")
            with Horizontal(id="tiles"):
                yield _tile("streak", "Day streak", statistics.streak)
                yield _tile("longest", "Longest streak", statistics.longest_streak)
                yield _tile("solved", "Solved", statistics.total.count(*OWN_WINS))
                yield _tile("unaided", "Unaided", statistics.total.count(Outcome.UNAIDED))
            yield self._calendar
            with Horizontal(id="times", classes="panel") as times:
                times.border_title = "Wins and times"
                yield Static(Content.assemble(*charts.table(statistics)))
        yield keys

    def action_turn(self, pages: int) -> None:
        """Show earlier weeks, as far back as the first game, or later ones."""
        if self._calendar.has_earlier if pages > 0 else self._calendar.pages_back:
            self._calendar.pages_back += pages

    def action_help(self) -> None:
        self.app.push_screen(keys_sheet("Statistics", ABOUT, KEYS))

    def action_close(self) -> None:
        """Go back, once, however often the key was pressed."""
        if self.is_active:
            self.dismiss()


def _tile(name: str, title: str, number: int) -> Digits:
    tile = Digits(str(number), id=name)
    tile.border_title = title
    return tile
