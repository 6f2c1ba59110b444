"""Random numbers whose state travels with a chain: SplitMix64, in a one-element array."""

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.kernels.intrinsics import integer
from cryptotui.solver.kernels.jit import inner

Rng = NDArray[np.uint64]


def seeded(*seeds: int) -> Rng:
    """A generator's state, from a seed and any numbers that tell its streams apart."""
    sequence = np.random.SeedSequence([seed % 2**64 for seed in seeds])
    return sequence.generate_state(1, np.uint64).astype(np.uint64)


@inner
def scramble(bits: np.uint64) -> np.uint64:
    """Spread every bit over all 64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inner
def uniform(rng: Rng) -> float:
    """A number strictly between 0 and 1."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    return float((np.int64(scramble(rng[0]) >> np.uint64(12)) + 0.5) * 2.0**-52)


@inner
def below(rng: Rng, bound: int) -> int:
    """A whole number from 0 to `bound` - 1."""
    return integer(uniform(rng) * bound)
