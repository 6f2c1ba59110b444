"""Fit the neural judge's weights on half of some solved puzzles, and report on the other half.

A set is a file of JSON lines, each with "ciphertext" and "plaintext". Its first, third and other
odd lines are fitted to. Times are CPU times, and mean nothing for answers that were cached.
"""

import argparse
import hashlib
import json
import shelve
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from time import process_time

import numpy as np

from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_pack
from cryptotui.solver.confidence.neural.files import DEFAULT_MODEL
from cryptotui.solver.confidence.neural.judge import NeuralJudge
from cryptotui.solver.engine import finish
from cryptotui.solver.solution import Solution
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.solver.weighing import weigh

BANDS = (0, 0.5, 0.8, 0.95, 0.99, 1.01)


def letters(text):
    return "".join(filter(str.isalpha, text.upper()))


class WatchedJudge(NeuralJudge):
    """Notes each opinion with its readings and its time, and keeps the model's answers."""

    def __init__(self, name, answers):
        super().__init__(name)
        self.asked = []
        network = self.network()
        ask = network.log_probs

        def log_probs(tree):
            key = hashlib.sha256(repr((name, vars(tree))).encode()).hexdigest()
            if key not in answers:
                answers[key] = ask(tree)
            return answers[key]

        network.log_probs = log_probs

    def opinion(self, scores, found, search):
        began = process_time()
        if opinion := super().opinion(scores, found, search):
            read = search.task.puzzle.ciphertext.read
            readings = [letters(read(found[row].key.letters)) for row in opinion.rows]
            self.asked.append((opinion.features, readings, process_time() - began))
        return opinion


def solve(puzzle, judge):
    source = read_pack(puzzle["ciphertext"], ReadOptions()).source(0)
    return Solution.of_parts(finish(weigh(source, TemperedEngine(judge=judge), seed=0)))


def fit(puzzles, judge):
    """The weights that make the true readings likeliest, by Newton's method."""
    choices = []
    for puzzle in puzzles:
        judge.asked.clear()
        solve(puzzle, judge)
        truth = letters(puzzle["plaintext"])
        choices += [(x, texts.index(truth)) for x, texts, _ in judge.asked[-1:] if truth in texts]
    weights = np.zeros(len(judge.weights))
    for _ in range(20):
        slope, curvature = -weights, np.eye(len(weights))  # A standard normal prior.
        for features, true in choices:
            shares = np.exp(features @ weights - np.logaddexp.reduce(features @ weights))
            centred = features - shares @ features
            slope += centred[true]
            curvature += centred.T * shares @ centred
        weights += np.linalg.solve(curvature, slope)
    print(f"Weights {weights.round(2).tolist()}, from {len(choices)} doubtful puzzles", flush=True)
    return weights.round(2)


def trial(puzzle, judge):
    """The share of letters that were wrong, and the confidence."""
    solution, truth = solve(puzzle, judge), letters(puzzle["plaintext"])
    right = sum(a == b for a, b in zip(letters(solution.plaintext), truth, strict=False))
    return 1 - right / len(truth), solution.confidence


def summary(trials):
    errors = [error for error, _ in trials]
    return f"{errors.count(0) / len(errors):6.1%} exact, {mean(errors):.2%} wrong"


def report(sets, judge):
    judge.asked.clear()
    everything = []
    for name, puzzles in sets.items():
        without, judged = ([trial(puzzle, each) for puzzle in puzzles] for each in (None, judge))
        print(f"{name:16} n={len(puzzles):<4} {summary(without)} -> {summary(judged)}", flush=True)
        everything += judged
    for least, most in pairwise(BANDS):
        if band := [(not error, sure) for error, sure in everything if least <= sure < most]:
            right, sure = map(mean, zip(*band, strict=True))
            print(f"confidence from {least:<4} n={len(band):<4} mean {sure:.1%}, right {right:.1%}")
    if times := sorted(1000 * seconds for _, _, seconds in judge.asked):
        print(
            f"asked {len(times)} times in {len(everything)} puzzles: median {median(times):.0f} ms,"
            f" mean {mean(times):.0f} ms, nine in ten within {times[9 * len(times) // 10]:.0f} ms"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("-n", type=int, help="use only the first N puzzles of each set")
    parser.add_argument("--model", default=DEFAULT_MODEL, metavar="NAME|PATH")
    parser.add_argument("--cache", help="a file to keep the model's answers in, for the next run")
    parser.add_argument("--no-fit", action="store_true", help="try the shipped weights on them all")
    args = parser.parse_args()
    sets = {
        path.stem: list(map(json.loads, path.read_text(encoding="utf-8").splitlines()[: args.n]))
        for path in args.sets
    }
    with shelve.open(args.cache) if args.cache else nullcontext({}) as answers:
        judge = WatchedJudge(args.model, answers)
        if not args.no_fit:
            judge.weights = fit([each for puzzles in sets.values() for each in puzzles[::2]], judge)
            sets = {name: puzzles[1::2] for name, puzzles in sets.items()}
        report(sets, judge)


if __name__ == "__main__":
    main()
