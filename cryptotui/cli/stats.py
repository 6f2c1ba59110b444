"""`cryptotui stats`: streaks, best times and the solving calendar."""

import json
from contextlib import closing

import click

from cryptotui.errors import InputError
from cryptotui.game.progress.statistics import ENDINGS, OWN_WINS, Statistics, Tally
from cryptotui.game.progress.store import Store

_COLOURS = {
    "$success": "green",
    "$primary": "blue",
    "$secondary": "magenta",
    "$error": "red",
    "$foreground": "none",
    "$foreground 65%": "dim",
}
"""The terminal's nearest to the colours of the game's theme, in which the charts are drawn."""


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(as_json: bool) -> None:
    """Show your streaks, best times and solving calendar."""
    with closing(Store()) as store:
        statistics = Statistics.of(store.results(), store.today())
    if store.refusal:
        raise InputError(store.refusal)
    if as_json:
        click.echo(json.dumps(_as_data(statistics)))
    elif statistics.days:
        _print(statistics)
    else:
        click.echo("No finished games yet. Run `cryptotui` to play today's puzzle.")


def _as_data(statistics: Statistics) -> dict[str, object]:
    graded = statistics.by_difficulty
    return {
        "streak": statistics.streak,
        "longest_streak": statistics.longest_streak,
        "total": _tally_data(statistics.total),
        "by_difficulty": {grade: _tally_data(tally) for grade, tally in graded.items()},
        "days": {str(day): ending.name.lower() for day, ending in statistics.days.items()},
    }


def _tally_data(tally: Tally) -> dict[str, object]:
    data: dict[str, object] = {}
    for ending in ENDINGS:
        figures: dict[str, float | None] = {"count": tally.count(ending)}
        if ending in OWN_WINS:
            times = {"best_seconds": tally.best(ending), "median_seconds": tally.median(ending)}
            figures |= {name: seconds and round(seconds, 1) for name, seconds in times.items()}
        data[ending.name.lower()] = figures
    return data


def _print(statistics: Statistics) -> None:
    from rich.console import Console
    from rich.text import Text
    from rich.theme import Theme

    from cryptotui.ui.stats import charts
    from cryptotui.ui.stats.glyphs import legend

    console = Console(theme=Theme(_COLOURS))
    headline = Text.assemble(
        *("Day streak ", (str(statistics.streak), "bold")),
        *("   Longest streak ", (str(statistics.longest_streak), "bold")),
        *("   Solved ", (str(statistics.total.count(*OWN_WINS)), "bold")),
    )
    weeks = charts.mondays(statistics.today, console.width)
    sections = [charts.calendar(statistics, weeks), legend(ENDINGS), charts.table(statistics)]
    page = Text("\n\n").join([headline, *(Text.assemble(*spans) for spans in sections)])
    console.print(page, soft_wrap=True)
