"""The state of a ladder of chains: a row for each replica, and one for the key on trial."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.kernels.intrinsics import copy
from cryptotui.solver.kernels.jit import hot
from cryptotui.solver.kernels.reference import by_reference

TRIAL = 0
"""The row of the proposed key. Replicas follow it."""
EVERY_PLACE = np.uint64(2**64 - 1)


@by_reference
class Rules(NamedTuple):
    """What a proposal may do to a key."""

    free: NDArray[np.intp]
    """The places that may change. The first `free_symbols` belong to symbols."""
    free_symbols: int
    symbols: int
    letters: int
    """The size of the alphabet. Every value from here up is some mark, and all score alike."""
    allowed: NDArray[np.bool_]


@by_reference
class Chains(NamedTuple):
    """Keys, with the parts of their scores that a move seldom changes."""

    keys: NDArray[np.uint8]
    totals: NDArray[np.float64]
    """Log-likelihoods."""
    tokens: NDArray[np.int32]
    """What each distinct cipher word reads as."""
    scores: NDArray[np.float32]
    """The log-probability of each distinct word, out of context."""


@hot
def copy_key(chains: Chains, source: int, target: int) -> None:
    """Overwrite one row's key with another's."""
    copy(chains.keys[source], chains.keys[target])


@hot
def adopt_trial(chains: Chains, row: int) -> None:
    """Move a replica to the key on trial."""
    copy_key(chains, TRIAL, row)
    chains.totals[row] = chains.totals[TRIAL]
    copy(chains.tokens[TRIAL], chains.tokens[row])
    copy(chains.scores[TRIAL], chains.scores[row])
