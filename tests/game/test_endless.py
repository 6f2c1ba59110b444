from datetime import date
from itertools import count
from random import Random

import pytest

from cryptotui.game.endless import Dealer, Order
from cryptotui.game.progress.store import Store
from cryptotui.setter.dealing import suitable
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety
from tests.game.progress.players import store_on


def dealt_text(dealer):
    remark = dealer.deal()
    puzzle = dealer.pack[len(dealer.pack) - 1]
    return puzzle.ciphertext.read(puzzle.answer.letters), puzzle.difficulty, remark


def test_the_choice_is_remembered():
    order = Order(Variety.K3, Difficulty.HARD)
    order.keep_in(Store())
    assert Order.kept_in(Store()) == order
    dealer = Dealer(Store(), Random(0))
    dealer.deal()
    assert (dealer.pack[0].keying.value, dealer.pack[0].difficulty) == ("k3", "hard")


def test_only_the_first_deal_of_a_player_who_never_chose_is_sure_to_be_easy(tmp_path):
    grades = []
    for seed in range(5):
        dealer = Dealer(store_on(date(2027, 3, 10), tmp_path / str(seed)), Random(seed))
        grades.append([dealt_text(dealer)[1] for _ in range(2)])
    first, second = map(set, zip(*grades, strict=True))
    assert first == {"easy"} != second


def test_no_text_comes_twice_in_any_sitting_until_all_have_come():
    now = count(1).__next__
    Order(Variety.SPANISH, Difficulty.EASY).keep_in(Store())
    texts = suitable(Variety.SPANISH)
    easy = [text for text in texts if text.difficulty is Difficulty.EASY]
    dealers = [Dealer(Store(now=now), Random(seed)) for seed in range(2)]
    deals = [dealt_text(dealers[turn % 2]) for turn in range(len(texts) + 1)]
    assert len({text for text, _, _ in deals[:-1]}) == len(texts)
    assert {deal[1:] for deal in deals[: len(easy)]} == {("easy", "")}
    assert "every easy text" in deals[len(easy)][2]
    assert deals[-1][0] == deals[0][0]
    assert "from long ago" in deals[-1][2]


@pytest.mark.parametrize("seed", range(2))
def test_dealing_goes_on_without_repeats_when_nothing_can_be_saved(tmp_path, seed):
    (tmp_path / "file").touch()
    store = store_on(date(2027, 3, 10), tmp_path / "file" / "data")
    Order(Variety.SPANISH).keep_in(store)
    dealer = Dealer(store, Random(seed))
    assert len({dealt_text(dealer)[0] for _ in range(60)}) == 60
