"""Whether endless play's homophonic puzzles are fair under fresh keys, and how long a deal takes.

python tests/benchmarks/homophonic_deals.py [COUNT]
"""

import sys
import time
from random import Random

from cryptotui.setter.dealing import deal, suitable
from cryptotui.setter.fairness import review
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety
from cryptotui.solver.tempered import TemperedEngine


def main(count=100):
    rng = Random(2)
    for difficulty in Difficulty:
        texts, seconds, fair = suitable(Variety.HOMOPHONIC, difficulty), [], 0
        for text in rng.sample(texts, min(count, len(texts))):
            start = time.process_time()
            puzzle = deal(text, Variety.HOMOPHONIC, rng)
            seconds.append(time.process_time() - start)
            fair += review(puzzle, TemperedEngine()).fair
        print(
            f"{difficulty.value}: {len(texts)} texts; {fair} of {len(seconds)} fair;"
            f" the longest deal took {1000 * max(seconds):.0f} ms"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
