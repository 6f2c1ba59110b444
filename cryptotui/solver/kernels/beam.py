"""Reading a text as words, left to right, keeping the best partial readings.

Given a whole key, this finds the word breaks. Given part of one, it also picks a letter for
each open symbol as it first meets it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import RARE, STOP, UNIT, Contexts, Dictionary
from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.frontier import Frontier, begin, consider, is_beyond, keep_best
from cryptotui.solver.kernels.intrinsics import integer, maximum
from cryptotui.solver.kernels.jit import hot, inline, inner, kernel
from cryptotui.solver.kernels.lookup import NOWHERE, Memo, bit, child, lift
from cryptotui.solver.kernels.reference import by_reference
from cryptotui.solver.kernels.rng import scramble

ESCAPE = 7.0
"""The nats that it costs to spell a word out: more than with spaces, where it cannot sprawl."""
ABRUPT_END = 5.0
"""The most that a text pays for ending where a sentence would not."""
SLIP, _SLIPS_WITHIN = 7.0, 9.0
"""The nats for a wrong symbol; and how far behind a reading may be, and yet try one."""
_ROOT = 0
"""A node is in the trie if it is positive. If negative, it holds a spelled word's last letters."""

# The ways to come to a letter, as bits: on in a word, past an apostrophe, or in a new word, which
# is either in the dictionary or spelled out.
SAME_WORD, PAST_APOSTROPHE, NEW_WORD = 0b0001, 0b0010, 0b1100
_SPELLED, _IN_DICTIONARY = 0b1000, 0b0111
MAY_SLIP = 0b10000
"""With this bit too, the setter may have meant another letter."""
ANY_WAY = SAME_WORD | PAST_APOSTROPHE | NEW_WORD
NO_PAUSE = -1
CELL = np.dtype(
    [
        ("symbol", "u2"),
        ("ways", "u1"),
        ("pause", "i1"),  # The token of any punctuation before it.
        ("toggles", "?"),  # Whether its symbol starts or ceases here to tell readings apart.
    ],
    align=True,
)


@by_reference
class BeamText(NamedTuple):
    """A text, and the model that judges it."""

    cells: NDArray[np.void]
    biases: NDArray[np.float32]
    """By symbol and letter: what that choice adds to a score. Minus infinity forbids it."""
    is_exclusive: bool
    """Whether a letter may have only one symbol."""
    broken_off: float
    """The nats to leave a word half way, whether or not the text ends there."""
    heuristic: NDArray[np.float32]
    """Flat: how promising three letters in a row are. Id `letters` is an open symbol."""
    dictionary: Dictionary
    contexts: Contexts
    spelling_costs: NDArray[np.uint8]
    letters: int
    memo: Memo
    windows: NDArray[np.int32]
    """Room to work in: the later cells whose heuristic the current symbol affects."""
    ahead: NDArray[np.float64]
    """Likewise: what they promise, by its letter."""


@kernel(Part.NO_SPACES)
def read_beam(text: BeamText, front: Frontier, start: int, stop: int, count: int) -> int:
    """Take `count` readings on through these positions, and return how many there are then."""
    for position in range(start, stop):
        is_open = front.keys[position % 2, 0, text.cells[position]["symbol"]] == text.letters
        windows = _find_windows(text, position) if is_open else 0
        begin(front)
        for parent in range(count):
            _branch(text, front, position, parent, windows, is_open)
        count = keep_best(front, position, text.cells[position]["symbol"])
    if stop < len(text.cells):
        return count
    for parent in range(count):
        last = front.readings[parent]
        token, gain = _end_word(text, last["node"], last["first"], last["second"])
        stop = text.dictionary.log_probs[STOP]
        stop += lift(text.contexts, text.memo, last["second"], token, STOP)
        last["score"] += maximum(gain + maximum(stop, -ABRUPT_END), -text.broken_off)
    return count


@inline
def _branch(
    text: BeamText, front: Frontier, position: int, parent: int, windows: int, is_open: bool
) -> None:
    """Extend a reading by each letter that the next symbol can be, in this word or a new one."""
    reading, symbol = front.readings[parent], text.cells[position]["symbol"]
    key = front.keys[position % 2, parent]
    node, first, second = reading["node"], reading["first"], reading["second"]
    token, ended = (STOP, 0.0) if position == 0 else _end_word(text, node, first, second)
    ways, pause = text.cells[position]["ways"], text.cells[position]["pause"]
    before = (np.int64(second), np.int64(token))
    if pause != NO_PAUSE:
        ended += text.dictionary.log_probs[pause]
        ended += lift(text.contexts, text.memo, second, token, pause)
        before = (np.int64(token), np.int64(pause))
    elided = child(text.dictionary, node, text.letters) if node > _ROOT else NOWHERE
    if not ways & NEW_WORD and node > _ROOT:  # A word that begins as a known one may go on anyhow.
        ways, ended, before = ways | _SPELLED, 0.0, (np.int64(first), np.int64(second))
    elif not ways & NEW_WORD:
        ways |= SAME_WORD
    slips_above = front.readings[0]["score"] + front.readings[0]["heuristic"] - _SLIPS_WITHIN
    rest = reading["heuristic"] - _heuristic(text, key, position)
    if is_open:
        _look_ahead(text, key, symbol, windows)
        rest -= text.ahead[text.letters]
    for letter in range(
        0 if is_open else key[symbol], text.letters if is_open else key[symbol] + 1
    ):
        heuristic, so_far, fingerprint = rest, reading["score"], reading["fingerprint"]
        if is_open:
            so_far += text.biases[symbol, letter]
            if so_far == -np.inf or (text.is_exclusive and reading["used"] & bit(letter)):
                continue
            heuristic += text.ahead[letter]
        if is_beyond(front, so_far + heuristic + maximum(ended, 0.0)):  # No step gains anything.
            continue
        if text.cells[position]["toggles"]:
            fingerprint ^= scramble(np.uint64(symbol * 64 + letter + 1) << np.uint64(32))
        may_slip = ways & MAY_SLIP and so_far + heuristic > slips_above
        for meant in range(0 if may_slip else letter, text.letters if may_slip else letter + 1):
            for way in range(4):
                if (ways if meant == letter else ways & _IN_DICTIONARY) >> way & 1:
                    onward, gain = _step(text, node, elided, way, meant)
                    is_new = way >= 2
                    score = so_far + gain + (ended if is_new else 0.0) - SLIP * (meant != letter)
                    state = (onward, before[0], before[1]) if is_new else (onward, first, second)
                    consider(front, parent, letter, is_new, state, fingerprint, score, heuristic)


@hot
def _step(text: BeamText, node: int, elided: int, way: int, letter: int) -> tuple[int, float]:
    """Where a letter leads, and for what gain, by each of four ways to go on."""
    costs = text.dictionary.prefix_costs
    if way == 3 or (way == 0 and node < _ROOT):  # Begin to spell a word out, or go on spelling.
        size = text.letters + 2  # Spelling begins after three edges, the last context of all.
        onward, gain = _spell(text, -size * size * size if way == 3 else node, letter)
        return onward, gain - (ESCAPE if way == 3 else 0.0)
    # Follow the trie: from here, past an apostrophe that the cipher dropped, or from the root.
    source = node if way == 0 else elided if way == 1 else _ROOT
    if source == NOWHERE:
        return NOWHERE, -np.inf
    onward = child(text.dictionary, source, letter)
    if onward == NOWHERE:
        return NOWHERE, -np.inf
    return onward, ((0.0 if way == 2 else float(costs[node])) - costs[onward]) * UNIT


@hot
def _spell(text: BeamText, node: int, letter: int) -> tuple[int, float]:
    size = text.letters + 2
    gram = np.uint32((-node - 1) * size + letter)
    return -integer(gram % np.uint32(size * size * size)) - 1, -UNIT * text.spelling_costs[gram]


@inner
def _end_word(text: BeamText, node: int, first: int, second: int) -> tuple[int, float]:
    """The token of the word that ends at `node`, and what ending it adds to the score."""
    if node < _ROOT:
        token, gain = RARE, _spell(text, node, text.letters + 1)[1]
    else:
        word = text.dictionary.trie[node]["word"]
        elided = child(text.dictionary, node, text.letters)
        if elided != NOWHERE and RARE < text.dictionary.trie[elided]["word"] < word:
            word = text.dictionary.trie[elided]["word"]
        if word == RARE:
            return RARE, -text.broken_off
        token = word if word < len(text.contexts.unigram_lifts) else RARE
        gain = text.dictionary.log_probs[word] + UNIT * text.dictionary.prefix_costs[node]
    return token, gain + lift(text.contexts, text.memo, first, second, token)


@inner
def _find_windows(text: BeamText, position: int) -> int:
    symbol, count, last = text.cells[position]["symbol"], 0, position
    for later in range(position + 1, len(text.cells)):
        last = later if text.cells[later]["symbol"] == symbol else last
        if later >= 2 and later - last <= 2:
            text.windows[count] = later
            count += 1
    return count


@inner
def _look_ahead(text: BeamText, key: NDArray[np.uint8], symbol: int, windows: int) -> None:
    """What the later cells promise for each letter that a symbol may have, and for none."""
    size = len(text.ahead)
    for letter in range(size):
        text.ahead[letter] = 0.0
    for window in range(windows):
        start = stride = 0
        for position in range(text.windows[window] - 2, text.windows[window] + 1):
            other = text.cells[position]["symbol"]
            start = start * size + key[other] * (other != symbol)
            stride = stride * size + (other == symbol)
        for letter in range(size):
            text.ahead[letter] += text.heuristic[np.uint32(start + stride * letter)]


@hot
def _heuristic(text: BeamText, key: NDArray[np.uint8], position: int) -> float:
    if position < 2:
        return 0.0
    gram = 0
    for earlier in range(position - 2, position + 1):
        gram = gram * len(text.ahead) + key[text.cells[earlier]["symbol"]]
    return float(text.heuristic[np.uint32(gram)])


@kernel(Part.NO_SPACES)
def word_starts(trail: NDArray[np.int32], row: int, starts: NDArray[np.bool_]) -> None:
    """Mark the positions at which a final reading begins a word."""
    for position in range(len(trail) - 1, -1, -1):
        row, starts[position] = trail[position, row] >> 1, trail[position, row] & 1
