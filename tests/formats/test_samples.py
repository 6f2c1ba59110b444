"""The files in tests/data/formats, each beside its answer."""

from pathlib import Path

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.clues import write_clues
from cryptotui.formats.files import open_pack
from cryptotui.puzzle.ciphertext import MARK, Spacing

FORMATS = Path(__file__).parent.parent / "data" / "formats"
NAMES = sorted({path.stem for path in FORMATS.glob("*.txt")} - {"fortune_plain"})


def sample(name):
    return open_pack(FORMATS / f"{name}.txt")[0]


def spans(ciphertext, cells):
    text = ciphertext.read(ciphertext.symbols)
    return [text[span.start : span.stop] for span in cells]


@pytest.mark.parametrize("name", NAMES)
def test_one_key_turns_the_symbols_into_the_answer(name):
    answers = (FORMATS / f"{name}.answer").read_text("utf-8").upper().strip("%\n").split("\n%\n")
    for puzzle, answer in zip(open_pack(FORMATS / f"{name}.txt"), answers, strict=True):
        ciphertext = puzzle.ciphertext
        if ciphertext.spacing is not Spacing.ENCIPHERED:
            answer = list(filter(str.isalpha, answer))
        pairs = set(zip(ciphertext.ids[ciphertext.ids != MARK].tolist(), answer, strict=True))
        assert len(pairs) == len(set(answer)) == len(ciphertext.symbols)


@pytest.mark.parametrize("name", NAMES)
def test_spacing(name):
    unusual = {"hamlet_27": "enciphered", "note_all_symbols": "enciphered"}
    wanted = (unusual | {"aca_patristocrat": "none"}).get(name, "words")
    assert sample(name).ciphertext.spacing.value == wanted


@pytest.mark.parametrize("name", NAMES)
def test_only_the_stated_help_is_taken(name):
    puzzle = sample(name)
    wanted = {
        "cryptoquip": ["C=W"],
        "celebrity_cipher": ["E=Y"],
        "hyphen_breaks": ["O=M"],
        "codebusters": ["FRIDAY"],
        "aca_aristocrat": ["BASKET"],
        "aca_issue": ["BASKET"],
        "aca_patristocrat": ["REPORT"],
    }
    assert [*write_clues(puzzle), *puzzle.cribs] == wanted.get(name, [])
    assert puzzle.no_self == name.startswith(("aca", "codebusters"))


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("cryptoquote", ["LWBVW PEEGHHI"]),
        ("celebrity_cipher", ["CNHYXG MFUJXL"]),
        ("hyphen_breaks", ["GXJAHU SFPR"]),
        ("windows_paste", ["RUVV TWOIK"]),
        ("aca_aristocrat", ["RKTBN", "ONZJAB"]),
        ("cryptoquip", []),
    ],
)
def test_names(name, names):
    ciphertext = sample(name).ciphertext
    assert spans(ciphertext, ciphertext.names) == names


def test_a_flag_keeps_its_case_digits_and_braces():
    ciphertext = sample("ctf_flag").ciphertext
    assert spans(ciphertext, ciphertext.codes) == ["ubqxMTC{Sy13t_p1rd7_5d1c7_9m2b}"]


def test_a_hyphen_that_breaks_a_word_goes_and_a_real_one_stays():
    ciphertext = sample("hyphen_breaks").ciphertext
    text = ciphertext.read(ciphertext.symbols)
    assert " FPOPOJPFPM " in text
    assert " SPQQ-YRXSR " in text


def test_what_is_set_aside_stays_visible():
    puzzle = sample("cryptoquip")
    assert puzzle.title == "CRYPTOQUIP"
    assert puzzle.notes == (
        "Yesterday's Cryptoquip: A TIRED CLOCK WILL OFTEN ASK FOR TIME TO UNWIND.",
        "Today's Cryptoquip Clue: C equals W",
    )
    assert "Solve this Aristocrat" in sample("codebusters").notes[0]


def test_an_issue_is_a_pack():
    pack = open_pack(FORMATS / "aca_issue.txt")
    assert pack.title == "JF2027 Digital Cons"
    titles = [entry.title for entry in pack.entries]
    assert titles == ["A-1. Stowaway.", "A-2. No agenda.", "P-1. All present."]


def test_plain_fortunes_are_sent_to_encode():
    with pytest.raises(InputError, match=r"plain English.*cryptotui encode"):
        sample("fortune_plain")
