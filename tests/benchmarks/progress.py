"""Saving, the library and the statistics, with five years of history and a 10,000-puzzle pack.

    python tests/benchmarks/progress.py

Times are in milliseconds. Screens are timed by CPU, from the key to the finished repaint.
"""

import asyncio
import gc
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from textual import events
from textual.app import App

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.formats.pack.write import write_pack
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.state import Kind, Move
from cryptotui.ui.library.screen import LibraryScreen
from cryptotui.ui.stats.screen import StatsScreen

DAYS = 5 * 365
PACK_SIZE = 10_000
MOVES_A_GAME = 60


def report(name, seconds):
    slow = quantiles(seconds, n=100, method="inclusive")[98] if len(seconds) > 1 else seconds[0]
    figures = (median(seconds), slow, max(seconds))
    print(f"{name:44}", *(f"{1000 * figure:8.2f}" for figure in figures))


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def distinct(puzzle, number):
    """`puzzle` with a number at its end, which makes it another puzzle."""
    text, tail = puzzle.ciphertext, f" {number}"
    ids = np.append(text.ids, np.full(len(tail), -1, dtype=np.int16))
    return replace(puzzle, ciphertext=replace(text, ids=ids, template=text.template + tail))


def fumble(game, number):
    game.play(Move.of(Kind.GUESS, {number % 11: "QXZ"[number % 3]}))


def live_through(puzzles):
    """Solve one puzzle a day, up to today."""
    now = time.time() - len(puzzles) * 86400
    with closing(Store(now=lambda: now)) as store:
        for puzzle in puzzles:
            now += 86400
            game = store.open(puzzle)
            for number in range(MOVES_A_GAME):
                fumble(game, number)
            game.play(Move.of(Kind.GUESS, dict(enumerate(puzzle.answer.letters))))
            store.save(game)


def time_saving(puzzle):
    report("open the database", [timed(lambda: Store().close()) for _ in range(10)])
    with closing(Store()) as store:
        game, seconds = store.open(puzzle), []
        for number in range(3000):
            fumble(game, number)
            seconds.append(timed(store.save, game))
        report("save a move, of the first 300", seconds[:300])
        report("save a move, of the 2,700th to 3,000th", seconds[-300:])
        report("save a move, of all 3,000", seconds)
        report("reopen after 3,000 moves", [timed(store.open, puzzle) for _ in range(5)])


async def time_screens(big, daily):
    async def settled(pilot, start):
        await pilot.pause(0.02)
        await pilot.pause(0.02)
        return time.process_time() - start

    async with App().run_test(size=(140, 40)) as pilot:
        app, store = pilot.app, Store()
        gc.freeze()  # As the game does.
        idle = median([await settled(pilot, time.process_time()) for _ in range(10)])
        screens = {
            "10,000 puzzles": (lambda: LibraryScreen(store, big, 900), ["down", "pagedown"]),
            "the calendar": (lambda: LibraryScreen(store, daily, 0), ["left", "pageup"]),
            "the statistics": (lambda: StatsScreen(store), []),
        }
        for name, (make, keys) in screens.items():
            seconds = []
            for again in range(6):
                if again:
                    await app.pop_screen()
                    await settled(pilot, 0)
                start = time.process_time()
                await app.push_screen(make())
                seconds.append(await settled(pilot, start) - idle)
            report(f"{name}: open first", seconds[:1])
            report(f"{name}: open again", seconds[1:])
            for key in keys:
                seconds = []
                for _ in range(12):
                    start = time.process_time()
                    app.post_message(events.Key(key, None))
                    seconds.append(await settled(pilot, start) - idle)
                report(f"{name}: {key}", seconds)
            await app.pop_screen()
        store.close()


def main(folder):
    os.environ["CRYPTOTUI_DATA"] = str(folder)
    daily = open_pack(DAILY)
    puzzles = [distinct(daily[n % len(daily)], n) for n in range(PACK_SIZE)]
    (folder / "big.txt").write_text(write_pack(puzzles, title="Big"), encoding="utf-8")
    live_through(puzzles[:DAYS])
    print(f"{'':44}   median      99%     most")
    time_saving(puzzles[-1])
    report("read the pack", [timed(open_pack, folder / "big.txt") for _ in range(3)])
    asyncio.run(time_screens(open_pack(folder / "big.txt"), daily))
    command = [sys.executable, "-m", "cryptotui", "stats"]
    report("cryptotui stats", [timed(subprocess.check_output, command) for _ in range(5)])
    print(f"The database has {(folder / 'games.sqlite3').stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
