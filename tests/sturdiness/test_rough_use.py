"""Short versions of the long trials, and the game on a machine where it cannot save."""

from itertools import count

import pytest
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.screen import Screen

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.contest.round import Round
from cryptotui.game.progress.database import FILE_NAME
from cryptotui.game.progress.store import Store
from cryptotui.ui.app import CryptoApp
from cryptotui.ui.contest.results import ResultsScreen
from cryptotui.ui.order import OrderForm
from tests.cli.test_play import Terminal
from tests.game.contest.exams import small_exam
from tests.game.progress.players import CIPHER
from tests.sturdiness.fuzzing import TARGETS, attempt, inputs
from tests.sturdiness.killing import FIRST_WORD, kill_in_mid_play, start
from tests.sturdiness.monkey import DOORS, sitting


async def test_a_monkey_breaks_no_screen(tmp_path):
    screens = {"PlayScreen", "Sheet", "LibraryScreen", "StatsScreen", "LabScreen", "Palette"}
    unseen = {"start-up", "autosolve", *screens}
    # The monkey may come upon Quit in the palette, and end a sitting early.
    for seed in range(1, 5):
        if unseen:
            unseen -= (await sitting(seed, 300, tmp_path / "own", DOORS)).sent.keys()
    assert not unseen


async def test_a_late_choice_of_puzzle_replaces_the_puzzle_and_not_the_window_over_it():
    app = CryptoApp(open_pack(DAILY), 0, Solvers(), Store())
    async with app.run_test() as pilot:
        first = app.play
        await pilot.press("f1")
        await app.run_action("turn(-1)")
        await pilot.pause()
        assert app.screen_stack[1:] == [app.play] != [first]


async def test_a_double_click_outside_the_palette_closes_only_the_palette():
    app = CryptoApp(open_pack(DAILY), 0, Solvers(), Store())
    async with app.run_test() as pilot:
        await pilot.press("ctrl+p")
        for kind in (events.MouseDown, events.MouseUp) * 2:
            app.post_message(kind(None, 0, 0, 0, 0, 1, False, False, False))
        await pilot.pause()
        assert app.screen is app.play


@pytest.mark.parametrize("door", ["escape", "f1", "f2", "f3", "f5", "ctrl+p"])
async def test_two_sizes_in_a_screens_queue_do_not_chase_each_other(door):
    app, resizes = CryptoApp(open_pack(DAILY), 0, Solvers(), Store()), count()

    def watch(message):
        if isinstance(message, events.Resize):
            assert next(resizes) < 200

    async with app.run_test(message_hook=watch) as pilot:
        await pilot.press(door)
        # As when a window is dragged to a new size while the footer is being redrawn.
        with app.batch_update():
            for size in (Size(70, 20), app.size):
                app.screen.post_message(events.Resize(size, size))
                app.screen.call_later(lambda: None)
            await pilot.pause()
        assert app.screen.outer_size == app.size


async def test_the_list_of_a_round_s_results_bears_a_window_with_no_columns():
    app = CryptoApp(open_pack(DAILY), 0, Solvers(), Store())
    async with app.run_test(size=(1, 1)) as pilot:
        await app.push_screen(results := ResultsScreen(Round(small_exam())))
        await pilot.pause()
        assert app.screen is results


async def test_the_library_s_footer_bears_a_window_over_it_with_nothing_in_focus():
    app = CryptoApp(open_pack(DAILY), 0, Solvers(), Store())
    async with app.run_test() as pilot:
        await pilot.press("f2", "tab", "end", "up", "up", "up", "right")
        library = app.screen
        assert library.focused is library.query_one(OrderForm).varieties
        await app.push_screen(Screen())
        assert "up" in library.active_bindings


async def test_a_paste_that_needed_a_scrollbar_can_be_undone():
    app = CryptoApp(open_pack(DAILY), 0, Solvers(), Store())
    async with app.run_test() as pilot:
        await pilot.press("f2")
        app.post_message(events.Paste(text := "QVW ZXC\n" * 60))
        await pilot.pause()
        await pilot.press("ctrl+z")
        assert app.focused.text == ""
        await pilot.press("ctrl+y")
        assert app.focused.text == text


async def test_a_click_on_a_command_that_has_just_left_the_palette_does_nothing():
    app = CryptoApp(open_pack(DAILY), 0, Solvers(), Store())
    async with app.run_test() as pilot:
        await pilot.press("ctrl+p", *"qqq")
        options, line = app.screen.query_one("Options"), Style(meta={"option": 0})
        options.post_message(events.Click(options, 0, 0, 0, 0, 1, False, False, False, style=line))
        await pilot.pause()
        assert app.screen is options.screen


async def test_a_late_frame_is_not_drawn_on_a_puzzle_that_has_been_left():
    app = CryptoApp(open_pack(DAILY), 0, Solvers(), Store())
    async with app.run_test() as pilot:
        first = app.play
        await pilot.press("less_than_sign")
        await pilot.pause()
        assert not first.pane.is_attached
        first.view.draw()


@pytest.mark.parametrize("target", TARGETS)
def test_a_mangled_file_is_read_or_refused(target):
    for seed in range(100, 115):
        suffix, files = inputs(target, seed)
        attempt(target, seed, suffix, files[0])


def test_a_killed_game_loses_no_move(tmp_path):
    shown, saved = kill_in_mid_play(tmp_path, kills=3)
    assert saved >= shown >= 3


def test_two_first_runs_at_once(tmp_path):
    terminals = [start(tmp_path, name) for name in ("one.txt", "other.txt")]
    for terminal in terminals:
        terminal.wait_for(FIRST_WORD)
    for terminal, word in zip(terminals, ("THE", "AND"), strict=True):
        terminal.press(word, " ".join(word))
    assert [terminal.quit("\x11") for terminal in terminals] == [0, 0]
    assert {game.glimpse[:3] for game in Store(tmp_path / "data").games()} == {"THE", "AND"}


@pytest.mark.parametrize(("prelude", "cause"), [("ulimit -f 0;", "full"), ("", "damaged")])
def test_a_game_that_cannot_be_saved_says_so_and_plays_on(tmp_path, prelude, cause):
    (tmp_path / "kettle.txt").write_text(CIPHER)
    (tmp_path / FILE_NAME).write_text("" if prelude else "not a database")
    terminal = Terminal(f"{prelude} cryptotui play kettle.txt", tmp_path, CRYPTOTUI_DATA=".")
    terminal.wait_for("Cannot save")
    terminal.wait_for(cause)
    terminal.press("the", "T H E")
    assert terminal.quit("\x11") == 0
