"""The log-likelihood of a text without word breaks, by its letter n-grams."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import UNIT
from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.chains import TRIAL, Chains, Rules
from cryptotui.solver.kernels.jit import inline, kernel
from cryptotui.solver.kernels.moves import NO_WORD, random_swap
from cryptotui.solver.kernels.reference import by_reference
from cryptotui.solver.kernels.rng import Rng


@by_reference
class LetterText(NamedTuple):
    """An unbroken run of symbols, and the table that judges it."""

    cells: NDArray[np.uint8]
    """Places in the key."""
    costs: NDArray[np.uint8]
    """The n-gram table, flat."""
    order: int
    letters: int
    plain: NDArray[np.uint32]
    """Room to work in: the letters of the cells, and then their n-grams."""
    grams: NDArray[np.uint32]


@kernel(Part.NO_SPACES)
def score_letters(
    text: LetterText, chains: Chains, row: int, changed: np.uint64, least: float
) -> float:
    """The log-likelihood of the key on trial. Loops that vectorise beat tracking what changed."""
    for cell in range(len(text.cells)):
        text.plain[cell] = chains.keys[TRIAL, text.cells[cell]]
    count = len(text.cells) - text.order + 1
    for gram in range(count):
        text.grams[gram] = 0
    for offset in range(text.order):
        letters = text.plain[offset:]
        for gram in range(count):
            text.grams[gram] = text.grams[gram] * np.uint32(text.letters) + letters[gram]
    cost = 0
    for gram in range(count):
        cost += text.costs[text.grams[gram]]
    return -cost * UNIT


@inline
def propose_for_letters(
    text: LetterText, rules: Rules, chains: Chains, row: int, rng: Rng
) -> tuple[np.uint64, int]:
    """Always a swap, since there are no words to force."""
    return random_swap(rules, chains, rng), NO_WORD
