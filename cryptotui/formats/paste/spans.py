"""Cutting a text into spans, each of which is best explained in one way: a Viterbi pass."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from cryptotui.formats.paste.wrapping import ends_sentence, is_full

Scores = NDArray[np.float64]


def words_of(letter: str) -> str:
    """A pattern for letters that are s p a c e d  o u t, a word, or a piece of a longer run."""
    spaced_out = rf"(?<!\w){letter}(?: {letter}(?![\w'])){{3,9}}"
    word = rf"(?<!{letter}){letter}{{1,20}}(?:'{letter}{{1,20}})*(?!{letter})"
    return f"(?={letter})(?:{spaced_out}|{word}|{letter}{{1,10}})"


# What it costs, in nats, for one span to end and another to begin, by the gap between them.
_PARAGRAPH, _LINE, _BRACKET, _QUOTE = 1.5, 2.5, 3.0, 4.0
_SENTENCE, _SPACE, _NO_GAP = 6.0, 12.0, 14.0
_MOST_STEPS = 2_000
"""Among more words than this, neighbours with the same best explanation are taken together."""


@dataclass(frozen=True, eq=False)
class SplitText:
    """A text as gaps and words in turn."""

    text: str
    pattern: str

    @cached_property
    def _pieces(self) -> list[str]:
        return re.split(f"({self.pattern})", self.text)

    @cached_property
    def words(self) -> list[str]:
        """Each word as it is written."""
        return self._pieces[1::2]

    @cached_property
    def gaps(self) -> list[str]:
        """What stands before each word, and then after the last."""
        return self._pieces[::2]

    @cached_property
    def bounds(self) -> NDArray[np.intp]:
        """Where each word starts, and where it ends."""
        ends = np.fromiter(map(len, self._pieces), np.intp).cumsum()
        return ends[:-1].reshape(-1, 2).T

    @cached_property
    def _distinct(self) -> tuple[list[str], NDArray[np.intp], NDArray[np.bool_]]:
        """The different words; which of them each word is; and whether each stands alone."""
        places = {word: place for place, word in enumerate(dict.fromkeys(self.words))}
        which = np.fromiter(map(places.__getitem__, self.words), np.intp)
        touches = self.bounds[1] == np.roll(self.bounds[0], -1)
        alone = np.ones(len(places), np.bool_)
        alone[which[touches | np.roll(touches, 1)]] = False
        return [word.replace(" ", "") for word in places], which, alone

    def scored(self, odds: Callable[[list[str], bool], Scores]) -> Scores:
        """Each word's `odds`, which is asked once about whole words and once about pieces."""
        distinct, which, alone = self._distinct
        scores = np.empty(len(distinct))
        for is_alone in set(alone.tolist()):
            chosen = np.flatnonzero(alone == is_alone)
            scores[chosen] = odds([distinct[at] for at in chosen.tolist()], is_alone)
        return scores[which]

    def within(self, start: int, stop: int) -> slice:
        """The words that begin among these characters."""
        return slice(*self.bounds[0].searchsorted([start, stop]).tolist())

    @cached_property
    def switch_costs(self) -> Scores:
        """What it costs for a new span to begin at each word."""
        costs = np.fromiter(map(gap_cost, self.gaps[:-1]), np.float64)
        for at in np.flatnonzero(costs == _LINE).tolist():
            end = self.text.rfind("\n", 0, self.bounds[0, at])
            line = self.text[max(0, end - 100) : end].rpartition("\n")[2]
            following = self.text[end + 1 : end + 100].partition("\n")[0]
            if not ends_sentence(line) and is_full(line, following, max(len(line), len(following))):
                costs[at] = _SENTENCE
        return costs


@lru_cache(maxsize=1024)
def gap_cost(gap: str) -> float:
    """What it costs for the text on the two sides of this gap to be of different kinds."""
    if gap == "-\n":  # A word is broken here.
        return _NO_GAP
    if "\n" in gap:
        return _PARAGRAPH if gap.count("\n") > 1 else _LINE
    if re.search(r"[()\[\]{}<>]", gap):
        return _BRACKET
    if re.search('["«»:=–—~|]| -', gap):
        return _QUOTE
    return _SENTENCE if re.search("[.!?] ", gap) else _SPACE if gap else _NO_GAP


def viterbi(scores: Scores, switch_costs: Scores, tolls: Sequence[float]) -> NDArray[np.intp]:
    """The best label for each word, given a row of scores and a toll to enter for each label."""
    firsts = np.arange(scores.shape[1])
    if len(firsts) > _MOST_STEPS:
        firsts = np.flatnonzero(np.diff(scores.argmax(axis=0), prepend=-1))
    steps = np.add.reduceat(scores, firsts, axis=1).T.tolist()
    labels = range(len(tolls))
    totals, trail = [-toll for toll in tolls], []
    for step, cost in zip(steps, switch_costs[firsts].tolist(), strict=True):
        best = max(totals)
        leader, entered = totals.index(best), [best - cost - toll for toll in tolls]
        trail.append([at if totals[at] >= entered[at] else leader for at in labels])
        totals = [max(totals[at], entered[at]) + step[at] for at in labels]
    path = [totals.index(max(totals))]
    for came_from in trail[:0:-1]:
        path.append(came_from[path[-1]])
    return np.repeat(path[::-1], np.diff(firsts, append=scores.shape[1]))


def runs(chosen: NDArray[np.bool_]) -> list[range]:
    """The runs of true values."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).tolist()
    return list(map(range, edges[::2], edges[1::2]))
