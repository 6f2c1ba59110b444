"""The log-likelihood of a text with word breaks, rescoring only the words that a move touches."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import FIRST_WORD, LONGEST_WORD, RARE, UNIT, Contexts, Dictionary
from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.chains import TRIAL, Chains
from cryptotui.solver.kernels.intrinsics import maximum, minimum
from cryptotui.solver.kernels.jit import hot, inline, kernel
from cryptotui.solver.kernels.lookup import NOWHERE, Memo, child, lift
from cryptotui.solver.kernels.misprints import intended
from cryptotui.solver.kernels.reference import by_reference

KNOWN_STEM = 96
"""In UNITs, the most that spelling pays to get as far as some dictionary word goes: its share."""
COMMON_WORD = -10.0
"""A word with a higher log-probability than this is not suspected of being a misprint."""
# Where punctuation is enciphered, the nats for a mark that ends a word, and for any other.
CLOSING_MARK, OTHER_MARK = 3.0, 6.0
NUMBER, DIGIT = 5.0, 1.0
"""The nats for a word that is all marks, which is most likely a number, and for each of them."""
# A move is rejected early when it is this many nats short of acceptance, with some words or
# with only their contexts still to be counted. Those very seldom make up so much.
WORD_SLACK, CONTEXT_SLACK = 20.0, 7.0

WORD = np.dtype(
    [
        ("start", "i4"),
        ("end", "i4"),
        ("places", "u8"),
        ("count", "i4"),
        ("weight", "f4"),
        ("first_entry", "i4"),
        ("last_entry", "i4"),
    ]
)
"""A distinct cipher word: its cells, its set of places, and the entries with its pattern.

A weight under one marks a name or part of a flag, whose log-probability is believed only so far.
"""


@by_reference
class Tolerance(NamedTuple):
    """What words that the dictionary lacks cost, in nats."""

    escape: float
    """To spell one out, before its letters."""
    misprint: float
    """To read one as a slip of the pen. Infinity spares the search, which is slow."""
    noise: float
    """To take one for random letters, like a password. Infinity keeps a slope in gibberish."""
    repeat: float
    """At most, to use a word again: a text that has said PIZ once is likely to say it twice."""


@by_reference
class WordText(NamedTuple):
    """A text with word breaks, and the model that judges it."""

    cells: NDArray[np.uint8]
    """The distinct words end to end, as places in the key."""
    words: NDArray[np.void]
    order: NDArray[np.int32]
    """The text as word numbers, after two of context. A pause is len(words) plus its token."""
    dictionary: Dictionary
    contexts: Contexts
    spelling_costs: NDArray[np.uint8]
    """Flat."""
    letters: int
    tolerance: Tolerance
    memo: Memo
    plain: NDArray[np.uint8]
    """Room to work in: one word's letters."""
    entry_costs: NDArray[np.int16]
    """Room to work in, for a word move."""
    supports: NDArray[np.int32]
    """Likewise."""
    noise: NDArray[np.int16]
    """Gumbel noise, in UNITs, for drawing among entries."""

    def blank_words(self, rows: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """Tokens and scores for `Chains`: unset for the words, and then those of the pauses."""
        shape = (rows, len(self.words) + FIRST_WORD)
        tokens, scores = np.zeros(shape, np.int32), np.zeros(shape, np.float32)
        tokens[:, -FIRST_WORD:] = np.arange(FIRST_WORD)
        scores[:, -FIRST_WORD:] = self.dictionary.log_probs[:FIRST_WORD]
        return tokens, scores


@kernel(Part.WORDS)
def score_words(
    text: WordText, chains: Chains, row: int, changed: np.uint64, least: float
) -> float:
    """The log-likelihood of the key on trial, which differs from `row` in the places `changed`.

    Once the change is plainly going to be less than `least`, the rest is left uncounted.
    """
    change = 0.0
    for number in range(len(text.words)):
        word = text.words[number]
        if word["places"] & changed:
            token, score = _read(text, chains, word["start"], word["end"], word["weight"])
            chains.tokens[TRIAL, number], chains.scores[TRIAL, number] = token, score
            old, floor = chains.scores[row, number], -text.tolerance.repeat
            change += (
                score - old + (word["count"] - 1) * (maximum(score, floor) - maximum(old, floor))
            )
            if change < least - WORD_SLACK:
                return float(chains.totals[row] + change)
        else:
            chains.tokens[TRIAL, number] = chains.tokens[row, number]
            chains.scores[TRIAL, number] = chains.scores[row, number]
    if change < least - CONTEXT_SLACK:
        return float(chains.totals[row] + change)
    return _in_context(text, chains)


@hot
def _in_context(text: WordText, chains: Chains) -> float:
    total, met = 0.0, 0
    first, second = chains.tokens[TRIAL, text.order[0]], chains.tokens[TRIAL, text.order[1]]
    for position in range(2, len(text.order)):
        number = text.order[position]
        token = chains.tokens[TRIAL, number]
        score = chains.scores[TRIAL, number] + lift(text.contexts, text.memo, first, second, token)
        total += maximum(score, -text.tolerance.repeat) if number < met else score
        met += number == met < len(text.words)  # Words are numbered as they first appear.
        first, second = second, token
    return total


@inline
def _read(text: WordText, chains: Chains, start: int, end: int, weight: float) -> tuple[int, float]:
    """The token that some cells spell under the key on trial, and its log-probability."""
    marks, length = 0.0, end - start
    if chains.keys[TRIAL, text.cells[end - 1]] > text.letters:
        end, marks = end - 1, CLOSING_MARK
    while start < end and chains.keys[TRIAL, text.cells[end - 1]] > text.letters:
        end, marks = end - 1, marks + OTHER_MARK
    while start < end and chains.keys[TRIAL, text.cells[start]] > text.letters:
        start, marks = start + 1, marks + OTHER_MARK
    if start == end:
        return RARE, -NUMBER - DIGIT * length

    edge, size = text.letters + 1, text.letters + 2
    one = two = three = edge
    node, cost = 0, 0
    for cell in range(start, end):
        letter = minimum(chains.keys[TRIAL, text.cells[cell]], text.letters)
        cost += text.spelling_costs[np.uint64(((three * size + two) * size + one) * size + letter)]
        three, two, one = two, one, letter
        if node != NOWHERE:
            node = child(text.dictionary, node, letter)
            cost = cost if node == NOWHERE else minimum(cost, KNOWN_STEM)
    cost += text.spelling_costs[np.uint64(((three * size + two) * size + one) * size + edge)]

    word = RARE if node == NOWHERE else text.dictionary.trie[node]["word"]
    known = -np.inf if word == RARE else text.dictionary.log_probs[word]
    if weight < 1:
        return RARE, weight * maximum(known, -cost * UNIT) - marks
    score = maximum(known, -cost * UNIT - text.tolerance.escape)
    if text.tolerance.misprint < np.inf and score < COMMON_WORD and end - start <= LONGEST_WORD:
        score = maximum(score, -text.tolerance.noise - (end - start) * math.log(text.letters))
        for cell in range(start, end):
            text.plain[cell - start] = minimum(chains.keys[TRIAL, text.cells[cell]], text.letters)
        meant, slipped = intended(text.dictionary, text.plain[: end - start], text.letters)
        if slipped - text.tolerance.misprint > score:
            word, score = meant, slipped - text.tolerance.misprint
    return word if word < len(text.contexts.unigram_lifts) else RARE, score - marks
