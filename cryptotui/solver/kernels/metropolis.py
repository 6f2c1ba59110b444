"""Plain Metropolis on letter pairs: the one chain under both the classic engine and the lab."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.intrinsics import copy, minimum
from cryptotui.solver.kernels.jit import inner, kernel
from cryptotui.solver.kernels.rng import Rng, below, uniform

STEP = np.dtype(
    [
        ("first", np.uint8),
        ("second", np.uint8),
        ("first_value", np.uint8),
        ("second_value", np.uint8),
        ("accepted", np.bool_),
        ("change", np.float64),
        ("draw", np.float64),
        ("temperature", np.float64),
        ("log_likelihood", np.float64),
    ],
    align=True,
)
"""One proposal: two places, the values that they held before it, and what became of it."""


class Target(NamedTuple):
    """The distribution over keys. It needs only the text's pair counts, however long the text."""

    pairs: NDArray[np.float64]
    """How often the ciphertext has one place's symbol straight after another's."""
    scores: NDArray[np.float64]
    """The log-probability of one value straight after another."""
    allowed: NDArray[np.bool_]
    free: NDArray[np.intp]
    """The places that may be swapped: at least two."""


class ChainState(NamedTuple):
    """All that a chain needs in order to go on. The kernel changes it in place."""

    key: NDArray[np.uint8]
    best: NDArray[np.uint8]
    log_likelihoods: NDArray[np.float64]
    """Those of `key` and of `best`."""
    rng: Rng


@inner
def swap_change(target: Target, key: NDArray[np.uint8], a: int, b: int) -> float:
    """What swapping places `a` and `b` adds to the log-likelihood. Only their pairs matter."""
    pairs, scores = target.pairs, target.scores
    x, y = key[a], key[b]
    if not (target.allowed[a, y] and target.allowed[b, x]):
        return -math.inf
    change = (pairs[a, a] - pairs[b, b]) * (scores[y, y] - scores[x, x])
    change += (pairs[a, b] - pairs[b, a]) * (scores[y, x] - scores[x, y])
    for other in range(len(key)):
        if other != a and other != b:
            z = key[other]
            change += (pairs[a, other] - pairs[b, other]) * (scores[y, z] - scores[x, z])
            change += (pairs[other, a] - pairs[other, b]) * (scores[z, y] - scores[z, x])
    return float(change)


@kernel(Part.CLASSIC)
def metropolis(
    target: Target,
    state: ChainState,
    temperatures: NDArray[np.float64],
    wanted: int,
    steps: NDArray[np.void],
    proposed: NDArray[np.uint8],
) -> int:
    """Fill `steps` with proposals, or stop once `wanted` are accepted. Returns how many it made.

    There is one temperature, or one for each step. `proposed` is empty, or takes each step's key.
    """
    key, best, log_likelihoods, rng = state
    choices = len(target.free)
    for made in range(len(steps)):
        if wanted == 0:
            return made
        pick = below(rng, choices)
        first = target.free[pick]
        second = target.free[(pick + 1 + below(rng, choices - 1)) % choices]
        change = swap_change(target, key, first, second)
        draw = uniform(rng)
        temperature = temperatures[made if len(temperatures) > 1 else 0]
        accepted = draw < math.exp(minimum(0.0, change / temperature))

        step = steps[made]
        step["first"], step["first_value"] = first, key[first]
        step["second"], step["second_value"] = second, key[second]
        step["change"], step["draw"], step["accepted"] = change, draw, accepted
        step["temperature"] = temperature
        if len(proposed):
            copy(key, proposed[made])
            proposed[made, first], proposed[made, second] = key[second], key[first]

        if accepted:
            wanted -= 1
            key[first], key[second] = key[second], key[first]
            log_likelihoods[0] += change
            if log_likelihoods[0] > log_likelihoods[1]:
                log_likelihoods[1] = log_likelihoods[0]
                copy(key, best)
        step["log_likelihood"] = log_likelihoods[0]
    return len(steps)


@kernel(Part.CLASSIC)
def swap_changes(target: Target, key: NDArray[np.uint8], changes: NDArray[np.float64]) -> None:
    """Fill in the change that each swap of two free places would make, the lower place first."""
    for first in target.free:
        for second in target.free:
            if first < second:
                changes[first, second] = swap_change(target, key, first, second)
