"""The search for the keyword of a Vigenère or a Beaufort.

Letter frequencies rank every period, language, tableau and stride at once. For the best few,
letter pairs give a key by dynamic programming or from the dictionary, and 4-grams polish it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cryptotui.formats.paste.spans import viterbi
from cryptotui.language.alphabet import ENGLISH, code_points
from cryptotui.language.model import Model
from cryptotui.solver.diagnosis.keywords import dictionary_keys, period_log_prob
from cryptotui.solver.diagnosis.specimen import SAMPLE, Specimen, located
from cryptotui.solver.diagnosis.urns import Ids
from cryptotui.solver.diagnosis.vigenere import BEAUFORT, ORDER, Keyed, Odds, Scheme, letter_odds
from cryptotui.solver.hypotheses import FOREIGN

_LONGEST_KEY, _LEAST_DEPTH = 120, 3
"""A key must come round this many times."""
_MOST_PERIODS, _SHORTLIST, _USUAL_LENGTH = 20, 8, 150
"""How many periods are ranked, and how many schemes get a search: more, in a shorter text."""
_WITHIN, _HOPELESS = 14.0, -80.0
"""The nats that a scheme may trail by letter frequencies; and evidence that no polish mends."""
_DICTIONARY_DEPTH, _WORDS_TRIED = 20, 3
"""With more letters than this for each of the key's, the dictionary is not needed."""
_JUMP, _MOST_JUMPS = 20.0, 4
"""The nats that it costs to suppose that a letter was lost or added."""
_SWEEPS = 6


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
    if found and (mended := _with_slips(max(found, key=lambda keyed: keyed.evidence))):
        found.append(_polished(mended))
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
        if is_prose.sum() > ORDER and 2 * len(at) > sum(map(str.isalnum, text)):
            for stride in specimen.strides(letters):
                for cipher in ciphers:
                    weight = prior - stride.cost - BEAUFORT * (cipher == "beaufort")
                    yield Scheme(cipher, model, letters, ids, is_prose, stride, 1, weight)


def _columns(scheme: Scheme) -> _Columns:
    """The periods in whose columns letters coincide the most, for their number."""
    size = len(scheme.letters)
    # Some key reads any text that only repeats itself.
    telling = len(np.unique(size ** np.arange(ORDER) @ scheme.ids[scheme.windows])) + ORDER - 1
    longest = min(_LONGEST_KEY, telling // _LEAST_DEPTH)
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
    table = letter_odds(scheme.model, scheme.letters, 1)[scheme.plain(every, every[:, None])]
    shifts = np.einsum("kl,lc->kc", table, columns.counts)  # BLAS would wake its threads.
    best = shifts.max(axis=0)
    averages = best + np.log(np.exp(shifts - best).mean(axis=0))
    totals = np.add.reduceat(averages, periods.cumsum() - periods)
    for period, total in zip(periods.tolist(), totals.tolist(), strict=True):
        yield scheme.prior + period_log_prob(period) + total, scheme, period


def _first_keys(scheme: Scheme) -> Iterator[Ids]:
    """The best key by letter pairs and, if the text is short, the best words."""
    size, period, phases = len(scheme.letters), scheme.period, scheme.phases
    single, pair = (letter_odds(scheme.model, scheme.letters, order) for order in (1, 2))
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


def _with_slips(keyed: Keyed) -> Keyed | None:
    """The same key, if it reads far more of the text by jumping once or twice."""
    scheme, period = keyed.scheme, keyed.scheme.period
    if period == 1 or not keyed.blurred_evidence > 0 or period > _MOST_PERIODS:
        return None
    odds = np.array([scheme.odds_along(np.roll(keyed.key, -jump)) for jump in range(period)], float)
    path = viterbi(odds, np.full(len(scheme.ids), _JUMP), [0.0] * period)
    places = np.flatnonzero(np.diff(path)) + 1
    parts = np.split(odds[path, np.arange(len(path))], places)
    if not 0 < len(places) <= _MOST_JUMPS or min(part.sum() for part in parts) < _JUMP / 2:
        return None
    # The 4-grams that span a slip read badly either way, so it lies before the first good one.
    slips = [(max(at - ORDER // 2, 1), int(path[at] - path[at - 1])) for at in places.tolist()]
    stride, prior = scheme.stride.slipped(slips), scheme.prior - _JUMP * len(slips)
    return Keyed(replace(scheme, stride=stride, prior=prior), np.roll(keyed.key, -path[0]))


def _shortest(keyed: Keyed) -> Keyed:
    """A key that repeats itself, as its shortest part."""
    scheme, key = keyed.scheme, keyed.key
    shifts = key.tolist()
    period = next(at for at in range(1, len(key) + 1) if shifts[at:] + shifts[:at] == shifts)
    if period == scheme.period:
        return keyed
    prior = scheme.prior - period_log_prob(scheme.period) + period_log_prob(period)
    return Keyed(replace(scheme, period=period, prior=prior), key[:period])
