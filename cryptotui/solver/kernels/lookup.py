"""Looking things up in a word model: the trie, spellings, and words in context."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from cryptotui.language.tables import UNIT, Contexts, Dictionary
from cryptotui.solver.kernels.jit import inline, inner

NOWHERE = -1
Memo = NDArray[np.int64]
"""Recent lifts, each beside its three tokens. A chain asks for the same few again and again."""
_MEMO_BITS = 13


def new_memo() -> Memo:
    """An empty memo, for one model."""
    return np.full(1 << _MEMO_BITS, -1, dtype=np.int64)


@intrinsic  # type: ignore[untyped-decorator]
def bit_count(_context: Any, bits: Any) -> Any:
    """The number of ones in an unsigned integer, in one machine instruction."""
    assert isinstance(bits, types.Integer)
    return bits(bits), lambda _target, builder, _signature, arguments: builder.ctpop(arguments[0])


@inline
def bit(place: int) -> np.uint64:
    """The set that holds only `place`, modulo 64."""
    return np.uint64(1) << np.uint64(place & 63)


@inline
def child(dictionary: Dictionary, node: int, letter: int) -> int:
    """The trie node that follows `node` by `letter`, or NOWHERE."""
    children = dictionary.trie[node]["children"]
    if not children & bit(letter):
        return NOWHERE
    elder_siblings = bit_count(children & (bit(letter) - np.uint64(1)))
    return int(dictionary.trie[node]["first_child"] + np.int64(elder_siblings))


@inline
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
            return int(contexts.trigram_lifts[trigram])
        units += contexts.bigram_backoffs[context]
    bigram = _find(contexts.bigram_tokens, contexts.bigram_starts, second, token)
    if bigram != NOWHERE:
        return int(units + contexts.bigram_lifts[bigram])
    return int(units + contexts.unigram_backoffs[second] + contexts.unigram_lifts[token])


@inline
def _find(tokens: NDArray[np.uint16], starts: NDArray[np.int32], context: int, token: int) -> int:
    """Binary search among a context's followers. Ids rise from 0, so none sits beyond its own."""
    low: Any = np.int64(starts[context])
    count = min(starts[context + 1] - low, token + 1)
    while count > 1:
        half = count >> 1
        low += half * (tokens[low + half] <= token)
        count -= half
    return int(low) if count and tokens[low] == token else NOWHERE
