"""Looking things up in a word model: the trie, spellings, and words in context."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import UNIT, Contexts, Dictionary
from cryptotui.solver.kernels.intrinsics import bit_count, integer, minimum
from cryptotui.solver.kernels.jit import hot, inner

NOWHERE = -1
Memo = NDArray[np.int64]
"""Recent lifts, each beside its three tokens. A chain asks for the same few again and again."""
_MEMO_BITS = 13


def new_memo() -> Memo:
    """An empty memo, for one model."""
    return np.full(1 << _MEMO_BITS, -1, dtype=np.int64)


@inner
def bit(place: int) -> np.uint64:
    """The set that holds only `place`, modulo 64."""
    return np.uint64(1) << np.uint64(place & 63)


@hot
def child(dictionary: Dictionary, node: int, letter: int) -> int:
    """The trie node that follows `node` by `letter`, or NOWHERE."""
    children = dictionary.trie[node]["children"]
    if not children & bit(letter):
        return NOWHERE
    elder_siblings = bit_count(children & (bit(letter) - np.uint64(1)))
    return integer(dictionary.trie[node]["first_child"] + np.int64(elder_siblings))


@hot
def lift(contexts: Contexts, memo: Memo, first: int, second: int, token: int) -> float:
    """log P(token | first, second) - log P(token)."""
    gram = (np.int64(first) << 32) | (np.int64(second) << 16) | token
    slot = (np.uint64(gram) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _MEMO_BITS)
    if memo[slot] >> 12 != gram:
        memo[slot] = (gram << 12) | (_backed_off(contexts, first, second, token) + 2048)
    return float(((memo[slot] & 4095) - 2048) * UNIT)


@inner
def _backed_off(contexts: Contexts, first: int, second: int, token: int) -> int:
    units = 0
    context = _find(contexts.bigram_tokens, contexts.bigram_starts, first, second)
    if context != NOWHERE:
        trigram = _find(contexts.trigram_tokens, contexts.trigram_starts, context, token)
        if trigram != NOWHERE:
            return integer(contexts.trigram_lifts[trigram])
        units += contexts.bigram_backoffs[context]
    bigram = _find(contexts.bigram_tokens, contexts.bigram_starts, second, token)
    if bigram != NOWHERE:
        return integer(units + contexts.bigram_lifts[bigram])
    return integer(units + contexts.unigram_backoffs[second] + contexts.unigram_lifts[token])


@hot
def _find(tokens: NDArray[np.uint16], starts: NDArray[np.int32], context: int, token: int) -> int:
    """Binary search among a context's followers. Ids rise from 0, so none sits beyond its own."""
    low: Any = np.int64(starts[context])
    count = minimum(starts[context + 1] - low, token + 1)
    while count > 1:
        half = count >> 1
        low += half * (tokens[low + half] <= token)
        count -= half
    return integer(low) if count and tokens[low] == token else NOWHERE
