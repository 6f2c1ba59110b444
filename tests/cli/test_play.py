"""The installed program, on a pseudo-terminal."""

import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig

import pyte
import pytest
from click.testing import CliRunner

from cryptotui.cli import main
from cryptotui.formats.files import DAILY, open_pack
from cryptotui.game.progress.store import Store
from tests.game.puzzles import BOAT, bare

PATIENCE = 180
"""Seconds, enough to compile the solver on a busy machine."""


class Terminal:
    """A shell command, and the screen that it draws."""

    def __init__(self, line, folder, **env):
        pexpect = pytest.importorskip("pexpect")
        if sys.platform == "win32":
            pytest.skip("needs a POSIX terminal")
        program = shutil.which("cryptotui", path=sysconfig.get_path("scripts"))
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            "/bin/sh",
            ["-c", line.replace("cryptotui", f'"{program}"')],
            cwd=folder,
            env=os.environ | {"TERM": "xterm-256color"} | env,
            dimensions=(24, 80),
            timeout=PATIENCE,
        )
        self._end = pexpect.EOF

    def wait_for(self, text):
        while not any(text in " ".join(line.split()) for line in self.screen.display):
            self._stream.feed(self.child.read_nonblocking(1 << 16, PATIENCE))

    def press(self, keys, then):
        self.child.send(keys)
        self.wait_for(then)

    def quit(self, key):
        self.child.send(key)
        self.child.expect(self._end)
        self.child.close()
        assert b"Traceback" not in self.child.before
        return self.child.exitstatus


def test_a_piped_puzzle_takes_keys_hints_and_autosolve(tmp_path):
    terminal = Terminal(f"echo '{BOAT[0]}' | cryptotui play -", tmp_path)
    terminal.wait_for("B N E B S S")
    terminal.press("asm", "A S M A _ _")
    terminal.press("?", "Press ? for")
    terminal.press("!", "temperature")
    terminal.press("\r", "A S M A L L B O A T")
    assert terminal.quit("\x11") == 0
    assert Store().open(bare(BOAT)).outcome == "autosolved"


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_end_restores_the_terminal(tmp_path, name):
    terminal = Terminal("exec cryptotui", tmp_path)
    terminal.child.expect("Autosolve")
    assert not re.search(rb"\x1b\[>\d+u", terminal.child.before), "the Kitty protocol is off"
    terminal.child.kill(number := getattr(signal, name))
    assert terminal.quit("") == 128 + number
    assert b"\x1b[?1049l" in terminal.child.before
    assert b"\x1b[?1000l" in terminal.child.before


def test_a_visitor_at_a_browser_plays_without_the_host_s_games(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "CRYPTOTUI_DATA"}
    env |= {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    env |= {"XDG_DATA_HOME": str(tmp_path / "host")}
    line, pipe = [sys.executable, "-m", "cryptotui"], subprocess.PIPE
    with subprocess.Popen(line, env=env, stdin=pipe, stdout=pipe) as served:
        drawn = b""
        while b"Palette" not in drawn and (more := served.stdout.read1()):
            drawn += more
        served.kill()
    assert b"Palette" in drawn
    assert not (tmp_path / "host").exists()


def test_the_bare_command_opens_today_s_puzzle_and_needs_no_colour(tmp_path):
    pack = open_pack(DAILY)
    terminal = Terminal("cryptotui", tmp_path, NO_COLOR="1")
    terminal.wait_for(pack[pack.choose()].title)
    terminal.wait_for("Quit")
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert any(cell.reverse and cell.data == "_" for cell in cells)
    assert terminal.quit("\x03") == 0


def test_sixteen_colours_tell_symbols_from_guesses(tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    line = f"echo '{BOAT[0]}' | cryptotui play -"
    terminal = Terminal(line, tmp_path, TERM="xterm", COLORTERM="")
    terminal.wait_for("Quit")
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert "brightcyan" in {cell.fg for cell in cells if cell.data == "Z"}
    assert terminal.quit("\x11") == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt"),
        (["--puzzle", "9999"], "no puzzle 9999"),
        (["--model", "nowhere"], "nowhere"),
        ([], "needs a terminal"),
    ],
)
def test_what_cannot_be_played_gets_one_line(arguments, cause):
    result = CliRunner().invoke(main, ["play", *arguments])
    assert result.exit_code == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_the_daily_puzzle_opens_without_what_only_other_files_need():
    script = (
        "import sys, cryptotui.cli.play as play, cryptotui.ui.app;"
        "play.open_pack(play.DAILY)[0]; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "cryptotui.formats.pack.read" in loaded
    assert "cryptotui.tutor.ladder" not in loaded
    assert not {"cryptotui.formats.paste.read", "numba"} & set(loaded)
