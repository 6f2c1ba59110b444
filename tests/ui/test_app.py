import gc
import weakref
from dataclasses import replace
from datetime import date

import pytest
from textual import events

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.game.progress.heading import heading_of
from cryptotui.ui.theme import LIGHT
from tests.game.puzzles import FORMATS, KETTLE, answered, bare, reading, sample
from tests.ui.play.playing import burst, command, playing, said, settle, shown


async def test_a_slip_to_the_next_puzzle_and_a_quit_lose_nothing():
    pack = open_pack(FORMATS / "aca_issue.txt")
    async with playing(pack) as (pilot, play):
        await pilot.press(*"ourwe", "ctrl+z", "greater_than_sign")
        assert "2 of 3" in shown(pilot.app)
        await pilot.press("less_than_sign", "less_than_sign")
        assert "3 of 3" in shown(pilot.app)
    async with playing(pack) as (pilot, play):
        assert reading(play.game).startswith("OUR W_")
        await pilot.press("ctrl+y")
        assert reading(play.game).startswith("OUR WE")


async def test_pause_hides_the_text_and_stops_the_clock():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("ctrl+t")
        assert "D" not in shown(pilot.app)
        seconds = play.game.seconds
        play.clock.tick()
        assert play.game.seconds == seconds > 0
        await pilot.press("x")
        play.clock.tick()
        assert play.game.seconds > seconds
        assert not any(play.game.state.guesses)


async def test_the_clock_reopens_where_it_stopped_and_starting_over_does_not_cheat_it():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("t")
        play.game.seconds = 300
    async with playing(bare(KETTLE)) as (pilot, play):
        assert "05:0" in shown(pilot.app)
        await command(pilot, "Start over")
        assert "keep the time and hints" in shown(pilot.app)
        await pilot.press("y")
        assert "05:0" in shown(pilot.app)
        assert not any(pilot.app.play.game.state.guesses)


async def test_settings_take_effect_and_persist():
    async with playing(bare(KETTLE)) as (pilot, _):
        for title in ("Meter", "Timer", "Light or dark"):
            await command(pilot, title)
    async with playing(bare(KETTLE)) as (pilot, _):
        assert "Log-likelihood" not in shown(pilot.app)
        assert "00:0" not in shown(pilot.app)
        assert pilot.app.theme == LIGHT.name


async def test_a_click_on_the_footer_presses_that_key():
    async with playing(answered(KETTLE)) as (pilot, play):
        await pilot.click(offset=(shown(pilot.app).splitlines()[-1].index("Hint"), 23))
        await pilot.pause()
        assert play.game.hints == 0.25


async def test_the_palette_runs_a_command():
    async with playing(answered(KETTLE)) as (pilot, play):
        await pilot.press("colon", *"reveal", "enter")
        await pilot.pause()
        assert said(play).endswith("D is T.")


async def test_the_palette_changes_the_theme():
    async with playing(answered(KETTLE)) as (pilot, _):
        await pilot.press("ctrl+p", *"theme", "enter")
        await pilot.pause()
        await pilot.press(*"nord", "enter")
        await pilot.pause()
        assert pilot.app.store.settings.theme == "nord"


async def test_in_an_editor_the_foot_shows_keys_that_reach_the_game(monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with playing(answered(KETTLE)) as (pilot, _):
        assert "\\ Help  : Palette  ^c Quit" in shown(pilot.app)


async def test_help_and_the_palette_are_on_the_other_screens_too(monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with playing(bare(KETTLE)) as (pilot, _):
        for key, title in [("f2", "The library"), ("f3", "Statistics"), ("f8", "Contests")]:
            await burst(pilot, key)
            assert "\\ Help  ^c Quit" in shown(pilot.app)
            await burst(pilot, "backslash")
            assert f"─ {title} ─" in shown(pilot.app)
            await burst(pilot, "escape", "colon")
            assert "─ Commands ─" in shown(pilot.app)
            await burst(pilot, "escape", "escape")
        await burst(pilot, "f5", "backslash")
        assert "─ The lab ─" in shown(pilot.app)


async def test_a_held_key_that_outruns_the_deals_is_dropped_but_a_late_escape_is_not():
    def stale(*keys):
        for key in keys:
            (event := events.Key(key, None)).time -= 5
            yield event

    async with playing(bare(KETTLE)) as (pilot, _):
        await burst(pilot, *stale(*["plus"] * 20, "f3", "f1", "escape", "escape"))
        assert len(pilot.app.store.dealt()) == 1
        assert pilot.app.screen is pilot.app.play


async def test_in_the_library_only_a_second_click_plays_and_a_third_goes_nowhere():
    def click(text):
        y, line = next(each for each in enumerate(shown(app).splitlines()) if text in each[1])
        where = None, line.index(text), y, 0, 0, 1, False, False, False
        return events.MouseDown(*where), events.MouseUp(*where)

    async with playing(bare(KETTLE)) as (pilot, play):
        app = pilot.app
        await burst(pilot, "f2")
        await burst(pilot, *click("Lessons"))
        await burst(pilot, *click(" 1 · "))
        assert "Library" in shown(app)
        await burst(pilot, *click(" 1 · "), *click(" 1 · "))
        assert app.screen is app.play is not play


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("f1", "How to play"),
        ("backslash", "How to play"),
        ("ampersand", "Find which"),
        ("percent_sign", "Step"),
        ("f2", "Daily"),
        ("f3", "treak"),
        ("f5", "Step"),
        ("number_sign", "Word starts"),
    ],
)
async def test_each_other_screen_is_one_key_away(key, text):
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press(key)
        await pilot.pause()
        assert text in shown(pilot.app)
        await pilot.press("escape")
        assert pilot.app.screen is play


async def test_what_the_reader_set_aside_is_shown_and_the_clue_is_held():
    async with playing(sample("cryptoquip")) as (pilot, play):
        assert "A TIRED CLOCK" in shown(pilot.app)
        await pilot.press("home", "x")
        assert said(play) == "C is a clue."


async def test_markup_in_a_title_or_a_note_stays_text():
    puzzle = replace(bare(KETTLE), title="[/] [XQZ]", notes=("[b]note[/]",))
    async with playing(puzzle) as (pilot, _):
        for key in ("right", "f4"):
            await pilot.press(key)
            assert "[/] [XQZ]" in shown(pilot.app)
            assert "[b]note[/]" in shown(pilot.app)


async def test_a_game_that_cannot_be_saved_plays_and_says_so(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CRYPTOTUI_DATA", str(tmp_path / "file" / "data"))
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("t")
        assert reading(play.game).startswith("T")
        assert pilot.app.store.problem in said(play)


def test_a_daily_is_headed_by_its_date():
    pack, today = open_pack(DAILY), date(2027, 3, 10)
    assert "10 March" in heading_of(pack, pack.index_for(today), today)
    assert "9 March" in heading_of(pack, pack.index_for(today) - 1, today)


@pytest.mark.parametrize("key", ["f2", "f5"], ids=["library", "lab"])
async def test_a_screen_that_was_closed_is_freed(key):
    async with playing(answered(KETTLE)) as (pilot, play):
        opened = []
        for _ in range(2):
            await pilot.press(key)
            await settle(pilot)
            opened.append(weakref.ref(pilot.app.screen))
            await pilot.press("escape")
            await settle(pilot)
        assert pilot.app.screen is play
        gc.unfreeze()
        gc.collect()
        assert opened[0]() is None
