"""What each first use costs, against a process that compiles one trivial Numba function.

Times are CPU seconds of whole processes. The cache is moved by XDG_CACHE_HOME, so this needs Linux.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3
TRIVIAL = ["-c", "import numba; numba.njit(lambda x: x + 1)(1)"]
SOLVE = ["-m", "cryptotui", "solve"]
SPACED = [*SOLVE, "puzzles/daily.txt", "--puzzle", "1"]
UNSPACED = [*SOLVE, "puzzles/no-spaces.txt", "--puzzle", "1"]
MISPRINTED = "VG VF N GEHUG HAVIREFNYL NPXABJYRQTRQ GUNG N FVATRY ZNA ZHFG OR VA JNAG BS N JVSR."
LATER = {
    "no spaces": UNSPACED,
    "homophonic": [*SOLVE, "puzzles/homophones.txt", "--puzzle", "12"],
    "misprints": [*SOLVE, "-"],
    "classic engine and lab": [*SPACED, "--engine", "classic"],
    "nothing to compile": SPACED,
}


def seconds(arguments: list[str], cache: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache), "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run(
        [sys.executable, *arguments],
        env=environment,
        input=MISPRINTED.encode(),
        capture_output=True,
        check=True,
    )
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def one_round(scratch: Path) -> dict[str, float]:
    cache = scratch / "spaced"
    times = {"trivial function": seconds(TRIVIAL, cache), "first solve": seconds(SPACED, cache)}
    times["first solve, without spaces"] = seconds(UNSPACED, scratch / "unspaced")
    for name, arguments in LATER.items():
        times[f"then {name}"] = seconds(arguments, shutil.copytree(cache, scratch / name))
    return times


def main() -> None:
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as scratch:
            rounds.append(one_round(Path(scratch)))
    best = {name: min(times[name] for times in rounds) for name in rounds[0]}
    for name, time in best.items():
        print(f"{name:32}{time:5.1f} s{time / best['trivial function']:6.1f}x")


if __name__ == "__main__":
    main()
