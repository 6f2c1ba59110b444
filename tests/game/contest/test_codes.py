import pytest
from hypothesis import given
from hypothesis import strategies as st

from cryptotui.errors import InputError
from cryptotui.game.contest import lineups
from cryptotui.game.contest.codes import BITS, read_code, write_code
from cryptotui.game.contest.lineups import LINEUPS, SteadyRandom, deal_exam, exam_of_code
from cryptotui.setter.exam.questions import check_terms, hidden_letters

numbers = st.integers(0, 2**BITS - 1)


@given(numbers)
def test_a_code_is_read_however_it_is_typed(number):
    code = write_code(number)
    sloppy = code.lower().replace("0", "o").replace("1", "l").replace("-", " – ")
    assert {read_code(typed) for typed in (code, f' "{sloppy}".\n', " ".join(code))} == {number}


@given(numbers)
def test_every_wrong_character_and_every_swap_is_caught(number):
    code = write_code(number).replace("-", "")
    slips = {code[:at] + c + code[at + 1 :] for at in range(10) for c in "0123456789AHMZ"}
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(9)}
    for slip in slips - {code} | {code[1:], code + "0"}:
        with pytest.raises(InputError):
            read_code(slip)


@pytest.mark.parametrize("lineup", LINEUPS, ids=lambda lineup: lineup.name)
def test_a_code_deals_the_same_round_in_which_nothing_comes_twice(lineup):
    exam = deal_exam(lineup, seed=7)
    check_terms(exam.questions)
    assert exam_of_code(exam.code).fingerprint == exam.fingerprint
    assert deal_exam(lineup, seed=8).fingerprint != exam.fingerprint
    keywords = [word for question in exam.questions for word in question.keywords]
    assert (len(set(keywords)), len(exam.texts)) == (len(keywords), len(lineup.plans))
    assert not any(hidden_letters(q) for q in exam.questions if q.terms.asks_keyword)


def test_a_code_from_another_bank_is_not_taken_for_a_slip(monkeypatch):
    code, whole = deal_exam(LINEUPS[1], seed=7).code, lineups.suitable
    monkeypatch.setattr(lineups, "suitable", lambda variety: whole(variety)[::-1])
    with pytest.raises(InputError, match="other texts"):
        exam_of_code(code)


def test_dealing_draws_only_on_what_python_keeps_the_same(monkeypatch):
    monkeypatch.setattr(SteadyRandom, "_randbelow", None)
    monkeypatch.setattr(SteadyRandom, "getrandbits", None)
    assert deal_exam(LINEUPS[-1], seed=1).questions
    assert SteadyRandom(1).sample("ABCDE", 5) == list("ADECB")
