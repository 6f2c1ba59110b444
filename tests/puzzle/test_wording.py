from random import Random

import pytest

from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.language.casing import as_names, sentence_case
from cryptotui.puzzle.wording import wording_of
from cryptotui.setter.encipher import Cipher, encipher
from tests.game.puzzles import KETTLE, bare, key_of


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "I think I'll go to Paris on Tuesday. It's late... but who's counting?"),
        ("en", 'She said, "Come in." "Why?" he asked.'),
        ("es", "¿También vas a España? El árbol crece allí."),
        ("de", "Ich gehe für eine Woche nach Berlin."),
    ],
)
def test_capitals_become_a_printed_sentence(code, text):
    language = LANGUAGES[code]
    assert sentence_case(language.alphabet.fold(text), language) == text


def test_a_text_from_mid_sentence_opens_with_a_capital_only_for_a_name():
    for text in ("went home. It rained.", "Paris was wet. We left."):
        assert sentence_case(text.upper(), ENGLISH, mid_sentence=True) == text


def test_whole_words_are_tried_as_names_and_short_ones_as_acronyms():
    assert as_names("the noaa's noaa and kowalczyk", {"noaa", "kowalczyk", "s"}) == [
        "the noaa's noaa and kowalczyk",
        "the noaa's Noaa and Kowalczyk",
        "the noaa's NOAA and Kowalczyk",
    ]


def test_a_ciphertext_with_case_keeps_it_and_a_corrected_cell_is_read():
    puzzle = bare(["dkt Wtddst bscbfn zuvsn cktp fui stblt dkt muue."])
    letters = key_of(puzzle, KETTLE[1]).letters
    text = wording_of(puzzle.ciphertext, letters, ENGLISH, corrections={4: "M"})
    assert text == "the Mettle always boils when you leave the room."


def test_a_puzzle_keeps_only_a_wording_that_could_not_be_guessed():
    def kept(text, **cipher):
        return encipher(text, ENGLISH, Cipher(**cipher), Random(0)).wording

    assert kept("We met in Paris.") == kept("WE MET MAY.") == ""
    assert kept("We met May.") == "We met May."
    assert kept("We met in Paris.", spaces=False) == "We met in Paris."
