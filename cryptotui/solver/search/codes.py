"""Flags and other codes in a text without spaces: where they begin, and the little they weigh."""

from bisect import bisect_left
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.lexicon import Lexicon
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK, Ciphertext, Spacing
from cryptotui.puzzle.key import Assignment
from cryptotui.puzzle.words import find_words
from cryptotui.solver.engine import Task
from cryptotui.solver.search.constraints import constrain
from cryptotui.solver.search.scoring import best_rows, word_tempering
from cryptotui.solver.search.search import Found
from cryptotui.solver.search.word_text import Token

LONGEST_PREFIX = 16
_STEPS, _TEMPERATURES = 400, (0.3, 1.0)
# Readings of the prose that are paired with each way to fill in the codes, and of those ways.
_MOST_PAIRED, _MOST_FILLINGS = 4, 32


def with_prefix(code: range, text: Ciphertext, reading: Found, lexicon: Lexicon) -> range:
    """A flag that begins at its brace, taken back over its prefix to the last common word."""
    if text.template[code.start] != "{":
        return code
    earlier, start = bisect_left(reading.breaks, code.start), code.start
    for at in reversed((0, *reading.breaks[:earlier])):
        ids = text.ids[at:start].tolist()
        if MARK in ids or code.start - at > LONGEST_PREFIX:
            break
        if start < code.start and lexicon.is_common("".join(reading.key.letters[s] for s in ids)):
            break
        start = at
    return range(start, code.stop)


def weigh_codes(
    found: list[Found], outside: NDArray[np.intp], task: Task, model: Model
) -> list[Found]:
    """Readings of the prose, with the codes scored too. Only codes have the `outside` symbols."""
    held = {s: letter for s, letter in enumerate(found[0].key.letters) if s not in outside}
    constraints = constrain(replace(task, fixed=task.known | held), model.language, Spacing.NONE)
    tokens = _code_words(task.puzzle.ciphertext, model)
    scorer = word_tempering(tokens, model, constraints, _TEMPERATURES, task.generator())
    scorer.run(_STEPS)
    fillings = map(constraints.key, scorer.shortlist.keys[best_rows(scorer)[:_MOST_FILLINGS]])
    prose = {reading.key: reading for reading in found}
    for reading, filling in product(found[:_MOST_PAIRED], fillings):
        key = reading.key.after(Assignment(s, filling.letters[s]) for s in outside.tolist())
        if task.puzzle.family.allows(enumerate(key.letters)):
            prose.setdefault(key, reading)
    weighed = [
        Found(reading.log_likelihood + scorer.score(constraints.values(key)), key, reading.breaks)
        for key, reading in prose.items()
    ]
    return sorted(weighed, key=lambda reading: -reading.log_likelihood)


def _code_words(text: Ciphertext, model: Model) -> list[Token]:
    """The words of the codes. With no spaces, they would otherwise run into the prose."""
    tokens: list[Token] = []
    for code in text.codes:
        cells = slice(code.start, code.stop)
        alone = Ciphertext(
            text.symbols, text.ids[cells], text.template[cells], codes=(range(len(code)),)
        )
        tokens += [(word.spelling, word.role) for word in find_words(alone, model.alphabet)]
    return tokens
