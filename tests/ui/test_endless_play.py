from dataclasses import replace
from datetime import date

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.game.progress.share import HINTED, share_text
from cryptotui.game.rules.game import Outcome
from cryptotui.game.rules.state import Kind, Move
from cryptotui.puzzle.keying import Keying
from tests.game.puzzles import KETTLE, answered
from tests.ui.play.playing import playing, said, settle, shown


async def win(pilot):
    play = pilot.app.play
    play.game.play(Move.of(Kind.GUESS, dict(enumerate(play.game.puzzle.answer.letters))))
    play.changed()
    await pilot.pause()


async def test_a_win_shows_its_card_and_escape_the_key():
    puzzle = replace(answered(KETTLE), author="[b]A cook", keywords=("STEAM",), afterword="Tea.")
    async with playing(puzzle) as (pilot, _):
        assert not any(secret in shown(pilot.app) for secret in ("STEAM", "Tea."))
        await win(pilot)
        sentence = "The kettle always boils when you leave the room."
        for part in (sentence, "[b]A cook", "STEAM", "Tea.", "Streak: 1 day", "Another"):
            assert part in shown(pilot.app)
        await pilot.press("escape")
        assert sentence not in shown(pilot.app)
        assert "Key in cipher order" in shown(pilot.app)


async def test_one_key_deals_the_chosen_kind_and_the_earlier_ones_can_be_revisited():
    async with playing(answered(KETTLE)) as (pilot, _):
        app = pilot.app
        await pilot.press("f7", "down", "right", "down", "enter")
        await settle(pilot)
        first = app.play.game.puzzle
        await pilot.press("plus")
        await settle(pilot)
        assert app.play.game.puzzle is not first
        for puzzle in (first, app.play.game.puzzle):
            assert (puzzle.keying, puzzle.difficulty) == (Keying.K1, "easy")
        await pilot.press("less_than_sign")
        assert app.play.game.puzzle is first


async def test_tomorrow_s_daily_is_withheld():
    pack = open_pack(DAILY)
    async with playing(answered(KETTLE)) as (pilot, _):
        pilot.app._open(pack, pack.index_for(date.today()))
        await settle(pilot)
        await pilot.press("greater_than_sign")
        assert "opens tomorrow" in said(pilot.app.play)


async def test_word_lists_are_help_and_each_is_charged_once():
    async with playing(answered(KETTLE)) as (pilot, play):
        await pilot.press("slash", "escape", "slash", "1")
        assert play.game.hints == 0.5
        await win(pilot)
        assert play.game.outcome is Outcome.HINTED
        assert share_text(play.game, "").count(HINTED) == 3


async def test_the_lessons_are_offered_until_a_game_has_been_begun():
    async with playing(answered(KETTLE)) as (pilot, play):
        assert "lessons" in said(play)
        await pilot.press("f9")
        await settle(pilot)
        assert "Lessons · 1 of" in shown(pilot.app)
        await pilot.press("t")
    async with playing(answered(KETTLE)) as (pilot, play):
        assert "lessons" not in said(play)


async def test_deleting_the_game_in_play_leaves_no_copy_of_it():
    async with playing(answered(KETTLE)) as (pilot, play):
        await pilot.press("t", "f2")
        await settle(pilot)
        await pilot.press("delete", "enter")
        assert len(pilot.app.store.games()) == 1
        await pilot.press("delete", "y", "escape")
        await settle(pilot)
        assert pilot.app.play is not play
        assert not any(game.begun for game in pilot.app.store.games())
        assert "Daily" in shown(pilot.app)
