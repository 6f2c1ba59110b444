"""Laying out words and n-grams as the arrays that a model stores."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import Alphabet
from cryptotui.language.lexicon import pattern_of
from cryptotui.language.tables import (
    FIRST_WORD,
    LONGEST_WORD,
    TRIE_NODE,
    UNIT,
    Contexts,
    Dictionary,
)
from cryptotui.language.training.backoff import BITS, LAST, Backoff, Floats, Level
from cryptotui.language.training.letters import as_costs


def pack_dictionary(words: Sequence[str], probs: Floats, alphabet: Alphabet) -> Dictionary:
    """The dictionary of `words`, whose ids start at FIRST_WORD. `probs` goes by id."""
    spelled = {n: alphabet.encode(word).tobytes() for n, word in enumerate(words, FIRST_WORD)}
    pattern = {n: pattern_of(word) for n, word in enumerate(words, FIRST_WORD)}
    entries = sorted(spelled, key=lambda word: (pattern[word], -probs[word]))
    patterns, counts = np.unique(_padded(pattern[word] for word in entries), return_counts=True)
    letter_sets = [sum({1 << letter % 32 for letter in spelled[word]}) for word in entries]
    return Dictionary(
        np.log(probs).astype(np.float16).astype(np.float32),  # Rounded, so that it compresses.
        *_trie(spelled, probs),
        patterns=_as_rows(patterns),
        pattern_starts=np.append(0, counts.cumsum()).astype(np.int32),
        entries=np.array(entries, dtype=np.int32),
        spellings=_as_rows(_padded(spelled[word] for word in entries)).T.copy(),
        entry_costs=as_costs(probs[entries]),
        letter_sets=np.array(letter_sets, dtype=np.uint32),
    )


def pack_contexts(model: Backoff) -> Contexts:
    """A trigram model as sorted followers with one-byte lifts."""
    unigrams, bigrams, trigrams = model.levels

    def lifts(level: Level) -> NDArray[np.int8]:
        return _as_units(level.probs / model.frequencies[level.grams & LAST])

    def starts(contexts: Level, level: Level) -> NDArray[np.int32]:
        firsts = (level.grams >> BITS).searchsorted(contexts.grams)
        return np.append(firsts, len(level.grams)).astype(np.int32)

    return Contexts(
        unigram_lifts=lifts(unigrams),
        unigram_backoffs=_as_units(unigrams.backoffs),
        bigram_starts=starts(unigrams, bigrams),
        bigram_tokens=(bigrams.grams & LAST).astype(np.uint16),
        bigram_lifts=lifts(bigrams),
        bigram_backoffs=_as_units(bigrams.backoffs),
        trigram_starts=starts(bigrams, trigrams),
        trigram_tokens=(trigrams.grams & LAST).astype(np.uint16),
        trigram_lifts=lifts(trigrams),
    )


def _padded(words: Iterable[bytes]) -> NDArray[np.bytes_]:
    return np.array(list(words), dtype=f"S{LONGEST_WORD}")


def _as_rows(words: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    return words.view(np.uint8).reshape(-1, LONGEST_WORD)


def _as_units(ratios: Floats) -> NDArray[np.int8]:
    """Logs in even numbers of UNITs: finer steps cost megabytes and solve nothing more."""
    return np.asarray((np.rint(np.log(ratios) / UNIT / 2) * 2).clip(-128, 126), dtype=np.int8)


def _trie(spelled: dict[int, bytes], probs: Floats) -> tuple[NDArray[np.void], NDArray[np.uint8]]:
    prefixes = {spelling[:end] for spelling in spelled.values() for end in range(len(spelling) + 1)}
    ordered = sorted(prefixes, key=lambda prefix: (len(prefix), prefix))
    node_of = {prefix: node for node, prefix in enumerate(ordered)}
    children, first_child = [0] * len(ordered), [0] * len(ordered)
    ends = [node_of[spelling] for spelling in spelled.values()]
    mass = np.bincount(ends, probs[list(spelled)], len(ordered)).astype(np.float64)
    for node in range(len(ordered) - 1, 0, -1):
        parent = node_of[ordered[node][:-1]]
        children[parent] |= 1 << ordered[node][-1]
        first_child[parent] = node
        mass[parent] += mass[node]
    trie = np.zeros(len(ordered), dtype=TRIE_NODE)
    trie["children"], trie["first_child"] = children, first_child
    trie["word"][ends] = list(spelled)
    return trie, as_costs(mass, coarseness=2)
