import pytest

from cryptotui.game.contest.exam import Exam
from cryptotui.game.contest.report import share_text
from cryptotui.game.contest.round import Round
from cryptotui.game.rules.state import Kind, Move
from cryptotui.setter.encipher import giving
from tests.game.contest.exams import Watch, fill, question, small_exam


@pytest.fixture
def watch():
    return Watch()


@pytest.fixture
def round_(watch):
    return Round(small_exam(), now=watch)


@pytest.mark.parametrize(
    ("missing", "errors", "points"),
    [("", 0, 450), ("KB", 2, 450), ("KBG", 3, 350), ("WL", 4, 250), ("T", 5, 150), ("TE", 11, 0)],
)
def test_each_copy_of_a_letter_is_an_error_and_two_are_free(missing, errors, points):
    round_ = Round(Exam("", [question(points=450)], 50))
    fill(round_, 0, but=missing)
    (marking,) = round_.score().markings
    assert (marking.errors, marking.points) == (errors, points)


def test_a_corrected_cell_is_marked_as_it_reads(round_):
    fill(round_, 0)
    round_.games[0].play(Move.of(Kind.CORRECT, {0: "Z"}))
    assert round_.score().markings[0].errors == 1


@pytest.mark.parametrize(
    ("written", "points"),
    [("HARBOUR", 400), ("HARBOUS", 300), ("HARBOU", 300), ("HARBOURS", 300), ("", 0)],
)
def test_only_the_keyword_is_marked_and_no_error_in_it_is_free(round_, written, points):
    fill(round_, 1)
    round_.games[1].play(Move(Kind.KEYWORD, (), written))
    assert round_.score().markings[1].points == points


def test_a_blank_answer_earns_nothing_however_much_the_question_is_worth():
    exam = Exam("", [question(points=9000), question(points=900, keyword="oak")], 50)
    assert Round(exam).score().total == 0


def test_a_right_answer_ends_nothing_and_no_game_holds_a_secret(round_):
    fill(round_, 0)
    assert not round_.games[0].over
    assert not any(g.puzzle.answer or g.puzzle.keywords or g.puzzle.wording for g in round_.games)


def test_the_judge_passes_two_errors_and_the_bonus_is_fixed_by_the_first_pass(round_, watch):
    fill(round_, 0, but="KBG")
    assert not round_.call_judge()
    watch.run(round_, 360)
    fill(round_, 0, but="KB")
    assert round_.call_judge()
    watch.run(round_, 60)
    round_.hand_in()
    assert (round_.score().timed, round_.score().total) == (480, 680)


def test_after_ten_minutes_the_judge_tells_nothing_but_the_points_stand(round_, watch):
    fill(round_, 0)
    watch.run(round_, 600)
    assert not round_.call_judge()
    assert round_.score().total == 200


def test_the_special_bonus_counts_questions_with_full_points(round_):
    fill(round_, 2, but="WB")
    round_.games[1].play(Move(Kind.KEYWORD, (), "HARBOUS"))
    assert round_.score().special == 150
    round_.games[1].play(Move(Kind.KEYWORD, (), "HARBOUR"))
    assert round_.score().special == 400


def test_time_goes_to_the_question_in_view_until_it_is_up(round_, watch):
    watch.run(round_, 200)
    round_.turn_to(-1)
    watch.run(round_, 1100)
    assert [game.seconds for game in round_.games] == [200, 0, 1000]
    assert round_.progress.is_over
    assert not round_.progress.breaks


@pytest.mark.parametrize(("gap", "clock", "breaks"), [(8, 8, 0), (90, 0, 1), (-3600, 0, 1)])
def test_a_gap_is_either_on_the_clock_or_on_the_record(round_, watch, gap, clock, breaks):
    watch.time += gap
    round_.hand_in()
    assert (round_.progress.seconds, round_.progress.breaks) == (clock, breaks)
    assert ("1 break," in share_text(round_)) == bool(breaks)


def test_a_shared_result_has_the_errors_in_tie_break_order(round_):
    fill(round_, 0, but="K")
    fill(round_, 2)
    assert "question down: – 0 1" in share_text(round_)


def test_handing_in_is_a_last_call_to_the_judge(round_):
    fill(round_, 0)
    round_.hand_in()
    assert round_.score().timed == 1200


def test_the_letters_that_were_given_are_no_attempt_and_earn_nothing():
    (marking,) = Round(Exam("", [giving(question(points=9000), "E")], 50)).score().markings
    assert (marking.is_attempted, marking.points) == (False, 0)
