"""From a ciphertext with word breaks to the arrays that the kernels score."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, islice

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE, Alphabet, code_points
from cryptotui.language.lexicon import pattern_of
from cryptotui.language.model import Model
from cryptotui.language.tables import COMMA, LONGEST_WORD, STOP, UNIT
from cryptotui.language.tokens import mark_token, tokenizer
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.solver.kernels.lookup import new_memo
from cryptotui.solver.kernels.words import WORD, Tolerance, WordText

STRICT = Tolerance(escape=6.0, misprint=np.inf, noise=np.inf, repeat=6.5)
"""About one word in 400 is in no dictionary."""

# Symbols are written as CJK characters, which the tokenizer takes for letters: a block each for
# ordinary words, names and flags. The low byte is the symbol id.
_SYMBOL, _NAME, _CODE, _END = 0x4E00, 0x4F00, 0x5000, 0x5100
# Names are often foreign. A flag is no language at all: its words only break ties.
_WEIGHTS = {_NAME: 0.5, _CODE: 0.04}
_CODE_WORD = re.compile(r"(?<!\d)\d*[\u5000-\u50ff][\d\u5000-\u50ff]*")
_LEET = str.maketrans("013457", "OIEAST")
SAMPLE_TOKENS = 70
"""A key is plain from this many words, but for its rare symbols."""
_WORDS_A_SYMBOL = 6
_MOST_ENTRIES = 16_000
# Entries are drawn by frequency to the power 1 / this, so that rarer words get their turn.
_FLATTENING = 1.3


def cipher_tokens(ciphertext: Ciphertext, alphabet: Alphabet, space: int | None) -> list[str]:
    """The words and pauses of a ciphertext in which symbol `space`, if any, is the word break."""
    ids = ciphertext.ids
    points = ids + np.uint32(_SYMBOL)
    for block, spans in ((_NAME, ciphertext.names), (_CODE, ciphertext.codes)):
        for span in spans:
            points[span.start : span.stop] = ids[span.start : span.stop] + np.uint32(block)
    marks = code_points(ciphertext.template)
    marks = np.where((marks >= _SYMBOL) & (marks < _END), _END, marks)
    points = np.where(ids == MARK, marks, points).astype("<u4")
    if space is not None:
        points[ids == space] = ord(" ")
    text = points.tobytes().decode("utf-32-le")
    if ciphertext.codes:
        text = _CODE_WORD.sub(lambda word: word[0].translate(_LEET), text)
    return tokenizer(alphabet).findall(text)


def is_word(token: str) -> bool:
    """Whether a token is a word, and not a pause or a number."""
    return token[0].isalpha()


def is_code(token: str) -> bool:
    """Whether a token is part of a flag or an address."""
    return _CODE <= ord(max(token)) < _END


def symbols_of(word: str) -> list[int]:
    """The symbol ids in a word."""
    return [ord(cell) & 0xFF for cell in word if _SYMBOL <= ord(cell) < _END]


def sample(tokens: list[str]) -> list[str]:
    """A long text's opening, and phrases from the rest for each symbol that the opening lacks."""
    if len(tokens) <= 2 * SAMPLE_TOKENS:
        return tokens
    firsts = dict(zip(reversed(tokens), range(len(tokens) - 1, -1, -1), strict=True))
    chosen = set(range(SAMPLE_TOKENS))
    for cell in sorted(set("".join(firsts))):
        if _SYMBOL <= ord(cell) < _END:
            places = sorted(place for word, place in firsts.items() if cell in word)
            for place in islice(places, _WORDS_A_SYMBOL):
                chosen.update(range(max(place - 1, 0), min(place + 2, len(tokens))))
    return [tokens[place] for place in sorted(chosen)]


def build_passage(tokens: Sequence[str], model: Model, places: int) -> tuple[WordText, bytes]:
    """The passage for keys with this many places, and the constants that must follow each key."""
    alphabet = model.alphabet
    counts = Counter(tokens)
    words = [token for token in counts if is_word(token)]
    numbers = {token: len(words) + mark_token(token) for token in counts.keys() - words}
    numbers |= {word: number for number, word in enumerate(words)}
    # A text with no punctuation at all may well begin in mid-sentence.
    opening = len(words) + (STOP if len(counts) > len(words) else COMMA)

    written = "".join(words)
    place_of, constants = {}, bytearray()
    for cell in sorted(set(written)):
        if _SYMBOL <= ord(cell) < _END and places:
            place_of[ord(cell)] = ord(cell) & 0xFF
        else:  # An apostrophe, or a letter that the cipher skipped.
            value = min(int(alphabet.encode(alphabet.fold(cell) or APOSTROPHE)[0]), len(alphabet))
            constants += b"" if value in constants else bytes([value])
            place_of[ord(cell)] = places + constants.index(value)
    cells = code_points(written.translate(place_of)).astype(np.uint8)

    table = np.zeros(len(words), WORD)
    ends = list(accumulate(map(len, words)))
    if words:
        table["start"], table["end"] = [0, *ends[:-1]], ends
        table["places"] = np.bitwise_or.reduceat(np.uint64(1) << (cells & 63), table["start"])
        table["count"] = [counts[word] for word in words]
        table["weight"] = [_WEIGHTS.get(ord(max(word)) & ~0xFF, 1.0) for word in words]
        patterns = [pattern_of(word[:LONGEST_WORD]) for word in words]
        table["first_entry"], table["last_entry"] = model.lexicon.locate(patterns)
    passage = WordText(
        cells=cells,
        words=table,
        order=np.array([opening, opening, *map(numbers.__getitem__, tokens)], np.int32),
        dictionary=model.dictionary,
        contexts=model.contexts,
        spelling_costs=model.spelling_costs.ravel(),
        letters=len(alphabet),
        tolerance=STRICT,
        memo=new_memo(),
        plain=np.empty(LONGEST_WORD, np.uint8),
        entry_costs=np.empty(_MOST_ENTRIES, np.int16),
        supports=np.empty(places + len(constants), np.int32),
        noise=_noise(),
    )
    return passage, bytes(constants)


@cache
def _noise() -> NDArray[np.int16]:
    gumbel = np.random.default_rng(0).gumbel(size=2 * _MOST_ENTRIES)
    return (-gumbel * _FLATTENING / UNIT).astype(np.int16)
