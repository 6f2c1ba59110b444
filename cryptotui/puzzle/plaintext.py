"""Whether text already reads as one of the shipped languages, with no key at all."""

import re
from functools import cache, lru_cache
from math import exp, log
from typing import NamedTuple

from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.model import load_model
from cryptotui.language.tables import UNIT
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.ciphertext import WORD

_SAMPLE = 600
"""Characters that are enough to judge by."""
_UNLISTED = 0.1
"""The share of words, such as names, that are spelled like the language but are not listed."""
_HOPELESS = -20.0
"""Log-odds from which the rest of a text is not worth reading."""
_SURE, _SURE_A_LETTER = 7.0, 0.45
"""The log-odds of plaintext. Prose gains about 1.4 a letter, and 0.9 without its spaces."""
_UNSPEAKABLE = re.compile(
    r"\b[B-DF-HJ-NP-TV-XZ]{3,}\b|[B-DF-HJ-NP-TV-XZ]{6}|Q[B-TV-Z]|[JQVX][B-DFGJKMNQVWXZ]"
)
_LETTERS_A_STUMBLE = 40
"""Only ciphertext is unspeakable more often than this, which settles it with no model opened."""


class Verdict(NamedTuple):
    """How well a text reads in the language that suits it best."""

    log_odds: float
    """Of its being plain, against its being enciphered."""
    language: str
    letters: int
    """How many letters were judged."""

    @property
    def is_plain(self) -> bool:
        """Whether it reads so well that no key could be wanted."""
        return self.log_odds > max(_SURE, _SURE_A_LETTER * self.letters)


def judge(text: str) -> Verdict:
    """How well the start of `text` reads as it stands."""
    sample = text[:_SAMPLE].upper()
    words = list(dict.fromkeys(WORD.findall(sample)))
    letters = sum(map(len, words))
    if not words:
        return Verdict(0.0, "en", 0)
    allowed = 1 + len(sample) // _LETTERS_A_STUMBLE
    # Capitals amid small letters may be initials, or a sample of the cipher.
    if len(set(_UNSPEAKABLE.findall(sample))) > allowed * (1 if sample == text[:_SAMPLE] else 2):
        return Verdict(-float(letters), "en", letters)
    verdicts = (Verdict(_log_odds(words, code), code, letters) for code in LANGUAGES)
    return max(verdicts, key=lambda verdict: verdict.log_odds)


def plain_language(text: str) -> str | None:
    """The code of the language in which `text` is plainly written, if there is one."""
    verdict = judge(text[max(0, (len(text) - _SAMPLE) // 2) :])
    return verdict.language if verdict.is_plain else None


def _log_odds(words: list[str], code: str) -> float:
    total = 0.0
    for word in words:
        total += _word_log_odds(word, code)
        if total < _HOPELESS:
            break
    return total


@lru_cache(maxsize=4096)
def _word_log_odds(word: str, code: str) -> float:
    """A plain word is listed, or at least well spelled; an enciphered one is any letters at all."""
    model = load_model(code)
    word, size = model.alphabet.fold(word), len(model.alphabet)
    letters = [letter for letter in model.alphabet.encode(word).tolist() if letter < size]
    # Even prose may quote a sample of ciphertext, so one word can count only so far against it.
    floor = -2 - len(word) / 2
    if len(letters) < len(word.replace("'", "")):
        return floor
    uniform = -len(letters) * log(size)
    spelled = log(_UNLISTED) + _spelling_log_prob(letters, code) - uniform
    listed = model.lexicon.log_prob(word)
    if listed is None:
        return max(spelled, floor)
    return log(exp(spelled) + exp(listed - length_log_prob(len(letters)) - uniform))


def _spelling_log_prob(letters: list[int], code: str) -> float:
    tables = _letter_costs(code)
    size, cost, gram = len(tables[0]), 0, 0
    for place, letter in enumerate(letters):
        gram = gram % (size * size) * size + letter
        cost += tables[min(place, 2)][gram]
    return -cost * UNIT


@cache
def _letter_costs(code: str) -> list[bytes]:
    """The costs of letter 1-grams, 2-grams and 3-grams, flat, for quick look-ups from Python."""
    return [costs.tobytes() for costs in load_model(code).letter_costs[:3]]
