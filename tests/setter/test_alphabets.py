from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cryptotui.errors import InputError
from cryptotui.language.alphabet import ENGLISH, LANGUAGES, MAX_LETTERS, Alphabet
from cryptotui.puzzle.keying import Keying
from cryptotui.setter.alphabets import Symbols, keyed, substitution, written_as

STRAIGHT = ENGLISH.alphabet.letters
KEYED = "HARBOUCDEFGIJKLMNPQSTVWXYZ"


def cipher_row(keying, plain_row):
    letters = substitution(
        ENGLISH.alphabet, keying, ["harbour", "lights"][: keying.keywords], Random(0)
    )
    return "".join(letters[letter] for letter in plain_row)


@given(
    st.sampled_from(list(LANGUAGES.values())),
    st.sampled_from(Keying),
    st.text(STRAIGHT, min_size=1, max_size=12),
    st.integers(),
)
def test_every_key_is_one_to_one_and_moves_every_letter(language, keying, keyword, seed):
    letters = substitution(language.alphabet, keying, [keyword], Random(seed))
    assert sorted(letters) == sorted(letters.values()) == sorted(language.alphabet.letters)
    assert all(plain != cipher for plain, cipher in letters.items())


def test_k1_has_the_keyword_in_the_plain_alphabet():
    assert cipher_row(Keying.K1, KEYED) in STRAIGHT * 2


def test_k2_has_the_keyword_in_the_cipher_alphabet():
    assert cipher_row(Keying.K2, STRAIGHT) in KEYED * 2


def test_k3_has_the_keyword_in_both():
    assert cipher_row(Keying.K3, KEYED) in KEYED * 2


def test_a_keyword_is_folded_like_the_text():
    assert keyed(LANGUAGES["es"].alphabet, "año, sí").startswith("AÑOSIBC")


@pytest.mark.parametrize("keyword", ["", "1234", "ключ"])
def test_a_keyword_that_the_alphabet_cannot_spell_is_refused(keyword):
    with pytest.raises(InputError, match="keyword"):
        keyed(ENGLISH.alphabet, keyword)


def test_a_keyword_that_fixes_a_letter_at_every_slide_is_refused():
    with pytest.raises(InputError, match="stands for itself"):
        substitution(Alphabet("ABC"), Keying.K2, ["ACB"], Random(0))


@pytest.mark.parametrize("symbols", Symbols)
def test_each_set_of_symbols_covers_the_largest_alphabet(symbols):
    largest = Alphabet("".join(chr(0x410 + offset) for offset in range(MAX_LETTERS)))
    assert len(set(written_as(largest, symbols).values())) == MAX_LETTERS


def test_k4_has_one_keyword_in_each_row():
    assert "LIGHTSABCDEF" in cipher_row(Keying.K4, KEYED) * 2
