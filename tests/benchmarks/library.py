"""Times `cryptotui.mcmc`, in CPU time.

python tests/benchmarks/library.py war_and_peace.txt
"""

import string
import sys
from functools import partial
from pathlib import Path
from time import process_time

from cryptotui import mcmc
from cryptotui.language.training.sources import read_source

FIFTY_THREE = "= -,;:!?/.'\"()[]*" + string.digits + string.ascii_lowercase


def seconds(work):
    """The least of three tries."""
    times = []
    for _ in range(3):
        began = process_time()
        work()
        times.append(process_time() - began)
    return min(times)


def step_by_step(chain, steps):
    for _ in range(steps):
        chain.step()


def main(book):
    print("Steps a second: in bulk, step(), own proposal, own score")
    for alphabet, length in (None, 200), (None, 100_000), (FIFTY_THREE, 2000):
        matrix = mcmc.Matrix.from_text(book, alphabet)
        plain = matrix.clean(book[500_000 : 500_000 + length])
        secret = mcmc.encipher(plain, mcmc.random_key(alphabet or matrix.letters, 0))
        run = partial(mcmc.sample, secret, matrix, chains=1, seed=0)
        few = min(3000, 10**7 // length)
        rates = (
            10**6 / seconds(partial(run, steps=10**6)),
            5000 / seconds(partial(step_by_step, mcmc.Chain(secret, matrix, seed=0), 5000)),
            5000 / seconds(partial(run, steps=5000, proposal=mcmc.swap)),
            few / seconds(partial(run, steps=few, score=matrix.score)),
        )
        print(
            len(matrix.alphabet), f"symbols, {length:,} characters:", *map("{:,.0f}".format, rates)
        )
    print(f"Counting the book: {seconds(partial(mcmc.Matrix.from_text, book)):.2f} s")


if __name__ == "__main__":
    main(read_source(Path(sys.argv[1])))
