"""The search for the keyword of a Vigenère or a Beaufort.

Letter frequencies rank every period, language, tableau and stride at once. For the best few,
letter pairs give a key by dynamic programming or from the dictionary, and 4-grams polish it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import ENGLISH, code_points
from cryptotui.language.model import Model
from cryptotui.language.tables import UNIT
from cryptotui.solver.diagnosis.keywords import dictionary_keys, keyword_log_prob, period_log_prob
from cryptotui.solver.diagnosis.specimen import SAMPLE, Specimen, Stride, located, strides
from cryptotui.solver.diagnosis.urns import Ids
from cryptotui.solver.hypotheses import FOREIGN

TABLEAUX = {"vigenere": 1, "beaufort": -1}
"""The sign in: plain = sign × (cipher − key). A variant Beaufort is a Vigenère with −key."""
_BEAUFORT, _REVERSED = 1.5, 3.0
"""The nats by which each is less expected."""
_LONGEST_KEY, _LEAST_DEPTH = 120, 3
"""A key must come round this many times."""
_MOST_PERIODS, _SHORTLIST, _USUAL_LENGTH = 20, 8, 150
"""How many periods are ranked, and how many schemes get a search: more, in a shorter text."""
_WITHIN, _HOPELESS = 14.0, -80.0
"""The nats that a scheme may trail by letter frequencies; and evidence that no polish mends."""
_DICTIONARY_DEPTH, _WORDS_TRIED = 20, 3
"""With more letters than this for each of the key's, the dictionary is not needed."""
_SLIPS, _BLUR = 0.01, 0.4
"""The share of letters that may be anything: in a true reading, and in one that is half right."""
_SWEEPS, _ORDER = 6, 4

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
    is_reversed: bool = False

    @cached_property
    def phases(self) -> Ids:
        """Which letter of the key lies under each letter of the text."""
        return self.stride.places % self.period

    @cached_property
    def windows(self) -> Ids:
        """The places of each scored 4-gram, a row for each of its letters in reading order."""
        places = np.flatnonzero(self.is_prose)[:: -1 if self.is_reversed else 1]
        return np.array([places[at : len(places) - _ORDER + 1 + at] for at in range(_ORDER)])

    def of_period(self, period: int) -> tuple["Scheme", "Scheme"]:
        """It with a key of this length, forwards and backwards."""
        forwards = replace(self, period=period, prior=self.prior + period_log_prob(period))
        return forwards, replace(forwards, is_reversed=True, prior=forwards.prior - _REVERSED)

    def plain(self, cipher: Ids, key: Ids) -> Ids:
        """The letters that these stand for under those of a key."""
        return TABLEAUX[self.cipher] * (cipher - key) % len(self.letters)

    def odds(self, key: Ids, slips: float = _SLIPS) -> float:
        """The log-odds of the reading under a key, against random letters."""
        plain = self.plain(self.ids, key[self.phases])
        return float(_odds(self.model, self.letters, _ORDER, slips)[*plain[self.windows]].sum())

    def gains(self, key: Ids, phase: int) -> Odds:
        """What each letter in this place of the key would add to `odds`."""
        windows = self.windows[:, (self.phases[self.windows] == phase).any(axis=0)]
        keys = np.tile(key, (len(self.letters), 1))
        keys[:, phase] = range(len(self.letters))
        plain = self.plain(self.ids[windows], keys[:, self.phases[windows]]).swapaxes(0, 1)
        scores: Odds = _odds(self.model, self.letters, _ORDER, _SLIPS)[*plain].sum(axis=1)
        return scores - scores[key[phase]]


@dataclass(frozen=True, eq=False)
class Keyed:
    """A scheme with a key."""

    scheme: Scheme
    key: Ids

    @cached_property
    def named(self) -> tuple[float, str, str]:
        """The key's log-probability, its keyword, and the word that a variant Beaufort has."""
        scheme = self.scheme
        keys = [self.key]
        if scheme.is_reversed:  # The text may have been turned round after it was enciphered.
            keys.insert(0, self.key[(scheme.phases[-1] - np.arange(scheme.period)) % scheme.period])
        ways = [(key, key, 0.0) for key in keys]
        ways += [(key, -key, _BEAUFORT) for key in keys if scheme.cipher == "vigenere"]
        return max(
            (
                (keyword_log_prob(self._spelled(chosen), scheme.model, scheme.letters) - cost,)
                + (self._spelled(key), self._spelled(chosen) if cost else "")
                for key, chosen, cost in ways
            ),
            key=lambda way: way[0],
        )

    @property
    def prior(self) -> float:
        """The log-probability of the scheme and the key."""
        return self.scheme.prior + self.named[0]

    @cached_property
    def evidence(self) -> float:
        """Its log-odds against random letters, with the key paid for."""
        return self.prior + self.scheme.odds(self.key)

    @property
    def blurred_evidence(self) -> float:
        """The same, if the true alphabets are only like these, so that many letters are wrong."""
        return self.prior + self.scheme.odds(self.key, _BLUR)

    def neighbours(self, within: float) -> Iterator["Keyed"]:
        """The keys that differ in one letter, and read nearly as well."""
        for phase in range(self.scheme.period):
            for letter in np.flatnonzero(self.scheme.gains(self.key, phase) > -within).tolist():
                if letter != self.key[phase]:
                    key = self.key.copy()
                    key[phase] = letter
                    yield Keyed(self.scheme, key)

    def deciphered(self, printed: str) -> str:
        """The whole text in reading order, with its case and its marks."""
        scheme, points = self.scheme, code_points(printed).copy()
        at, ids = located(printed, scheme.letters)
        stride = next(s for s in strides(printed, scheme.letters) if s.note == scheme.stride.note)
        plain = scheme.plain(ids, self.key[stride.places % scheme.period])
        capitals = code_points(scheme.letters)
        small = code_points("".join(letter.lower()[0] for letter in scheme.letters))
        points[at] = np.where(points[at] == capitals[ids], capitals[plain], small[plain])
        return points[:: -1 if scheme.is_reversed else 1].tobytes().decode("utf-32-le")

    def _spelled(self, key: Ids) -> str:
        return "".join(self.scheme.letters[letter] for letter in key.tolist())


class _Columns(NamedTuple):
    """A text written out in each of several periods, and counted."""

    periods: Ids
    counts: Odds
    """By letter and column, with each period's columns after the last's."""


def best_keys(specimen: Specimen, models: Sequence[Model], ciphers: Sequence[str]) -> list[Keyed]:
    """The keys that were found under these tableaux, the likeliest first."""
    ranked: list[tuple[float, Scheme, int]] = []
    counted: dict[tuple[str, str], _Columns] = {}
    for rank, model in enumerate(models):
        for scheme in _schemes(specimen, model, ciphers, -FOREIGN / 2 * bool(rank)):
            if (way := (scheme.letters, scheme.stride.note)) not in counted:
                counted[way] = _columns(scheme)
            ranked += _by_frequencies(scheme, counted[way])
    ranked.sort(key=lambda each: -each[0])
    most = max(_SHORTLIST, _SHORTLIST * _USUAL_LENGTH // len(specimen.ids))
    first = [
        Keyed(turned, key)
        for evidence, scheme, period in ranked[:most]
        if evidence > ranked[0][0] - _WITHIN
        for turned in scheme.of_period(period)
        for key in _first_keys(turned)
    ]
    first.sort(key=lambda keyed: -keyed.evidence)
    found = [_shortest(each) for keyed in first[: most // 2] for each in (keyed, _polished(keyed))]
    return sorted(found, key=lambda keyed: -keyed.evidence)


def _schemes(
    specimen: Specimen, model: Model, ciphers: Sequence[str], prior: float
) -> Iterator[Scheme]:
    """All but their period and direction. Spanish is enciphered with Ñ and without."""
    own, text = model.alphabet.letters, specimen.opening
    for letters in dict.fromkeys([own, "".join(c for c in own if c in ENGLISH.alphabet.letters)]):
        if len(letters) < len(own) - 1:
            continue
        at, ids = (each[:SAMPLE] for each in located(text, letters))
        points = code_points(text)
        is_prose = ((points == ord("{")).cumsum() <= (points == ord("}")).cumsum())[at]
        is_prose |= 2 * is_prose.sum() < len(ids)
        if is_prose.sum() > _ORDER:
            for stride in specimen.strides(letters):
                for cipher in ciphers:
                    weight = prior - stride.cost - _BEAUFORT * (cipher == "beaufort")
                    yield Scheme(cipher, model, letters, ids, is_prose, stride, 1, weight)


def _columns(scheme: Scheme) -> _Columns:
    """The periods in whose columns letters coincide the most, for their number."""
    size, longest = len(scheme.letters), min(_LONGEST_KEY, len(scheme.ids) // _LEAST_DEPTH)
    periods = np.arange(1, max(longest, 1) + 1)
    starts = periods.cumsum() - periods
    columns = starts[:, None] + scheme.stride.places[scheme.is_prose] % periods[:, None]
    cells = (columns * size + scheme.ids[scheme.is_prose]).ravel()
    counts = np.bincount(cells, minlength=periods.sum() * size).reshape(-1, size)
    depths = counts.sum(axis=1)
    alike, pairs = (
        np.add.reduceat(each, starts)
        for each in ((counts * (counts - 1)).sum(axis=1), depths * (depths - 1))
    )
    surplus = (alike - pairs / size) / np.sqrt(pairs + 1)
    is_kept = surplus >= np.sort(surplus)[-_MOST_PERIODS:][0]
    return _Columns(periods[is_kept], counts[is_kept.repeat(periods)].T.astype(np.float32, "C"))


def _by_frequencies(scheme: Scheme, columns: _Columns) -> Iterator[tuple[float, Scheme, int]]:
    """The evidence for each period: the likelihood of its columns, averaged over their shifts."""
    every, periods = np.arange(len(scheme.letters)), columns.periods
    table = _odds(scheme.model, scheme.letters, 1, _SLIPS)[scheme.plain(every, every[:, None])]
    shifts = np.einsum("kl,lc->kc", table, columns.counts)  # BLAS would wake its threads.
    best = shifts.max(axis=0)
    averages = best + np.log(np.exp(shifts - best).mean(axis=0))
    totals = np.add.reduceat(averages, periods.cumsum() - periods)
    for period, total in zip(periods.tolist(), totals.tolist(), strict=True):
        yield scheme.prior + period_log_prob(period) + total, scheme, period


def _first_keys(scheme: Scheme) -> Iterator[Ids]:
    """The best key by letter pairs and, if the text is short, the best words."""
    size, period, phases = len(scheme.letters), scheme.period, scheme.phases
    single, pair = (_odds(scheme.model, scheme.letters, order, _SLIPS) for order in (1, 2))
    lift = (pair - single).T if scheme.is_reversed else pair - single
    plain = scheme.plain(scheme.ids[:, None], np.arange(size))
    is_linked = scheme.is_prose & np.append(np.diff(scheme.stride.places) == 1, False)
    # By phase, its key letter, and the next phase's key letter.
    links = np.empty((period, size, size), np.float32)
    for phase in range(period):
        at = np.flatnonzero((phases == phase) & is_linked)
        links[phase] = lift[plain[at, :, None], plain[at + 1, None, :]].sum(axis=0)
        links[phase] += single[plain[(phases == phase) & scheme.is_prose]].sum(axis=0)[:, None]
    yield _best_path(links)
    if period > 2 and len(scheme.ids) < _DICTIONARY_DEPTH * period:
        words, scores = dictionary_keys(scheme.model, scheme.letters, period)
        for phase in range(period):
            scores = scores + links[phase, words[phase], words[(phase + 1) % period]]
        yield from words.T[np.argsort(-scores, kind="stable")[:_WORDS_TRIED]]


def _best_path(links: Odds) -> Ids:
    """Viterbi's algorithm along the key. That its end joins its start is left to the polish."""
    totals, trail = np.zeros(links.shape[1], np.float32), []
    for link in links:
        onward = totals[:, None] + link
        trail.append(onward.argmax(axis=0))
        totals = onward.max(axis=0)
    path = [totals.argmax()]
    for came_from in reversed(trail):
        path.append(came_from[path[-1]])
    return np.array(path[:0:-1])


def _polished(first: Keyed) -> Keyed:
    """The key that no change of one letter improves."""
    scheme, key = first.scheme, first.key.copy()
    for _ in range(_SWEEPS * (first.evidence > _HOPELESS)):
        before = key.copy()
        for phase in range(scheme.period):
            key[phase] = scheme.gains(key, phase).argmax()
        if (key == before).all():
            break
    return first if (key == first.key).all() else Keyed(scheme, key)


def _shortest(keyed: Keyed) -> Keyed:
    """A key that repeats itself, as its shortest part."""
    scheme, key = keyed.scheme, keyed.key
    shifts = key.tolist()
    period = next(at for at in range(1, len(key) + 1) if shifts[at:] + shifts[:at] == shifts)
    if period == scheme.period:
        return keyed
    prior = scheme.prior - period_log_prob(scheme.period) + period_log_prob(period)
    return Keyed(replace(scheme, period=period, prior=prior), key[:period])


@cache
def _odds(model: Model, letters: str, order: int, slips: float) -> Odds:
    """The log-odds of each n-gram's last letter against a random one, if some are random."""
    ids = model.alphabet.encode(letters)
    costs = model.letter_costs[order - 1]
    if letters != model.alphabet.letters:
        costs = costs[np.ix_(*[ids] * order)]
    log_probs = -UNIT * np.arange(256) + log(len(letters))
    odds: Odds = np.log((1 - slips) * np.exp(log_probs) + slips).astype(np.float32)[costs]
    return odds
