"""From a square of numbers to transition probabilities, whatever the numbers are."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cryptotui.arguments import expect, non_negative
from cryptotui.errors import InputError

Numbers: TypeAlias = NDArray[np.float64]

_ROUNDING = 0.06
"""How far from 1 a row of probabilities may sum, once it is rounded to two places."""
_LARGEST_COUNT = 2**53
"""Every float beyond this is a whole number."""
_MOSTLY = 0.8
_SQUARINGS = 40
"""They make 2**40 steps, after which any chain has forgotten its start."""


def shares(counts: NDArray[np.number]) -> Numbers:
    """Each count as a share of its row. An empty row stays empty."""
    sums = counts.sum(axis=1, keepdims=True)
    return np.asarray(counts / np.where(sums > 0, sums, 1), np.float64)


def smoothed(counts: NDArray[np.number], smoothing: float) -> Numbers:
    """The shares, after `smoothing` is added to each count. An empty row is spread evenly."""
    non_negative("smoothing", smoothing)
    weights = counts.astype(np.float64) + smoothing
    weights[~weights.any(axis=1)] = 1
    return shares(weights)


def stationary(probabilities: Numbers) -> Numbers:
    """The distribution that a step of the chain leaves as it is."""
    # A chain that rests half of the time has the same one, and reaches it even if it is periodic.
    steps = (probabilities + np.eye(len(probabilities))) / 2
    for _ in range(_SQUARINGS):
        steps = shares(steps @ steps)
    return np.asarray(steps.mean(axis=0))


def interpreted(
    numbers: Numbers, symbols: str, smoothing: float, transposed: bool | None
) -> tuple[Numbers, NDArray[np.int64] | None]:
    """The probabilities that some numbers give, and the numbers themselves if they are counts."""
    expect("transposed", transposed, bool | None, "True, False or None")
    if (numbers <= 0).all() and numbers.any():
        numbers = _from_logs(numbers)
    if not (is_usable := np.isfinite(numbers) & (numbers >= 0)).all():
        row, column = np.argwhere(~is_usable)[0]
        pair, value = symbols[row] + symbols[column], numbers[row, column]
        raise InputError(f"values has {value} for {pair!r}, which is no count or probability")
    if not numbers.any():
        raise InputError("values are all 0")
    if _is_transposed(numbers, symbols) if transposed is None else transposed:
        numbers = np.ascontiguousarray(numbers.T)
    is_whole = (numbers == numbers.round()).all() and numbers.sum() < _LARGEST_COUNT
    if is_whole and _unevenness(numbers, totals=(1,)) > 0:  # A lone 1 in each row is no count.
        counts = numbers.astype(np.int64)
        return smoothed(counts, smoothing), counts
    return smoothed(numbers, 0), None


def _from_logs(logs: Numbers) -> Numbers:
    """Probabilities from logs, in whichever base makes rows, columns or the whole sum to 1."""
    powers = [np.power(base, logs) for base in (np.e, 2.0, 10.0)]
    return min(powers, key=lambda p: min(_unevenness(p), _unevenness(p.T), abs(p.sum() - 1)))


def _unevenness(numbers: Numbers, totals: tuple[int, ...] = (1, 100)) -> float:
    """How far the rows are from each summing to 1, or to 100 per cent. Empty rows aside."""
    sums = numbers.sum(axis=1)
    return min(float(np.abs(sums[sums > 0] / total - 1).max(initial=0)) for total in totals)


def _is_transposed(numbers: Numbers, symbols: str) -> bool:
    rows, columns = _unevenness(numbers), _unevenness(numbers.T)
    if min(rows, columns) < _ROUNDING:
        return rows > 2 * columns + 1e-9
    # Counts sum alike both ways. But U mostly follows Q, and in no language mostly comes before it.
    q, u = (symbols.lower().find(letter) for letter in "qu")
    return min(q, u) >= 0 and bool(
        numbers[u, q] > _MOSTLY * numbers[:, q].sum() and numbers[q, u] < _MOSTLY * numbers[q].sum()
    )
