from datetime import date, timedelta

import pytest

from cryptotui.game.progress.records import Result
from cryptotui.game.progress.statistics import Statistics
from cryptotui.game.rules.game import Outcome

TODAY = date(2027, 1, 2)
ENDINGS = {
    "u": Outcome.UNAIDED,
    "h": Outcome.HINTED,
    "a": Outcome.AUTOSOLVED,
    "g": Outcome.GAVE_UP,
}


@pytest.mark.parametrize(
    ("days", "streak", "longest"),
    [
        ("", 0, 0),
        ("uhu", 3, 3),
        ("uhu.", 3, 3),
        ("uhu..", 0, 3),
        ("uuug", 3, 3),
        ("uuuau", 1, 3),
        ("uuguh", 2, 2),
        ("ag", 0, 0),
    ],
)
def test_only_the_players_own_wins_make_a_streak(days, streak, longest):
    results = [
        Result(TODAY - timedelta(days=back), ENDINGS[letter], 60, "")
        for back, letter in enumerate(reversed(days))
        if letter != "."
    ]
    statistics = Statistics.of(results, TODAY)
    assert (statistics.streak, statistics.longest_streak) == (streak, longest)


def test_endings_are_kept_apart():
    times = [("u", 90), ("u", 300), ("u", 100), ("h", 50), ("a", 10), ("g", 1)]
    statistics = Statistics.of([Result(TODAY, ENDINGS[e], t, "Hard") for e, t in times], TODAY)
    assert statistics.by_difficulty["hard"].best(Outcome.UNAIDED) == 90
    assert "easy" not in statistics.by_difficulty
    assert statistics.total.median(Outcome.UNAIDED) == 100
    assert statistics.total.best(Outcome.HINTED) == 50
    assert [statistics.total.count(ending) for ending in ENDINGS.values()] == [3, 1, 1, 1]
    assert statistics.days == {TODAY: Outcome.UNAIDED}


def test_difficulties_come_easiest_first():
    results = [Result(TODAY, Outcome.UNAIDED, 1, grade) for grade in ("", "hard", "evil", "easy")]
    assert list(Statistics.of(results, TODAY).by_difficulty) == ["easy", "hard", "evil", "ungraded"]
