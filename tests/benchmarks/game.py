"""What a player waits for in `cryptotui play`, timed on a pseudo-terminal.

    python -m tests.benchmarks.game [--size 80x24] [--seconds N] BOOK

A key is timed from the write of its byte to the end of the frame that answers it. The puzzles
are the first 100 and 5,000 letters of BOOK, a plain text in English. Linux only.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import pexpect

from cryptotui.language.alphabet import ENGLISH
from tests.benchmarks.lab import output, usage

# Told that the terminal has synchronised output, Textual marks the end of each frame.
SYNCHRONISED, FRAME_END = "\x1b[?2026;2$y", b"\x1b[?2026l"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("unused")
Empty().run()
"""
STARTS = 9


def spawn(arguments, size, data):
    env = os.environ | {"CRYPTOTUI_DATA": data, "TERM": "xterm", "COLORTERM": "truecolor"}
    # As in an installed package, the source is compiled once.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    env["PYTHONPYCACHEPREFIX"] = str(Path(tempfile.gettempdir(), "cryptotui-bytecode"))
    program = pexpect.spawn(sys.executable, arguments, env=env, dimensions=size)
    program.delaybeforesend = None
    return program


def first_frame(arguments, size):
    """Seconds on the clock, and of CPU, to the first frame, with no saved games yet."""
    with tempfile.TemporaryDirectory() as data:
        began = time.perf_counter()
        program = spawn(arguments, size, data)
        output(program, 30, until=b"unused")
        times = time.perf_counter() - began, usage(program.pid)[0]
        program.close(force=True)
    return times


def compare_starts(size):
    programs = ["-c", EMPTY_APP], ["-m", "cryptotui"]
    runs = [[first_frame(arguments, size) for arguments in programs] for _ in range(STARTS)]
    for kind, name in enumerate(("clock", "CPU")):
        empty, ours = (statistics.median(run[app][kind] for run in runs) for app in (0, 1))
        print(f"first frame, {name:5} {ours:.2f} s, empty app {empty:.2f} s: {ours / empty:.2f}x")


def timed(game, keys, shown=FRAME_END, rest=0.08):
    """Milliseconds from sending `keys` until `shown` is drawn."""
    game.send(keys)
    began = time.perf_counter()
    assert shown in output(game, 20, until=shown), shown
    elapsed = 1000 * (time.perf_counter() - began)
    output(game, rest)
    return elapsed


def report(name, times):
    print(f"  {name:22} median {statistics.median(times):4.0f} ms, worst {max(times):4.0f} ms")


def play(game):
    cpu, letters = usage(game.pid)[0], Random(0).choices("etaoinshrdlu", k=60)
    report("keystroke", [timed(game, letter) for letter in letters])
    print(f"  {'':22} CPU {1000 * (usage(game.pid)[0] - cpu) / len(letters):.0f} ms a key")
    timed(game, "\x18")
    words = []
    for _ in range(8):
        words.append(timed(game, "/", b"Words that fit", rest=0.3))
        timed(game, "\x1b", rest=0.3)
        timed(game, "\x1b[1;5C")
    report("word candidates", words)
    report("hint", [timed(game, "?") for _ in range(15)][::3])
    timed(game, "\x18")
    cpu = usage(game.pid)[0]
    output(game, 5)
    print(f"  {'idle':22} CPU {(usage(game.pid)[0] - cpu) / 5:.1%}")


def deal(size):
    """From the daily, as a player would: the first deal also loads the bank."""
    with tempfile.TemporaryDirectory() as data:
        game = spawn(["-m", "cryptotui"], size, data)
        try:
            output(game, 30, until=b"unused")
            game.send(SYNCHRONISED)
            output(game, 3)
            first, *rest = [timed(game, "+", b"Endless", rest=0.6) for _ in range(16)]
        finally:
            game.close(force=True)
    print(f"first deal {first:.0f} ms")
    report("another deal", rest)


def watch(game, seconds):
    """Only news is drawn, so the frame rate is that of the busiest second, at 8x."""
    timed(game, "!", b"temperature")
    (cpu, memory), began = usage(game.pid), time.perf_counter()
    frames, latencies = [], []
    while time.perf_counter() - began < seconds:
        for _ in range(10):
            latencies += [timed(game, "-", "×0.5".encode(), 0), timed(game, "+", "×1".encode(), 0)]
            frames.append(output(game, 1).count(FRAME_END))
        timed(game, "\x1a", b"Hint")
        timed(game, "!", b"temperature", rest=0)
        game.send("+++")
        frames.append(output(game, 1).count(FRAME_END))
        timed(game, "\x1a", b"Hint")
        timed(game, "!", b"temperature")
    elapsed, (cpu_after, memory_after) = time.perf_counter() - began, usage(game.pid)
    report("key during autosolve", latencies)
    print(
        f"  {'autosolve':22} up to {max(frames)} frames/s, "
        f"CPU {(cpu_after - cpu) / elapsed:.0%}, {memory:.0f} -> {memory_after:.0f} MB"
    )


def enciphered(text, letters):
    words = " ".join(re.findall(r"\b[A-Z]+\b", text.upper()))
    alphabet = ENGLISH.alphabet.letters
    key = str.maketrans(alphabet, "".join(Random(1).sample(alphabet, len(alphabet))))
    return re.match(rf"(?: ?\w){{{letters}}}\w*", words)[0].translate(key)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--seconds", type=float, default=8, help="of autosolve, for each puzzle")
    given = parser.parse_args()
    size = tuple(map(int, reversed(given.size.split("x"))))
    text = given.book.read_text(encoding="utf-8")
    compare_starts(size)
    deal(size)
    for letters in (100, 5000):
        print(f"{letters:,} letters")
        with tempfile.TemporaryDirectory() as data:
            puzzle = Path(data, "puzzle.txt")
            puzzle.write_text(enciphered(text, letters))
            game = spawn(
                ["-m", "cryptotui", "play", str(puzzle), "--engine", "classic"], size, data
            )
            try:
                output(game, 30, until=b"unused")
                game.send(SYNCHRONISED + "?")
                output(game, 120, until=b"why")
                play(game)
                watch(game, given.seconds)
            finally:
                game.close(force=True)


if __name__ == "__main__":
    main()
