"""How many keys a text has: it is divided where the key changes, and pooled where it does not."""

from collections import Counter
from collections.abc import Generator
from itertools import pairwise
from math import log
from typing import TypeAlias

import numpy as np

from cryptotui.errors import InputError
from cryptotui.formats.paste.layout import one_key_odds
from cryptotui.formats.paste.spans import exact_cut
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing
from cryptotui.puzzle.key import UNKNOWN, unpunctuated
from cryptotui.puzzle.parts import joined, part_of
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Progress, Task
from cryptotui.solver.solution import Solution
from cryptotui.solver.tempered import TemperedEngine

Solutions: TypeAlias = Generator[Progress, None, list[Solution]]

_SHORTEST_PART, _MOST_CUTS, _DEEPEST = 20, 12, 8
_PLACES_TRIED, _CHANGED = 60, -3.0
"""Where no key is found at all, counts below these log-odds of one key are worth a cut."""
_SURE = 0.9
_AGREEING = 0.5
"""The share of a text that two keys must read alike, if both are sure, to be tried as one."""


def divided(whole: Solution, engine: TemperedEngine, seed: int, depth: int = 0) -> Solutions:
    """A solution for each part that has a key of its own. Gibberish stays with its neighbour."""
    puzzle, size = whole.puzzle, len(whole.puzzle.ciphertext.ids)
    if depth == _DEEPEST or not (whole.unexplained or whole.log_odds < 0):
        return [whole]
    for cuts in _likely_cuts(whole):
        parts: list[tuple[int, Solution]] = []
        for start, stop in pairwise([0, *cuts, size]):
            solution = yield from engine.search(
                Task(part_of(puzzle, range(start, stop)), seed=seed)
            )
            for part in (yield from divided(solution, engine, seed, depth + 1)):
                start = _start_of(part.puzzle, puzzle, start)
                parts.append((start, part))
                start += len(part.puzzle.ciphertext.ids)
        gain = sum(_evidence(part) for _, part in parts) - _evidence(whole)
        if gain > 0 and any(_is_believed(part) for _, part in parts):
            solutions = yield from _mended(puzzle, parts, engine, seed)
            return [solutions[0].after(whole), *solutions[1:]]
    return [whole]


def pooled(first: Solution, second: Solution, engine: TemperedEngine, seed: int) -> Solutions:
    """One solution if one key explains both texts better than two keys do, and otherwise both."""
    one, other = first.puzzle.ciphertext, second.puzzle.ciphertext
    agreeing = [first.key.get(symbol) == letter for symbol, letter in second.key.items()]
    is_open = min(first.confidence, second.confidence) < _SURE
    is_likely = other.counts @ agreeing > _AGREEING * other.counts.sum() or (
        is_open and one_key_odds(_counted(one), _counted(other)) > _CHANGED
    )
    if is_likely and one.spacing is other.spacing:
        try:
            both = yield from engine.search(Task(joined(first.puzzle, second.puzzle), seed=seed))
        except InputError:
            return [first, second]
        is_covered = len(both.unexplained) <= len(first.unexplained + second.unexplained)
        if (
            is_covered
            and both.log_odds > 0
            and _evidence(both) > _evidence(first) + _evidence(second)
        ):
            return [both.after(first).after(second)]
    return [first, second]


def _evidence(solution: Solution) -> float:
    """The log-probability of the ciphertext: that of its reading, and of its key among all."""
    symbols = sum(letter.isalpha() for letter in solution.best.key.letters)
    keys = solution.puzzle.family.count_keys(symbols, len(solution.language.alphabet))
    return solution.log_likelihood - log(keys)


def _is_believed(part: Solution) -> bool:
    has_words = part.puzzle.ciphertext.spacing is Spacing.WORDS and not part.odd_words
    is_explained = 2 * sum(map(len, part.unexplained)) < len(part.puzzle.ciphertext.ids)
    return is_explained and (part.log_odds > 0 or has_words)


def _counted(ciphertext: Ciphertext) -> Counter[str]:
    return Counter(dict(zip(ciphertext.symbols, ciphertext.counts.tolist(), strict=True)))


def _likely_cuts(whole: Solution) -> list[list[int]]:
    """The edges of what is unexplained; and the place where the counts of symbols change most."""
    text = whole.puzzle.ciphertext
    before = np.append(0, (text.ids != MARK).cumsum())

    def usable(places: list[int]) -> list[int]:
        cuts = [0]
        for place in (_at_gap(text, place) for place in places):
            if min(before[place] - before[cuts[-1]], before[-1] - before[place]) >= _SHORTEST_PART:
                cuts.append(place)
        return cuts[1:]

    edges = usable([edge for span in whole.unexplained for edge in (span.start, span.stop + 2)])
    lines = [at + 1 for at, mark in enumerate(text.template[:10_000]) if mark == "\n"][
        :_PLACES_TRIED
    ]
    even = np.linspace(0, len(text.ids), _PLACES_TRIED, endpoint=False, dtype=np.intp).tolist()
    odds = {
        cut: _one_key_odds_at(text, cut) - 3 * (cut in lines)
        for place in (*lines, *even)
        for cut in usable([place])
    }
    changed = [min(odds, key=odds.__getitem__)] if odds and min(odds.values()) < _CHANGED else []
    return [cuts for cuts in (edges[:_MOST_CUTS], changed * (changed != edges)) if cuts]


def _one_key_odds_at(text: Ciphertext, cut: int) -> float:
    sides = (np.bincount(ids[ids != MARK]) for ids in (text.ids[:cut], text.ids[cut:]))
    return one_key_odds(*(+Counter(dict(enumerate(counts.tolist()))) for counts in sides))


def _at_gap(text: Ciphertext, place: int) -> int:
    """The start of the word at `place`, with whatever opens it on its line."""
    place = min(place, len(text.ids))
    if text.spacing is not Spacing.WORDS:
        return place
    start = max(text.template.rfind(gap, 0, place) for gap in " \n") + 1
    line = text.template.rfind("\n", 0, start) + 1
    return start if (text.ids[line:start] != MARK).any() else line


def _start_of(part: Puzzle, whole: Puzzle, start: int) -> int:
    """Where a part begins, given that it lost the spaces at its ends."""
    return whole.ciphertext.template.find(part.ciphertext.template[:1], start)


def _mended(
    puzzle: Puzzle, parts: list[tuple[int, Solution]], engine: TemperedEngine, seed: int
) -> Solutions:
    """The believed parts, cut exactly, with any gibberish beside them, and pooled if alike."""
    text = puzzle.ciphertext
    ends = [start for start, _ in parts[1:]] + [len(text.ids)]
    kept = [
        (start, end, part)
        for (start, part), end in zip(parts, ends, strict=True)
        if _is_believed(part)
    ]

    def read(part: Solution) -> str:
        return text.read([part.key.get(symbol, UNKNOWN) for symbol in text.symbols])

    cuts = [0]
    for (_, end, last), (start, _, part) in pairwise(kept):
        models = engine.model_of(last), engine.model_of(part)
        exact = exact_cut(start, read(last), read(part), models) if end == start else start
        cuts.append(max(_at_gap(text, exact), cuts[-1] + 1))
    solutions: list[Solution] = []
    for (start, end, part), cells in zip(
        kept, map(range, cuts, [*cuts[1:], len(text.ids)]), strict=True
    ):
        exactly = part_of(puzzle, cells)
        if exactly.ciphertext.template != part.puzzle.ciphertext.template:
            # Gibberish must have no say in the key.
            held = (
                part.key
                if len(cells) > end - start + 2 * _SHORTEST_PART or len(kept) < len(parts)
                else {}
            )
            fixed = {
                s: unpunctuated(held[w])
                for s, w in enumerate(exactly.ciphertext.symbols)
                if w in held
            }
            again = yield from engine.search(Task(exactly, fixed=fixed, seed=seed))
            part = again.after(part)
        solutions[-1:] = (
            (yield from pooled(solutions[-1], part, engine, seed)) if solutions else [part]
        )
    return solutions
