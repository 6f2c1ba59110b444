"""Texts without spaces that are long, or that hold a flag or clear text."""

import random
from string import ascii_uppercase

import pytest

from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine
from tests.solver.ciphers import KETTLE, STORY, letters_of, puzzle_of, task_for

ISLAND = (
    "THE PEOPLE OF THE ISLAND LEARN TO PLAN AHEAD. THEY ORDER THEIR FLOUR IN SEPTEMBER AND MEND "
    "THEIR OWN ROOFS. WHEN THE FIRST BOAT OF SPRING COMES ROUND THE POINT THE WHOLE VILLAGE WALKS "
    "DOWN TO THE HARBOUR, ALTHOUGH NOBODY WILL ADMIT TO HAVING MISSED THE MAINLAND AT ALL."
)


def solve(plain):
    return finish(TemperedEngine().search(Task(puzzle_of(plain, Spacing.NONE))))


@pytest.mark.parametrize(
    "sentence",
    [
        "CALM WEATHER ALLOWED FOR QUICKER STRENGTHENING OF THE WALL",
        "HE OFFERED APOLOGIES AND EXPLANATIONS OF EVERY SORT",
        "THEY GAVE THE DISTURBANCE AS A JUSTIFICATION FOR LEAVING",
    ],
)
def test_a_rare_letter_late_in_a_long_text_is_settled_by_its_whole_word(sentence):
    plain = f"{ISLAND} {STORY} {sentence} {KETTLE}"
    assert sentence in solve(letters_of(plain)).plaintext


def test_only_a_reading_with_odd_words_must_be_found_twice():
    assert solve(letters_of(STORY)).runs == 1
    assert solve(letters_of(f"MISTER GROXBY AND {STORY}")).runs > 1


def test_noise_is_not_given_the_widest_beams():
    noise = "".join(random.Random(0).choices(ascii_uppercase, k=60))
    assert finish(TemperedEngine(load_model()).search(task_for(noise))).runs == 3


def test_a_rare_letter_is_settled_by_its_later_words_where_the_first_are_names():
    rng = random.Random(0)
    names = (f"{STORY} MISTER {rng.choice('BDLMR')}OXEN WAITED." for _ in range(5))
    plain = f"{ISLAND} {' '.join(names)} THE NEXT SIX BOXES WERE EXTREMELY EXPENSIVE."
    assert letters_of(solve(letters_of(plain)).plaintext) == letters_of(plain)


@pytest.mark.parametrize("story", [STORY, f"{ISLAND} {STORY} {ISLAND}"])
@pytest.mark.parametrize("prefix", ["FLAG", "CTF", "PICOCTF", "HTB"])
def test_no_break_is_put_in_a_flag_or_its_prefix(story, prefix):
    inside = "{R34D_THE_SM4LLPRINT_51B0}"
    solution = solve(f"{letters_of(story)}THEANSWERIS{prefix}<{inside}>GOODLUCK")
    assert solution.plaintext.endswith(f" THE ANSWER IS {prefix}{inside} GOOD LUCK")
    assert prefix not in solution.odd_words


def test_a_flag_cannot_sway_the_prose_and_its_own_letters_are_in_doubt():
    solution = solve(f"{letters_of(STORY)}FLAG<{{ZQXJZQXJ_QQZZXXJJ_XZQJXQZJ}}>")
    assert letters_of(solution.plaintext).startswith(letters_of(STORY))
    assert len(solution.uncertain) == 4
    assert solution.confidence < 0.2
    assert not solution.warning


def test_the_words_of_a_flag_break_ties():
    assert solve(f"{letters_of(STORY)}FLAG<{{QU1CK_F0X}}>").plaintext.endswith("{QU1CK_F0X}")


def test_clear_text_ends_a_word():
    plaintext = solve(f"{letters_of(STORY)}THENHEWENTIN«[a la carte]»TOTHEHOUSE").plaintext
    assert plaintext.endswith("WENT IN [a la carte] TO THE HOUSE")


def test_a_text_that_is_divided_in_pieces_reads_as_it_does_whole(monkeypatch):
    text = letters_of(f"{STORY} {ISLAND} {KETTLE} " * 3)
    whole = solve(text).plaintext
    monkeypatch.setattr("cryptotui.solver.search.whole_text._LONGEST_PIECE", 400)
    assert solve(text).plaintext == whole
