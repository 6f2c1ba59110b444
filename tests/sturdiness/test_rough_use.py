"""Short versions of the long trials, and the game on a machine where it cannot save."""

import pytest

from cryptotui.game.progress.database import FILE_NAME
from cryptotui.game.progress.store import Store
from tests.cli.test_play import Terminal
from tests.game.progress.players import CIPHER
from tests.sturdiness.killing import FIRST_WORD, kill_in_mid_play, start
from tests.sturdiness.monkey import DOORS, sitting


async def test_a_monkey_breaks_no_screen():
    screens = {"PlayScreen", "Sheet", "LibraryScreen", "StatsScreen", "LabScreen", "Palette"}
    unseen = {"start-up", "autosolve", *screens}
    # The monkey may come upon Quit in the palette, and end a sitting early.
    for seed in range(1, 5):
        if unseen:
            unseen -= (await sitting(seed, count=300, doors=DOORS)).keys()
    assert not unseen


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
