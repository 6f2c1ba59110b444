"""The best distinct readings that a search has met."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.chains import TRIAL, Chains, Rules
from cryptotui.solver.kernels.intrinsics import copy, maximum, minimum
from cryptotui.solver.kernels.jit import kernel
from cryptotui.solver.kernels.reference import by_reference

WINDOW = 10.0
"""A reading that is this many nats behind the best has too little probability to keep."""
_LENGTH = 128


@by_reference
class Shortlist(NamedTuple):
    """Keys with their log-likelihoods, in no order. An empty row has minus infinity."""

    keys: NDArray[np.uint8]
    totals: NDArray[np.float64]
    fingerprints: NDArray[np.uint64]
    explored: NDArray[np.bool_]
    """Whether the key's neighbours have been offered too."""
    bar: NDArray[np.float64]
    """One number: the log-likelihood that a reading must beat to be listed."""


def new_shortlist(places: int) -> Shortlist:
    """An empty list for keys of this length."""
    return Shortlist(
        np.zeros((_LENGTH, places), np.uint8),
        np.full(_LENGTH, -np.inf),
        np.zeros(_LENGTH, np.uint64),
        np.zeros(_LENGTH, np.bool_),
        np.full(1, -np.inf),
    )


@kernel(Part.WORDS)
def offer(shortlist: Shortlist, rules: Rules, chains: Chains) -> None:
    """List the key on trial in place of the worst, unless its reading is listed already."""
    fingerprint = np.uint64(1)
    for place in range(rules.symbols):
        letter = np.uint64(minimum(chains.keys[TRIAL, place], rules.letters))
        fingerprint = (fingerprint ^ letter) * np.uint64(0x100000001B3)
    worst = 0
    for row in range(len(shortlist.totals)):
        if shortlist.fingerprints[row] == fingerprint:
            return
        if shortlist.totals[row] < shortlist.totals[worst]:
            worst = row
    total = chains.totals[TRIAL]
    shortlist.bar[0] = maximum(shortlist.bar[0], maximum(total - WINDOW, shortlist.totals[worst]))
    if total > shortlist.totals[worst]:
        copy(chains.keys[TRIAL], shortlist.keys[worst])
        shortlist.totals[worst], shortlist.fingerprints[worst] = total, fingerprint
        shortlist.explored[worst] = False
