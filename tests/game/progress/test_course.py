from datetime import date, timedelta

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.files import DAILY, open_pack
from cryptotui.game.progress.course import check_open, first_unfinished, neighbour
from cryptotui.game.progress.records import standings
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Outcome
from tests.game.progress.players import fill, finish


@pytest.mark.parametrize("today", [date(2027, 1, 4), date(2027, 3, 10), date(2028, 1, 3)])
def test_the_dailies_go_by_date_and_stop_at_today(today):
    pack = open_pack(DAILY)
    index, before = pack.index_for(today), pack.index_for(today - timedelta(1))
    assert neighbour(pack, index, -1, today) == before
    assert neighbour(pack, before, 1, today) == index
    with pytest.raises(InputError, match="opens tomorrow"):
        neighbour(pack, index, 1, today)


def test_a_pack_reopens_at_its_first_unfinished_puzzle():
    store, pack = Store(), open_pack("puzzles/lessons.txt")
    finish(store, pack[0])
    finish(store, pack[1], Outcome.GAVE_UP)
    fill(store, store.open(pack[2]), range(2))
    finish(store, pack[3])
    assert first_unfinished(pack, standings(store.games())) == 2


def test_a_chapter_waits_for_the_one_before():
    store, story = Store(), open_pack("puzzles/story.txt")
    finish(store, story[0], Outcome.GAVE_UP)
    games = standings(store.games())
    check_open(story, 1, games)
    with pytest.raises(InputError, match="finished chapter 2"):
        check_open(story, 2, games)
