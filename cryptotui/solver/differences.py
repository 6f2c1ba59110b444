"""Rival readings as people are shown them: by the words around where they differ from the best."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from cryptotui.solver.solution import Solution

_WORD = re.compile(r"\S{1,30}")
"""A longer run is taken in pieces, so that an excerpt stays short."""
_SHORT_READING = 64
"""So many characters are shown whole."""
_CONTEXT, _MOST_WORDS = 2, 16
"""The words that are shown on each side of a difference, and in all."""
_COMPARED = 300
"""Words from the first difference on. Matching a whole book would take too long."""


def rival_excerpts(solution: Solution) -> Iterator[tuple[float, str]]:
    """Each rival's probability, and its excerpt."""
    best = (solution.parts[0] if solution.parts else solution).plaintext
    return ((rival.probability, excerpt(rival.plaintext, best)) for rival in solution.alternatives)


def excerpt(rival: str, best: str) -> str:
    """One line of `rival`, with an ellipsis wherever words are left out."""
    rival = " ".join(rival.split())
    if len(rival) <= _SHORT_READING:
        return rival
    words = list(_WORD.finditer(rival))
    pieces: list[str] = []
    room, end = _MOST_WORDS, 0
    for span in _differences([word[0] for word in words], _WORD.findall(best)):
        if pieces and len(span) > room:
            break
        shown = span[:room]
        if shown.start > end:
            pieces.append("…")
        pieces.append(rival[words[shown.start].start() : words[shown.stop - 1].end()])
        room, end = room - len(shown), shown.stop
    if end < len(words):
        pieces.append("…")
    return " ".join(pieces)


def _differences(ours: list[str], theirs: list[str]) -> Iterator[range]:
    """The runs of our words that differ from theirs, with their context."""
    unlike = (at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)
    start = max(next(unlike, min(len(ours), len(theirs))) - _CONTEXT, 0)
    stop = start + _COMPARED
    matcher = SequenceMatcher(None, ours[start:stop], theirs[start:stop], autojunk=False)
    for number, group in enumerate(matcher.get_grouped_opcodes(_CONTEXT)):
        span = range(start + group[0][1], start + group[-1][2])
        is_cut = group[-1][0] != "equal" and max(len(ours), len(theirs)) > stop
        if span and not (number and is_cut):  # The two may only have been cut at different words.
            yield span
