"""The beam's partial readings: gathering their successors, and keeping the best of those."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import STOP
from cryptotui.solver.kernels.intrinsics import copy, integer, maximum, minimum
from cryptotui.solver.kernels.jit import hot, inner
from cryptotui.solver.kernels.lookup import bit
from cryptotui.solver.kernels.reference import by_reference
from cryptotui.solver.kernels.rng import scramble

PARTIAL = np.dtype(
    [
        ("used", "u8"),  # The set of letters in its key.
        ("fingerprint", "u8"),  # Of its key.
        ("score", "f8"),  # The log-likelihood so far.
        ("heuristic", "f4"),  # What its key promises for the rest of the text.
        ("node", "i4"),
        ("first", "i4"),  # The two tokens before this word.
        ("second", "i4"),
        ("parent", "i4"),
        ("letter", "u1"),
        ("is_new", "?"),  # Whether that letter begins a word.
        ("bin", "i2"),
    ]
)
BIN_NATS = 0.5
"""Successors are ranked by counting them into bins this wide, which is quicker than sorting."""
SAME_KEY_NATS = 10.0
"""Of the ways to divide one key's text into words, those this far behind are dropped."""
# Merging removes many successors, so this many are ranked for each reading that is kept.
_OVERDRAW, _ROOM = 3, 10
_GATHERED, _WITHIN, _CUTOFF, _FIRST_BIN, _BEHIND = range(5)


@by_reference
class Frontier(NamedTuple):
    """A beam of some width, and the trail that it has left."""

    readings: NDArray[np.void]
    keys: NDArray[np.uint8]
    """By the parity of the position, and by reading."""
    trail: NDArray[np.int32]
    """By position and reading: twice its parent, plus one if it began a word there."""
    successors: NDArray[np.void]
    ranked: NDArray[np.int32]
    bins: NDArray[np.int32]
    tally: NDArray[np.int64]
    seen: NDArray[np.uint64]
    """A hash table of keys and of states, which forgets on collision."""
    seen_at: NDArray[np.int32]


def new_frontier(
    key: NDArray[np.uint8], letters: int, length: int, width: int, behind: float = 1e3
) -> Frontier:
    """A beam that starts from `key`, in which a symbol that is still open has id `letters`."""
    slots = 1 << (8 * width).bit_length()
    front = Frontier(
        readings=np.zeros(width, PARTIAL),
        keys=np.empty((2, width, len(key)), np.uint8),
        trail=np.empty((length, width), np.int32),
        successors=np.empty(_ROOM * width + 4 * letters, PARTIAL),
        ranked=np.empty(_ROOM * width + 4 * letters, np.int32),
        bins=np.zeros(256 if letters in key else 64, np.int32),
        tally=np.array([0, 0, 0, 0, behind / BIN_NATS], np.int64),
        seen=np.zeros(slots, np.uint64),
        seen_at=np.zeros(slots, np.int32),
    )
    front.keys[0, 0] = key
    front.readings[["first", "second"]][0] = STOP, STOP
    front.readings["used"][0] = sum(1 << letter for letter in set(key.tolist()))
    return front


@inner
def begin(front: Frontier) -> None:
    """Get ready for the successors of the current readings."""
    for place in range(len(front.bins)):
        front.bins[place] = 0
    best = (front.readings[0]["score"] + front.readings[0]["heuristic"]) / BIN_NATS
    front.tally[_FIRST_BIN] = integer(best) + len(front.bins) // 4
    front.tally[_GATHERED] = front.tally[_WITHIN] = 0
    front.tally[_CUTOFF] = len(front.bins) - 1


@hot
def _bin(front: Frontier, promise: float) -> int:
    place = front.tally[_FIRST_BIN] - integer(promise / BIN_NATS)
    return integer(minimum(maximum(place, 0), len(front.bins) - 1))


@hot
def is_beyond(front: Frontier, promise: float) -> bool:
    """Whether enough successors are gathered already that have more promise than this."""
    return bool(_bin(front, promise) > front.tally[_CUTOFF])


@hot
def consider(
    front: Frontier,
    parent: int,
    letter: int,
    is_new: bool,
    state: tuple[int, Any, Any],
    fingerprint: np.uint64,
    score: float,
    heuristic: float,
) -> None:
    """Gather a successor, unless enough better ones are gathered already."""
    tally = front.tally
    if score == -np.inf or tally[_GATHERED] == len(front.successors):
        return
    place = _bin(front, score + heuristic)
    if place > tally[_CUTOFF]:
        return
    new = front.successors[tally[_GATHERED]]
    new["score"], new["heuristic"], new["bin"] = score, heuristic, place
    new["parent"], new["letter"], new["is_new"] = parent, letter, is_new
    new["node"], new["first"], new["second"] = state
    new["used"], new["fingerprint"] = front.readings[parent]["used"] | bit(letter), fingerprint
    front.bins[place] += 1
    tally[_GATHERED] += 1
    tally[_WITHIN] += 1
    while tally[_WITHIN] - front.bins[tally[_CUTOFF]] >= _OVERDRAW * len(front.readings):
        tally[_WITHIN] -= front.bins[tally[_CUTOFF]]
        tally[_CUTOFF] -= 1


@inner
def keep_best(front: Frontier, position: int, symbol: int) -> int:
    """Make the best distinct successors the readings, and return how many there are."""
    count, salt = 0, scramble(np.uint64(position + 1))
    for rank in range(_rank(front)):
        new = front.successors[front.ranked[rank]]
        if new["bin"] > front.successors[front.ranked[0]]["bin"] + front.tally[_BEHIND]:
            break
        leader = _first_with(front, new["fingerprint"] ^ salt)
        if leader >= 0 and new["score"] < front.readings[leader]["score"] - SAME_KEY_NATS:
            continue
        context = (np.int64(new["node"]) << 32) + (new["first"] << 16) + new["second"]
        state = scramble(new["fingerprint"] + np.uint64(context)) ^ salt
        row = _first_with(front, state)
        if row < 0:
            if count == len(front.readings):
                break
            row, count = count, count + 1
            _remember(front, state, row)
            if leader < 0:
                _remember(front, new["fingerprint"] ^ salt, row)
        elif new["score"] <= front.readings[row]["score"]:
            continue
        front.readings[row] = new
        front.trail[position, row] = 2 * new["parent"] + new["is_new"]
        copy(front.keys[position % 2, new["parent"]], front.keys[1 - position % 2, row])
        front.keys[1 - position % 2, row, symbol] = new["letter"]
    return count


@inner
def _rank(front: Frontier) -> int:
    """Order the successors within the cutoff by bin, and return how many there are."""
    total, cutoff = 0, front.tally[_CUTOFF]
    for place in range(cutoff + 1):
        front.bins[place], total = total, total + front.bins[place]
    for number in range(front.tally[_GATHERED]):
        place = front.successors[number]["bin"]
        if place <= cutoff:
            front.ranked[front.bins[place]] = number
            front.bins[place] += 1
    return total


@hot
def _first_with(front: Frontier, mark: np.uint64) -> int:
    slot = mark & np.uint64(len(front.seen) - 1)
    return integer(front.seen_at[slot]) if front.seen[slot] == mark else -1


@hot
def _remember(front: Frontier, mark: np.uint64, row: int) -> None:
    slot = mark & np.uint64(len(front.seen) - 1)
    front.seen[slot], front.seen_at[slot] = mark, row
