import pytest

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.ui.review.screen import ReviewScreen
from tests.game.puzzles import KETTLE, answered, guess
from tests.ui.play.playing import lines, playing, said, settle, shown


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_finished_game_can_be_stepped_through(size):
    async with playing(answered(KETTLE), size) as (pilot, play):
        await pilot.press("ctrl+r")
        assert "once you finish" in said(play)
        guess(play.game, "DKT", "THE")
        play.game.seconds = 95
        guess(play.game, "W", "K")
        guess(play.game, *KETTLE)
        before = play.game.save()
        await pilot.press("?")
        await settle(pilot)
        screen = pilot.app.screen
        assert isinstance(screen, ReviewScreen)
        assert "Common word: Cipher word DKT comes twice" in shown(pilot.app)
        assert sum(map(bool, screen.board.look.state.guesses)) == 3
        await pilot.press("tab")
        assert "KETTLE" in shown(pilot.app)
        assert "You spent 01:3" in shown(pilot.app)
        await pilot.press("end", "right", "x")
        assert screen.board.look.state.full
        for cramped in ((24, 20), (1, 1), size):
            await pilot.resize_terminal(*cramped)
            await pilot.press("left")
            if cramped[0] == 24:  # There is room for only four steps' numbers.
                assert str(screen.current + 1) in lines(screen.query_one(".flat"))[-1].split()
        await pilot.press("escape")
        assert pilot.app.screen is play
        assert play.game.save() == before


async def test_a_hard_daily_is_solved_by_typing_what_second_presses_say_and_none_is_cut_off():
    puzzle = next(puzzle for puzzle in open_pack(DAILY) if puzzle.difficulty == "hard")
    async with playing(puzzle) as (pilot, play):
        while not play.game.over:
            play.action_hint()
            play.action_hint()
            await pilot.pause()
            assert "".join(said(play).split()) in "".join(shown(pilot.app).split())
            letter = puzzle.answer.letters[play.pane.editor.symbol]
            assert not play.pane.editor.guess
            assert letter in said(play)
            await pilot.press(letter)
            if play.coach.hints.reminder().text:
                play.action_hint()
