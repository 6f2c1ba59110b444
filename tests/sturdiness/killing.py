"""Kill the installed game in mid-play, again and again, and look for lost moves.

    python -m tests.sturdiness.killing --kills 100

Each round reopens the same puzzle, types a run of letters into its first cell, and sends SIGKILL
while later letters are still arriving. Every letter that reached the screen must be in the save.
With --tools, the moves are pencil, word breaks and keywords, or letters in a contest.
"""

import argparse
import shutil
import signal
import string
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from cryptotui.formats.pack.write import write_pack
from cryptotui.formats.reader import read_puzzle
from cryptotui.game.contest.history import History
from cryptotui.game.progress.store import Store
from tests.cli.test_play import Terminal
from tests.game.contest.exams import question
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


@contextmanager
def saves(folder):
    """A copy of the saved games, which leaves any recovery to the next game."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(folder / "data", copy, dirs_exist_ok=True)
        with closing(Store(Path(copy))) as store:
            yield store
            assert store.problem is None


def saved_letters(folder):
    with saves(folder) as store:
        moves = store.open(read_puzzle(CIPHER)).save().moves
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


def kill_after(folder, line, *steps):
    """Press keys, wait for each to show, and kill the program at the last."""
    terminal = Terminal(f"exec cryptotui {line}", folder, CRYPTOTUI_DATA=str(folder / "data"))
    terminal.child.delaybeforesend = None
    try:
        for keys, then in steps:
            terminal.press(keys, then)
    finally:
        terminal.child.kill(signal.SIGKILL)
        terminal.child.close()


def kill_with_tools(folder, rng):
    """Kill a game as a keyword, a word break and pencil reach the screen."""
    (folder / "run.txt").write_text(text := CIPHER.replace(" ", ""), encoding="utf-8")
    word = "".join(rng.sample(string.ascii_lowercase, 3))
    keys = f"@garden\r\x18{HOME}({word[:2]} {word[2]}"
    kill_after(folder, "play run.txt", ("", "Autosolve"), (keys, " ".join(word)))
    with saves(folder) as store:
        state = store.open(read_puzzle(text)).state
    assert (state.keyword, state.breaks) == ("GARDEN", {2})
    assert sorted(state.guesses[symbol] for symbol in state.pencilled) == sorted(word.upper())


def kill_in_a_round(folder, rng):
    """Kill a contest in mid-round, and again as the score appears."""
    (folder / "test.txt").write_text(write_pack([question()] * 2), encoding="utf-8")
    word = " ".join(rng.sample(string.ascii_uppercase, 3))
    opening = ("", "Enter starts"), ("\r", "Hand in")
    kill_after(folder, "contest test.txt", *opening, (">" + word.replace(" ", ""), word))
    kill_after(folder, "contest test.txt", ("", word), ("\x13", "Keep playing"), ("y", "Score"))
    with saves(folder) as store:
        history = History(store.database)
        [past] = history.rounds()
        assert (past.score, past.progress.current) == (0, 1)
        assert [len(game.save().moves) for game in history.open(past).games] == [0, 3]


def main():
    parser = argparse.ArgumentParser(description="Kill the game, and look for lost moves.")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tools", action="store_true")
    arguments = parser.parse_args()
    if not arguments.tools:
        with tempfile.TemporaryDirectory() as scratch:
            seen, saved = kill_in_mid_play(Path(scratch), arguments.kills)
        print(f"{arguments.kills} kills: {seen:,} moves were seen, {saved:,} saved, none lost.")
        return
    # The two trials make three kills between them.
    for seed in range(turns := arguments.kills // 3):
        for trial in kill_with_tools, kill_in_a_round:
            with tempfile.TemporaryDirectory() as scratch:
                trial(Path(scratch), Random(seed))
    print(f"{3 * turns} kills: nothing was lost.")


if __name__ == "__main__":
    main()
