"""A flag under a keyword. Its setter may leave the prefix clear, or start the key again for it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

import numpy as np

from cryptotui.formats.readability import word_odds
from cryptotui.language.model import Model
from cryptotui.solver.diagnosis.cribs import PREFIX_SHARE, USUAL_PREFIXES
from cryptotui.solver.diagnosis.keywords import FLATTENING
from cryptotui.solver.diagnosis.specimen import FLAG, Specimen, located
from cryptotui.solver.diagnosis.urns import Ids
from cryptotui.solver.diagnosis.vigenere import Keyed, letter_odds

_MOST_FLAGS = 20
_LEET = str.maketrans("013457@$", "OIEASTAS")
_ODD_PREFIX, _ODD_WORD, _ODD_BODY = 0.1, 0.1, 0.2
"""The share of prefixes, of a flag's words and of whole flags that are as good as random."""
_NAME_PREFIX, _WORD_PREFIX = 0.2, 0.05
"""The share of prefixes that are names or initials in the commoner letters, and that are words."""
_ANOTHER_WAY = 0.03
"""The prior on a flag's having been enciphered in none of the ways that are tried."""
_UNEXPLAINED = 0.4
"""A flag is pointed out as gibberish if its best reading is less probable than this."""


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
        for prior, prefix, body in _ways(flag, keyed, specimen):
            weights[prefix + body] += prior * _prefix_odds(prefix, model) * _body_odds(body, model)
        best = max(weights, key=weights.__getitem__)
        # Under another way, the prefix may be as it was read, or clear, or anything.
        prefixes = (best[: len(flag[1])], flag[1])
        unread = _ANOTHER_WAY * (1 + sum(_prefix_odds(each, model) for each in prefixes)) / 3
        share = weights[best] / (sum(weights.values()) + unread)
        text, probability = text[: flag.start()] + best + text[flag.end() :], probability * share
        if share < _UNEXPLAINED:
            unexplained.append(range(*flag.span()))
    return Flagged(text, probability, tuple(unexplained))


def _ways(
    flag: re.Match[str], keyed: Keyed, specimen: Specimen
) -> Iterator[tuple[float, str, str]]:
    """The prior of each way to set a flag, and the prefix and the body that it would then have."""
    start, brace, stop = flag.start(), *flag.span(2)
    # A prefix that was taken to be clear may only have come out as a word by chance.
    printed = specimen.printed[:start] + flag[1] + specimen.printed[brace:]
    at, places = located(printed, keyed.scheme.letters)[0], keyed.places(printed)
    first, inside, end = at.searchsorted([start, brace, stop]).tolist()

    def read(jump: int | Ids) -> tuple[str, str]:
        text = keyed.deciphered(printed[start:stop], places[first:end] + jump)
        return text[: brace - start], specimen.unmasked(text[brace - start :], brace)

    yield 0.01, flag[1], flag[2]  # None of it is enciphered.
    if inside == end:
        return
    yield 0.8, *read(0)  # It is enciphered with the rest of the text.
    # The key may advance over digits, which the prose need not show, and may shift them too.
    steps = places[first] + np.cumsum([*map(str.isalnum, printed[start:stop])]) - 1
    prefix, body = read(steps[at[first:end] - start] - places[first:end])
    shifts = keyed.key[steps[brace - start :] % keyed.scheme.period]
    yield 0.03, prefix, body
    yield 0.02, prefix, re.sub("[0-9]", lambda d: str((int(d[0]) - shifts[d.start()]) % 10), body)
    yield 0.05, *read(-places[first])  # The key begins again at the prefix.
    # Under a clear prefix the key may wait, begin again at the brace, or run on.
    for prior, jump in (0.04, first - inside), (0.03, -places[inside]), (0.02, 0):
        yield prior, flag[1], read(jump)[1]


def _prefix_odds(prefix: str, model: Model) -> float:
    """How much likelier a flag is to have this prefix than random letters are to spell it."""
    letters = model.alphabet.letters
    as_name = exp(letter_odds(model, letters, 1)[located(prefix, letters)[1]].sum())
    as_word = exp(FLATTENING * word_odds(re.findall(r"[^\W\d_]+", prefix), model).sum())
    endings = (usual for usual in USUAL_PREFIXES if prefix.upper().endswith(usual))
    as_usual = sum(float(len(letters)) ** len(usual) for usual in endings)
    return _ODD_PREFIX + _NAME_PREFIX * as_name + _WORD_PREFIX * as_word + PREFIX_SHARE * as_usual


def _body_odds(body: str, model: Model) -> float:
    """Against random letters. Each piece is a word, perhaps with digits for letters, or is hex."""
    pieces = re.findall(r"(?:[^\W_]|[@$])+", body)
    odds = word_odds([re.sub(r"\d", "", piece.translate(_LEET)) or "Q" for piece in pieces], model)
    for place, piece in enumerate(pieces):
        if re.fullmatch(r"(?i)(?=.*\d)[\da-f]+", piece):
            odds[place] = max(odds[place], sum(map(str.isalpha, piece)) * log(26 / 6) - 1)
    return _ODD_BODY + exp(min(np.logaddexp(odds, log(_ODD_WORD)).sum(), 200))
