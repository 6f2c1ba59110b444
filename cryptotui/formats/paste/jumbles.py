"""Spans in which capitals, small letters, digits and signs come in any order, as in a grid.

Whatever such a span seems to hold by chance, a word, a clue or a flag, is ciphertext.
"""

import re

import numpy as np

from cryptotui.formats.paste.spans import SplitText, runs, viterbi

_CHUNK = r"(?<!\S)\S(?: \S(?!\S)){3,}|\S+"
_LABEL = re.compile(r"^ *[A-Za-z][a-z_. ]{1,16}(?::| =) ", re.M)
_CHANGE = re.compile(
    r"(?<=[a-z])[A-Z]|(?<=[A-Za-z])[^A-Za-zÀ-ɏ\s.,;:!?')\"»/-]|[^A-Za-zÀ-ɏ\s.'(\"«¿¡/-](?=[A-Za-z])"
)
"""A change of case, or between a letter and a sign, that ordinary writing does not have."""
_SMALL_PAIR = re.compile("(?<=[a-z])[a-z]")
_PER_CHANGE, _PER_SMALL_PAIR, _PER_CHARACTER = 2.4, -0.6, -0.25
"""The log-odds of a jumble for each."""
_SWITCH = 5.0
_SHORTEST, _LEAST_KINDS, _LONGEST = 50, 28, 20_000
"""A password is shorter, and a simple substitution has no more kinds of character."""


def jumbles(text: str) -> list[range]:
    """The characters of each jumble. A long text is taken to go on as it begins."""
    if len(set(text[:_LONGEST])) < _LEAST_KINDS:
        return []
    size, text = len(text), _LABEL.sub(lambda label: " " * len(label[0]), text[:_LONGEST])
    pieces = SplitText(text, _CHUNK)
    chunks = [chunk.replace(" ", "") for chunk in pieces.words]
    if len(_CHANGE.findall(" ".join(chunks))) < sum(map(len, chunks)) / 50 + _SHORTEST / 10:
        return []
    odds = np.array([_odds(chunk) for chunk in chunks])
    costs = np.array([_SWITCH / (1 + gap.count("\n")) for gap in pieces.gaps[:-1]])
    found = runs(viterbi(np.array([odds, 0 * odds]), costs, (0.0, 0.0)) == 0)
    jumbled = "".join(chunk for run in found for chunk in chunks[run.start : run.stop])
    if len(jumbled) < max(_SHORTEST, len("".join(chunks)) / 5) or len(set(jumbled)) < _LEAST_KINDS:
        return []
    starts, ends = pieces.bounds.tolist()
    stops = [*ends[:-1], size if size > _LONGEST else ends[-1]]
    return [range(starts[run.start], stops[run.stop - 1]) for run in found]


def _odds(chunk: str) -> float:
    changes, pairs = len(_CHANGE.findall(chunk)), len(_SMALL_PAIR.findall(chunk))
    return _PER_CHANGE * changes + _PER_SMALL_PAIR * pairs + _PER_CHARACTER * len(chunk)
