"""Plaintext that is known beforehand: the user's cribs, and the usual prefixes of flags."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np

from cryptotui.language.model import Model
from cryptotui.solver.diagnosis.specimen import FLAG, SAMPLE, Specimen, located
from cryptotui.solver.diagnosis.urns import Ids

USUAL_PREFIXES, PREFIX_SHARE = ("PICOCTF", "FLAG", "HTB", "THM", "CTF"), 0.2
"""How the prefixes of flags often end, and the prior on each, where it fits."""
_MISTAKEN = log(0.001)
"""The prior on the user's being wrong."""


class Crib(NamedTuple):
    """Some letters, and where they may be among those of the sample."""

    ids: Ids
    starts: Ids
    credit: float
    """What a reading gains by having it: the nats that the language would have charged."""
    debit: float

    def weight(self, plain: Ids) -> float:
        """What it adds to the evidence for these plain letters."""
        is_there = (plain[self.places] == self.ids).all(axis=1).any()
        return self.credit if is_there else self.debit

    @property
    def places(self) -> Ids:
        """By start and letter."""
        return self.starts[:, None] + np.arange(len(self.ids))


def cribs_of(specimen: Specimen, model: Model, letters: str) -> Iterator[Crib]:
    """Those that can be written in these letters."""
    at = located(specimen.opening, letters)[0][:SAMPLE]

    def surprise(ids: Ids) -> float:
        own = model.alphabet.encode(letters)[ids]
        grams = (own[max(0, end - 3) : end] for end in range(1, len(own) + 1))
        spelled = -sum(float(model.letter_log_probs(len(gram))[*gram]) for gram in grams)
        return min(spelled, len(ids) * log(len(letters)))

    for crib in map(model.alphabet.fold, specimen.puzzle.cribs):
        ids = located(crib, letters)[1]
        if 0 < len(ids) <= len(at):
            starts = np.arange(len(at) - len(ids) + 1)
            credit = max(0.0, surprise(ids) - log(len(starts))) * (crib not in USUAL_PREFIXES)
            yield Crib(ids, starts, credit, _MISTAKEN * (len(at) < SAMPLE))
    for flag in list(FLAG.finditer(specimen.opening))[:1]:
        first, brace = at.searchsorted(flag.span(1))
        for prefix in USUAL_PREFIXES:
            if len(prefix) == brace - first or (prefix == "CTF" and brace - first > len(prefix)):
                ids = located(prefix, letters)[1]
                credit = len(ids) * log(len(letters)) + log(PREFIX_SHARE)  # It is not scored.
                yield Crib(ids, np.array([brace - len(ids)]), credit, 0.0)
