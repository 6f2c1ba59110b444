from dataclasses import replace

import pytest

from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.game.coach.advice import hints_taken
from cryptotui.game.coach.coach import Coach
from cryptotui.game.progress.share import result
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind
from cryptotui.language.model import load_model
from tests.game.puzzles import CAKE, KETTLE, answered, bare, coach_of, guess, reading

LESSONS = list(open_pack(next(path for path in shipped_packs() if path.stem == "lessons")))
UNSPACED = (
    "LOSIS WZXEL OWXTW XLOSP LLWAL OPLHS XSSFP XFLOS ISWZX ELOWX TWXLO SPLLW ALOPL HSPIS DISDP ISF",
    "THERE ISNOT HINGI NTHEA TTICT HATWE NEEDA NDTHE REISN OTHIN GINTH EATTI CTHAT WEARE PREPA RED",
)


def unhelped(puzzle):
    """A coach who has not heard from the solver."""
    return Coach(Game(puzzle), load_model())


def press(coach, count=1):
    return [coach.hint(coach.key) for _ in range(count)][-1]


@pytest.mark.parametrize(
    "make", [lambda: coach_of(bare(KETTLE)), lambda: unhelped(answered(KETTLE))]
)
def test_three_presses_point_then_reason_then_fill_the_whole_word(make):
    coach = make()
    where = press(coach)
    assert where.text.startswith("Common word: Cipher word DKT comes twice")
    assert "THE" not in where.text
    assert where.pointed >= {0, 1, 2}
    assert [where.text[span.start : span.stop] for span in where.ciphertext] == ["DKT", "T"]
    assert "fits best is THE," in press(coach).text
    assert not any(coach.game.state.guesses)
    assert press(coach).text == "Symbol D stands for T, K for H and T for E."
    assert reading(coach.game).startswith("THE _ETT_E")
    assert "DKT" not in press(coach).text


def test_a_nudge_costs_less_than_a_reason_and_that_less_than_a_reveal():
    coach, costs = unhelped(answered(KETTLE)), []
    for _ in range(4):
        press(coach)
        costs.append(hints_taken(coach.game.hints))
    assert costs == ["¼ hint", "½ hint", "1 hint", "1¼ hints"]
    guess(coach.game, *KETTLE)
    assert coach.game.outcome is Outcome.HINTED
    assert result(coach.game, timed=False) == "Solved, with 1¼ hints"


def test_a_step_stands_while_it_is_typed_in_and_gives_way_once_it_is_done():
    coach = unhelped(answered(KETTLE))
    press(coach)
    guess(coach.game, "D", "Q")
    assert "DKT comes twice" in coach.remark().text, "a hint that left would betray the letter"
    guess(coach.game, "D", "T")
    assert "is THE" in press(coach).text
    guess(coach.game, "KT", "HE")
    assert not coach.remark().text
    assert press(coach).text.endswith("Press ? for why.")


def test_a_wrong_guess_comes_first_and_is_shown_by_what_it_leads_to():
    coach = unhelped(answered(KETTLE))
    press(coach)
    guess(coach.game, "DKT", "THS")
    assert press(coach).text.startswith("Wrong turn: Cipher word DKT now reads THS")
    assert "With S for symbol T, DKT reads THS, which has no vowel." in press(coach).text
    guess(coach.game, "T", "S", Kind.LOCK)
    press(coach)
    assert reading(coach.game).startswith("TH_ ")
    assert not press(coach).text.startswith("Wrong turn")


def test_a_rival_reading_is_helped_along_and_not_called_wrong():
    coach = coach_of(bare(CAKE))
    rival = coach.solution.readings[1].key.letters
    ours = zip(coach.game.puzzle.ciphertext.symbols, rival, coach.key.letters, strict=True)
    for written, letter, best in ours:
        if letter != best:
            guess(coach.game, written, letter)
    for _ in rival:
        assert "Wrong turn" not in press(coach).text
        press(coach, 2)
    assert "".join(coach.game.state.guesses) == rival


def test_without_an_answer_a_reason_owns_up_to_the_solvers_doubts():
    coach = coach_of(bare(CAKE))
    torn = tuple(replace(reading, probability=0.5) for reading in coach.solution.readings[:2])
    coach.learn(replace(coach.solution, readings=torn))
    guess(coach.game, "CT STAD DKT UP DUR NKTSA", "WE LEFT THE ON TOP SHELF")
    assert "The solver is unsure: " in press(coach, 2).text


@pytest.mark.parametrize("puzzle", LESSONS[:-1], ids=lambda puzzle: puzzle.title)
def test_the_first_hint_of_a_lesson_uses_its_technique(puzzle):
    assert puzzle.technique
    assert press(unhelped(puzzle)).text.lower().startswith(f"{puzzle.technique}:")


def test_the_place_of_a_crib_is_not_pointed_out_until_the_second_press():
    coach = unhelped(replace(answered(UNSPACED), cribs=("PREPARED",)))
    pattern, place = press(coach), press(coach)
    assert "PREPARED repeat as 1 2 3 1 4 2 3 5" in pattern.text
    assert not pattern.pointed
    assert "only at the symbols DISDPISF" in place.text
    assert len(place.pointed) == len("PREPARED")
    press(coach)
    assert reading(coach.game).endswith("PREPARED")
