"""Homophonic ciphers: the share solved, and the CPU time until a reading is and stays 90% right.

A set is a file of JSON lines, each with "ciphertext" and "plaintext"; or one cipher in NAME.txt,
beside NAME.answer. With --from, ciphers are set in each manner from a text that no model has seen.
The time counts all that `cryptotui.search` does, from reading the ciphertext on.
"""

import argparse
import json
import re
import sys
from itertools import product
from math import inf
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

import cryptotui
from cryptotui.language.alphabet import ENGLISH

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.solver.homophones import ALLOTMENTS, CHOICES, encipher

SOLVED, SURE = 0.9, 0.95
letters = ENGLISH.alphabet.only_letters


def accuracy(reading, plaintext):
    pairs = zip(letters(reading), letters(plaintext), strict=False)
    return sum(a == b for a, b in pairs) / len(letters(plaintext))


def trial(ciphertext, plaintext):
    """The accuracy, the seconds to 90%, the seconds in all, and the confidence."""
    began = process_time()
    drafts = [(process_time() - began, solution) for solution in cryptotui.search(ciphertext)]
    reached = inf
    for seconds, solution in drafts:
        right = accuracy(solution.plaintext, plaintext)
        reached = min(reached, seconds) if right >= SOLVED else inf
    return right, reached, seconds, solution.confidence


def report(name, puzzles):
    trials = [trial(*puzzle) for puzzle in puzzles]
    rights, reached, seconds, confidences = zip(*trials, strict=True)
    sure = [right for right, *_, confidence in trials if confidence >= SURE]
    print(
        f"{name:24} n={len(trials):<3} solved {mean(r >= SOLVED for r in rights):6.1%}"
        f"  letters wrong {1 - mean(rights):6.2%}  to 90% {1000 * median(reached):5.0f} ms"
        f"  in all {1000 * median(seconds):5.0f} ms  exact {mean(r == 1 for r in rights):4.0%}"
        f" at confidence {mean(confidences):4.0%}  sure of {len(sure)}, right on {sure.count(1)}",
        flush=True,
    )


def read(path):
    if path.suffix == ".txt":
        return [(path.read_text("utf-8"), path.with_suffix(".answer").read_text("utf-8"))]
    records = map(json.loads, path.read_text("utf-8").splitlines())
    return [(record["ciphertext"], record["plaintext"]) for record in records]


def set_from(text, count, length, symbols, choice, slips):
    rng, starts = Random(0), [word.start() for word in re.finditer(r"\S+", text[: -3 * length])]
    for seed in range(count):
        start = rng.choice(starts)
        plaintext = letters(text[start : start + 3 * length])[:length]
        allotment = ALLOTMENTS[seed % len(ALLOTMENTS)]
        numbers = encipher(plaintext, symbols, seed, allotment, choice, slips)
        yield " ".join(map(str, numbers)), plaintext


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path)
    parser.add_argument("-n", type=int, default=40, help="how many ciphers of each set")
    parser.add_argument("--from", dest="text", type=Path, help="English to set ciphers from")
    parser.add_argument("--letters", type=int, nargs="+", default=[340, 150])
    parser.add_argument("--symbols", type=int, default=63)
    parser.add_argument("--slips", type=float, default=0.0, help="the share of wrong symbols")
    args = parser.parse_args()
    # Loading kernels and making tables is not solving. Noise gets as far as the largest table.
    cryptotui.solve(" ".join(map(str, Random(0).choices(range(40), k=400))))
    for path in args.sets:
        report(path.stem, read(path)[: args.n])
    for length, choice in product(args.letters, CHOICES) if args.text else ():
        text = args.text.read_text("utf-8")
        report(
            f"{length} {choice}", set_from(text, args.n, length, args.symbols, choice, args.slips)
        )


if __name__ == "__main__":
    main()
