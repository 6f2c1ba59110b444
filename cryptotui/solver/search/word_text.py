"""From a text's words and pauses to the arrays that the word kernels score."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, compress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.language.lexicon import pattern_of
from cryptotui.language.model import Model
from cryptotui.language.tables import COMMA, LONGEST_WORD, STOP, UNIT
from cryptotui.puzzle.words import Role, Spelling, Words, pauses
from cryptotui.solver.kernels.lookup import new_memo
from cryptotui.solver.kernels.words import WORD, Tolerance, WordText

Token: TypeAlias = tuple[Spelling, int] | int
"""A word's spelling and its Role; or the model's token for a pause or a number."""

STRICT = Tolerance(escape=6.0, misprint=np.inf, noise=np.inf, repeat=6.5)
"""About one word in 400 is in no dictionary."""

WEIGHTS: dict[int, float] = {
    Role.PROSE: 1.0,
    Role.NAME: 0.5,
    Role.SITE: 0.6,
    Role.PATH: 0.5,
    Role.CODE: 0.04,
}
"""How far a word's log-probability is believed. Names are often foreign, and addresses are mostly
words and names. A flag is no language at all: its words only break ties."""
_MOST_ENTRIES = 16_000
# Entries are drawn by frequency to the power 1 / this, so that rarer words get their turn.
_FLATTENING = 1.3


def tokens_of(words: Words, taken: NDArray[np.bool_] | None = None) -> list[Token]:
    """The words in order, or those that are `taken`, each with the pauses that follow it."""
    between = {gap: pauses(gap, words.alphabet) for gap in set(words.gaps)}
    rows = zip(words.spellings, words.roles.tolist(), words.gaps[1:], strict=True)
    tokens: list[Token] = [*between[words.gaps[0]]]
    for spelling, role, gap in rows if taken is None else compress(rows, taken.tolist()):
        tokens.append((spelling, role))
        tokens += between[gap]
    return tokens


def word_text(tokens: Sequence[Token], model: Model, places: int) -> tuple[WordText, bytes]:
    """The arrays for keys with this many places, and the constants that must follow each key."""
    counts = Counter(tokens)
    words = [token for token in counts if not isinstance(token, int)]
    numbers: dict[Token, int] = {word: number for number, word in enumerate(words)}
    numbers |= {token: len(words) + token for token in counts if isinstance(token, int)}
    # A text with no punctuation at all may well begin in mid-sentence.
    opening = len(words) + (STOP if len(counts) > len(words) else COMMA)
    spellings = [spelling for spelling, _ in words]
    cells, constants = _places([cell for word in spellings for cell in word], model, places)

    table = np.zeros(len(words), WORD)
    ends = list(accumulate(map(len, spellings)))
    if words:
        table["start"], table["end"] = [0, *ends[:-1]], ends
        table["places"] = np.bitwise_or.reduceat(np.uint64(1) << (cells & 63), table["start"])
        table["count"] = [counts[word] for word in words]
        table["weight"] = [WEIGHTS[role] for _, role in words]
        patterns = [pattern_of(spelling[:LONGEST_WORD]) for spelling in spellings]
        table["first_entry"], table["last_entry"] = model.lexicon.locate(patterns)
    text = WordText(
        cells=cells,
        words=table,
        order=np.array([opening, opening, *map(numbers.__getitem__, tokens)], np.int32),
        dictionary=model.dictionary,
        contexts=model.contexts,
        spelling_costs=model.spelling_costs.ravel(),
        letters=len(model.alphabet),
        tolerance=STRICT,
        memo=new_memo(),
        plain=np.empty(LONGEST_WORD, np.uint8),
        entry_costs=np.empty(_MOST_ENTRIES, np.int16),
        supports=np.empty(places + len(constants), np.int32),
        noise=_noise(),
    )
    return text, constants


def _places(cells: list[int | str], model: Model, places: int) -> tuple[NDArray[np.uint8], bytes]:
    """Each cell's place in the key. What is not enciphered gets a constant after the key's end."""
    alphabet = model.alphabet
    values = {
        cell: min(int(alphabet.encode(alphabet.fold(cell) or APOSTROPHE)[0]), len(alphabet))
        for cell in dict.fromkeys(cells)
        if isinstance(cell, str)
    }
    constants = bytes(sorted(set(values.values())))
    place_of = {cell: places + constants.index(value) for cell, value in values.items()}
    return np.array([place_of[c] if isinstance(c, str) else c for c in cells], np.uint8), constants


@cache
def _noise() -> NDArray[np.int16]:
    gumbel = np.random.default_rng(0).gumbel(size=2 * _MOST_ENTRIES)
    return (-gumbel * _FLATTENING / UNIT).astype(np.int16)
