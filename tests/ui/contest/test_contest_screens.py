from textual import events

from cryptotui.game.contest.lineups import LINEUPS, deal_exam
from cryptotui.game.progress.store import Store
from cryptotui.ui.contest.app import ContestApp
from cryptotui.ui.contest.results import ResultsScreen
from cryptotui.ui.review.screen import ReviewScreen
from tests.game.contest.exams import TEXTS, fill, question, small_exam
from tests.ui.play.playing import burst, playing, settle, shown


def keys(text):
    names = {">": "greater_than_sign", "<": "less_than_sign"}
    return [names.get(key, key) for key in text.lower() if key.isalpha() or key in names]


async def test_a_round_is_played_handed_in_and_reviewed():
    app = ContestApp(Store(), small_exam())
    async with app.run_test() as pilot:
        assert "3 questions · 900 points · 20 minutes" in shown(app)
        await pilot.press("enter", "enter")
        assert "does not pass" in shown(app)
        await burst(pilot, *keys(f"{TEXTS[0]}<{TEXTS[2]}>"))
        await pilot.press("enter")
        assert "It passes" in shown(app)
        await burst(pilot, "f2", "2", "enter", *"harbous", "enter", "escape", "y")
        assert [marking.points for marking in app.screen.round.score().markings] == [200, 300, 300]
        await pilot.press("down")
        assert "Keyword: HARBOUR. You wrote HARBOUS." in " ".join(shown(app).split())
        assert "_×" not in shown(app), "only the keyword is marked, so blanks are no errors"
        await pilot.press("question_mark")
        await settle(pilot)
        assert isinstance(app.screen, ReviewScreen)


async def test_a_right_answer_looks_just_like_a_wrong_one():
    app = ContestApp(Store(), small_exam())
    async with app.run_test() as pilot:
        await pilot.press("enter", "less_than_sign")
        seen = []
        # Two letters change places, so that the wrong board has no clash either.
        for text in (TEXTS[2], TEXTS[2].replace("w", "b").replace("climb", "climw")):
            await pilot.press("ctrl+x", "home")
            await burst(pilot, *keys(text))
            await pilot.press("question_mark", "slash", "exclamation_mark", "enter")
            strips = app.screen._compositor.render_strips()[1:]
            seen.append([(s.text.replace("W", "B"), s.style) for strip in strips for s in strip])
        assert seen[0] == seen[1]


async def test_a_keyword_is_only_written_down_and_pencil_is_marked_as_ink():
    app = ContestApp(Store(), small_exam())
    async with app.run_test() as pilot:
        await pilot.press("enter", "greater_than_sign", "left_parenthesis", "a", "at")
        await pilot.press(*"harbour", "enter")
        round_ = app.screen.round
        assert (round_.game.state.keyword, len(round_.game.state.entries)) == ("HARBOUR", 1)
        assert round_.game.state.pencilled.isdisjoint(round_.score().markings[1].wrong)
        assert round_.game.state.pencilled


async def test_when_time_is_up_the_round_is_collected_even_under_a_dialog():
    app = ContestApp(Store(), small_exam())
    async with app.run_test() as pilot:
        await pilot.press("enter")
        screen = app.screen
        fill(screen.round, 2)
        await pilot.press("f1")
        screen.round.progress.seconds = 20 * 60
        screen._tick()
        await pilot.pause()
        assert isinstance(app.screen, ResultsScreen)
        assert "Score 450" in shown(app)


async def test_opening_the_same_test_again_goes_on_with_it():
    for keys in (["enter", "t"], []):
        app = ContestApp(Store(), small_exam())
        async with app.run_test() as pilot:
            await pilot.press(*keys)
            await pilot.pause()
            assert "T" in app.screen.round.game.state.guesses


async def test_the_game_leads_to_a_friends_round_and_back():
    exam = deal_exam(LINEUPS[0], seed=3)
    async with playing(question()) as (pilot, play):
        await pilot.press("f8")
        pilot.app.post_message(events.Paste(f"Play it: cryptotui contest {exam.code}"))
        await pilot.pause()
        await pilot.press("enter", "enter", "e")
        assert pilot.app.screen.round.exam.fingerprint == exam.fingerprint
        await pilot.press("escape", "b", "escape")
        assert pilot.app.screen is play
        assert not play.game.history[1:]
