"""A flag under a keyword. Its setter may leave the prefix clear, or start the key again for it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

import numpy as np

from cryptotui.formats.readability import word_odds
from cryptotui.language.model import Model
from cryptotui.solver.diagnosis.specimen import FLAG, Specimen, located
from cryptotui.solver.diagnosis.vigenere import Keyed, letter_odds

_MOST_FLAGS = 20
_LEET = str.maketrans("013457@$", "OIEASTAS")
_ODD_PREFIX, _ODD_WORD, _ODD_BODY = 0.003, 0.1, 0.2
"""The share of each that is as good as random."""
_A_NAME = 0.1
_ANOTHER_WAY = 0.03
"""The prior on a flag's having been enciphered in none of the ways that are tried."""
_UNEXPLAINED = 0.4


class Flagged(NamedTuple):
    """A plaintext with each flag read in the likeliest way."""

    text: str
    probability: float
    """That all of them are right."""
    unexplained: tuple[range, ...]


def with_flags(keyed: Keyed, specimen: Specimen) -> Flagged:
    """The whole text under a key, in reading order, with its clear words as they were."""
    text, shown = specimen.unmasked(keyed.deciphered(specimen.printed)), specimen.shown
    if keyed.scheme.is_reversed:
        return Flagged(text[::-1], 1.0, ())
    probability, unexplained, model = 1.0, [], keyed.scheme.model
    for flag in list(FLAG.finditer(shown))[-_MOST_FLAGS:]:
        weights: defaultdict[str, float] = defaultdict(float)
        for prior, prefix, body in _ways(flag, text, keyed, specimen):
            weights[prefix + body] += prior * _prefix_odds(prefix, model) * _body_odds(body, model)
        best = max(weights, key=weights.__getitem__)
        share = weights[best] / (
            sum(weights.values()) + _ANOTHER_WAY * _prefix_odds(flag[1], model)
        )
        text, probability = text[: flag.start()] + best + text[flag.end() :], probability * share
        unexplained += [range(*flag.span())] * (share < _UNEXPLAINED)
    return Flagged(text, probability, tuple(unexplained))


def _ways(
    flag: re.Match[str], text: str, keyed: Keyed, specimen: Specimen
) -> Iterator[tuple[float, str, str]]:
    """The prior of each way to set a flag, and the prefix and the body that it would then have."""
    printed, (start, brace, stop) = specimen.printed, (flag.start(), *flag.span(2))
    at, places = located(printed, keyed.scheme.letters)[0], keyed.places(printed)
    first, inside, end = at.searchsorted([start, brace, stop]).tolist()

    def read(begin: int, jump: int) -> str:
        return keyed.deciphered(printed[begin:stop], places[at.searchsorted(begin) : end] + jump)

    yield 0.01, flag[1], flag[2]
    if inside == end:
        return
    if first < inside:
        yield 0.85, text[start:brace], text[brace:stop]
        again = read(start, -places[first])
        yield 0.05, again[: brace - start], again[brace - start :]
    # Under a clear prefix the key may run on, wait, or be yet to begin.
    size = sum(map(str.isalpha, flag[1]))
    other = first - inside or size
    for prior, jump in (0.04, 0), (0.02, other), (0.03, -places[inside]):
        yield prior, flag[1], read(brace, jump)


def _prefix_odds(prefix: str, model: Model) -> float:
    """Against random letters. It is a word, or a name or initials in the commoner letters."""
    letters = model.alphabet.letters
    ids = located(prefix, letters)[1]
    as_name = _A_NAME * exp(letter_odds(model, letters, 1)[ids].sum())
    return _ODD_PREFIX + as_name + exp(word_odds(re.findall(r"[^\W\d_]+", prefix), model).sum())


def _body_odds(body: str, model: Model) -> float:
    """Against random letters. Each piece is a word, perhaps with digits for letters, or is hex."""
    pieces = re.findall(r"(?:[^\W_]|[@$])+", body)
    odds = word_odds([re.sub(r"\d", "", piece.translate(_LEET)) or "Q" for piece in pieces], model)
    for place, piece in enumerate(pieces):
        if re.fullmatch(r"(?i)(?=.*\d)[\da-f]+", piece):
            odds[place] = max(odds[place], sum(map(str.isalpha, piece)) * log(26 / 6) - 1)
    return _ODD_BODY + exp(min(np.logaddexp(odds, log(_ODD_WORD)).sum(), 200))
