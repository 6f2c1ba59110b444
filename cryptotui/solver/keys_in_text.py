"""How many keys a text has: it is divided where the key changes, and pooled where it does not."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from math import log
from typing import NamedTuple

import numpy as np

from cryptotui.errors import InputError
from cryptotui.formats.paste.layout import one_key_odds
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing
from cryptotui.puzzle.family import SIMPLE
from cryptotui.puzzle.key import UNKNOWN, unpunctuated
from cryptotui.puzzle.parts import joined, part_of
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.boundaries import exact_cut
from cryptotui.solver.confidence.key_priors import keyword_log_odds
from cryptotui.solver.engine import DIVISIBLE, Engine, Solutions, Task
from cryptotui.solver.solution import Solution
from cryptotui.solver.tempered import TemperedEngine

_SHORTEST_PART, _MOST_CUTS, _DEEPEST = 12, 12, 8
"""The symbols of a part, the cuts that are tried at once, and how often a part is cut again."""
_PLACES_TRIED, _COUNTED, _CHANGED = 60, 20_000, -3.0
"""Where no key is found at all, counts below these log-odds of one key are worth a cut."""
_FEW_LINES = 400
"""In a text of fewer cells, each line is tried with a key of its own."""
_CUT_SHORT = 3
"""A search of no more runs may have stopped only so that its text could be divided."""
_DOUBTED, _SLIGHT, _PROVEN = 0.5, 0.02, 10.0
"""A confidence; a share of a text; and the log-odds of a key for so slight a part."""
_AGREEING, _ALIKE = 0.5, 0.8
"""The share of a text that two sure keys must read alike to be tried as one, and to be one."""


class _Part(NamedTuple):
    start: int
    solution: Solution


def divided(whole: Solution, engine: TemperedEngine, seed: int, depth: int = 0) -> Solutions:
    """A solution for each part that has a key of its own. Gibberish stays with its neighbour."""
    puzzle, size = whole.puzzle, len(whole.puzzle.ciphertext.ids)
    is_explained = whole.log_odds >= 0 and not whole.unexplained
    if is_explained or depth == _DEEPEST or puzzle.family != SIMPLE:
        return [whole]
    if whole.log_odds > 0 and sum(map(len, whole.unexplained)) < _SLIGHT * size:
        # So little has not swayed the key.
        for span in sorted(whole.unexplained, key=len)[-_MOST_CUTS:]:
            alone = yield from engine.search(Task(part_of(puzzle, span), seed=seed, brief=True))
            if alone.log_odds > _PROVEN and _is_believed(alone):
                break
        else:
            return [whole]
    for cuts in _likely_cuts(whole):
        parts: list[_Part] = []
        for start, stop in pairwise([0, *cuts, size]):
            task = Task(part_of(puzzle, range(start, stop)), seed=seed, divisible=True, brief=True)
            solution = yield from engine.search(task)
            for part in (yield from divided(solution, engine, seed, depth + 1)):
                start = _start_of(part.puzzle, puzzle, start)
                parts.append(_Part(start, part))
                start += len(part.puzzle.ciphertext.ids)
        gain = sum(_evidence(part) for _, part in parts) - _evidence(whole)
        if gain > 0 and any(_is_believed(part) for _, part in parts):
            solutions = yield from _mended(puzzle, parts, engine, seed)
            return [solutions[0].after(whole), *solutions[1:]]
    if whole.unexplained and whole.runs <= _CUT_SHORT and size >= DIVISIBLE:
        return [(yield from engine.search(Task(puzzle, seed=seed))).after(whole)]
    return [whole]


def pooled(before: list[Solution], after: list[Solution], engine: Engine, seed: int) -> Solutions:
    """Both lists, with the two that meet as one if one key explains them better than two do."""
    if not isinstance(engine, TemperedEngine) or before[-1].diagnosis or after[0].diagnosis:
        return before + after
    middle = yield from _as_one(before[-1], after[0], engine, seed)
    return before[:-1] + middle + after[1:]


def _as_one(first: Solution, second: Solution, engine: TemperedEngine, seed: int) -> Solutions:
    one, other = first.puzzle.ciphertext, second.puzzle.ciphertext
    agreement = _agreement(first, second)
    is_open = min(first.confidence, second.confidence) < _DOUBTED
    is_likely = agreement > _AGREEING or (
        is_open and one_key_odds(_counted(one), _counted(other)) > _CHANGED
    )
    is_homophonic = first.puzzle.family != SIMPLE
    if is_likely and one.spacing is other.spacing:
        try:
            both = yield from engine.search(
                Task(joined(first.puzzle, second.puzzle), seed=seed, brief=not is_homophonic)
            )
        except InputError:
            return [first, second]
        is_covered = len(both.unexplained) <= len(first.unexplained + second.unexplained)
        is_better = both.log_odds > 0 and _evidence(both) > _evidence(first) + _evidence(second)
        if agreement > _ALIKE or (is_covered and is_better):
            return [both.after(first).after(second)]
    return [first, second]


def _evidence(solution: Solution) -> float:
    """The log-probability of the ciphertext: that of its reading, and of its key among all."""
    key, alphabet = solution.best.key, solution.language.alphabet
    symbols = sum(letter.isalpha() for letter in key.letters)
    keys = solution.puzzle.family.count_keys(symbols, len(alphabet))
    patterned = keyword_log_odds(key, solution.puzzle.ciphertext.symbols, alphabet.letters)
    return solution.log_likelihood - log(keys) + patterned


def _agreement(first: Solution, second: Solution) -> float:
    """The share of the second text that the first key reads as the second does."""
    counts = second.puzzle.ciphertext.counts
    alike = [first.key.get(symbol) == letter for symbol, letter in second.key.items()]
    return float(counts @ alike / counts.sum())


def _is_believed(part: Solution) -> bool:
    has_words = part.puzzle.ciphertext.spacing is Spacing.WORDS and not (
        part.odd_words or part.warning
    )
    is_explained = 2 * sum(map(len, part.unexplained)) < len(part.puzzle.ciphertext.ids)
    return is_explained and (part.log_odds > 0 or has_words)


def _counted(ciphertext: Ciphertext) -> Counter[str]:
    return Counter(dict(zip(ciphertext.symbols, ciphertext.counts.tolist(), strict=True)))


def _likely_cuts(whole: Solution) -> Iterator[list[int]]:
    """The edges of what is unexplained; where the counts of symbols change most; and each line."""
    text = whole.puzzle.ciphertext
    before = np.append(0, (text.ids != MARK).cumsum())

    def usable(places: list[int]) -> list[int]:
        cuts = [0]
        for place in (_at_gap(text, place) for place in places):
            if min(before[place] - before[cuts[-1]], before[-1] - before[place]) >= _SHORTEST_PART:
                cuts.append(place)
        return cuts[1:]

    edges = usable([edge for span in whole.unexplained for edge in (span.start, span.stop + 2)])
    if edges:
        yield edges[:_MOST_CUTS]
    lines = [line.end() for line in islice(re.finditer("\n", text.template), _PLACES_TRIED)]
    even = np.linspace(0, len(text.ids), _PLACES_TRIED, endpoint=False, dtype=np.intp).tolist()
    cuts = [cut for place in (*lines, *even) for cut in usable([place])]
    odds = {cut: _one_key_odds_at(text, cut) + _CHANGED * (cut in lines) for cut in cuts}
    if odds and odds[cut := min(odds, key=odds.__getitem__)] < _CHANGED and [cut] != edges:
        yield [cut]
    if 1 < len(each_line := usable(lines)) <= _MOST_CUTS and len(text.ids) < _FEW_LINES:
        yield each_line


def _one_key_odds_at(text: Ciphertext, cut: int) -> float:
    step = 1 + len(text.ids) // _COUNTED
    sides = (np.bincount(ids[ids != MARK]) for ids in (text.ids[:cut:step], text.ids[cut::step]))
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


def _mended(puzzle: Puzzle, parts: list[_Part], engine: TemperedEngine, seed: int) -> Solutions:
    """A solution for each run of parts in one key, cut exactly, with any gibberish that follows."""
    text = puzzle.ciphertext
    believed = [part for part in parts if _is_believed(part.solution)]

    def read(part: _Part) -> tuple[str, Model]:
        letters = [part.solution.key.get(symbol, UNKNOWN) for symbol in text.symbols]
        return text.read(letters), engine.model_of(part.solution)

    cuts, groups = [0], [believed[:1]]
    for last, part in pairwise(believed):
        one, other = last.solution, part.solution
        if max(_agreement(one, other), _agreement(other, one)) < _ALIKE:
            cut = part.start
            if parts.index(part) == parts.index(last) + 1:
                cut = exact_cut(cut, read(last), read(part))
            cuts.append(max(_at_gap(text, cut), cuts[-1] + 1))
            groups.append([])
        groups[-1].append(part)
    solutions = []
    for group, cells in zip(groups, map(range, cuts, [*cuts[1:], len(text.ids)]), strict=True):
        exactly = part_of(puzzle, cells)
        sizes = [len(part.solution.puzzle.ciphertext.ids) for part in group]
        solution = group[sizes.index(max(sizes))].solution
        if exactly.ciphertext.template != solution.puzzle.ciphertext.template:
            # Gibberish must have no say in the key.
            key = solution.key if len(cells) > sum(sizes) + 2 * _SHORTEST_PART else {}
            symbols = enumerate(exactly.ciphertext.symbols)
            fixed = {at: unpunctuated(key[symbol]) for at, symbol in symbols if symbol in key}
            known = replace(engine, model=engine.model_of(solution))
            solution = (yield from known.search(Task(exactly, fixed, seed=seed))).after(solution)
        solutions.append(solution)
    return solutions
