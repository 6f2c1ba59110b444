import pytest
from hypothesis import given
from hypothesis import strategies as st

from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.language.tables import COMMA, RARE, STOP
from cryptotui.language.tokens import mark_token, tokenizer
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.words import Role, find_words, group_starts, pauses
from tests.solver.ciphers import puzzle_of

ALPHABET = ENGLISH.alphabet


def read(puzzle, marks=None):
    words = find_words(puzzle.ciphertext, ALPHABET, marks)
    return [word.read(puzzle.answer.letters) for word in words]


@given(st.text("AABÉ''' .,-—12_", max_size=30), st.sampled_from(["en", "fr"]))
def test_a_ciphertext_divides_as_its_plaintext_does_in_training(plain, code):
    puzzle, alphabet = puzzle_of(plain), LANGUAGES[code].alphabet
    words = find_words(puzzle.ciphertext, alphabet)
    found = [*pauses(words.gaps[0], alphabet)]
    for word, gap in zip(words, words.gaps[1:], strict=True):
        found += [word.read(puzzle.answer.letters), *pauses(gap, alphabet)]
    expected = tokenizer(alphabet).findall(alphabet.fold(plain))
    assert found == [token if token[0].isalpha() else mark_token(token) for token in expected]
    assert words.spellings == [word.spelling for word in words]


def test_a_symbol_may_be_the_space_or_a_mark():
    puzzle = puzzle_of("ITXS HOTQ", Spacing.ENCIPHERED)
    symbol = puzzle.answer.letters.index
    assert read(puzzle) == ["ITXS HOTQ"]
    assert read(puzzle, {symbol(" "): " ", symbol("X"): "'", symbol("Q"): "."}) == ["IT'S", "HOT"]


def test_clear_text_is_one_pause_and_no_word():
    puzzle = puzzle_of("ONE «a la carte» TWO. («see 3, A») SIX 7")
    assert read(puzzle) == ["ONE", "TWO", "SIX"]
    gaps = find_words(puzzle.ciphertext, ALPHABET).gaps
    assert [pauses(gap, ALPHABET) for gap in gaps] == [(), (COMMA,), (STOP,), (RARE,)]


def test_in_a_code_digits_spell():
    puzzle = puzzle_of("AT 10 <{F1N3_PR1N7}>")
    assert read(puzzle) == ["AT", "FINE", "PRINT"]
    words = find_words(puzzle.ciphertext, ALPHABET)
    assert [word.role for word in words] == [Role.PROSE, Role.CODE, Role.CODE]


def test_an_address_is_less_like_language_the_further_it_goes():
    words = find_words(puzzle_of("<HTTP://A.ORG/NEWS?ID=X7Q> <JO.LI@B.COM>").ciphertext, ALPHABET)
    site, path, code = Role.SITE, Role.PATH, Role.CODE
    assert [word.role for word in words] == [*[site] * 3, path, path, code, code, *[site] * 4]


def test_the_word_at_a_cell():
    words = find_words(puzzle_of(" AB, C").ciphertext, ALPHABET)
    found = [(word := words.at(cell)) and word.cells for cell in range(6)]
    assert found == [None, range(1, 3), range(1, 3), None, None, range(5, 6)]


@pytest.mark.parametrize(
    ("plain", "starts"),
    [("ABCDEFGHIJK", [5, 10]), ("ABCDEFG«left alone»HIJKLM", [5, 7, 17, 22]), ("«Hi »AB", [])],
)
def test_groups_of_five_leave_clear_text_whole(plain, starts):
    assert group_starts(puzzle_of(plain, Spacing.NONE).ciphertext) == starts
