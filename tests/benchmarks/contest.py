"""Processor time of a contest's steps: `python -m tests.benchmarks.contest`."""

import asyncio
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from cryptotui.game.contest.lineups import LINEUPS, deal_exam
from cryptotui.game.progress.store import Store
from cryptotui.puzzle.terms import Terms
from cryptotui.ui.contest.app import ContestApp


async def milliseconds(pilot, *keys):
    start = time.process_time()
    await pilot.press(*keys)
    await pilot.pause()
    return 1000 * (time.process_time() - start)


async def play(exam, folder):
    async with ContestApp(Store(Path(folder)), exam).run_test() as pilot:
        start = await milliseconds(pilot, "enter")
        idle = median([await milliseconds(pilot, "f12") for _ in range(15)])
        letter = median([await milliseconds(pilot, key) for key in "etaoinshrdlucmw"])
        turn = median([await milliseconds(pilot, "greater_than_sign") for _ in range(11)])
        await pilot.press("escape")
        end = await milliseconds(pilot, "y")
    steps = {"start": start, "a letter": letter, "next question": turn, "results": end}
    figures = ", ".join(f"{name} {spent - idle:.0f} ms" for name, spent in steps.items())
    print(f"{len(exam.questions)} questions: {figures}")


def main():
    start = time.process_time()
    exams = [deal_exam(LINEUPS[-1], seed) for seed in range(20)]
    print(f"dealing 12 questions: {1000 * (time.process_time() - start) / len(exams):.0f} ms")
    many = [replace(q, terms=Terms(200)) for exam in exams for q in exam.questions][:40]
    for exam in (exams[0], replace(exams[0], questions=many)):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(play(exam, folder))


if __name__ == "__main__":
    main()
