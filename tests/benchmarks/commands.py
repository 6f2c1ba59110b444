"""Whole processes: start-up beside a trivial Numba script, long texts, and two jobs against one.

BOOK is any English text of a megabyte or more. Needs a POSIX system, for memory figures.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from time import perf_counter

from cryptotui.language.training.sources import read_source

TRIVIAL = "import numba\n@numba.njit(cache=True)\ndef f(x):\n    return x + 1\nf(1)\n"
PROGRAM = [sys.executable, "-m", "cryptotui"]
KEY = str.maketrans(ascii_uppercase, "".join(random.Random(0).sample(ascii_uppercase, 26)))


def run(command):
    """Seconds, peak megabytes and output."""
    start = perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return perf_counter() - start, usage.ru_maxrss / 1024, output


def race(commands, repeats):
    """The best of several turns each, since noise only ever adds."""
    turns = [[run(command) for command in commands.values()] for _ in range(repeats)]
    for name, runs in zip(commands, zip(*turns, strict=True), strict=True):
        seconds, megabytes, _ = min(runs)
        print(f"{name:34} {seconds:6.2f} s {megabytes:5.0f} MB", flush=True)
    return [output for _, _, output in turns[-1]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--batch", type=int, default=9000, help="lines in the --jobs batch")
    args = parser.parse_args()
    book = " ".join(read_source(args.book).upper().split())
    cipher = book.translate(KEY)
    sentences = [s for s in re.findall(r"(?<=\. )[A-Z][A-Z ,']+\.", cipher) if 50 < len(s) < 150]
    with TemporaryDirectory() as folder:

        def file(name, text):
            Path(folder, name).write_text(text, encoding="utf-8")
            return Path(folder, name)

        solve, bare = [*PROGRAM, "solve", "--json"], re.sub("[^A-Z]", "", cipher)
        puzzle, plain = file("one", sentences[9]), file("plain", book[5000:5200])
        commands = {
            "trivial cached Numba function": [sys.executable, file("trivial.py", TRIVIAL)],
            "solve one puzzle": [*solve, puzzle],
            "solve 100 kB": [*solve, file("100k", cipher[:100_000])],
            "solve 1 MB": [*solve, file("1m", cipher[:1_000_000])],
            "solve 100 letters without spaces": [*solve, file("bare", bare[5000:5100])],
            "solve 100 kB without spaces": [*solve, file("bare100k", bare[:100_000])],
            "solve 1 MB without spaces": [*solve, file("bare1m", bare[:1_000_000])],
            "solve --engine classic": [*solve, "--engine", "classic", puzzle],
            "score": [*PROGRAM, "score", plain],
            "score 1 MB": [*PROGRAM, "score", file("plain1m", book[:1_000_000])],
            "matrix": [*PROGRAM, "matrix"],
            "--help": [*PROGRAM, "--help"],
        }
        race(commands, repeats=5)
        if args.batch:
            batch = file("batch", "\n".join((sentences * args.batch)[: args.batch]))
            jobs = {f"--jobs {n}": [*solve, "--lines", "--jobs", n, batch] for n in (1, 2)}
            one, two = (
                [json.loads(line) | {"seconds": 0} for line in output.splitlines()]
                for output in race(jobs, repeats=1)
            )
            print("The same answers:", one == two)


if __name__ == "__main__":
    main()
