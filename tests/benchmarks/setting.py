"""Time the commands that make and print puzzles: `python tests/benchmarks/setting.py BOOK`."""

import os
import subprocess
import sys

COMMANDS = (
    "new BOOK",
    "new BOOK -n 100",
    "new BOOK -n 100 --difficulty hard",
    "new BOOK -n 10 --no-spaces",
    "encode BOOK",
    "print puzzles/daily.txt --puzzle 1-371 --html",
    "print puzzles/daily.txt --puzzle 1-371 --answers",
)
RUNS = 3


def seconds(arguments):
    """Processor time, which a busy machine disturbs less than it does the clock."""
    before = os.times()
    subprocess.run([sys.executable, "-m", "cryptotui", *arguments], check=True, capture_output=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


if __name__ == "__main__":
    for command in COMMANDS:
        arguments = [sys.argv[1] if word == "BOOK" else word for word in command.split()]
        print(f"{min(seconds(arguments) for _ in range(RUNS)):6.1f} s  {command}", flush=True)
