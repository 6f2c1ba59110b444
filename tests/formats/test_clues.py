import pytest

from cryptotui.errors import InputError
from cryptotui.formats.clues import write_clues
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.paste.remarks import read_remarks
from cryptotui.formats.reader import read_puzzle

LETTERS = "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE."
NUMBERS = "17-05-09 21-09-03-08-25-16 11-09-14"
EMOJI = "🐧❤️👍🏽 👍🐧❤️ 👩‍🚀🐧"


@pytest.mark.parametrize(
    ("text", "clues", "read"),
    [
        (LETTERS, ["T=E"], ["T=E"]),
        (LETTERS, ["dkt = the"], ["D=T", "K=H", "T=E"]),
        (LETTERS, ["D=T, K=H;T=E W=K"], ["D=T", "K=H", "T=E", "W=K"]),
        (LETTERS, ["T=E", "DKT=THE"], ["T=E", "D=T", "K=H"]),
        (LETTERS, ["FUI STB=YOU LEA"], ["F=Y", "U=O", "I=U", "S=L", "T=E", "B=A"]),
        (LETTERS, ["P=ñ"], ["P=Ñ"]),
        (NUMBERS, ["17-5-9=THE"], ["17=T", "05=H", "09=E"]),
        (NUMBERS, ["17 05=TH, 21=S"], ["17=T", "05=H", "21=S"]),
        (EMOJI, ["🐧❤👍🏽=THE", "👍=A"], ["🐧=T", "❤️=H", "👍🏽=E", "👍=A"]),
        ("¥=£ #=¥ =,£¥", ["==E", ",=T"], ["==E", ",=T"]),
    ],
)
def test_ways_to_write_a_clue(text, clues, read):
    assert write_clues(read_puzzle(text, ReadOptions(clues=tuple(clues)))) == read


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        (
            ["T=E", "DKT=THA"],
            "clues T=E and DKT=THA contradict each other: T cannot be both E and A",
        ),
        (["T=E", "K=E"], "clues T=E and K=E contradict each other: T and K cannot both be E"),
        (["MUUE=ROAM"], "clue MUUE=ROAM contradicts itself"),
        (["Q=E"], "names Q, which is not in the ciphertext"),
        (["DKT=TH"], "one letter after the = for each symbol"),
        (["T"], "not a clue"),
        (["T="], "not a clue"),
        (["T=T"], "no letter stands for itself"),
    ],
)
def test_a_bad_clue_is_named(clues, message):
    with pytest.raises(InputError, match=message):
        read_puzzle(LETTERS, ReadOptions(clues=tuple(clues), no_self=True))


def test_a_letter_may_stand_for_itself_unless_the_rule_is_given():
    assert write_clues(read_puzzle(LETTERS, ReadOptions(clues=("T=T",)))) == ["T=T"]


def test_a_flag_overrules_a_printed_clue():
    puzzle = read_puzzle(f"{LETTERS}\nClue: C equals W", ReadOptions(clues=("C=M",)))
    assert write_clues(puzzle) == ["C=M"]
    assert "does not bear out the clue C=W" in puzzle.notes[-1]


def test_a_printed_clue_that_does_not_fit_is_reported():
    puzzle = read_puzzle(f"{LETTERS}\nClue: Q equals W")
    assert not puzzle.clues
    assert "does not bear out the clue Q=W" in puzzle.notes[-1]


def test_cribs_are_words_in_capitals():
    options = ReadOptions(cribs=("the  room.", "don’t", "THE ROOM"))
    assert read_puzzle(LETTERS, options).cribs == ("THE ROOM", "DON'T")
    with pytest.raises(InputError, match="no letters"):
        read_puzzle(LETTERS, ReadOptions(cribs=("42",)))


def test_a_clue_is_read_after_a_rule_of_any_length():
    (remark,) = read_remarks(f"A rule {'-' * 200_000} and a clue: X --> E")
    assert remark.claims[0].clue == ("X", "E")


def test_a_crib_is_read_after_any_number_of_others():
    remarks = read_remarks("It contains the word OAK, " * 10_000 + "but does not contain ELM")
    assert [remark.claims[0].crib for remark in remarks] == ["OAK"]
