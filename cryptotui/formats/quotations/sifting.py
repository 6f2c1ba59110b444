"""All that is worth keeping of a source, and a count of what is not. No solver is asked."""

import re
from collections import Counter
from functools import cache
from itertools import product

from cryptotui.formats.quotations.quotation import Flaw, Text
from cryptotui.formats.quotations.sources import Source
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.lexicon import pattern_of
from cryptotui.language.model import load_model

_WORD = re.compile(r"[^\W\d_]+")
_COMMON, _COMMON_LENGTHS = 2e-4, (2, 3, 4)
"""The share of running text that makes a short word a sign of its language."""
_CLEAR_LEAD = 2
_WORDS_FOR_A_SIGN = 10


def sift(source: Source, language: str | None = None) -> tuple[dict[str, Text], Counter[Flaw]]:
    """The texts that could be puzzles, by their letters, and how many had each flaw."""
    usual = language or _usual_language(source.sample)
    kept: dict[str, Text] = {}
    flaws: Counter[Flaw] = Counter()
    for piece in source.pieces:
        for (text, author, _), letters, flaw in source.passages(piece):
            if flaw:
                flaws[flaw] += 1
            elif before := kept.get(letters):
                flaws[Flaw.REPEATED] += 1
                kept[letters] = before._replace(author=before.author or author)
            elif code := language or _language_of(text, usual):
                kept[letters] = Text(text, author, code)
            else:
                flaws[Flaw.FOREIGN] += 1
    return kept, flaws


def _usual_language(sample: str) -> str:
    words = _WORD.findall(sample.lower())
    return max(LANGUAGES, key=lambda code: sum(word in _common_words(code) for word in words))


def _language_of(text: str, usual: str) -> str | None:
    """By its short words, which is a hundred times quicker than by the models."""
    words = set(_WORD.findall(text.lower()))
    signs = {code: len(words & _common_words(code)) for code in LANGUAGES}
    best = max(signs, key=signs.__getitem__)
    if signs[best] < len(words) // _WORDS_FOR_A_SIGN:
        return None
    return best if signs[best] >= signs[usual] + _CLEAR_LEAD else usual


@cache
def _common_words(code: str) -> frozenset[str]:
    model = load_model(code)
    shapes = (shape for size in _COMMON_LENGTHS for shape in product(range(size), repeat=size))
    matches = map(model.lexicon.matching, set(map(pattern_of, shapes)))
    common = (row for letters, shares in matches for row in letters[shares > _COMMON])
    return frozenset(model.alphabet.decode(row).lower() for row in common)
