"""Inputs of the kinds that people have posted or been set, each beside its plaintext."""

import re
from pathlib import Path

import pytest

import cryptotui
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


def letters(text):
    return "".join(filter(str.isalpha, text.upper()))


@pytest.mark.parametrize("name", NAMES)
def test_all_of_the_ciphertext_is_read_and_nothing_else(name):
    solutions = weighed(text_of(name, "txt"))
    assert letters(" ".join(each.plaintext for each in solutions)) == letters(
        text_of(name, "answer")
    )
    assert len(solutions) == KEYS.get(name, 1)
    assert not any(solution.unexplained for solution in solutions)


@pytest.mark.parametrize("name", VERBATIM)
def test_clear_words_marks_and_lines_keep_their_shape(name):
    answer = re.sub("\n+", "\n", text_of(name, "answer").strip())
    assert cryptotui.solve(text_of(name, "txt")).plaintext == answer


def test_no_break_is_put_inside_a_flag():
    plaintext = cryptotui.solve(text_of("flag_unspaced", "txt")).plaintext
    assert plaintext.endswith(" demoCTF{R34D_7H3_F1N3_PR1N7_51B0}")
