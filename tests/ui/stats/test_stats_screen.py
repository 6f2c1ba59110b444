from datetime import date, timedelta

import pytest
from textual.app import App
from textual.widgets import Digits

from cryptotui.game.progress.records import Result
from cryptotui.game.progress.statistics import Statistics
from cryptotui.game.rules.game import Outcome
from cryptotui.ui.stats import charts
from cryptotui.ui.stats.screen import SolvingCalendar, StatsScreen
from tests.game.progress.players import finish, kettle, store_on

TODAY = date(2027, 3, 10)


@pytest.mark.parametrize("width", [10, 37, 76, 200])
def test_the_calendar_fits_and_ends_today(width):
    statistics = Statistics.of([Result(TODAY, Outcome.HINTED, 1, "")], TODAY)
    spans = charts.calendar(statistics, charts.mondays(TODAY, width))
    _, _, _, wednesday, thursday, *_ = lines = "".join(text for text, _ in spans).split("\n")
    assert max(map(len, lines)) <= width
    assert wednesday.endswith("☆")
    assert len(thursday) == len(wednesday) - 2


async def test_the_screen_counts_wins_and_turns_back_to_the_first():
    endings = {0: Outcome.UNAIDED, 1: Outcome.HINTED, 2: Outcome.AUTOSOLVED, 300: Outcome.GAVE_UP}
    for back, ending in endings.items():
        finish(store_on(TODAY - timedelta(days=back)), kettle(back), ending)
    async with App().run_test() as pilot:
        screen = StatsScreen(store_on(TODAY))
        await pilot.app.push_screen(screen)
        await pilot.pause()
        tiles = {tile.id: tile.value for tile in screen.query(Digits)}
        assert tiles == {"streak": "2", "longest": "2", "solved": "2", "unaided": "1"}
        calendar = screen.query_one(SolvingCalendar)
        assert "×" not in calendar.render().plain
        await pilot.press("left", "left", "left")
        assert "×" in calendar.render().plain
        await pilot.press("escape")
        assert pilot.app.screen is not screen
