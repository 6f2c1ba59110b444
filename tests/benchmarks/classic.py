"""The classic engine's accuracy against the length of the text and the size of the reference.

python tests/benchmarks/classic.py --reference BOOK TEXT...

Passages are cut at random from the TEXTs, which must not include BOOK. The tables are Markdown.
"""

import argparse
import re
import statistics
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from cryptotui.formats.files import open_pack
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.training.sources import read_source
from cryptotui.language.training.transitions import train_matrix
from cryptotui.language.transitions.matrix import load_matrix
from cryptotui.mcmc.classic.engine import ClassicEngine
from cryptotui.setter.encipher import Cipher, encipher
from cryptotui.solver.engine import Task, finish

LENGTHS = (50, 100, 200, 500, 1000, 2000, 5000)
REFERENCE_SIZES = (2000, 10_000, 50_000, 250_000)
REFERENCE_LENGTHS = (200, 2000)
BANDS = (0, 0.05, 0.25, 0.5, 0.75, 1)
RESTARTED = {"proposals": 20_000, "restarts": 9}


class Outcome(NamedTuple):
    exact: bool
    right: float
    """The share of the text's letters that are right."""
    outscored: bool
    """Whether a wrong key scored above the true one: the model's fault, not the search's."""
    confidence: float


def cut(text, length, rng):
    start = text.index(" ", rng.randrange(len(text) - 2 * length))
    return text[start : text.rindex(" ", start, start + length + 2)].strip()


def outcome(engine, puzzle, seed):
    solution = finish(engine.search(Task(puzzle, seed=seed)))
    found, answer, counts = solution.best.key, puzzle.answer, puzzle.ciphertext.counts
    right = counts[list(map(str.__eq__, found.letters, answer.letters))].sum() / counts.sum()
    truth = engine.score(puzzle.ciphertext.read(answer.letters))
    outscored = found != answer and solution.log_likelihood > truth
    return Outcome(found == answer, right, outscored, solution.confidence)


def outcomes(engine, puzzles):
    return [outcome(engine, puzzle, seed) for seed, puzzle in enumerate(puzzles)]


def mean(results, field):
    share = statistics.fmean(getattr(result, field) for result in results)
    return f"{share:.1%}" if field == "right" else f"{share:.0%}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---:"] * len(cells))


def by_length(puzzles, matrix):
    heading("Characters", "Exact", "Letters right", "Ten runs: exact", "Letters right", "Outscored")
    everything = []
    for length in LENGTHS:
        once = outcomes(ClassicEngine(matrix), puzzles[length])
        ten = outcomes(ClassicEngine(matrix, **RESTARTED), puzzles[length])
        figures = [mean(results, field) for results in (once, ten) for field in ("exact", "right")]
        row(f"{length:,}", *figures, mean(ten, "outscored"))
        everything += once + ten
    return everything


def by_reference(puzzles, book, whole, rng):
    """Each passage gets its own excerpt of the book, so that no one excerpt's luck counts."""
    columns = [f"{n:,}: {what}" for n in REFERENCE_LENGTHS for what in ("exact", "letters right")]
    heading("Reference", *columns)
    references = {
        f"{size:,} characters": lambda size=size: train_matrix([cut(book, size, rng)], ENGLISH, "")
        for size in REFERENCE_SIZES
    }
    references |= {"The whole book": lambda: whole, "Alice": lambda: load_matrix("alice")}
    everything = []
    for name, matrix in references.items():
        figures = []
        for length in REFERENCE_LENGTHS:
            results = [
                outcome(ClassicEngine(matrix(), **RESTARTED), puzzle, seed)
                for seed, puzzle in enumerate(puzzles[length])
            ]
            figures += [mean(results, "exact"), mean(results, "right")]
            everything += results * (matrix() is not whole)  # Those runs are in the first table.
        row(name, *figures)
    return everything


def by_confidence(results):
    heading("Confidence", "Results", "Mean confidence", "Exact")
    for low, high in pairwise(BANDS):
        if band := [result for result in results if low <= result.confidence < high]:
            row(f"{low} to {high}", f"{len(band):,}", mean(band, "confidence"), mean(band, "exact"))


def speed(engine):
    hamlet, seconds, steps = open_pack("puzzles/hamlet.txt")[0], [], []
    for seed in range(50):
        began = time.process_time()
        steps.append(finish(engine.search(Task(hamlet, seed=seed))).steps)
        seconds.append(time.process_time() - began)
    median = statistics.median
    print(f"\nHamlet: {median(steps):,.0f} proposals in {1000 * median(seconds):.1f} ms (medians)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--reference", required=True, type=Path)
    parser.add_argument("--passages", type=int, default=200, help="of each length")
    given, rng = parser.parse_args(), Random(0)
    texts = [re.sub("[^A-Z]+", " ", ENGLISH.alphabet.fold(read_source(t))) for t in given.texts]
    book = read_source(given.reference)
    matrix = train_matrix([book], ENGLISH, given.reference.name)
    puzzles = {
        length: [
            encipher(cut(rng.choice(texts), length, rng), ENGLISH, Cipher(), rng)
            for _ in range(given.passages)
        ]
        for length in LENGTHS
    }
    for length in LENGTHS:  # The published method knows nothing of the no-self rule.
        puzzles[length] = [replace(puzzle, no_self=False) for puzzle in puzzles[length]]
    by_confidence(by_length(puzzles, matrix) + by_reference(puzzles, book, matrix, rng))
    speed(ClassicEngine(matrix))


if __name__ == "__main__":
    main()
