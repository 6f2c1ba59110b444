"""From a coach's texts to a pack, to paper and to a round."""

import re

import pytest
from click.testing import CliRunner

from cryptotui.cli import main
from cryptotui.formats.files import open_pack
from cryptotui.formats.reader import read_pack
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.terms import Bonus, Terms

TEXT = "The children carried the chairs into the kitchen, and then they started on the table."
SPANISH = "El niño que lee mucho por la mañana sabe mucho por la noche."
SHEET = f"""\
Quote,Author,Points,Alphabet,Keyword,Asks,Crib,Spaces,Language,Bonus
"{TEXT}",The <b>caretaker</b>,200,,,,chairs,,,
"{TEXT}",,"1,050 Pts",K2,radium,,,no,,special
{SPANISH},,,k1,molino,,,,Spanish,
"{TEXT}",,400,K1,threads,keyword,-,,,
Total,,1650,,,,,,,
"""


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text)


def built(text, *flags):
    return run("encode", "-", "--test", "--no-check", "--seed", 1, *flags, text=text)


def test_a_spreadsheet_becomes_a_test():
    timed, patristocrat, spanish, asking = read_pack(built(SHEET).stdout)
    assert (timed.terms, timed.cribs) == (Terms(200, Bonus.TIMED), ("CHAIRS",))
    assert timed.author == "The <b>caretaker</b>"
    assert patristocrat.terms == Terms(1050, Bonus.SPECIAL)
    assert (patristocrat.ciphertext.spacing, patristocrat.keying) == (Spacing.NONE, Keying.K2)
    assert (spanish.language, timed.language) == ("es", "en")
    assert "Ñ" in spanish.answer.letters
    assert spanish.terms.points >= 400
    assert (asking.terms.asks_keyword, asking.keywords) == (True, ("THREADS",))


def test_a_test_may_do_without_a_timed_question():
    (only,) = read_pack(built(f'text,points,bonus\n"{TEXT}",200,none\n').stdout)
    assert only.terms == Terms(200)


def test_a_list_becomes_a_test_with_each_lines_author_and_language():
    english, spanish = read_pack(built(f"{TEXT} — The Caretaker\n\n{SPANISH}\n").stdout)
    assert (english.author, english.terms.bonus) == ("The Caretaker", Bonus.TIMED)
    assert english.ciphertext.read(english.answer.letters) == TEXT.upper()
    assert (english.language, spanish.language) == ("en", "es")


@pytest.mark.parametrize(
    ("columns", "cells", "cause"),
    [
        ("points", "lots", "question 1, column points"),
        ("alphabet", "K7", "K1 to K4"),
        ("crib", "sofa", "not in the text"),
        ("bonus", "timed", "1, 2 do"),
        ("asks,alphabet", "keyword,random", "K1, K2 or K3"),
        ("asks,keyword,crib", "keyword,chairs,chairs", "its own answer"),
    ],
)
def test_a_cell_that_cannot_be_meant_is_refused(columns, cells, cause):
    result = built(f"text,{columns}\n" + f'"{TEXT}",{cells}\n"So {TEXT}",{cells}\n')
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_misspelled_column_and_a_keyword_that_will_not_show_are_warned_of():
    said = built(f'text,pionts,keyword,asks,alphabet\n"{TEXT}",5,jumpy,keyword,k1\n').stderr
    assert "not used: pionts" in said
    assert "keyword's J, M, P, U" in said


def test_questions_are_added_by_flags_but_never_a_second_timed_one(tmp_path):
    path = tmp_path / "test.txt"
    flags = [
        "encode",
        "-",
        "--no-check",
        "-o",
        path,
        "--append",
        "--points",
        300,
        "--bonus",
        "timed",
    ]
    assert [run(*flags, text=TEXT).exit_code for _ in range(2)] == [0, 2]
    assert [puzzle.terms for puzzle in open_pack(path)] == [Terms(300, Bonus.TIMED)]


@pytest.mark.parametrize("flags", [[], ["--html"]])
def test_the_questions_hold_no_answer_and_the_key_holds_them_all(flags):
    pack = built(SHEET).stdout
    questions, key = (
        run("print", "-", *flags, *more, text=pack).stdout for more in ([], ["--answers"])
    )
    bare = re.sub(r"<[^>]*>|\W", "", questions).upper()
    for secret in ("CHILDREN", "MAÑANA", "RADIUM", "MOLINO", "THREADS"):
        assert secret in key
        assert secret not in bare + questions.upper()
    assert not any(
        veil in questions for veil in re.findall(r"^(?:answer|keyword): (.*)", pack, re.M)
    )
    for told in ("Team", "[1050 points]", "Timed", "caretaker", "CHAIRS", "Spanish", "7 letters"):
        assert told in questions
    assert ("<b>" in questions) == (not flags)
    assert "in the order 2, 3, 4, 1" in " ".join(key.split())


def test_a_code_writes_the_same_round_with_its_length(tmp_path):
    first, second = tmp_path / "first.txt", tmp_path / "second.txt"
    code = re.search(r"\w{5}-\w{5}", run("contest", "--deal", "short", "-o", first).stderr)[0]
    run("contest", *code.lower().split("-"), "-o", second)
    assert first.read_bytes() == second.read_bytes()
    sheet = run("print", first).stdout
    assert "You have 20 minutes" in sheet
    assert code not in sheet


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        (["puzzles/daily.txt"], None, "spoil the daily"),
        (["-"], "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE.", "no stored answer"),
        (["AAAAA-AAAAA"], None, "wrong character"),
        (["missing.txt"], None, "cannot read"),
    ],
)
def test_what_cannot_be_a_round_is_refused(arguments, text, cause):
    result = run("contest", *arguments, text=text)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_test_with_no_title_has_one_name_on_paper_and_in_a_round(tmp_path):
    (path := tmp_path / "draft.txt").write_text(built(TEXT).stdout, encoding="utf-8")
    run("contest", path, "-o", tmp_path / "round.txt")
    assert run("print", path).stdout.startswith(f"{open_pack(tmp_path / 'round.txt').title}\n")
