"""How probable a row of symbols is under each kind of cipher, whatever the key.

Each model is a Pólya urn: a symbol is the likelier for having been seen before in the same
context. That is the exact average over a Dirichlet prior, so the unknown key is paid for. The
models differ in which places share an urn, and in whether a symbol's neighbours tell of it.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ids: TypeAlias = NDArray[np.intp]
Chances: TypeAlias = NDArray[np.float64]
"""The probability of each symbol of a text, given those before it."""

LANGUAGE, BLURRED, FAINT = 1.3, 4.0, 16.0
"""Dirichlet parameters: for shares as uneven as a language's letters, and ever less so."""
_CONTACTS = (30.0, 14.0, 6.0)
"""How many sightings of one, two or three letters teach as much as the shorter context does."""
_BLOCKS = (18.0, 10.0)
"""Likewise for the start of a block, and for that with the block before it."""
_BIFID_EVENNESS = 2.0
"""The halves of a Bifid's blocks have shares a little more even than a language's."""


def earlier(keys: Ids) -> Ids:
    """How often each key has occurred before."""
    order = keys.argsort(kind="stable")
    ranked, counts = keys[order], np.empty_like(keys)
    counts[order] = np.arange(len(keys)) - ranked.searchsorted(ranked)
    return counts


def urn(ids: Ids, contexts: Ids, expected: Chances | float, strength: float) -> Chances:
    """With an urn for each context, which begins with `strength` balls in the expected shares."""
    seen = earlier(contexts * (int(ids.max()) + 1) + ids)
    return (seen + strength * expected) / (earlier(contexts) + strength)


def shares(ids: Ids, kinds: int, evenness: float, alphabets: Ids | None = None) -> Chances:
    """Unrelated symbols, with shares of their own in each alphabet."""
    alphabets = np.zeros_like(ids) if alphabets is None else alphabets
    return urn(ids, alphabets, 1 / kinds, evenness * kinds)


def with_contacts(ids: Ids, chances: Chances, alphabets: Ids | None = None) -> Chances:
    """The same, where pairs and longer runs recur as they do in a language."""
    contexts = np.zeros_like(ids) if alphabets is None else alphabets
    for back, strength in enumerate(_CONTACTS, 1):
        contexts = contexts * (int(ids.max()) + 1) + _before(ids, back)
        chances = urn(ids, contexts, chances, strength)
    return chances


def in_blocks(ids: Ids, kinds: int, size: int, evenness: float) -> Chances:
    """Each block of symbols is enciphered as one, so only whole blocks recur, or runs of them."""
    places = np.arange(len(ids)) % size
    chances = shares(ids, kinds, evenness, places)
    for blocks, strength in enumerate(_BLOCKS):
        contexts = places
        for back in range(1, size * (blocks + 1)):
            contexts = contexts * kinds + _before(ids, back) * (back <= places + size * blocks)
        is_told = places + blocks > 0
        chances = np.where(is_told, urn(ids, contexts, chances, strength), chances)
    return chances


def as_bifid(ids: Ids, kinds: int, size: int) -> Chances:
    """Blocks whose first half spells the letters' rows in a square, and the second their columns.

    So each half has its own shares, and a symbol tells of the one that is half a block later.
    """
    halves = np.sign(2 * (np.arange(len(ids)) % size) + 1 - size) + 1  # An odd block has a middle.
    chances = shares(ids, kinds, _BIFID_EVENNESS, halves)
    paired = urn(ids, halves * kinds + _before(ids, (size + 1) // 2), chances, _CONTACTS[0])
    return np.where(halves == 2, paired, chances)


def without_doubles(ids: Ids, kinds: int, chances: Chances) -> Chances:
    """Pairs as Playfair makes them, whose two letters all but never are the same."""
    is_second, is_double = np.arange(len(ids)) % 2 == 1, ids == _before(ids, 1)
    return chances * np.where(is_second, np.where(is_double, 0.01, (kinds + 1) / kinds), 1.0)


def total(chances: Chances) -> float:
    """The log-probability of the whole text."""
    return float(np.log(chances).sum())


def coincidence(ids: Ids, alphabets: Ids | None = None) -> float:
    """The index of coincidence: the chance that two symbols of one alphabet are the same."""
    alphabets = np.zeros_like(ids) if alphabets is None else alphabets
    alike = earlier(alphabets * (int(ids.max()) + 1) + ids)
    return float(alike.sum() / max(1, earlier(alphabets).sum()))


def _before(ids: Ids, back: int) -> Ids:
    """The symbol that is so far back from each, with the end joined to the start."""
    back %= len(ids)
    return np.concatenate([ids[len(ids) - back :], ids[: len(ids) - back]])
