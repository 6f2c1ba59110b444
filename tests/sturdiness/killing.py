"""Kill the installed game in mid-play, again and again, and look for lost moves.

    python -m tests.sturdiness.killing --kills 100

Each round reopens the same puzzle, types a run of letters into its first cell, and sends SIGKILL
while later letters are still arriving. Every letter that reached the screen must be in the save.
"""

import argparse
import shutil
import signal
import string
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.progress.store import Store
from tests.cli.test_play import Terminal
from tests.game.progress.players import CIPHER

HOME = "\x1b[H"
FIRST_WORD = "D K T W T D"


def start(folder, name="kettle.txt"):
    """The game on the kettle puzzle, with its saves in `folder`/data. It may still be starting."""
    (folder / name).write_text(CIPHER, encoding="utf-8")
    return Terminal(f"exec cryptotui play {name}", folder, CRYPTOTUI_DATA=str(folder / "data"))


def read(terminal):
    """Take in the next thing that the game draws."""
    terminal._stream.feed(terminal.child.read_nonblocking(1 << 16))


def first_guess(terminal):
    """What the screen shows above the first symbol."""
    lines = terminal.screen.display
    row = next(n for n, line in enumerate(lines) if FIRST_WORD in " ".join(line.split()))
    return lines[row - 1][lines[row].index("D")]


def saved_letters(folder):
    """The letters of the saved moves. It reads a copy, leaving any recovery to the next game."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(folder / "data", copy, dirs_exist_ok=True)
        with closing(Store(Path(copy))) as store:
            moves = store.open(read_puzzle(CIPHER)).save().moves
            assert store.problem is None
    return "".join(move.letters[0][1] for move in moves)


def kill_in_mid_play(folder, kills, seed=0):
    """Returns how many moves reached the screen, and how many were saved."""
    rng, kept, shown = Random(seed), "", 0
    for kill in range(kills):
        terminal = start(folder, f"moved-{kill}.txt")
        try:
            terminal.wait_for(FIRST_WORD)
            assert first_guess(terminal) == (kept[-1:] or "_")
            letters = "".join(rng.sample(sorted(set(string.ascii_uppercase) - set(kept[-1:])), 20))
            terminal.child.delaybeforesend = None
            watched = rng.randrange(len(letters) - 3)
            for letter in letters[: watched + 1]:
                terminal.child.send(HOME + letter)
            while letters.find(first_guess(terminal)) < watched - 2 or (
                first_guess(terminal) not in letters
            ):
                read(terminal)
            terminal.child.send("".join(HOME + letter for letter in letters[watched + 1 :]))
            for _ in range(rng.randrange(3)):
                read(terminal)
        finally:
            terminal.child.kill(signal.SIGKILL)
            terminal.child.close()
        seen = letters[: letters.index(first_guess(terminal)) + 1]
        saved = saved_letters(folder)
        assert saved.startswith(kept + seen), f"kill {kill} lost a move"
        assert (kept + letters).startswith(saved), f"kill {kill} saved a move that was not made"
        kept, shown = saved, shown + len(seen)
    return shown, len(kept)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Kill the game, and look for lost moves.")
    parser.add_argument("--kills", type=int, default=100)
    count = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as scratch:
        on_screen, in_save = kill_in_mid_play(Path(scratch), count)
    print(f"{count} kills: {on_screen:,} moves were seen, {in_save:,} were saved, none was lost.")
