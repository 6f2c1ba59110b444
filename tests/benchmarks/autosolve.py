"""How much of each answer a show reaches by its own moves, before any choice among readings.

Each SET is a pack with answers, or a file of JSON lines with `ciphertext` and `plaintext`.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from cryptotui.formats.files import open_pack
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_puzzle
from cryptotui.game.autosolve.playback import Playback
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine

ENOUGH = 0.9


def puzzles(path: Path) -> Iterator[tuple[Puzzle, str]]:
    if path.suffix == ".jsonl":
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            yield read_puzzle(row["ciphertext"]), row["plaintext"]
        return
    pack = open_pack(str(path), ReadOptions())
    for puzzle in (pack[index] for index in range(len(pack))):
        yield puzzle, puzzle.ciphertext.read(puzzle.answer.letters)


def share_right(puzzle: Puzzle, key: Key, plaintext: str) -> float:
    reading = puzzle.ciphertext.read(key.letters)
    ours, true = (list(filter(str.isalpha, text.upper())) for text in (reading, plaintext))
    return sum(a == b for a, b in zip(ours, true, strict=False)) / len(true)


def measure(path: Path, most: int | None, seed: int) -> str:
    by_chain, by_show, by_beam, waits, lengths = [], [], [], [], []
    for puzzle, plaintext in list(puzzles(path))[:most]:
        began = time.process_time()
        replay = finish(TemperedEngine().search(Task(puzzle, seed=seed, record=True))).replay
        lengths.append(Playback(replay).seconds)
        waits.append(time.process_time() - began)
        by_beam.append(bool(replay.sweep and replay.sweep.alone))
        reached = share_right(puzzle, replay.reached, plaintext) >= ENOUGH
        by_chain.append(reached and not by_beam[-1])
        by_show.append(share_right(puzzle, replay.searched, plaintext) >= ENOUGH)
    return (
        f"{path.name}: of {len(waits)}, the chain reaches {ENOUGH:.0%} in {sum(by_chain)}, and "
        f"chain and beam in {sum(by_show)}; the beam is shown alone in {sum(by_beam)}. "
        f"Wait: median {statistics.median(waits):.2f} s, longest {max(waits):.1f} s. "
        f"Shows last {min(lengths):.0f} to {max(lengths):.0f} s."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", metavar="SET", type=Path, nargs="+")
    parser.add_argument("-n", type=int, help="only the first N of each")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for text in ("GUR PNG FNG BA GUR ZNG", "GURPNGFNGBAGURZNGNAQJRAGGBFYRRCVAGURFHA"):
        finish(TemperedEngine().search(Task(read_puzzle(text))))  # To load the kernels.
    for path in options.sets:
        print(measure(path, options.n, options.seed))


if __name__ == "__main__":
    main()
