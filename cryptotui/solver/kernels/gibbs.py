"""Gibbs sampling of a many-to-one key: score every letter for one symbol at once, and draw one.

A window is a few cells in a row, whose letters are an n-gram. A term is what one window costs
one symbol in it: a row of the table, with a cost for each letter that the symbol might have.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.jit import hot, kernel
from cryptotui.solver.kernels.reference import by_reference
from cryptotui.solver.kernels.rng import Rng
from cryptotui.solver.kernels.vectors import least_lane, load, plus, prefetch, store, with_lane

SLOTS, _LONGEST_GRAM = 8, 5
"""A window has room for so many terms."""
NOISE_BITS = 12
_SLOT_LANES = np.uint8(0)
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
"""Knuth's linear congruence. Only its top bits are used, and those are sound."""


@by_reference
class GibbsText(NamedTuple):
    """A text as terms. Its arrays are flat, and indexed without a sign, which Numba would test."""

    lanes: np.uint32 | np.uint64
    """Its type has a bit for each lane of a row: one for each letter, and the rest to spare."""
    table: NDArray[np.uint8]
    free: NDArray[np.uint32]
    """The symbols that may change."""
    first_terms: NDArray[np.uint32]
    """By symbol: where its terms begin."""
    slots: NDArray[np.uint32]
    """By term: its place in `GibbsChain.rows`."""
    strides: NDArray[np.int32]
    """By term and slot: how far each row of its window moves for a step of its symbol's letter."""
    affinities: NDArray[np.float32]
    """By two symbols: what is saved if they share a letter. Whole numbers, or none at all."""
    heats: NDArray[np.float32]
    """By symbol: what the temperature is multiplied by."""
    counts: NDArray[np.uint32]
    """The different counts that symbols have."""
    ranks: NDArray[np.uint32]
    """By symbol: which of those is its own."""
    crowding: NDArray[np.float32]
    """What a letter costs, by the number of cells that it has."""
    noise: NDArray[np.float32]
    """Minus Gumbel noise. The least of some costs, each with its share of this, is a fair draw."""


@by_reference
class GibbsChain(NamedTuple):
    """A key, and all that follows from it."""

    key: NDArray[np.uint8]
    rows: NDArray[np.int32]
    """By window and slot: where that term's row begins in the table."""
    totals: NDArray[np.uint32]
    """By letter: how many cells it has."""
    joining: NDArray[np.float32]
    """By rank: a row of what one more symbol would add to each letter's crowding."""
    biases: NDArray[np.float32]
    """By symbol: a row of its own costs, less its affinities with each letter's symbols."""
    rng: Rng
    costs: NDArray[np.float32]
    """By step, or for the last one only: the row that it drew from."""
    drawn: NDArray[np.uint8]
    """Likewise, the letter that it drew."""


@kernel(Part.HOMOPHONIC)
def anneal(
    text: GibbsText, chain: GibbsChain, start: NDArray[np.uint8], temperatures: NDArray[np.float32]
) -> None:
    """From the key `start`, draw a letter for each free symbol in turn, at each temperature."""
    width = len(chain.totals)
    for symbol in range(len(start)):
        _assign(text, chain, symbol, start[symbol])
    step, is_recorded, state = 0, len(chain.drawn) > 1, chain.rng[0]
    for sweep in range(len(temperatures)):
        for turn in range(len(text.free)):
            symbol = text.free[turn]
            own, rank = chain.key[symbol], text.ranks[symbol]
            total = chain.totals[own]
            staying = text.crowding[total] - text.crowding[np.uint32(total - text.counts[rank])]
            costs = with_lane(load(chain.joining, rank * width, text.lanes), own, staying)
            costs = plus(costs, load(chain.biases, symbol * width, text.lanes), 1)
            for term in range(text.first_terms[symbol], text.first_terms[np.uint32(symbol + 1)]):
                row = np.uint32(chain.rows[text.slots[np.uint32(term)]])
                costs = plus(costs, load(text.table, row, text.lanes), 1)
            state = state * _MULTIPLIER + _INCREMENT
            noise = load(text.noise, state >> np.uint64(64 - NOISE_BITS), text.lanes)
            letter = least_lane(plus(costs, noise, temperatures[sweep] * text.heats[symbol]))
            store(costs, chain.costs, step * width)
            chain.drawn[step] = letter
            step += is_recorded
            if letter != own:
                _assign(text, chain, symbol, letter)
    chain.rng[0] = state


@hot
def _assign(text: GibbsText, chain: GibbsChain, which: int, letter: int) -> None:
    symbol, new, width = np.uint32(which), np.uint32(letter), len(chain.totals)
    old, count = chain.key[symbol], text.counts[text.ranks[symbol]]
    chain.key[symbol] = new
    for term in range(text.first_terms[symbol], text.first_terms[np.uint32(symbol + 1)]):
        window = text.slots[np.uint32(term)] & -SLOTS
        rows = load(chain.rows, window, _SLOT_LANES)
        strides = load(text.strides, term * SLOTS, _SLOT_LANES)
        store(plus(rows, strides, letter - old), chain.rows, window)
        for slot in range(_LONGEST_GRAM):  # Waiting for rows would be over half of a chain's time.
            prefetch(text.table, np.uint32(chain.rows[np.uint32(window + slot)]))
    for other in range(len(chain.key) if len(text.affinities) else 0):
        affinity = text.affinities[np.uint32(symbol * len(chain.key) + other)]
        chain.biases[np.uint32(other * width + old)] += affinity
        chain.biases[np.uint32(other * width + new)] -= affinity
    chain.totals[old] -= count
    chain.totals[new] += count
    fewer, more, crowding = chain.totals[old], chain.totals[new], text.crowding
    for rank in range(len(text.counts)):
        count = text.counts[rank]
        chain.joining[np.uint32(rank * width + old)] = crowding[fewer + count] - crowding[fewer]
        chain.joining[np.uint32(rank * width + new)] = crowding[more + count] - crowding[more]
