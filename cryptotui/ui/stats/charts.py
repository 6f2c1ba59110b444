"""The solving calendar and the table of times, as coloured text. Nothing here needs Textual."""

from datetime import date, timedelta

from rich.cells import set_cell_size

from cryptotui.game.progress.share import clock_face
from cryptotui.game.progress.statistics import Statistics, Tally
from cryptotui.game.rules.game import Outcome
from cryptotui.ui.stats.glyphs import MARKS, MUTED, PLAIN, UNTOUCHED, Span

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
WEEK = timedelta(weeks=1)

_MOST_WEEKS = 53
_WEEK_WIDTH = 2
_MARGIN = 4
_LABEL_WIDTH = 10
_COLUMNS = (
    (Outcome.UNAIDED, "unaided", 10),
    (Outcome.UNAIDED, "best", 8),
    (Outcome.UNAIDED, "median", 8),
    (Outcome.HINTED, "hinted", 10),
    (Outcome.HINTED, "best", 8),
    (Outcome.AUTOSOLVED, "autosolved", 12),
    (Outcome.GAVE_UP, "gave up", 9),
)


def mondays(last: date, width: int) -> list[date]:
    """The first days of the weeks, up to that of `last`, that a calendar this wide can show."""
    weeks = max(1, min(_MOST_WEEKS, (width - _MARGIN) // _WEEK_WIDTH))
    monday = last - timedelta(days=last.weekday())
    return [monday - back * WEEK for back in reversed(range(weeks))]


def calendar(statistics: Statistics, weeks: list[date]) -> list[Span]:
    """A column for each week, under the names of the months."""
    months = " " * _MARGIN
    for column, monday in enumerate(weeks):
        if monday.day <= len(WEEKDAYS):
            months = months.ljust(_MARGIN + column * _WEEK_WIDTH) + f"{monday:%b}"
    fits = len(months) <= _MARGIN + len(weeks) * _WEEK_WIDTH
    spans = [(months if fits else months[:-3].rstrip(), MUTED)]
    for weekday, name in enumerate(WEEKDAYS):
        spans.append((f"\n{name}", MUTED))
        for monday in weeks:
            if (day := monday + timedelta(days=weekday)) <= statistics.today:
                mark = MARKS[statistics.days[day]] if day in statistics.days else UNTOUCHED
                spans.append((f" {mark.glyph}", mark.colour))
    return spans


def table(statistics: Statistics) -> list[Span]:
    """A row for each difficulty, with a count for each ending and the times of the wins."""
    spans = [(" " * _LABEL_WIDTH, MUTED)]
    for ending, heading, width in _COLUMNS:
        colour = MARKS[ending].colour if heading == MARKS[ending].label else MUTED
        spans.append((heading.rjust(width), colour))
    rows = list(statistics.by_difficulty.items())
    if len(rows) != 1:
        rows.append(("all", statistics.total))
    for label, tally in rows:
        spans.append(("\n" + set_cell_size(label, _LABEL_WIDTH), MUTED))
        for ending, heading, width in _COLUMNS:
            figure = _figure(tally, ending, heading)
            spans.append(((figure or "–").rjust(width), PLAIN if figure else MUTED))
    return spans


def _figure(tally: Tally, ending: Outcome, heading: str) -> str:
    if not tally.count(ending):
        return ""
    seconds = {"best": tally.best(ending), "median": tally.median(ending)}.get(heading)
    return str(tally.count(ending)) if seconds is None else clock_face(seconds)
