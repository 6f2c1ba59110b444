from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cryptotui.errors import InputError
from cryptotui.formats.pack.write import write_pack
from cryptotui.formats.reader import read_puzzle
from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.puzzle.printing import printed
from cryptotui.setter.alphabets import Symbols
from cryptotui.setter.encipher import Cipher, encipher, giving

TEXT = "The kettle always boils when you leave the room, doesn't it?"


def made(text=TEXT, language=ENGLISH, seed=0, **cipher):
    return encipher(text, language, Cipher(**cipher), Random(seed))


def plaintext(puzzle):
    return puzzle.ciphertext.read(puzzle.answer.letters)


def letters_of(text):
    return "".join(filter(str.isalpha, text.upper()))


@given(
    st.text("abcdefghijklmnopqrstuvwxyzTHE  ,.'?-\n", min_size=1).filter(letters_of),
    st.sampled_from(Symbols),
    st.booleans(),
    st.integers(),
)
def test_a_puzzle_written_to_a_pack_still_deciphers_to_its_text(text, symbols, spaces, seed):
    puzzle = read_puzzle(write_pack([made(text, seed=seed, symbols=symbols, spaces=spaces)]))
    assert letters_of(plaintext(puzzle)) == letters_of(text)


def test_punctuation_and_digits_stay_in_the_clear():
    assert plaintext(made("“Room 101” isn’t well-lit.")) == '"ROOM 101" ISN\'T WELL-LIT.'


def test_without_spaces_the_letters_come_in_fives():
    groups = printed(made(spaces=False).ciphertext).split()
    assert [len(group) for group in groups] == [5] * 9 + [2]


@pytest.mark.parametrize(
    ("code", "text", "folded"),
    [
        ("es", "El niño soñó", "EL NIÑO SOÑO"),
        ("fr", "L’œuf à côté", "L'OEUF A COTE"),
        ("de", "Größe übt", "GROESSE UEBT"),
    ],
)
def test_accents_fold_as_each_language_folds_them(code, text, folded):
    puzzle = made(text, LANGUAGES[code])
    assert (plaintext(puzzle), puzzle.language) == (folded, code)


def test_an_author_is_marked_as_a_name():
    puzzle = made("A small boat teaches more than a large book. —Edwin Marsh")
    (name,) = puzzle.ciphertext.names
    assert plaintext(puzzle)[name.start : name.stop] == "EDWIN MARSH"


def test_only_letters_that_the_text_has_are_given():
    puzzle = giving(made(), "KZ")
    assert puzzle.clues == {puzzle.answer.letters.index("K"): "K"}


@pytest.mark.parametrize(
    ("text", "cipher", "why"),
    [
        ("12 + 34", {}, "no letters"),
        ("Привет", {}, "which English lacks"),
        ("Room 101", {"symbols": Symbols.NUMBERS}, "spell it out"),
        ("Salt & pepper", {"symbols": Symbols.SHAPES}, "spell it out"),
    ],
)
def test_a_text_that_cannot_be_enciphered_is_refused(text, cipher, why):
    with pytest.raises(InputError, match=why):
        made(text, **cipher)
