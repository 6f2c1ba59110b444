"""What is known of web and e-mail addresses, whatever the language around them."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cryptotui.puzzle.cribs import keeps_rules
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.words import Role, Word, Words
from cryptotui.solver.engine import Task

_OPENINGS = {"://": ("HTTP", "HTTPS"), ".": ("WWW",)}
"""By the marks that follow them: words whose pattern, in an address, leaves no doubt."""
_USUAL = frozenset(("COM", "ORG", "NET", "EDU", "GOV", "GMAIL", "HTML", "PHP", "PDF"))
"""Dictionaries lack these or think them rare, yet few addresses are without one."""


def opening_letters(words: Words, task: Task) -> dict[int, str]:
    """The letters of each HTTP and WWW, as far as the task allows them."""
    puzzle, alphabet = task.puzzle, words.alphabet
    letters: dict[int, str] = {}
    for word, gap in _address_words(words):
        for opening in _OPENINGS.get(gap, ()):
            if len(opening) != len(word.spelling) or not set(opening) <= set(alphabet.letters):
                continue
            pairs = [
                (s, c) for s, c in zip(word.spelling, opening, strict=True) if isinstance(s, int)
            ]
            if keeps_rules(puzzle, pairs, task.known | letters):
                letters.update(pairs)
    return letters


def count_usual(words: Words, keys: Sequence[Key]) -> NDArray[np.intp]:
    """For each key, how many of the usual words of an address it reads in the text's addresses."""
    distinct = {word.spelling: word for word, _ in _address_words(words)}.values()
    return np.array([len({word.read(key.letters) for word in distinct} & _USUAL) for key in keys])


def _address_words(words: Words) -> Iterator[tuple[Word, str]]:
    """Each word of an address, with the gap that follows it."""
    for number in np.flatnonzero((words.roles == Role.SITE) | (words.roles == Role.PATH)).tolist():
        yield words[number], words.gaps[number + 1]
