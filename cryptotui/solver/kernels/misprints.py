"""The dictionary word that a misspelled one was likeliest meant to be."""

import math

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import RARE, Dictionary
from cryptotui.solver.kernels.jit import inline, inner
from cryptotui.solver.kernels.lookup import NOWHERE, bit_count, child

# The nats for each kind of slip, once its place is chosen. A stray or wrong letter also has to
# be chosen from the alphabet.
SWAPPED, MISSING, DOUBLED, STRAY, WRONG = 1.0, 1.5, 2.5, 5.5, 4.8


@inner
def intended(dictionary: Dictionary, word: NDArray[np.uint8]) -> tuple[int, float]:
    """The best word one slip away, and the log-probability of its being written so."""
    best = (np.int64(RARE), -np.inf)
    node = 0
    for place in range(len(word) + 1):
        first = dictionary.trie[node]["first_child"]
        for other in range(first, first + np.int64(bit_count(dictionary.trie[node]["children"]))):
            best = _better(dictionary, best, other, word[place:], MISSING)
            if place < len(word):
                best = _better(dictionary, best, other, word[place + 1 :], WRONG)
        if place == len(word):
            break
        doubled = place > 0 and word[place] == word[place - 1]
        best = _better(dictionary, best, node, word[place + 1 :], DOUBLED if doubled else STRAY)
        early = child(dictionary, node, word[place + 1]) if place + 1 < len(word) else NOWHERE
        if early != NOWHERE:
            late = child(dictionary, early, word[place])
            best = _better(dictionary, best, late, word[place + 2 :], SWAPPED)
        node = child(dictionary, node, word[place])
        if node == NOWHERE:
            break
    return best[0], best[1] - math.log(len(word))


@inline
def _better(
    dictionary: Dictionary, best: tuple[int, float], node: int, rest: NDArray[np.uint8], slip: float
) -> tuple[int, float]:
    """`best`, or the word that `rest` leads to from `node` if that is likelier."""
    for letter in rest:
        if node == NOWHERE:
            return best
        node = child(dictionary, node, letter)
    word = RARE if node == NOWHERE else dictionary.trie[node]["word"]
    if word != RARE and dictionary.log_probs[word] - slip > best[1]:
        return np.int64(word), np.float64(dictionary.log_probs[word] - slip)
    return best
