import threading
from dataclasses import replace

import pytest

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.rules.game import Outcome
from cryptotui.game.rules.state import Kind
from cryptotui.solver.engine import Task
from cryptotui.solver.tempered import TemperedEngine
from tests.game.puzzles import BOAT, answered, bare, guess, reading, sample, symbol
from tests.ui.play.playing import game_app, lines, playing, said, settle, shown


async def start_paused(pilot):
    await pilot.press("exclamation_mark")
    await settle(pilot)
    await pilot.press("space")


async def test_autosolve_finishes_a_puzzle_with_no_answer_in_one_undo_step():
    async with playing(bare(BOAT), autosolve=True) as (pilot, play):
        assert all(word in shown(pilot.app) for word in ("step", "temperature", "kept", "best"))
        await pilot.press("enter")
        assert reading(play.game) == BOAT[1]
        assert play.game.outcome is Outcome.AUTOSOLVED
        assert "best guess" in said(play)
        await pilot.press("equals_sign")
        assert "runs agree" in shown(pilot.app)
        await pilot.press("escape", "ctrl+z")
        assert not any(play.game.state.guesses)


@pytest.mark.parametrize("flash", [True, False])
async def test_a_step_shows_the_chain_s_key_and_flashes_what_changed(flash):
    async with playing(bare(BOAT), flash=flash) as (pilot, play):
        await start_paused(pilot)
        playback = play.panel.playback
        before = playback.frame.key
        while playback.frame.key == before:
            play.panel.action_step()
        changed = {s for s, c in enumerate(playback.frame.key.letters) if c != before.letters[s]}
        for tiles in (play.pane.board, play.pane.grid):
            assert "".join(tiles.look.state.guesses) == playback.frame.key.letters
            assert tiles.look.flashing == (changed if flash else set())
        assert said(play).startswith("Try a ")


async def test_stop_edit_and_resume_with_a_locked_letter_held():
    async with playing(answered(BOAT)) as (pilot, play):
        guess(play.game, "B", "Q")
        guess(play.game, "B", "Q", Kind.LOCK)
        await start_paused(pilot)
        frames = play.panel.playback.frames
        assert {frame.key.letters[symbol(play.game, "B")] for frame in frames} == {"Q"}
        await pilot.press("x", "question_mark", "right", "plus", "minus", "escape")
        assert "".join(play.game.state.guesses) == play.panel.playback.frame.key.letters
        assert (len(play.game.history), play.game.hints) == (4, 0)
        await pilot.press("ctrl+l", "a")
        await start_paused(pilot)
        assert play.panel.playback.frames[0].key.letters[symbol(play.game, "B")] == "A"
        await pilot.press("enter")
        assert reading(play.game) == BOAT[1]


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (50, 20)])
async def test_the_chains_are_shown_from_hot_to_cold_with_one_kind_of_score(size):
    async with playing(bare(BOAT), size) as (pilot, play):
        await start_paused(pilot)
        ladder = lines(play.panel)[1:5]
        assert (ladder[0].split()[0], ladder[-1].split()[0]) == ("hot", "cold")
        assert sum("▶" in line for line in ladder) == 1
        chain = play.panel.playback.replay.replicas.followed
        for label in ("result", f"chain {chain} →"):
            assert (label in shown(pilot.app)) == (size[0] >= 80)
        assert not play.view.meter.display
        await pilot.press("enter")
        assert f"Chain {chain} found" in shown(pilot.app)
        await pilot.press("escape")
        assert play.view.meter.display
        assert f"Chain {chain} found" in said(play)


async def test_stopping_the_beam_leaves_its_letters_on_the_board():
    async with playing(sample("aca_patristocrat")) as (pilot, play):
        await start_paused(pilot)
        playback = play.panel.playback
        playback.paused = False
        while not playback.frame.swept:
            playback.advance(0.05)
        await pilot.press("right")
        assert "The beam's best readings" in shown(pilot.app)
        await pilot.press("escape")
        assert play.game.state.guesses == playback.frame.guesses
        assert not play.pane.has_class("gridless")


async def test_a_board_that_is_already_right_has_a_show_of_no_steps():
    async with playing(bare(BOAT)) as (pilot, play):
        puzzle, key = play.game.puzzle, play.coach.solution.best.key
        play.panel.start(TemperedEngine(), Task(puzzle, dict(enumerate(key.letters)), record=True))
        await settle(pilot)
        assert "step 0" in shown(pilot.app)
        await pilot.press("enter")
        assert "found nothing better" in said(play)


async def test_the_show_ends_by_itself():
    async with playing(bare(BOAT)) as (pilot, play):
        await pilot.press("exclamation_mark")
        await settle(pilot)
        play.panel.playback.speed = 200
        while play.panel.running:
            await pilot.pause()
        assert reading(play.game) == BOAT[1]


async def test_word_breaks_are_restored_in_a_text_without_spaces():
    async with playing(sample("aca_patristocrat"), autosolve=True) as (pilot, _):
        await pilot.press("enter")
        assert "T H E   N I G H T   W A T C H" in shown(pilot.app)


async def test_a_false_peak_of_the_classic_engine_is_not_called_solved():
    async with playing(bare(BOAT), solvers=Solvers(classic=True), autosolve=True) as (pilot, play):
        await pilot.press("right")
        assert "temperature 1.0" in shown(pilot.app)
        await pilot.press("enter")
        assert reading(play.game) != BOAT[1]
        assert not play.game.over
        assert "differs from the solver's" in said(play)


async def test_locks_that_contradict_each_other_are_named():
    async with playing(bare(BOAT)) as (pilot, play):
        guess(play.game, "BN", "AA")
        guess(play.game, "BN", "AA", Kind.LOCK)
        await pilot.press("exclamation_mark")
        await settle(pilot)
        assert all(part in said(play) for part in ("B=A", "N=A", "contradict"))
        assert not play.panel.running
        assert not play.game.autosolved


@pytest.fixture
def compiled(monkeypatch):
    """Holds the solver, as a first compilation does, until the event is set."""
    done, search = threading.Event(), TemperedEngine.search

    def held(engine, task):
        done.wait()
        return (yield from search(engine, task))

    monkeypatch.setattr(TemperedEngine, "search", held)
    yield done
    done.set()


async def test_keys_answer_and_a_hint_waits_while_the_solver_is_busy(compiled):
    app = game_app(bare(BOAT))
    async with app.run_test() as pilot:
        await pilot.press("exclamation_mark", "escape", "a", "question_mark")
        assert reading(app.play.game).startswith("A ")
        assert "solver is reading" in said(app.play)
        compiled.set()
        await settle(pilot)
        assert "Press ? for why" in said(app.play)


async def test_quitting_does_not_wait_for_the_solver(compiled):
    app, before = game_app(bare(BOAT), autosolve=True), set(threading.enumerate())
    async with app.run_test() as pilot:
        await pilot.pause()
        assert "searching" in shown(app)
        await pilot.press("ctrl+c")
        assert app.return_code == 0
    # The solver is still held, and Python would wait at exit for any thread but a daemon.
    held = set(threading.enumerate()) - before
    assert held
    assert all(thread.daemon for thread in held)


async def test_a_doubtful_best_guess_does_not_look_like_a_win():
    async with playing(bare(BOAT)) as (pilot, play):
        play.coach.learn(replace(play.coach.solution, confidence=0.6))
        await pilot.press("exclamation_mark")
        await settle(pilot)
        await pilot.press("enter")
        for _ in range(2):
            assert play.pane.board.border_title == "Best guess"
            assert not play.pane.board.has_class("solved")
            assert not play.pane.board.look.lit
            assert said(play).startswith("! The solver's best guess")
            await pilot.press("ctrl+z", "ctrl+y")


async def test_rows_that_fit_once_they_are_closer_have_no_scrollbar():
    text = (
        "HQZWICA TQAXP'Y GWJPC EQZ XZHHAXX, GZY JY MAYX EQZ UAWXJXY YQ BIHA ITFAWXJYE OJYD "
        "GQMTPAXX IPT UQJXA."
    )
    async with playing(read_puzzle(text)) as (pilot, play):
        await pilot.press("exclamation_mark")
        await settle(pilot)
        assert play.panel.running
        assert not play.pane.board.show_vertical_scrollbar
