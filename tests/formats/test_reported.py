"""Inputs of the kinds that people have posted or been set, each beside its plaintext."""

import re
from functools import cache
from pathlib import Path

import pytest

from tests.formats.weighed import weighed

REPORTED = Path(__file__).parents[1] / "data" / "reported"
NAMES = sorted(path.stem for path in REPORTED.glob("*.txt"))
KEYS = {"answer_shown": 2, "key_changes": 2, "keys_merged": 3}
VERBATIM = [
    *("bracket_clear", "clear_emoji", "clear_prefix", "enciphered_marks", "foreign_words"),
    *("greeting", "lines_with_numbers", "shouted_line", "table"),
]


def text_of(name, suffix):
    return (REPORTED / f"{name}.{suffix}").read_text("utf-8")


@cache
def solved(name):
    return weighed(text_of(name, "txt"))


def letters(text):
    return "".join(filter(str.isalpha, text.upper()))


@pytest.mark.parametrize("name", NAMES)
def test_all_of_the_ciphertext_is_read_and_nothing_else(name):
    solutions = solved(name)
    assert letters(" ".join(each.plaintext for each in solutions)) == letters(
        text_of(name, "answer")
    )
    assert len(solutions) == KEYS.get(name, 1)
    assert not any(solution.unexplained for solution in solutions)


@pytest.mark.parametrize("name", VERBATIM)
def test_clear_words_marks_and_lines_keep_their_shape(name):
    answer = re.sub("\n+", "\n", text_of(name, "answer").strip())
    assert [solution.plaintext for solution in solved(name)] == [answer]


def test_no_break_is_put_inside_a_flag():
    (solution,) = solved("flag_unspaced")
    assert solution.plaintext.endswith(" demoCTF{R34D_7H3_F1N3_PR1N7_51B0}")
