from datetime import date, timedelta

from cryptotui.game.progress.payoff import standing
from cryptotui.game.rules.game import Outcome
from tests.game.progress.players import fill, finish, kettle, store_on

TODAY = date(2027, 3, 10)


def said(store, game, timed=True):
    return standing(game, store.results(), TODAY, timed)


def test_a_time_is_set_beside_those_of_its_difficulty_and_ending():
    yesterday, store = store_on(TODAY - timedelta(1)), store_on(TODAY)
    for variant, seconds in enumerate([100, 200, 400]):
        finish(yesterday, kettle(variant, difficulty="hard"), seconds=seconds)
    finish(yesterday, kettle(3, difficulty="easy"), seconds=10)
    hinted = finish(store, kettle(4, difficulty="hard"), Outcome.HINTED, 20)
    assert said(store, hinted) == "Your first hinted hard win. Streak: 2 days."
    best = finish(store, kettle(5, difficulty="hard"), seconds=90)
    assert said(store, best).startswith(
        "A new unaided hard best! It was 01:40; you usually take 03"
    )
    slow = finish(store, kettle(6, difficulty="easy"), seconds=30)
    assert said(store, slow) == "Your unaided easy best is 00:10. Streak: 2 days."
    finish(store, kettle(7, difficulty="hard"), seconds=5)
    assert "best! It was 01:40" in said(store, best)
    assert said(store, slow, timed=False) == "Streak: 2 days."


def test_neither_a_second_try_nor_an_autosolve_sets_a_record():
    store = store_on(TODAY)
    watched = finish(store, kettle(), Outcome.AUTOSOLVED)
    assert said(store, watched) == ""
    assert "sets no record" in said(store, fill(store, watched.afresh(), range(17)))


def test_starting_over_before_the_end_keeps_the_time_and_the_help():
    store = store_on(TODAY)
    game = fill(store, store.open(kettle()), range(16))
    game.seconds = 500
    game.count_hint()
    again = fill(store, game.afresh(), range(17))
    assert (again.outcome, again.seconds) == (Outcome.HINTED, 500)
