from dataclasses import replace
from random import Random

from cryptotui.language.alphabet import ENGLISH
from cryptotui.puzzle.key import Key
from cryptotui.setter.encipher import Cipher, encipher, giving
from cryptotui.setter.fairness import made_fair, review
from cryptotui.solver.tempered import TemperedEngine

CAGE = "We left the cage on the top shelf when the children went to the station."


def reviewed(text, given=""):
    return review(giving(encipher(text, ENGLISH, Cipher(), Random(0)), given), TemperedEngine())


def test_a_text_with_one_reading_is_fair():
    assert reviewed("The children carried the chairs into the kitchen and shut the door.").fair


def test_a_letter_with_two_good_readings_is_named_and_a_clue_mends_it():
    found = reviewed(CAGE)
    assert not found.fair
    assert "CAGE could be CA" in found.complaint
    assert "--give G" in found.complaint
    assert reviewed(CAGE, given="G").fair


def test_a_text_too_short_to_decide_is_not_fair():
    found = reviewed("Hello there")
    assert not found.fair
    assert "longer" in found.complaint


def test_one_doubtful_letter_is_given_and_a_hopeless_text_is_dropped():
    def mended(text):
        return made_fair(encipher(text, ENGLISH, Cipher(), Random(0)), TemperedEngine())

    assert list(mended(CAGE).clues.values()) == ["G"]
    assert mended("Hello there") is None


def test_a_sure_reading_that_is_not_the_setter_s_is_not_fair():
    found = reviewed("The children carried the chairs into the kitchen and shut the door.")
    assert not replace(found, answer=Key(found.answer.letters[::-1])).fair


def test_the_solver_is_told_neither_the_answer_nor_that_no_letter_stands_for_itself():
    seen = reviewed(CAGE).solution.puzzle
    assert (seen.answer, seen.no_self) == (None, False)
