"""With a key in hand: which words of a page are clear, and just where one reading gives way."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, permutations

import numpy as np
from numpy.typing import NDArray

from cryptotui.formats.paste.clipping import Clipping
from cryptotui.formats.paste.lines import lines_of
from cryptotui.formats.paste.page import Page
from cryptotui.formats.paste.reversal import Reversal
from cryptotui.formats.paste.spans import Scores, gap_cost, viterbi
from cryptotui.formats.readability import word_odds
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import UNKNOWN

_TOLLS = (1.0, 0.0, 10.0)
"""To enter a span that is clear, one that is under the key, and one that is neither."""
_KNOWING = 0.65
"""With a key, chance seldom makes a word read better in the clear, so a switch costs less."""
_OTHER_CASE, _WHOLLY = 7.0, 0.95
"""What it costs a word to be cased unlike the ciphertext, if this share of that is cased alike."""
_MOST_UNKEYED, _MOST_GUESSES = 2, 200
"""Of the symbols in a word that the key lacks, and of the ways to fill those in."""
_REACH, _LONGEST_WORD = 40, 14
"""An exact cut is sought within so many characters, among words of up to so many letters."""
_STRAY_LETTER = -14.0
"""The log-probability of a letter that is in no word."""


def relabelled(clipping: Clipping, key: Mapping[str, str], model: Model) -> Clipping:
    """The clipping with only those words clear that read better as they stand than under `key`."""
    page, notation = clipping.page, clipping.notation
    is_lettered = notation.is_lettered and notation.spacing is not Spacing.ENCIPHERED
    if page is None or page.signs or not is_lettered:
        return clipping
    direction = -1 if clipping.reversal else 1

    def under_key(words: list[str], alone: bool) -> Scores:
        return _odds_under(key, model, [word[::direction] for word in words], alone)

    keyed = page.pieces.scored(under_key) * ~page.apart
    scores = np.array(
        [
            page.odds,
            keyed + page.style / 2 - _OTHER_CASE * in_other_case(page, clipping.reversal),
            page.style,
        ]
    )
    is_clear = viterbi(scores, _KNOWING * page.switch_costs, _TOLLS) == 0

    def exact(at: int, step: int) -> int:
        """A span that ends inside a run of letters ends only roughly there."""
        is_in_run = 0 < at < len(page.text) and page.text[at - 1 : at + 1].isalpha()
        if clipping.reversal or not is_in_run:
            return at
        read = "".join([key.get(char.upper(), char) for char in page.text[: at + _REACH]])
        before, after = ((page.text, load_model()), (read, model))[::step]
        return exact_cut(at, before, after)

    spans = [range(exact(span.start, -1), exact(span.stop, 1)) for span in page.spans(is_clear)]
    anew = replace(
        clipping, lines=lines_of(page, spans), chosen=notation, chosen_reversal=clipping.reversal
    )
    is_new = any(line.is_cipher for line in anew.lines) and anew.parts.body != clipping.parts.body
    return anew if is_new else clipping


def in_other_case(page: Page, reversal: Reversal) -> NDArray[np.bool_]:
    """Which words are written as the ciphertext's never are, such as `Sam` after `ABC DEFG`."""
    words, gibberish = page.pieces.words, (page.odds < 0) * page.sizes
    capitals, small, names = (
        np.fromiter(map(has_case, words), np.bool_)
        for has_case in (str.isupper, str.islower, str.istitle)
    )
    least = _WHOLLY * gibberish.sum()
    if gibberish @ capitals > least:
        return np.asarray(~capitals & (small | names))
    # Prose is nearly all small too, but somewhere a capitalised word leads into the gibberish.
    leads = (names & np.roll(small & (gibberish > 0), -1))[:-1].nonzero()[0].tolist()
    is_prose = any(page.pieces.gaps[at + 1] in (" ", ", ") for at in leads)
    is_small = gibberish @ small > least and not is_prose
    return np.asarray(names & ~capitals & (is_small or bool(reversal)))


def exact_cut(near: int, before: tuple[str, Model], after: tuple[str, Model]) -> int:
    """The letter at which one reading of a text gives way to another, judged by their words.

    A reading has UNKNOWN for a symbol that its key lacks.
    """
    start, stop = max(0, near - _REACH), near + _REACH
    left = _segmentations(before[0][start:stop], before[1], backwards=False)
    right = _segmentations(after[0][start:stop], after[1], backwards=True)[::-1]
    letters = re.finditer(rf"([\W\d_]*?)(?:[^\W\d_]|{UNKNOWN})", before[0][start:stop])
    gaps = {found.end(1): found[1] for found in letters if found.start()}
    best = max(gaps, key=lambda at: left[at] + right[at] - gap_cost(gaps[at]), default=near - start)
    return start + best


def _segmentations(text: str, model: Model, backwards: bool) -> list[float]:
    """The log-probability of the best words for each start of `text`, or else each end of it."""
    best, spare = [0.0], model.alphabet.letters
    for size in range(1, len(text) + 1):
        part = text[-size:][::-1] if backwards else text[:size]
        options = [best[-1] + _STRAY_LETTER * (part[-1].isalpha() or part[-1] == UNKNOWN)]
        for length in range(1, min(size, _LONGEST_WORD) + 1):
            word = model.alphabet.fold(part[-length:][:: -1 if backwards else 1])
            if " " in word:
                break
            words = (
                {word.replace(UNKNOWN, c) for c in spare} if word.count(UNKNOWN) == 1 else [word]
            )
            known = filter(None, map(model.lexicon.log_prob, words))
            options += [best[-length] + log_prob for log_prob in known]
        best.append(max(options))
    return best


def _odds_under(key: Mapping[str, str], model: Model, words: list[str], alone: bool) -> Scores:
    """How each word reads under a key, with the best spare letters for symbols that it lacks."""
    table = str.maketrans(dict(key))
    spare = sorted(set(model.alphabet.letters) - set(key.values()))
    readings, firsts = list[str](), []
    for word in map(str.upper, words):
        unkeyed = sorted({char for char in word if char.isascii()} - key.keys() - {"'"})
        firsts.append(len(readings))
        readings.append(word.translate(table | dict.fromkeys(map(ord, unkeyed), "Q")))
        if 0 < len(unkeyed) <= _MOST_UNKEYED:
            for letters in islice(permutations(spare, len(unkeyed)), _MOST_GUESSES):
                guess = dict(zip(map(ord, unkeyed), letters, strict=True))
                readings.append(word.translate(table | guess))
    best = np.maximum.reduceat(word_odds(readings, model, alone), firsts)
    return np.asarray(best - np.log(np.diff(firsts, append=len(readings))))
