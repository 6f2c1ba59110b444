"""A handed-in answer beside the right one, letter by letter, as a judge would mark it."""

from itertools import zip_longest
from typing import NamedTuple

from cryptotui.game.rules.state import State
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.exam import rules


class Marking(NamedTuple):
    """How one question went."""

    errors: int
    points: int
    is_attempted: bool
    wrong: frozenset[int]
    """The symbols that have a wrong or missing letter in some cell."""


def mark(question: Puzzle, state: State) -> Marking:
    """Mark an answer. Pencil counts as ink; the key grid and word breaks are not marked."""
    answer = question.answer.letters if question.answer else ""
    cells = [
        (symbol, state.corrections.get(cell, state.guesses[symbol]))
        for cell, symbol in enumerate(question.ciphertext.ids.tolist())
        if symbol != MARK and answer[symbol].isalpha()
    ]
    wrong = [symbol for symbol, written in cells if written != answer[symbol]]
    if question.terms.asks_keyword:
        keyword = question.keywords[0]
        errors = sum(mine != right for mine, right in zip_longest(state.keyword, keyword))
        letters, is_attempted = len(keyword), bool(state.keyword)
    else:
        own = [written for symbol, written in cells if symbol not in question.clues]
        errors, letters, is_attempted = len(wrong), len(own), any(own)
    points = rules.points_earned(question.terms, errors, letters)
    return Marking(errors, points, is_attempted, frozenset(wrong))
