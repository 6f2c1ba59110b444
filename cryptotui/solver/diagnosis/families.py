"""The evidence for each family of cipher that needs no key to be found.

All evidence is the log of a prior times a likelihood, against the text's being random symbols.
"""

from collections.abc import Iterator, Sequence
from math import comb, exp, log
from typing import NamedTuple

import numpy as np

from cryptotui.language.alphabet import LARGEST_ALPHABET
from cryptotui.language.model import Model
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE
from cryptotui.solver.diagnosis.keywords import period_log_prob
from cryptotui.solver.diagnosis.specimen import Specimen, Stride
from cryptotui.solver.diagnosis.urns import (
    BLURRED,
    FAINT,
    LANGUAGE,
    Ids,
    as_bifid,
    in_blocks,
    shares,
    total,
    urn,
    with_contacts,
    without_doubles,
)
from cryptotui.solver.hypotheses import FOREIGN

SUBSTITUTION = "substitution"
PERIODIC, RARE = -3.0, -3.0
"""The prior of each family beside that of substitution; and what a rare variety adds."""
_TRANSPOSITION, _UNKNOWN = -3.0, -4.0
_LONGEST_PERIOD, _LEAST_DEPTH = 60, 5
_TYPICAL = 400.0
"""One text's letters stray from its language's as much as a sample of so many does."""
_NULLS = 0.01
"""The share of a transposition's letters that are padding."""
_BIFID_BLOCKS = range(3, 16)
_PARTS = (40, 60, 100, 200, 400)
"""Lengths of the parts of a text whose key changes."""
_FOREIGN_TONGUE = 0.02
"""The share of substitutions that no search can read, however long: their language is not known."""
_HARD, _STEEPNESS = 0.9, 12.0
"""A logistic curve for how often a search fails: half the time if a key costs _HARD a letter."""


class Explanation(NamedTuple):
    """One variety of a family, such as periodic with period 7, and the evidence for it."""

    evidence: float
    cipher: str
    period: int | None = None
    stride: Stride | None = None
    model: Model | None = None
    block: int | None = None
    """How many symbols it enciphers together."""


def keyless(specimen: Specimen, models: Sequence[Model]) -> list[Explanation]:
    """Each family in each of its varieties."""
    kinds = specimen.kinds
    random = -len(specimen.ids) * log(kinds)
    found = [
        *_substitutions(specimen),
        *_transpositions(specimen, models),
        *_periodic(specimen),
        *_others(specimen.ids, kinds),
    ]
    used, ids = np.unique(specimen.ids, return_inverse=True)
    if 1 < len(used) < kinds:  # As in a square of 25 letters, or one named by ADFGX.
        choice = log(comb(kinds, len(used)))
        found += [
            each._replace(evidence=each.evidence - choice) for each in _others(ids, len(used))
        ]
    return [each._replace(evidence=each.evidence - random) for each in found]


def unrelated(specimen: Specimen, model: Model) -> float:
    """The evidence that a search's own log-odds are measured from."""
    ids, kinds = specimen.ids, specimen.kinds
    shuffled = [each.evidence - _TRANSPOSITION for each in _transpositions(specimen, [model])]
    return max(0.0, max([total(shares(ids, kinds, LANGUAGE)), *shuffled]) + len(ids) * log(kinds))


def _substitutions(specimen: Specimen) -> Iterator[Explanation]:
    """Those that a search has failed to read: with one key, or with several in turn."""
    ids, kinds = specimen.ids, specimen.kinds
    used = len(np.unique(ids))
    family = HOMOPHONIC if used > LARGEST_ALPHABET else SIMPLE
    cost = log(family.count_keys(used, LARGEST_ALPHABET)) / len(ids)
    hard = -float(np.logaddexp(0, _STEEPNESS * (_HARD - cost)))
    missed = log(_FOREIGN_TONGUE + exp(hard))
    if family == HOMOPHONIC:  # Homophones are chosen to hide the shares and the contacts.
        yield Explanation(hard - len(ids) * log(kinds), SUBSTITUTION)
        for evenness in (LANGUAGE, BLURRED, FAINT):
            yield Explanation(hard + total(shares(ids, kinds, evenness)), SUBSTITUTION)
    for evenness, prior in (LANGUAGE, 0.0), (BLURRED, RARE):
        chances = with_contacts(ids, shares(ids, kinds, evenness))
        yield Explanation(missed + prior + total(chances), SUBSTITUTION)
    for size in (size for size in _PARTS if 3 * size < 2 * len(ids)):
        parts = np.arange(len(ids)) * round(len(ids) / size) // len(ids)
        chances = with_contacts(ids, shares(ids, kinds, LANGUAGE, parts), parts)
        yield Explanation(2 * RARE + total(chances), SUBSTITUTION)


def _transpositions(specimen: Specimen, models: Sequence[Model]) -> Iterator[Explanation]:
    """A language's own letters, with a few nulls. A route may leave some of them side by side."""
    if not specimen.is_lettered:
        return
    ids = specimen.ids
    for rank, model in enumerate(models):
        own = np.append(np.exp(model.letter_log_probs(1), dtype=np.float64), 0.0)
        letters = [model.alphabet.fold(letter)[0] for letter in specimen.letters]
        expected = own[[*map(model.alphabet.letters.find, letters)]]
        expected = (1 - _NULLS) * expected / max(1, expected.sum()) + _NULLS / specimen.kinds
        chances = urn(ids, np.zeros_like(ids), expected[ids], _TYPICAL)
        prior = _TRANSPOSITION - FOREIGN / 2 * bool(rank)
        for evidence in total(chances), RARE + total(with_contacts(ids, chances)):
            yield Explanation(prior + evidence, "transposition", model=model)


def _periodic(specimen: Specimen) -> Iterator[Explanation]:
    """Any alphabets, used in turn."""
    ids, kinds = specimen.ids, specimen.kinds
    plain = [Stride(np.arange(len(ids)))]
    for stride in specimen.strides(specimen.letters) if specimen.is_lettered else plain:
        for period in range(2, max(2, min(_LONGEST_PERIOD, len(ids) // _LEAST_DEPTH)) + 1):
            phases = stride.places % period
            chances = with_contacts(ids, shares(ids, kinds, LANGUAGE, phases), phases)
            prior = PERIODIC + period_log_prob(period) - stride.cost
            prior += RARE * (period == 2)  # Few set it, and a cipher of pairs looks much the same.
            yield Explanation(prior + total(chances), "periodic", period, stride)


def _others(ids: Ids, kinds: int) -> Iterator[Explanation]:
    """Random symbols; uneven ones; and blocks, as of Playfair, four-square, Hill or Bifid."""
    yield Explanation(_UNKNOWN - len(ids) * log(kinds), "unknown")
    for evenness, prior in (FAINT, 0.0), (BLURRED, 0.0), (LANGUAGE, RARE):
        yield Explanation(_UNKNOWN + prior + total(shares(ids, kinds, evenness)), "unknown")
    for size in _BIFID_BLOCKS:
        yield Explanation(_UNKNOWN + RARE + total(as_bifid(ids, kinds, size)), "unknown")
    for evenness in (FAINT, BLURRED, 2 * LANGUAGE):
        pairs = in_blocks(ids, kinds, 2, evenness)
        for chances in pairs, without_doubles(ids, kinds, pairs):
            yield Explanation(_UNKNOWN - 1 + total(chances), "unknown", block=2)
    yield Explanation(_UNKNOWN + RARE + total(in_blocks(ids, kinds, 3, FAINT)), "unknown", block=3)
