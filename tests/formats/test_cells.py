import re
import textwrap
from random import Random
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits, printable

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.options import Script
from cryptotui.formats.paste.notations import read_ciphertext
from cryptotui.language.lexicon import pattern_of
from cryptotui.puzzle.breaks import break_candidates
from cryptotui.puzzle.ciphertext import MARK, WORD, Spacing
from cryptotui.setter import bank
from tests.formats.clippings import GEESE, KETTLE, LADDER, table

LETTERS = re.sub("[^A-Z]", "", KETTLE)
NOTE = f"{KETTLE} {GEESE}".lower()
NUMBERS = [str(number) for number in range(1, 27)]
PADDED = [number.zfill(2) for number in NUMBERS]
EMOJI = [*map(chr, range(0x1F400, 0x1F416)), "❤️", "👍🏽", "🇳🇴", "👩‍🚀"]


def written(symbols, joiner="", between=" ", seed=0):
    key = dict(zip(ascii_uppercase, Random(seed).sample(list(symbols), 26), strict=True))
    words = re.findall("[A-Z]+", KETTLE)
    return between.join(joiner.join(key[letter] for letter in word) for word in words)


def permuted(text, alphabet, seed):
    shuffled = "".join(Random(seed).sample(alphabet, len(alphabet)))
    return text.translate(str.maketrans(alphabet, shuffled))


def grouped(text, size):
    return " ".join(textwrap.wrap(text, size))


def pattern(ciphertext):
    return pattern_of(ciphertext.ids[ciphertext.ids != MARK].tolist())


SPACED = {
    "commas": written(NUMBERS, ","),
    "full stops": written(NUMBERS, "."),
    "dashes and slashes": written(NUMBERS, "-", "/"),
    "commas and slashes": written(NUMBERS, ", ", " / "),
    "wide gaps": written(NUMBERS, " ", "   "),
    "bars": written(PADDED, " ", " | "),
    "packed pairs": written(PADDED),
    "a word a line": written(NUMBERS, " ", "\n"),
    "dashes, wrapped": textwrap.fill(written(NUMBERS, "-"), 50, break_on_hyphens=False),
    "slashes, wrapped": textwrap.fill(written(NUMBERS, " ", " / "), 50),
    "hexadecimal": written([f"{byte:x}" for byte in range(65, 91)], " ", " / "),
    "binary": written([f"{number:05b}" for number in range(26)], " ", " / "),
    "emoji": written(EMOJI),
    "emoji, spaced out": written(EMOJI, " ", "   "),
    "emoji and slashes": written(EMOJI, "", " / "),
    "keyboard signs": written("!@#$%^&*()_+={}[]<>?/\\|~;:"),
    "letters and digits": written(ascii_uppercase + digits),
    "both cases": written(ascii_letters),
    "Cyrillic": written("АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭ"),
    "Greek in both cases": written("αβγδεζηθικλμνξοπρστυφχΔΣΩΦΓΛΘΠ"),
}
SPACELESS = {
    "solid": written(ascii_uppercase, "", ""),
    "fives": grouped(written(ascii_uppercase, "", ""), 5),
    "fours": grouped(written(ascii_uppercase, "", ""), 4),
    "wrapped": textwrap.fill(written(ascii_uppercase, "", ""), 25),
    "numbers": written(NUMBERS, " ", " "),
    "pairs in fives": grouped(written(PADDED, "", ""), 5),
    "signs": written("53‡†0)6*;482.¶1(:9?-]$%&#@", "", ""),
}


@pytest.mark.parametrize("name", SPACED)
def test_words_in_any_symbols(name):
    ciphertext = read_ciphertext(SPACED[name])
    assert ciphertext.spacing is Spacing.WORDS
    assert pattern(ciphertext) == pattern_of(LETTERS)
    assert list(map(len, WORD.findall(ciphertext.template))) == list(
        map(len, re.findall("[A-Z]+", KETTLE))
    )


@pytest.mark.parametrize("name", SPACELESS)
def test_text_without_breaks(name):
    ciphertext = read_ciphertext(SPACELESS[name])
    assert ciphertext.spacing is Spacing.NONE
    assert (ciphertext.template, pattern(ciphertext)) == ("A" * len(LETTERS), pattern_of(LETTERS))


@pytest.mark.parametrize("others", [" .,", " .,0123456789", printable[:10] + printable[36:95]])
@pytest.mark.parametrize("seed", range(1, 6))
def test_spaces_and_punctuation_as_symbols(others, seed):
    ciphertext = read_ciphertext(permuted(NOTE, ascii_lowercase + others, seed))
    assert ciphertext.spacing is Spacing.ENCIPHERED
    assert pattern(ciphertext) == pattern_of(NOTE)
    assert break_candidates(ciphertext)[0][0] == ciphertext.ids[NOTE.index(" ")]


def test_punctuation_may_stay_in_the_clear_when_spaces_do_not():
    ciphertext = read_ciphertext(permuted(NOTE, ascii_lowercase + " ", 1))
    assert ciphertext.spacing is Spacing.ENCIPHERED
    assert re.sub("[Aa]", "", ciphertext.template) == ",.."


def test_a_printed_space_reads_in_the_case_of_the_rest():
    ciphertext = read_ciphertext("p tg", Spacing.ENCIPHERED)
    assert ciphertext.read("USQE") == "ques"


def test_no_letter_of_an_ordinary_text_is_a_likely_break():
    text = f"{KETTLE} {LADDER}".translate(table(0))
    for ciphertext in read_ciphertext(text), read_ciphertext(text.replace(" ", "")):
        odds = [log_odds for _, log_odds in break_candidates(ciphertext)]
        assert odds == sorted(odds, reverse=True)
        assert odds[0] < 0


def test_digits_and_signs_in_an_ordinary_text_are_marks():
    ciphertext = read_ciphertext("ZK 10XQ, 2LB VQJ: K2-W2 & $5 (50%) XQZZ JKVW ZKL WQJJB!")
    assert all(map(str.isalpha, ciphertext.symbols))


def test_enye_is_a_symbol_and_other_accents_were_skipped():
    ciphertext = read_ciphertext("TS PVÑU RTYITÑU GUÉ SB EUPDBÑB")
    assert "Ñ" in ciphertext.symbols
    assert "AAÉ" in ciphertext.template


def test_a_heart_is_one_symbol_with_or_without_colour():
    assert read_ciphertext("❤️🐧 🐧❤").symbols == ("🐧", "❤️")


def test_addresses_are_codes():
    text = "Xdpmb mu fhv@bshvyob.udz ud fbb jmmyf://bshvyob.udz/h?n=1, yobhfb."
    codes = [text[cells.start : cells.stop] for cells in read_ciphertext(text).codes]
    assert codes == ["fhv@bshvyob.udz", "jmmyf://bshvyob.udz/h?n=1"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("THE PASSWORD IS {}", "4q81HBzRTk7MwYpXndGCvffjeLSu3A6"),
        ("The password for the gate is {}, so keep it safe.", "p4ssw0rd_1s_h3r3"),
        ("Send {} to 10.0.0.1 on port 22 by the 21st, McCoy.", "5d41402abc4b2a76b9719d911017c592"),
        ("Log in with {} and wait.", "kWpzRtYbnQaLmXceVd"),
    ],
)
def test_a_password_among_words_is_a_code_and_keeps_its_digits_and_case(text, code):
    text, key = text.format(code), table(0)
    ciphertext = read_ciphertext(text.translate(key))
    back = {cipher: plain for plain, cipher in key.items()}
    assert ciphertext.read([symbol.translate(back) for symbol in ciphertext.symbols]) == text
    assert [text[cells.start : cells.stop] for cells in ciphertext.codes] == [code]


def test_letters_by_request_are_one_symbol_in_either_case():
    ciphertext = read_ciphertext(SPACED["both cases"], script=Script.LETTERS)
    assert all(map(str.isupper, ciphertext.symbols))


def test_a_flag_alone_is_solved_from_its_words():
    ciphertext = read_ciphertext("qrzbPGS{abg_gbb_onq_ng_nyy}")
    assert (ciphertext.spacing, ciphertext.codes) == (Spacing.WORDS, (range(7),))


def test_the_user_has_the_last_word():
    assert read_ciphertext("XQZZK VJKLW QQZXK VJ", Spacing.WORDS).template.count(" ") == 3
    assert read_ciphertext("XQ ZK.", Spacing.NONE).template == "AAAA."
    assert read_ciphertext("XQ ZK.", Spacing.ENCIPHERED, Script.ALL).template == "AAAAAA"
    assert read_ciphertext("XQ2 ZK.", script=Script.SIGNS).template == "AAA AA."
    assert read_ciphertext("17-5 9", script=Script.NUMBERS).symbols == ("5", "9", "17")


def test_too_many_symbols_are_counted():
    with pytest.raises(InputError, match="has 1,001 distinct symbols"):
        read_ciphertext("".join(map(chr, range(0x4E00, 0x4E00 + 1001))))


def test_a_long_run_of_letters_is_not_taken_for_pairs():
    letters = "".join(filter(str.isalpha, "".join(text.text for text in bank.texts("en")[:60])))
    for length in (600, 2000, 4000):
        assert len(read_ciphertext(letters[:length].upper() * 2).symbols) <= 26


def test_numbered_lines_of_groups_have_no_word_breaks():
    lines = textwrap.wrap(grouped(LETTERS.translate(table(0)), 5), 30)
    text = "\n".join(f"{number}  {line}" for number, line in enumerate(lines, 1))
    assert read_ciphertext(text).spacing is Spacing.NONE
