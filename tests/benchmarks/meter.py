"""How often the meter puts the right letter above a wrong one, at half-solved states.

    python tests/benchmarks/meter.py SET.jsonl

Each line of the set is an object with `ciphertext` and `plaintext`.
"""

import json
import sys
from pathlib import Path
from random import Random

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.rules.state import BLANK, State
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import MARK

TRIALS = 20


def true_key(ciphertext, plaintext):
    ids = ciphertext.ids[ciphertext.ids != MARK].tolist()
    letters = dict(zip(ids, filter(str.isalpha, plaintext.upper()), strict=True))
    return [letters[symbol] for symbol in range(len(ciphertext.symbols))]


def trial(analysis, key, rng):
    """Fill a random half of the key rightly, then try one more symbol both ways."""
    *filled, symbol = rng.sample(range(len(key)), len(key) // 2 + 1)
    guesses = [letter if at in filled else BLANK for at, letter in enumerate(key)]
    unused = sorted(set(analysis.model.alphabet.letters) - {*guesses, key[symbol]})
    right, wrong = (
        analysis.score(State((*guesses[:symbol], letter, *guesses[symbol + 1 :])))
        for letter in (key[symbol], rng.choice(unused))
    )
    return right > wrong


def main(path):
    rng, wins = Random(0), []
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        puzzle = read_puzzle(case["ciphertext"])
        analysis = Analysis(puzzle, load_model())
        key = true_key(puzzle.ciphertext, case["plaintext"])
        wins += [trial(analysis, key, rng) for _ in range(TRIALS)]
    print(f"right letter higher in {sum(wins) / len(wins):.1%} of {len(wins)} states")


if __name__ == "__main__":
    main(sys.argv[1])
