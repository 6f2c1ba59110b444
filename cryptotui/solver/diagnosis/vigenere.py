"""The Vigenère and the Beaufort: what a key makes of a text, and how well that reads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import code_points, from_code_points
from cryptotui.language.model import Model
from cryptotui.language.tables import UNIT
from cryptotui.solver.diagnosis.cribs import Crib
from cryptotui.solver.diagnosis.keywords import keyword_log_prob, period_log_prob
from cryptotui.solver.diagnosis.specimen import Stride, located, strides
from cryptotui.solver.diagnosis.urns import Ids

TABLEAUX = {"vigenere": 1, "beaufort": -1}
"""The sign in: plain = sign × (cipher − key). A variant Beaufort is a Vigenère with −key."""
BEAUFORT, _REVERSED = 1.5, 3.0
"""The nats by which a Beaufort, and a text that runs backwards, are the less expected."""
_SLIPS, _BLUR = 0.01, 0.4
"""The share of letters that may be anything: in a true reading, and in one that is half right."""
ORDER = 4

Odds = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Scheme:
    """All of a cipher but its key, applied to the opening of a text."""

    cipher: str
    model: Model
    letters: str
    """The alphabet that is shifted."""
    ids: Ids
    is_prose: NDArray[np.bool_]
    """Which letters are scored: not those of a flag."""
    stride: Stride
    period: int
    prior: float
    cribs: tuple[Crib, ...] = ()
    is_reversed: bool = False

    @cached_property
    def phases(self) -> Ids:
        """Which letter of the key lies under each letter of the text."""
        return self.stride.places % self.period

    @cached_property
    def windows(self) -> Ids:
        """The places of each scored 4-gram, a row for each of its letters in reading order."""
        places = np.flatnonzero(self.is_prose)[:: -1 if self.is_reversed else 1]
        return np.array([places[at : len(places) - ORDER + 1 + at] for at in range(ORDER)])

    def of_period(self, period: int) -> tuple["Scheme", "Scheme"]:
        """The scheme for a key of this length, forwards and backwards."""
        forwards = replace(self, period=period, prior=self.prior + period_log_prob(period))
        cribs = tuple(crib._replace(ids=crib.ids[::-1]) for crib in self.cribs if crib.debit)
        prior = forwards.prior - _REVERSED
        return forwards, replace(forwards, is_reversed=True, prior=prior, cribs=cribs)

    def plain(self, cipher: Ids, key: Ids) -> Ids:
        """The letters that these stand for under those of a key."""
        return TABLEAUX[self.cipher] * (cipher - key) % len(self.letters)

    def odds(self, key: Ids, slips: float = _SLIPS) -> float:
        """The log-odds of the reading under a key, against random letters."""
        plain = self.plain(self.ids, key[self.phases])
        return float(
            letter_odds(self.model, self.letters, ORDER, slips)[*plain[self.windows]].sum()
        )

    def odds_along(self, key: Ids) -> Odds:
        """Those of `odds`, each at the last letter of its 4-gram as the text is printed."""
        plain = self.plain(self.ids, key[self.phases])[self.windows]
        odds = np.zeros(len(self.ids), np.float32)
        odds[self.windows.max(axis=0)] = letter_odds(self.model, self.letters, ORDER)[*plain]
        return odds

    def gains(self, key: Ids, phase: int) -> Odds:
        """What each letter in this place of the key would add to `odds`."""
        windows = self.windows[:, (self.phases[self.windows] == phase).any(axis=0)]
        keys = np.tile(key, (len(self.letters), 1))
        keys[:, phase] = range(len(self.letters))
        plain = self.plain(self.ids[windows], keys[:, self.phases[windows]]).swapaxes(0, 1)
        scores: Odds = letter_odds(self.model, self.letters, ORDER)[*plain].sum(axis=1)
        return scores - float(scores[key[phase]])


class Name(NamedTuple):
    """A key as a word."""

    log_prob: float
    keyword: str
    variant: str = ""
    """The keyword of a variant Beaufort, if that is the likelier word."""


@dataclass(frozen=True, eq=False)
class Keyed:
    """A scheme with a key."""

    scheme: Scheme
    key: Ids

    @cached_property
    def name(self) -> Name:
        """The likeliest way for the setter to have written the key."""
        scheme = self.scheme
        keys = [self.key]
        if scheme.is_reversed:  # The text may have been turned round after it was enciphered.
            keys.insert(0, self.key[(scheme.phases[-1] - np.arange(scheme.period)) % scheme.period])
        ways = []
        for key in keys:
            word, variant = self._spelled(key), self._spelled(-key)
            ways.append(Name(keyword_log_prob(word, scheme.model, scheme.letters), word))
            if scheme.cipher == "vigenere":
                log_prob = keyword_log_prob(variant, scheme.model, scheme.letters) - BEAUFORT
                ways.append(Name(log_prob, word, variant))
        return max(ways, key=lambda way: way.log_prob)

    @cached_property
    def prior(self) -> float:
        """The log-probability of the scheme and the key, given the cribs."""
        scheme = self.scheme
        plain = scheme.plain(scheme.ids, self.key[scheme.phases])
        return scheme.prior + self.name.log_prob + sum(crib.weight(plain) for crib in scheme.cribs)

    @cached_property
    def evidence(self) -> float:
        """Its log-odds against random letters, with the key paid for."""
        return self.prior + self.scheme.odds(self.key)

    @property
    def blurred_evidence(self) -> float:
        """The same, if the true alphabets are only like these, so that many letters are wrong."""
        return self.scheme.prior + self.name.log_prob + self.scheme.odds(self.key, _BLUR)

    def neighbours(self, within: float) -> Iterator["Keyed"]:
        """The keys that differ in one letter, and read nearly as well."""
        for phase in range(self.scheme.period):
            for letter in np.flatnonzero(self.scheme.gains(self.key, phase) > -within).tolist():
                if letter != self.key[phase]:
                    key = self.key.copy()
                    key[phase] = letter
                    yield Keyed(self.scheme, key)

    def places(self, printed: str) -> Ids:
        """How far the key has advanced at each letter of the whole text."""
        ours = self.scheme.stride
        stride = next(s for s in strides(printed, self.scheme.letters) if s.note == ours.note)
        return stride.slipped(ours.slips).places

    def deciphered(self, printed: str, places: Ids | None = None) -> str:
        """A text in its printed order, with its case and its marks."""
        scheme, points = self.scheme, code_points(printed).copy()
        at, ids = located(printed, scheme.letters)
        places = self.places(printed) if places is None else places
        plain = scheme.plain(ids, self.key[places % scheme.period])
        capitals = code_points(scheme.letters)
        small = code_points("".join(letter.lower()[0] for letter in scheme.letters))
        points[at] = np.where(points[at] == capitals[ids], capitals[plain], small[plain])
        return from_code_points(points)

    def _spelled(self, key: Ids) -> str:
        return "".join(self.scheme.letters[letter] for letter in key.tolist())


@cache
def letter_odds(model: Model, letters: str, order: int, slips: float = _SLIPS) -> Odds:
    """The log-odds of each n-gram's last letter against a random one, if some are random."""
    ids = model.alphabet.encode(letters)
    costs = model.letter_costs[order - 1]
    if letters != model.alphabet.letters:
        costs = costs[np.ix_(*[ids] * order)]
    log_probs = -UNIT * np.arange(256) + log(len(letters))
    odds: Odds = np.log((1 - slips) * np.exp(log_probs) + slips).astype(np.float32)[costs]
    return odds
