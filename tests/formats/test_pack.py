from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date

import pytest
from hypothesis import given

from cryptotui.errors import InputError
from cryptotui.formats.options import ReadOptions, Script
from cryptotui.formats.pack.write import extend_pack, write_pack, write_puzzle
from cryptotui.formats.reader import read_pack, read_puzzle
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import Key
from tests.formats.strategies import options, pastes

CIPHER = "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE."
PLAIN = "THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM."
FORMAT_1 = f"""\
# A comment.
cryptotui pack 1
title: Kitchen
note: For a slow morning.
language: en
no-self: yes

== Slow boil
difficulty: easy
note: A proverb, nearly.
clue: DKT=THE
crib: room
  {CIPHER[:23]}
  {CIPHER[24:]}
answer: m7hBV1RNWVVIVlJTTkxFT0lLQg==

== Exact
no-self: no
language: es
spacing: words
symbols: 5 9 17
names: 5-6
  |17-5-9 9-5\\-\\5|
"""


def facts(puzzle):
    cells = asdict(puzzle.ciphertext) | {"ids": puzzle.ciphertext.ids.tolist()}
    return vars(puzzle) | {"ciphertext": cells}


def answered():
    puzzle, key = read_puzzle(CIPHER), dict(zip(CIPHER, PLAIN, strict=True))
    return replace(puzzle, answer=Key("".join(map(key.get, puzzle.ciphertext.symbols))))


def test_the_first_format_opens():
    pack = read_pack(FORMAT_1)
    assert (pack.title, pack.notes, pack.daily) == ("Kitchen", ("For a slow morning.",), False)
    assert [entry[:2] for entry in pack.entries] == [("Slow boil", "easy"), ("Exact", "")]
    first, second = pack
    assert first.ciphertext.read(first.answer.letters) == PLAIN
    assert (first.notes, first.cribs) == (("A proverb, nearly.",), ("ROOM",))
    assert (sorted(first.clues.values()), first.no_self, first.language) == ([*"EHT"], True, "en")
    assert (second.ciphertext.read("HET"), second.ciphertext.names) == ("THE EH-5", (range(4, 6),))
    assert (second.no_self, second.language) == (False, "es")


def test_a_written_pack_shows_its_ciphertext_and_not_its_answer():
    text = write_pack([answered()])
    assert CIPHER in text
    assert not any(word in text.upper() for word in ("KETTLE", answered().answer.letters[:5]))
    assert facts(read_puzzle(text)) == facts(answered())


def test_an_answer_is_not_applied_to_another_ciphertext():
    with pytest.raises(InputError, match="line 5: the answer does not belong"):
        read_puzzle(write_pack([answered()]).replace("MUUE", "MUUQ"))


def test_an_extended_pack_keeps_its_text_and_lends_no_rules():
    text = extend_pack(FORMAT_1, [answered()])
    assert text.startswith(FORMAT_1)
    assert (read_pack(text).title, facts(read_pack(text)[2])) == ("Kitchen", facts(answered()))
    with pytest.raises(InputError, match="only a pack"):
        extend_pack(CIPHER, [answered()])


def test_packs_can_be_joined_end_to_end():
    assert [puzzle.no_self for puzzle in read_pack(FORMAT_1 * 2)] == [True, False] * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pack 1", "pack 3", "line 2: this pack has format 3"),
        ("pack 1", "pack", "line 2: the version is missing"),
        ("no-self: yes", "no-self: maybe", "line 6: no-self is yes or no"),
        ("== Slow boil", "Slow boil", "line 9: difficulty is not one of"),
        ("difficulty", "dificulty", "line 9: dificulty is not one of"),
        ("note: A proverb", "A proverb for the kitchen", "line 10 is plain text"),
        ("DKT=THE", "DKT=SHS", "line 11: clue DKT=SHS contradicts itself"),
        ("crib: room", "difficulty: hard", "line 12: difficulty is given twice"),
        ("answer: ", "answer: !", "line 15: the answer is not one"),
        ("language: es", "language: ../es", "line 19: language is a code"),
        ("5-6", "5-60", "line 22: '5-60' is not a span"),
        ("|17", "17", "line 23: with a list of symbols"),
        ("|17", "|Q17", "line 21: the ciphertext has Q"),
        ("symbols: ", "symbols: 99 ", "line 21: the symbol 99 is listed, but is not in"),
        ("== Exact", "== Empty\n== Exact", "line 17: this puzzle has no ciphertext"),
    ],
)
def test_a_fault_is_given_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        list(read_pack(FORMAT_1.replace(old, new)))


def test_a_broken_puzzle_harms_no_other():
    assert read_pack(FORMAT_1.replace("DKT=THE", "?"))[1].title == "Exact"


def test_the_users_clues_join_those_of_the_pack():
    assert len(read_pack(FORMAT_1, ReadOptions(clues=("W=K",)))[0].clues) == 4


@pytest.mark.parametrize(
    ("count", "day", "index"),
    [
        (371, date(2024, 12, 30), 0),
        (371, date(2025, 1, 12), 13),
        (371, date(2027, 1, 3), 370),
        (35, date(2025, 2, 4), 1),
    ],
)
def test_the_iso_week_and_weekday_pick_the_puzzle(count, day, index):
    pack = read_pack("cryptotui pack 1\ndaily: yes\n" + f"==\n{CIPHER}\n" * count)
    assert pack.index_for(day) == index
    assert pack.choose() == pack.index_for(date.today())


def test_a_number_picks_a_puzzle():
    pack = read_pack(FORMAT_1)
    assert (pack.choose(), pack.choose(2)) == (0, 1)
    with pytest.raises(InputError, match="no puzzle 3: the file has puzzles 1 to 2"):
        pack.choose(3)


@given(pastes, options)
def test_any_puzzle_reads_back_the_same(text, options):
    puzzles = [answered()]
    with suppress(InputError):
        puzzles += read_pack(text, options)
    for puzzle in puzzles:
        assert facts(read_puzzle(write_puzzle(puzzle))) == facts(puzzle)
    assert list(map(facts, read_pack(write_pack(puzzles)))) == list(map(facts, puzzles))


def test_only_a_pack_that_needs_format_2_is_written_in_it():
    lesson = replace(answered(), technique="counting")
    assert write_pack([answered()]).startswith("cryptotui pack 1\n")
    assert write_pack([answered(), lesson]).startswith("cryptotui pack 2\n")
    assert "cryptotui pack 2\n" in extend_pack(write_pack([answered()]), [lesson])


def test_a_long_run_of_bare_accents_reads_back_whole():
    puzzle = read_puzzle("\u0301 " * 90, ReadOptions(spacing=Spacing.NONE, script=Script.SIGNS))
    assert len(puzzle.ciphertext.ids) == len(read_puzzle(write_puzzle(puzzle)).ciphertext.ids) == 90
