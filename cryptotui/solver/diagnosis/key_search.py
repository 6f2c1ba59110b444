"""The search for the keyword of a Vigenère or a Beaufort.

Letter frequencies rank every period, language, tableau and stride at once. For the best few,
letter pairs give a key by dynamic programming or from the dictionary, and 4-grams polish it.
If no key reads all of the text, each end is tried alone, and each crib is dragged along it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cryptotui.formats.paste.spans import viterbi
from cryptotui.language.alphabet import ENGLISH, code_points
from cryptotui.language.model import Model
from cryptotui.solver.diagnosis.cribs import cribs_of
from cryptotui.solver.diagnosis.keywords import dictionary_keys, period_log_prob
from cryptotui.solver.diagnosis.specimen import FLAG, SAMPLE, Specimen, located
from cryptotui.solver.diagnosis.urns import Ids
from cryptotui.solver.diagnosis.vigenere import (
    BEAUFORT,
    ORDER,
    TABLEAUX,
    Keyed,
    Odds,
    Scheme,
    letter_odds,
)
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
_SWEEPS, _NEAR = 6, 6
"""The most passes that polish a key; and how many letters either way a slip may be moved."""
_FLUENT = 0.6
"""The evidence for each letter, of a key that reads the whole text."""
_LEAST_END, _MOST_END, _TRIED_AT_AN_END = 40, 200, 2
"""An end that is searched alone has between so many letters, and gets so many schemes."""
_LONGEST_WITH_CRIB = 30


class _Columns(NamedTuple):
    """A text written out in each of several periods, and counted."""

    periods: Ids
    counts: Odds
    """By letter and column, with each period's columns after the last's."""


def best_keys(specimen: Specimen, models: Sequence[Model], ciphers: Sequence[str]) -> list[Keyed]:
    """The keys that were found under these tableaux, the likeliest first."""
    schemes = [
        scheme
        for rank, model in enumerate(models)
        for scheme in _schemes(specimen, model, ciphers, -FOREIGN / 2 * bool(rank))
    ]
    if not schemes:
        return []
    size = max(len(specimen.ids), 1)
    most = max(_SHORTLIST, _SHORTLIST * _USUAL_LENGTH // size)
    found = _searched(schemes, most)
    partial = found[:1]
    if found[0].evidence < _FLUENT * size:
        found += _from_cribs(schemes, most)
        partial += _from_ends(schemes)
    for mended in filter(None, map(_with_slips, partial)):
        found += _near_slips(_shortest(_polished(mended)))
    return sorted(found, key=lambda keyed: -keyed.evidence)


def _searched(schemes: Sequence[Scheme], most: int) -> list[Keyed]:
    """Keys for so many of the likeliest schemes and periods, the best first."""
    ranked: list[tuple[float, Scheme, int]] = []
    counted: dict[tuple[str, str], _Columns] = {}
    for scheme in schemes:
        if (way := (scheme.letters, scheme.stride.note)) not in counted:
            counted[way] = _columns(scheme)
        ranked += _by_frequencies(scheme, counted[way])
    ranked.sort(key=lambda each: -each[0])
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


def _from_ends(schemes: Sequence[Scheme]) -> Iterator[Keyed]:
    """The key that reads each end alone, if any does. The key may be out of step between them."""
    if min(scheme.is_prose.sum() for scheme in schemes) < 2 * _LEAST_END:
        return
    wholes = {scheme.letters: scheme.is_prose for scheme in schemes}
    for step in 1, -1:
        ends = {
            letters: whole & (whole[::step].cumsum()[::step] <= min(whole.sum() // 2, _MOST_END))
            for letters, whole in wholes.items()
        }
        parts = [replace(scheme, is_prose=ends[scheme.letters]) for scheme in schemes]
        best = _searched(parts, _TRIED_AT_AN_END)[0]
        if best.evidence > 0:
            yield Keyed(replace(best.scheme, is_prose=wholes[best.scheme.letters]), best.key)


def _from_cribs(schemes: Sequence[Scheme], most: int) -> Iterator[Keyed]:
    """Keys with the letters that a crib implies, at the places where those read best."""
    ranked = [placed for scheme in schemes if scheme.cribs for placed in _dragged(scheme)]
    for _, scheme, period, fixed in sorted(ranked, key=lambda each: -each[0])[:most]:
        forwards, _ = scheme.of_period(period)
        for key in _first_keys(forwards, fixed):
            yield _shortest(_polished(Keyed(forwards, key), fixed))


def _dragged(scheme: Scheme) -> Iterator[tuple[float, Scheme, int, dict[int, int]]]:
    """For each period and crib, its best place: the evidence, and the key's letters by phase."""
    size, sign = len(scheme.letters), TABLEAUX[scheme.cipher]
    plain = scheme.plain(scheme.ids[:, None], np.arange(size))
    odds = letter_odds(scheme.model, scheme.letters, 1)[plain] * scheme.is_prose[:, None]
    for crib in scheme.cribs:
        keys = (scheme.ids[crib.places] - sign * crib.ids) % size
        longest = min(max(len(scheme.ids) // _LEAST_DEPTH, len(crib.ids)), _LONGEST_WITH_CRIB)
        for period in range(1, longest + 1):
            phases, rows = scheme.stride.places[crib.places] % period, np.arange(len(keys))[:, None]
            implied = np.full((len(keys), period), -1)
            implied[rows, phases] = keys
            if not len(implied := implied[(implied[rows, phases] == keys).all(axis=1)]):
                continue
            shifts = np.zeros((period, size))
            np.add.at(shifts, scheme.stride.places % period, odds)
            free = np.logaddexp.reduce(shifts, axis=1)
            totals = np.where(implied < 0, free, shifts[np.arange(period), implied]).sum(axis=1)
            evidence = scheme.prior + period_log_prob(period) + crib.credit - period * np.log(size)
            for row in np.argsort(-totals, kind="stable")[:_WORDS_TRIED]:
                fixed = {phase: k for phase, k in enumerate(implied[row].tolist()) if k >= 0}
                yield evidence + totals[row], scheme, period, fixed


def _schemes(
    specimen: Specimen, model: Model, ciphers: Sequence[str], prior: float
) -> Iterator[Scheme]:
    """Each tableau and stride, with no period yet. Spanish is enciphered with Ñ and without."""
    own, text = model.alphabet.letters, specimen.opening
    for letters in dict.fromkeys([own, "".join(c for c in own if c in ENGLISH.alphabet.letters)]):
        if len(letters) < len(own) - 1:
            continue
        at, ids = (each[:SAMPLE] for each in located(text, letters))
        points = code_points(text)
        is_prose = ((points == ord("{")).cumsum() <= (points == ord("}")).cumsum())[at]
        is_prose |= 2 * is_prose.sum() < len(ids)
        for flag in FLAG.finditer(text):
            is_prose[slice(*at.searchsorted(flag.span(1)))] = False
        if is_prose.sum() > ORDER and 2 * len(at) > sum(map(str.isalnum, text)):
            cribs = tuple(cribs_of(specimen, model, letters))
            for stride in specimen.strides(letters):
                for cipher in ciphers:
                    weight = prior - stride.cost - BEAUFORT * (cipher == "beaufort")
                    yield Scheme(cipher, model, letters, ids, is_prose, stride, 1, weight, cribs)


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


def _first_keys(scheme: Scheme, fixed: Mapping[int, int] | None = None) -> Iterator[Ids]:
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
    for phase, letter in (fixed or {}).items():
        links[phase, np.arange(size) != letter] = -np.inf
    yield _best_path(links)
    if period > 2 and len(scheme.ids) < _DICTIONARY_DEPTH * period:
        words, scores = dictionary_keys(scheme.model, scheme.letters, period)
        for phase in range(period):
            scores = scores + links[phase, words[phase], words[(phase + 1) % period]]
        best = np.argsort(-scores, kind="stable")[:_WORDS_TRIED]
        yield from words.T[best[np.isfinite(scores[best])]]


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


def _polished(first: Keyed, fixed: Collection[int] = ()) -> Keyed:
    """The key that no change of one letter improves."""
    scheme, key = first.scheme, first.key.copy()
    for _ in range(_SWEEPS if first.evidence > _HOPELESS else 0):
        before = key.copy()
        for phase in range(scheme.period):
            if phase not in fixed:
                key[phase] = scheme.gains(key, phase).argmax()
        if (key == before).all():
            break
    return first if (key == first.key).all() else Keyed(scheme, key)


def _with_slips(keyed: Keyed) -> Keyed | None:
    """The same key, if it reads far more by jumping once or twice, or by leaving words clear."""
    scheme, period = keyed.scheme, keyed.scheme.period
    if period == 1 or period > _MOST_PERIODS:
        return None
    rows = [scheme.odds_along(np.roll(keyed.key, -jump)) for jump in range(period)]
    odds = np.array([*rows, replace(scheme, cipher="vigenere").odds_along(0 * keyed.key)], float)
    path = viterbi(odds, np.full(len(scheme.ids), _JUMP / 2), [_JUMP / 2] * period + [0.0])
    under_key = np.flatnonzero(path < period)
    changes = np.flatnonzero(np.diff(path[under_key])) + 1
    parts = np.split(odds[path[under_key], under_key], changes)
    is_prose = scheme.is_prose & (path < period)
    if (path == path[0]).all() or len(changes) > _MOST_JUMPS or 2 * is_prose.sum() < len(path):
        return None
    if min(part.sum() for part in parts) < _JUMP / 2:
        return None
    # The 4-grams that span a slip read badly either way, so it lies before the first good one.
    slips = [
        (max(int(at) - ORDER // 2, 1), int(path[at] - path[before]))
        for before, at in zip(under_key[changes - 1], under_key[changes], strict=True)
    ]
    stride, prior = scheme.stride.slipped(slips), scheme.prior - _JUMP * max(len(slips), 1)
    mended = replace(scheme, stride=stride, prior=prior, is_prose=is_prose)
    return Keyed(mended, np.roll(keyed.key, -path[under_key[0]]))


def _near_slips(keyed: Keyed) -> list[Keyed]:
    """The key with each jump a few letters sooner or later, since only words show just where."""
    found = [keyed]
    for which in range(len(keyed.scheme.stride.slips)):
        best = max(found, key=lambda each: each.evidence)
        stride = best.scheme.stride
        at, jump = stride.slips[which]
        for other in {*range(max(at - _NEAR, 1), at + _NEAR + 1)} - {at}:
            places = stride.slipped([(at, -jump), (other, jump)]).places
            slips = (*stride.slips[:which], (other, jump), *stride.slips[which + 1 :])
            moved = replace(stride, places=places, slips=slips)
            found.append(Keyed(replace(best.scheme, stride=moved), best.key))
    return found


def _shortest(keyed: Keyed) -> Keyed:
    """A key that repeats itself, as its shortest part."""
    scheme, key = keyed.scheme, keyed.key
    shifts = key.tolist()
    period = next(at for at in range(1, len(key) + 1) if shifts[at:] + shifts[:at] == shifts)
    if period == scheme.period:
        return keyed
    prior = scheme.prior - period_log_prob(scheme.period) + period_log_prob(period)
    return Keyed(replace(scheme, period=period, prior=prior), key[:period])
