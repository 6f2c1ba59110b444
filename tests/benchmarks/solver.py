"""Accuracy and time of both engines, beside the subbreaker package, on solved puzzles.

A set is a file of JSON lines, each with "ciphertext" and "plaintext". The solvers take turns
on each puzzle, so that a noisy machine slows all of them alike.
"""

import argparse
import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import cryptotui

LENGTHS = (15, 20, 25, 30, 40, 50, 65, 80)


@cache
def breaker():
    from subbreaker import Breaker

    with (files("subbreaker") / "quadgram" / "EN.json").open() as quadgrams:
        return Breaker(quadgrams)


def solvers(model):
    def ours(**options):
        def solve(text):
            solution = cryptotui.solve(text, as_is=True, **options)
            return solution.plaintext, solution.confidence

        return solve

    return {
        "tempered": ours(model=model),
        "classic": ours(engine="classic"),
        "subbreaker": lambda text: (breaker().break_cipher(text).plaintext, 0.0),
    }


def letters(text):
    return "".join(filter(str.isalpha, text.upper()))


def trial(solve, ciphertext, plaintext):
    """The share of letters that were wrong, the milliseconds taken, and the confidence."""
    start = perf_counter()
    reading, confidence = solve(ciphertext)
    elapsed = 1000 * (perf_counter() - start)
    pairs = zip(letters(reading), letters(plaintext), strict=False)
    return 1 - sum(a == b for a, b in pairs) / len(letters(plaintext)), elapsed, confidence


def compare(name, puzzles, chosen):
    for solve in chosen.values():
        solve(puzzles[0][0])  # Loading is not solving.
    rows = [[trial(solve, *puzzle) for solve in chosen.values()] for puzzle in puzzles]
    for solver, trials in zip(chosen, zip(*rows, strict=True), strict=True):
        errors, times, _ = zip(*trials, strict=True)
        sure = [error for error, _, confidence in trials if confidence >= 0.95]
        print(
            f"{name:16} {solver:10} n={len(trials):<4} exact {mean(not e for e in errors):6.1%}"
            f"  letters wrong {mean(errors):6.2%}  median {median(times):7.1f} ms"
            f"  mean {mean(times):7.1f} ms  sure of {len(sure)}, right on {sure.count(0)}",
            flush=True,
        )


def openings(puzzles, length, spaced):
    """Each puzzle that is long enough, cut at the end of the word that reaches `length`."""
    for ciphertext, plaintext in puzzles:
        if opening := re.match(rf"(?:[\W\d]*[^\W\d]){{{length}}}\S*", plaintext):
            cut = ciphertext[: opening.end()], opening[0]
            yield cut if spaced else tuple(map(letters, cut))


def plot(puzzles, chosen, path):
    from matplotlib import pyplot

    puzzles = [puzzle for puzzle in puzzles if len(letters(puzzle[1])) >= LENGTHS[-1]]
    print(len(puzzles), "puzzles are long enough")
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(7, 3.8), layout="constrained")
    for colour, (name, solve) in enumerate(chosen.items()):
        for spaced in (True, False):
            shares = [
                100 * mean(not trial(solve, *cut)[0] for cut in openings(puzzles, length, spaced))
                for length in LENGTHS
            ]
            label = f"{name}, {'with' if spaced else 'without'} spaces"
            print(label, [round(share) for share in shares], flush=True)
            axes.plot(LENGTHS, shares, "o-" if spaced else "s--", color=f"C{colour}", label=label)
    axes.set(xlabel="Letters, to the end of a word", ylabel="Solved exactly (%)", ylim=(-2, 102))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("-n", type=int, help="use only the first N puzzles of each set")
    parser.add_argument("--solvers", nargs="+", choices=solvers(None), default=solvers(None))
    parser.add_argument("--model", help="for the tempered engine")
    parser.add_argument("--plot", type=Path, help="draw accuracy against length, for the first set")
    args = parser.parse_args()
    chosen = {name: solvers(args.model)[name] for name in args.solvers}
    for path in args.sets:
        records = map(json.loads, path.read_text(encoding="utf-8").splitlines()[: args.n])
        puzzles = [(record["ciphertext"], record["plaintext"]) for record in records]
        if args.plot:
            return plot(puzzles, chosen, args.plot)
        compare(path.stem, puzzles, chosen)
    return None


if __name__ == "__main__":
    main()
