from contextlib import closing

from cryptotui.game.contest.history import History
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.state import Kind, Move
from tests.game.contest.exams import fill, small_exam


def test_a_round_reopens_whole_and_knows_how_long_it_was_left():
    with closing(Store()) as store:
        history = History(store.database)
        round_ = history.start(small_exam())
        fill(round_, 0)
        round_.call_judge()
        round_.games[1].play(Move(Kind.KEYWORD, (), "HARBOUR"))
        round_.turn_to(1)
        round_.progress.seen -= 300
        history.save(round_)
    with closing(Store()) as store:
        history = History(store.database)
        again = history.open(history.unfinished(small_exam()))
    again.tick()
    assert again.score() == round_.score()
    assert (again.progress.current, again.progress.breaks) == (1, 1)
    assert 300 <= again.progress.away < 360
    assert again.game.undo()


def test_a_round_leaves_the_ordinary_records_alone_and_a_second_try_is_marked():
    with closing(Store()) as store:
        history = History(store.database)
        round_ = history.start(small_exam())
        fill(round_, 2)
        round_.hand_in()
        history.save(round_)
        history.start(small_exam())
        found = [(past.score, past.progress.is_repeat) for past in history.rounds()]
        assert found == [(None, True), (450, False)]
        assert (store.games(), store.results()) == ([], [])


def test_two_windows_on_one_round_both_keep_their_work():
    with closing(Store()) as one, closing(Store()) as other:
        first, second = History(one.database), History(other.database)
        mine = first.start(small_exam())
        yours = second.open(second.rounds()[0])
        fill(mine, 0)
        fill(yours, 2)
        first.save(mine)
        second.save(yours)
        assert [first.open(past).score().total for past in first.rounds()] == [450, 200]
        assert [past.progress.is_repeat for past in first.rounds()] == [True, False]


def test_nonsense_in_a_round_is_reported():
    with closing(Store()) as store:
        history = History(store.database)
        history.start(small_exam())
        store.database.write(lambda to: to.execute("UPDATE rounds SET games = '[[1]]'"))
        assert history.open(history.rounds()[0]) is None
        assert "damaged" in history.problem
