from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cryptotui.formats.files import open_pack
from cryptotui.formats.reader import read_puzzle
from cryptotui.game.progress.database import Database
from cryptotui.game.progress.records import fingerprint, standings, unbegun_games, unfinished_games
from cryptotui.game.progress.settings import Settings
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind, Move
from tests.game.progress.players import CIPHER, fill, finish, kettle, store_on

FORMATS = Path(__file__).parents[2] / "data" / "formats"
DAY = date(2027, 3, 10)

MOVES = st.builds(
    Move.of,
    st.sampled_from(Kind),
    st.dictionaries(st.integers(0, 16), st.sampled_from(["", "A", "Ñ", " ", "·"]), max_size=3),
)


@given(steps=st.lists(MOVES | st.sampled_from(["undo", "redo", "count_hint"]), max_size=15))
def test_a_game_reopens_as_it_was_left(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("games")
    store = Store(folder)
    game = store.open(kettle())
    for step in steps:
        game.play(step) if isinstance(step, Move) else getattr(game, step)()
        game.seconds += 0.5
        store.save(game)
    other = Store(folder)
    reopened = other.open(kettle())
    assert (reopened.save(), reopened.history) == (game.save(), game.history)
    assert store.problem is None
    store.close()
    other.close()


def test_time_away_does_not_count():
    store = store_on(DAY)
    game = store.open(kettle())
    game.seconds = 5.0
    store.save(game)
    store.close()
    assert store_on(DAY + timedelta(days=3)).open(kettle()).seconds == 5.0


def test_a_puzzle_is_known_by_its_cells_alone():
    name = fingerprint(read_puzzle(CIPHER).ciphertext)
    for text in (CIPHER.lower(), CIPHER.replace(" ZUVSN ", " ZUVSN\r\n"), f"Monday\n\n{CIPHER}\n"):
        assert fingerprint(read_puzzle(text).ciphertext) == name
    assert fingerprint(read_puzzle(CIPHER.replace("MUUE", "EUUM")).ciphertext) != name


@pytest.mark.parametrize(
    "name", ["cryptoquip", "ctf_flag", "emoji", "numbers_slash", "hamlet_27", "aca_patristocrat"]
)
def test_a_game_needs_no_file(name):
    puzzle, store = open_pack(FORMATS / f"{name}.txt")[0], Store()
    game = store.open(puzzle)
    game.play(Move.of(Kind.GUESS, {0: "Q", 1: "Z"}))
    store.save(game)

    later = Store()
    kept = later.bring_back(later.games()[0])
    assert np.array_equal(kept.ciphertext.ids, puzzle.ciphertext.ids)
    assert (kept.title, kept.notes, kept.clues) == (puzzle.title, puzzle.notes, puzzle.clues)
    assert later.open(kept).state == game.state


def test_a_title_stays_text():
    store, title = Store(), "'); DROP TABLE games; --"
    store.open(kettle(title=title))
    assert [game.title for game in Store().games()] == [title]


def test_two_windows_on_one_puzzle_keep_both_games():
    one, other = Store(), Store()
    first, second = one.open(kettle()), other.open(kettle())
    fill(one, first, [0, 1])
    fill(other, second, [5])
    fill(one, first, [2])

    later = Store()
    assert later.open(kettle()).save() == first.save()
    latest, earlier = later.games()
    assert later.open(later.bring_back(earlier)).save() == second.save()
    assert later.open(later.bring_back(latest)).save() == first.save()


def test_an_idle_window_does_not_undo_a_busy_one():
    idle, busy = Store(), Store()
    left = idle.open(kettle())
    played = fill(busy, busy.open(kettle()), range(5))
    left.seconds = 600
    idle.save(left)
    idle.close()
    assert Store().open(kettle()).save() == replace(played.save(), seconds=600)
    assert len(Store().games()) == 1


def test_the_last_move_wins_though_the_clock_was_put_back():
    store = store_on(DAY)
    fill(store, store.open(kettle()), [0])
    earlier = store_on(DAY - timedelta(days=1))
    fresh = fill(earlier, Game(kettle()), [3])
    assert Store().open(kettle()).save() == fresh.save()


def test_starting_over_keeps_the_old_attempt():
    store = Store()
    fill(store, store.open(kettle()), range(5))
    store.save(Game(kettle()))
    assert Store().open(kettle()).save().moves == ()
    assert [game.filled for game in unfinished_games(store.games())] == [5 / 17]
    finish(store, kettle())
    assert unfinished_games(store.games()) == []


def test_giving_up_cannot_be_turned_into_a_win():
    store = Store()
    finish(store, kettle(), Outcome.GAVE_UP)
    assert fill(store, Game(kettle()), range(17)).outcome is Outcome.UNAIDED
    assert [result.outcome for result in store.results()] == [Outcome.GAVE_UP]
    assert [game.outcome for game in standings(store.games()).values()] == [Outcome.GAVE_UP]


def test_a_daily_is_new_again_next_year():
    finish(store_on(DAY), kettle())
    assert store_on(DAY + timedelta(days=30)).open(kettle()).over
    next_year = store_on(DAY + timedelta(weeks=52))
    assert not next_year.open(kettle()).over
    finish(next_year, kettle(), Outcome.HINTED)
    assert [result.outcome for result in next_year.results()] == [Outcome.UNAIDED, Outcome.HINTED]


def test_looking_at_an_old_win_does_not_win_it_again():
    finish(store_on(DAY), kettle())
    later = store_on(DAY + timedelta(days=400))
    game = later.open(later.bring_back(later.games()[0]))
    game.undo()
    later.save(game)
    assert game.over
    assert len(later.results()) == 1


def test_an_unfinished_game_is_never_forgotten():
    store = store_on(DAY)
    game = fill(store, store.open(kettle()), range(5))
    assert store_on(DAY + timedelta(days=2000)).open(kettle()).save() == game.save()


def test_two_windows_change_different_settings():
    one, other = Store(), Store()
    one.keep_settings(replace(one.settings, theme="cryptotui-light"))
    other.keep_settings(replace(other.settings, show_timer=False))
    assert Store().settings == Settings(theme="cryptotui-light", show_timer=False)


def test_settings_that_are_not_understood_keep_their_defaults():
    assert Settings.of({"flash": "no", "font": 3, "show_meter": False}) == Settings(
        show_meter=False
    )


def test_a_puzzle_that_was_only_looked_at_is_kept_but_is_not_unfinished():
    store = Store()
    store.open(kettle())
    assert (unfinished_games(store.games()), store.has_played()) == ([], False)
    assert store.bring_back(*unbegun_games(store.games())).answer == kettle().answer
    fill(store, store.open(kettle()), [0])
    assert (unbegun_games(store.games()), store.has_played()) == ([], True)


def test_deleting_a_game_removes_its_text_and_keeps_its_result():
    store = Store()
    game, other = finish(store, kettle(title="Private")), fill(store, store.open(kettle(1)), [0])
    assert store.delete(store.games()[-1])
    store.save(game)
    assert (store.was_deleted(game), store.was_deleted(other)) == (True, False)
    assert [saved.over for saved in Store().games()] == [False]
    assert len(Store().results()) == 1
    kept = Database().read("SELECT title, text FROM puzzles ORDER BY text")
    assert tuple(kept[0]) == ("", "")
    assert Store().open(kettle()).save().moves == ()


def test_a_game_that_another_window_deleted_is_saved_anew_and_harms_no_other():
    mine, theirs = Store(), Store()
    game = fill(mine, mine.open(kettle()), [0])
    theirs.delete(*theirs.games())
    fill(theirs, theirs.open(kettle(1)), [0])
    fill(mine, game, [1])
    assert [len(Store().open(kettle(n)).save().moves) for n in range(2)] == [2, 1]
    assert all(map(Store().bring_back, Store().games()))


def test_neither_deleting_nor_an_older_attempt_sheds_the_help_that_was_taken():
    store = Store()
    older = fill(store, store.open(kettle()), [0])
    newer = older.afresh()
    newer.seconds, newer.hints, newer.autosolved = 90, 2, True
    store.save(newer)
    for _ in range(2):
        store.delete(store.games()[0])
        game = store.open(kettle())
        assert (game.seconds, game.hints, game.autosolved) == (90, 2, True)
    assert fill(store, game, range(17)).outcome is Outcome.AUTOSOLVED


def test_a_puzzle_that_was_given_up_and_deleted_is_never_listed_as_won():
    store = Store()
    finish(store, kettle(), Outcome.GAVE_UP)
    store.delete(*store.games())
    finish(store, kettle())
    assert [game.outcome for game in store.games()] == [Outcome.GAVE_UP]


@pytest.mark.parametrize(("days", "counted"), [(299, Outcome.GAVE_UP), (300, Outcome.UNAIDED)])
def test_an_ending_stands_for_300_days(days, counted):
    store = Store()
    finish(store, kettle(), Outcome.GAVE_UP)
    (first,) = store.games()
    later = first._replace(played=first.played + timedelta(days), outcome=Outcome.UNAIDED)
    assert standings([later, first])[first.fingerprint].outcome is counted
