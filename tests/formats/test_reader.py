import math
import textwrap
import unicodedata
from base64 import b64encode
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cryptotui.errors import InputError
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.readability import odds_as_written
from cryptotui.formats.reader import MAX_SIZE, read_pack, read_puzzle
from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER
from cryptotui.puzzle.spoilers import fair_notes
from cryptotui.puzzle.words import without_clear
from tests.formats.clippings import GEESE, KETTLE, LADDER, K, W, deciphered, enciphered
from tests.formats.strategies import options, pastes
from tests.formats.weighed import weighed


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("hello world", "English"),
        ("Sphinx of black quartz, judge my vow.", "English"),
        ("THEKE TTLEA LWAYS BOILS WHENY OULEA VETHE ROOM", "English"),
        ("Roses are red,\nviolets are blue.\nOh!\nZbigniew Krzyzak\nloves you.", "English"),
        (f"{KETTLE}\n" * 1000, "English"),
        ("El niño pequeño sueña con la montaña.", "Spanish"),
        ("L'eau de la rivière est très froide.", "French"),
        ("Der Hund läuft über die Straße.", "German"),
    ],
    ids=lambda value: value[:12],
)
def test_plaintext_is_sent_to_encode(text, language):
    with pytest.raises(InputError, match=rf"plain {language}.*cryptotui encode.*--as-is"):
        weighed(text)
    assert read_puzzle(text, ReadOptions(as_is=True)).ciphertext.symbols


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "empty"), (" \n\t\ufeff", "empty"), ("... !?", "no letters"), ("?", "no letters")],
)
def test_nothing_to_solve(text, message):
    with pytest.raises(InputError, match=message):
        read_puzzle(text)


NOTE = b"The kettle boils when you leave the room."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b64encode(NOTE).decode(), 'Base64 for "The kettle boils'),
        (NOTE.hex(), 'hexadecimal ASCII for "The kettle boils'),
        (NOTE.hex(" "), "hexadecimal ASCII"),
        (", ".join(map(str, NOTE)), "decimal ASCII"),
        (" ".join(f"{byte:08b}" for byte in NOTE), "binary ASCII"),
    ],
    ids=lambda value: value[:12],
)
def test_an_encoding_is_named(text, cause):
    with pytest.raises(InputError, match=f"looks like {cause}.*--as-is"):
        read_puzzle(text)
    assert read_puzzle(text, ReadOptions(as_is=True)).ciphertext.symbols


def test_ascii_codes_of_a_ciphertext_are_a_puzzle():
    assert len(read_puzzle(enciphered(K).encode().hex(" ")).ciphertext.ids) == len(KETTLE)


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        read_puzzle("X" * (MAX_SIZE + 1))


def test_several_puzzles_are_not_one():
    with pytest.raises(InputError, match="holds 2 puzzles"):
        read_puzzle(enciphered(f"1. {K}\n¶2. {K}"))


def test_escape_sequences_and_control_characters_are_dropped():
    puzzle = read_puzzle(
        enciphered(f"\x1b[31mRed [/] title\x1b]0;owned\x07\u202e\r\r{K}\x00\x9b2J")
    )
    assert (puzzle.title, deciphered(puzzle)) == ("Red [/] title", KETTLE)


def test_as_is_sets_nothing_aside():
    puzzle = read_puzzle(enciphered(f"CRYPTOQUIP\n{W}"), ReadOptions(as_is=True))
    assert (puzzle.title, len(puzzle.ciphertext.ids)) == ("", len(f"CRYPTOQUIP {KETTLE}"))


def test_named_lines_are_the_ciphertext_and_the_rest_is_shown():
    text = enciphered(f"XQZZK VJW\n{W}\nClue: X=E")
    puzzle = read_puzzle(text, ReadOptions(cipher_lines=range(2, 5)))
    assert (deciphered(puzzle), puzzle.notes) == (KETTLE, ("XQZZK VJW", "Clue: X=E"))
    with pytest.raises(InputError, match="no text on lines 9 to 9"):
        read_puzzle(text, ReadOptions(cipher_lines=range(9, 10)))


def test_a_book_is_one_puzzle():
    chapter = "\n\n".join(
        textwrap.fill(text, 40) for text in (KETTLE, "NO.", GEESE, LADDER, "1812")
    )
    book = "\n\n".join([chapter] * 100 + [KETTLE])
    puzzle = read_puzzle(enciphered(f"A long one\n\n⟦{book}⟧\n\nPrinted in a small shed."))
    assert deciphered(puzzle).split() == book.split()
    assert (puzzle.title, puzzle.notes) == ("A long one", ("Printed in a small shed.",))


@given(
    st.integers(0, 10**6),
    st.integers(20, 80),
    st.sampled_from(["\n", "\r\n", "\r", " \n", "\n\t"]),
    st.sampled_from([" ", "  ", "\xa0"]),
)
def test_wrapping_and_spacing_change_nothing(seed, width, line_end, space):
    text = textwrap.fill(enciphered(K, seed), width).replace(" ", space).replace("\n", line_end)
    assert deciphered(read_puzzle(text), seed) == KETTLE


@given(pastes, options)
def test_any_text_gives_sound_puzzles_or_one_clear_line(text, options):
    try:
        puzzles, shown = list(read_pack(text, options)), []
    except InputError as error:
        puzzles, shown = [], [str(error)]
    for puzzle in puzzles:
        cells = puzzle.ciphertext
        assert [c in (UPPER, LOWER) for c in without_clear(cells).template] == list(
            cells.ids != MARK
        )
        assert cells.counts.all()
        assert len(set(cells.symbols)) == len(cells.symbols)
        assert all(
            0 <= r.start < r.stop <= len(cells.ids) for r in cells.names + cells.codes + cells.clear
        )
        shown += [puzzle.title, *puzzle.notes, *cells.symbols, cells.template.replace("\n", "")]
    assert not {"Cc", "Cs"} & set(map(unicodedata.category, "".join(shown)))


def test_a_note_that_is_a_row_of_the_key_is_withheld():
    notes = ("QWERTYUIOPASDFGHJKLZXCVBNM", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    puzzle = read_puzzle("DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE.")
    assert fair_notes(replace(puzzle, notes=notes)) == notes[1:]


@pytest.mark.parametrize("word", ["the" * 700, "e" * 5000, "an" * 2000])
def test_a_word_of_thousands_of_letters_has_finite_odds(word):
    assert math.isfinite(odds_as_written([word])[0][0])
