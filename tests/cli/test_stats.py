import json
from datetime import date, timedelta

from click.testing import CliRunner

from cryptotui.cli import main
from cryptotui.game.progress.database import FILE_NAME, data_folder
from cryptotui.game.rules.game import Outcome
from tests.game.progress.players import finish, kettle, store_on


def stats(*flags):
    return CliRunner().invoke(main, ["stats", *flags])


def play_three_days():
    endings = [(Outcome.UNAIDED, 161.04), (Outcome.HINTED, 75), (Outcome.GAVE_UP, 5)]
    for back, ending in enumerate(endings):
        store = store_on(date.today() - timedelta(days=back))
        finish(store, kettle(back, difficulty="[/]easy"), *ending)


def test_a_newcomer_is_told_how_to_begin():
    assert "No finished games yet" in stats().output
    assert json.loads(stats("--json").output)["streak"] == 0


def test_the_report():
    play_three_days()
    lines = stats().output.splitlines()
    assert lines[0] == "Day streak 2   Longest streak 2   Solved 2"
    assert lines[-1].split() == ["[/]easy", "1", "02:41", "02:41", "1", "01:15", "–", "1"]
    assert {mark for line in lines[3:10] for mark in line.split()[1:]} == set("·★☆×")
    assert max(map(len, lines)) <= 80


def test_json():
    play_three_days()
    found = json.loads(stats("--json").output)
    assert found["total"] == {
        "unaided": {"count": 1, "best_seconds": 161.0, "median_seconds": 161.0},
        "hinted": {"count": 1, "best_seconds": 75, "median_seconds": 75},
        "autosolved": {"count": 0},
        "gave_up": {"count": 1},
    }
    assert list(found["days"].values()) == ["gave_up", "hinted", "unaided"]


def test_a_damaged_file_gets_one_line():
    data_folder().mkdir()
    (data_folder() / FILE_NAME).write_text("not a database")
    result = stats()
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "damaged" in result.stderr
