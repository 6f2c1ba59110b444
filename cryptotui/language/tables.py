"""The arrays of a word model, in the form in which they are stored and searched."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNIT = 0.125
"""The nats in one step of a one-byte log-probability."""

# Tokens are what n-grams are made of: these three, and then the words from the commonest down.
RARE = 0
"""Any word that has no token of its own, in the dictionary or not."""
STOP = 1
"""The end of a sentence, and the context in which the next begins."""
COMMA = 2
FIRST_WORD = 3

LONGEST_WORD = 24
TRIE_NODE = np.dtype([("children", "<u8"), ("first_child", "<i4"), ("word", "<i4")])


class Dictionary(NamedTuple):
    """The words, found by spelling or by pattern. A word's id is also its token, if it has one."""

    log_probs: NDArray[np.float32]
    """By word id, with no context."""
    trie: NDArray[np.void]
    """Breadth first. `children` has a bit for each letter; `word` is RARE where none ends."""
    prefix_costs: NDArray[np.uint8]
    """By trie node: minus the log-probability, in UNITs, that a word begins so."""
    patterns: NDArray[np.uint8]
    """A row for each pattern of repeats (THAT is 1, 2, 3, 1, 0, ...), in sorted order."""
    pattern_starts: NDArray[np.int32]
    """Where each pattern's entries begin in `entries`, and then where they end."""
    entries: NDArray[np.int32]
    """Word ids, by pattern and then from the likeliest down."""
    spellings: NDArray[np.uint8]
    """By position and entry, so that one position of many words can be compared at once."""
    entry_costs: NDArray[np.uint8]
    """By entry: minus the word's log-probability, in UNITs."""
    letter_sets: NDArray[np.uint32]
    """By entry: a bit for each of its letter ids, modulo 32."""


class Contexts(NamedTuple):
    """A backoff trigram model, as lifts: log P(token | context) - log P(token), in UNITs."""

    unigram_lifts: NDArray[np.int8]
    """By token, for a context in which it was never seen."""
    unigram_backoffs: NDArray[np.int8]
    bigram_starts: NDArray[np.int32]
    """By first token: where its sorted followers begin in `bigram_tokens`."""
    bigram_tokens: NDArray[np.uint16]
    bigram_lifts: NDArray[np.int8]
    bigram_backoffs: NDArray[np.int8]
    trigram_starts: NDArray[np.int32]
    """By bigram: where its sorted followers begin in `trigram_tokens`."""
    trigram_tokens: NDArray[np.uint16]
    trigram_lifts: NDArray[np.int8]
