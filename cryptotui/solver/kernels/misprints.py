"""The dictionary word that a misspelled one was likeliest meant to be."""

import math

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import RARE, Dictionary
from cryptotui.solver.kernels.intrinsics import bit_count
from cryptotui.solver.kernels.jit import inner
from cryptotui.solver.kernels.lookup import NOWHERE, child

# The nats for each kind of slip, once its place is chosen. A stray or wrong letter also has to
# be chosen from the alphabet.
SWAPPED, MISSING, DOUBLED, STRAY, WRONG = 1.0, 1.5, 2.5, 5.5, 4.8
NO_APOSTROPHE = -3.0
"""Leaving one out is far commoner than all the other slips together."""
PART_WEIGHT = 0.6
"""In a compound such as BARCODE, common words are not so much likelier than rare ones."""

Guess = tuple[np.int64, float]
"""A word, and the log-probability that it was meant and was written so."""


@inner
def intended(dictionary: Dictionary, word: NDArray[np.uint8], apostrophe: int) -> Guess:
    """The best word that is one slip away; or RARE, for two words run together."""
    best = (np.int64(RARE), -np.inf)
    node = 0
    for place in range(len(word) + 1):
        first = dictionary.trie[node]["first_child"]
        for other in range(first, first + np.int64(bit_count(dictionary.trie[node]["children"]))):
            best = _better(dictionary, best, other, word, place, MISSING)
            if place < len(word):
                best = _better(dictionary, best, other, word, place + 1, WRONG)
        dropped = child(dictionary, node, apostrophe)
        best = _better(dictionary, best, dropped, word, place, NO_APOSTROPHE)
        if place == len(word):
            break
        head = dictionary.trie[node]["word"]
        if head != RARE and place >= 2 and len(word) - place >= 3:
            tail = _better(dictionary, (np.int64(RARE), -np.inf), 0, word, place, 0.0)[1]
            joined = PART_WEIGHT * (dictionary.log_probs[head] + tail)
            best = (np.int64(RARE), joined) if joined > best[1] else best
        doubled = place > 0 and word[place] == word[place - 1]
        best = _better(dictionary, best, node, word, place + 1, DOUBLED if doubled else STRAY)
        early = child(dictionary, node, word[place + 1]) if place + 1 < len(word) else NOWHERE
        if early != NOWHERE:
            late = child(dictionary, early, word[place])
            best = _better(dictionary, best, late, word, place + 2, SWAPPED)
        node = child(dictionary, node, word[place])
        if node == NOWHERE:
            break
    return best[0], best[1] - math.log(len(word))


@inner
def _better(
    dictionary: Dictionary, best: Guess, node: int, word: NDArray[np.uint8], start: int, slip: float
) -> Guess:
    """`best`, or the word that the letters from `start` lead to from `node`, if likelier."""
    for place in range(start, len(word)):
        if node == NOWHERE:
            return best
        node = child(dictionary, node, word[place])
    meant = RARE if node == NOWHERE else dictionary.trie[node]["word"]
    if meant != RARE and dictionary.log_probs[meant] - slip > best[1]:
        return np.int64(meant), float(dictionary.log_probs[meant] - np.float64(slip))
    return best
