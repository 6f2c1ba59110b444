"""Sentences that hold web and e-mail addresses."""

from dataclasses import replace

import pytest

from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine
from tests.solver.ciphers import STORY, puzzle_of


def solve(puzzle):
    return finish(TemperedEngine().search(Task(puzzle)))


def test_the_words_of_an_address_are_evidence_for_their_letters():
    puzzle = puzzle_of(
        "VISIT <HTTPS://EXAMPLE.COM/HELP> OR WRITE TO <SUPPORT@EXAMPLE.COM> FOR MORE INFORMATION "
        "ABOUT YOUR ORDER."
    )
    solution = solve(puzzle)
    assert solution.best.key == puzzle.answer
    assert solution.confidence > 0.8


def test_http_and_www_are_known_by_their_patterns():
    puzzle = puzzle_of("THERE IS MORE ON THE OLD MILL AT <HTTP://WWW.MILL.ORG> IN THE SUMMER.")
    assert "HTTP://WWW." in solve(puzzle).plaintext


def test_a_clue_overrules_the_pattern():
    puzzle = puzzle_of(f"{STORY} <HXXP://RIVER.NET>")
    clues = {puzzle.answer.letters.index("X"): "X"}
    assert solve(replace(puzzle, clues=clues)).best.key == puzzle.answer


@pytest.mark.parametrize("path", ["D/XK9ZQ2", "S/1JXQ", "V3ZJ/Q8"])
def test_a_random_path_is_in_doubt_and_its_candidates_agree_with_the_reading(path):
    solution = solve(puzzle_of(f"{STORY} SEE <HTTPS://RIVER.ORG/{path}> OR ASK <ANN@RIVER.ORG>."))
    assert solution.plaintext.startswith(STORY)
    assert solution.confidence < 0.5
    assert all(next(iter(shares)) == solution.key[s] for s, shares in solution.uncertain.items())
