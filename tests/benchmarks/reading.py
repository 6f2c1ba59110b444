"""The CPU time that the reader takes on a line, a book and a large pack."""

import textwrap
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.formats.pack.write import write_pack
from cryptotui.formats.reader import read_puzzle
from cryptotui.puzzle.printing import printed


def milliseconds(work, argument):
    start = process_time()
    work(argument)
    return 1000 * (process_time() - start)


def main():
    puzzles = list(open_pack(DAILY))
    lines = [printed(puzzle.ciphertext) for puzzle in puzzles]
    print(f"one line: {median(milliseconds(read_puzzle, line) for line in lines):.2f} ms")

    paragraph = textwrap.fill(" ".join([lines[0]] * 5), 70) + "\n\n"
    print(f"1 MB: {milliseconds(read_puzzle, paragraph * (10**6 // len(paragraph))):.0f} ms")

    with TemporaryDirectory() as folder:
        path = Path(folder, "pack.txt")
        path.write_text(write_pack((puzzles * 10_000)[:10_000]), encoding="utf-8")
        print(f"opening 10,000 puzzles: {milliseconds(open_pack, path):.0f} ms")


if __name__ == "__main__":
    main()
