"""How well words read as a language: the one score by which any span of text is judged."""

import re
from collections.abc import Sequence
from functools import cache
from math import inf, log

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import APOSTROPHE, LANGUAGES, code_points, from_code_points
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.ciphertext import WORD

_UNLISTED = log(0.1)
"""The share of words, such as names, that are spelled like the language but are not listed."""
# Even prose may quote a sample of ciphertext, so a word can count only so far against it.
_WORST_A_WORD, _WORST_A_LETTER = -2.0, -1.0
_TRADE_WORD, _TRADE_WORD_ODDS = re.compile(r"CRYPT|CIPHER|ISTOCRAT|CTF|\b(?:HTB|THM)\b"), 8.0
"""Words like CRYPTOQUIP and the prefixes of flags, which no dictionary has and puzzles do."""
_UNSPEAKABLE, _LONGEST_ABBREVIATION = -0.7, 3
"""A longer word with lower log-odds a letter is not worth looking up."""
_MOST_LOOKUPS = 40_000
_BORROWED = 3.0
"""What a word costs for being in another language than the rest."""
_EXPECTED = 8.0
"""The log-odds of English."""
_SAMPLE = 600
_ENDS, _BLOCK, _MARGIN, _TELLING = 5_000, 10, 25, 5.0
"""In a long text, three blocks with such log-odds have so many blocks around them looked at."""
_SURE, _SURE_A_LETTER = 7.0, 0.45
"""The log-odds of plaintext. Prose gains about 1.4 a letter, and 0.7 without its spaces."""


def word_odds(words: Sequence[str], model: Model, alone: bool = True) -> NDArray[np.float64]:
    """The log-odds that each is language and not random letters. A run's pieces are not alone."""
    if not words:
        return np.empty(0)
    folded = model.alphabet.fold("\n".join(["", *words]))
    letters = folded.replace(APOSTROPHE, "")
    starts = np.flatnonzero(code_points(letters) == ord("\n"))
    sizes = np.diff(starts, append=len(letters)) - 1
    ids = model.alphabet.encode("\n\n" + letters).clip(max=len(model.alphabet))
    spelled = np.add.reduceat(_trigram_odds(model)[ids[:-2], ids[1:-1], ids[2:]], starts)
    worst = _WORST_A_WORD + _WORST_A_LETTER * sizes
    odds: NDArray[np.float64] = np.maximum(spelled + _UNLISTED * alone, worst)
    if alone:
        speakable = (spelled > _UNSPEAKABLE * sizes) | (sizes <= _LONGEST_ABBREVIATION)
        capitals = folded.split("\n")[1:]
        sought = np.flatnonzero(speakable)[:_MOST_LOOKUPS]
        listed = [_listed_log_odds(capitals[at], model) for at in sought.tolist()]
        odds[sought] = np.logaddexp(odds[sought], listed)
        if _TRADE_WORD.search(folded):
            odds[[bool(_TRADE_WORD.search(word)) for word in capitals]] = _TRADE_WORD_ODDS
    return odds


def odds_as_written(words: Sequence[str], alone: bool = True) -> tuple[NDArray[np.float64], str]:
    """`word_odds` in the shipped language that suits the words best, and its code."""
    each = {code: word_odds(words, load_model(code), alone) for code in LANGUAGES}
    code = max(each, key=lambda code: each[code].clip(min=0).sum() + _EXPECTED * (code == "en"))
    return np.maximum(each[code], np.maximum.reduce([*each.values()]) - _BORROWED), code


def plain_language(text: str) -> str | None:
    """The code of the language in which `text` is plainly written, if there is one."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    words = list(dict.fromkeys(WORD.findall(text[start : start + _SAMPLE].upper())))
    odds, code = odds_as_written(words)
    return code if odds.sum() > max(_SURE, _SURE_A_LETTER * sum(map(len, words))) else None


def focused(text: str, model: Model, readable: bool) -> str:
    """A long text, blank but for its ends and the parts that seem `readable`, or else seem not.

    Letter trigrams are enough to say where its words are worth a closer look.
    """
    if len(text) < 4 * _ENDS:
        return text
    capitals = text.upper()
    if len(capitals) != len(text):
        capitals = text.replace("ß", "s").encode("latin-1", "replace").upper().decode("latin-1")
    ids = model.alphabet.encode("  " + capitals).clip(max=len(model.alphabet))
    blocks = np.arange(0, len(text), _BLOCK)
    odds = np.add.reduceat(_trigram_odds(model)[ids[:-2], ids[1:-1], ids[2:]], blocks)
    telling = np.convolve(odds, [1, 1, 1], "same") * (1 if readable else -1) > _TELLING
    kept = np.convolve(telling, np.ones(_MARGIN), "same").repeat(_BLOCK)[: len(text)] > 0
    kept[:_ENDS] = kept[-_ENDS:] = True
    return from_code_points(np.where(kept, code_points(text), ord(" ")))


def _listed_log_odds(word: str, model: Model) -> float:
    if model.alphabet.elides:
        word = word.rpartition(APOSTROPHE)[2]
    log_prob, size = model.lexicon.log_prob(word), len(word) - word.count(APOSTROPHE)
    if log_prob is None:
        return -inf
    return log_prob - length_log_prob(size) + size * log(len(model.alphabet))


@cache
def _trigram_odds(model: Model) -> NDArray[np.float64]:
    """Each letter against a random one, given the two before. The last id is a word's edge."""
    size = len(model.alphabet)
    odds = np.zeros((size + 1,) * 3)
    odds[:, -1, :-1] = model.letter_log_probs(1) + log(size)
    odds[-1, :-1, :-1] = model.letter_log_probs(2) + log(size)
    odds[:-1, :-1, :-1] = model.letter_log_probs(3) + log(size)
    return odds
