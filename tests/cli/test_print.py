from html.parser import HTMLParser
from random import Random

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from cryptotui.cli import main
from cryptotui.formats.pack.write import write_pack
from cryptotui.language.alphabet import ENGLISH
from cryptotui.puzzle.keying import Keying
from cryptotui.setter.alphabets import Symbols
from cryptotui.setter.encipher import Cipher, encipher

KETTLE = "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE."
TEXT = "The quick brown fox jumps over the lazy dog, and then has to explain it to the farmer."


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags |= {tag, *(name for name, _ in attrs)}

    def handle_data(self, data):
        self.text += data


def sheet(text, *arguments):
    return CliRunner().invoke(main, ["print", "-", *map(str, arguments)], input=text)


def pack(count=1, **cipher):
    return write_pack([encipher(TEXT, ENGLISH, Cipher(**cipher), Random(n)) for n in range(count)])


def row(text, label):
    return [
        entry for line in text.splitlines() if line.startswith(label) for entry in line.split()[1:]
    ]


def test_a_worksheet_has_a_blank_over_each_symbol_and_a_frequency_table():
    text = sheet(KETTLE, "--clue", "T=E").stdout
    assert "_ _ E   _ E _ _ _ E " in text
    assert "D K T   W T D D S T " in text
    counts = dict(zip(row(text, "Cipher"), row(text, "Count"), strict=True))
    assert (counts["T"], counts["D"], counts["A"]) == ("7", "4", "·")


@pytest.mark.parametrize("symbols", Symbols)
def test_a_worksheet_fits_the_page_and_its_blanks_line_up(symbols):
    lines = sheet(pack(symbols=symbols)).stdout.splitlines()
    assert max(map(cell_len, lines)) <= 78
    blanks = [at for at, line in enumerate(lines) if line.startswith("_")]
    assert blanks
    assert all(cell_len(lines[at]) == cell_len(lines[at + 1]) for at in blanks)


@pytest.mark.parametrize("flags", [[], ["--html"]])
def test_the_answer_is_only_on_the_answer_sheet(flags):
    questions = sheet(pack(), *flags).stdout
    assert "QUICK" not in Page(questions).text.replace(" ", "")
    assert "data-plain" not in Page(questions).tags
    assert "THE QUICK BROWN FOX" in sheet(pack(), "--answers", *flags).stdout


def test_the_answer_sheet_restores_word_breaks():
    assert "JUMPS OVER THE LAZY DOG" in sheet(pack(spaces=False), "--answers").stdout


@pytest.mark.parametrize(
    ("keying", "order", "label"), [(Keying.K1, 0, "Plain"), (Keying.K2, 1, "Cipher")]
)
def test_the_keyword_shows_in_one_of_the_two_labelled_orders(keying, order, label):
    text = sheet(pack(keying=keying, keywords=("harbour",)), "--answers").stdout
    tables = text.split("Key in cipher order")[1].split("Key in plain order")
    assert "HARBOU" in "".join(row(tables[order], label)) * 2


def test_a_solvers_answer_is_called_a_guess():
    assert "solver's guess" in sheet(KETTLE, "--answers").stdout
    assert "guess" not in sheet(pack(), "--answers").stdout


def test_a_page_keeps_text_as_text_and_loads_nothing():
    hostile = '<script src="x">&amp;</script>'
    text = f"cryptotui pack 1\ntitle: {hostile}\n\n== {hostile}\nnote: {hostile}\n  {KETTLE} <I>\n"
    page = Page(sheet(text, "--html").stdout)
    assert not page.tags & {"script", "i", "img", "link", "src", "href"}
    assert page.text.count(hostile) == 4
    assert f"{KETTLE} <I>" in " ".join(page.text.split())


def test_puzzles_are_chosen_by_number():
    lines = sheet(pack(6), "--puzzle", "2-3,6").stdout.splitlines()
    assert [line[0] for line in lines if "Cryptogram" in line and line[0].isdigit()] == list("236")


@pytest.mark.parametrize("numbers", ["0", "3", "2-1", "first"])
def test_a_bad_choice_is_refused(numbers):
    result = sheet(pack(2), "--puzzle", numbers)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)


def test_by_default_it_prints_todays_puzzle_alone():
    assert CliRunner().invoke(main, ["print"]).stdout.count("No letter stands") == 1


def test_a_file_takes_its_format_from_its_name_and_is_never_overwritten(tmp_path):
    path = tmp_path / "sheet.html"
    sheet(KETTLE, "-o", path)
    written = path.read_text(encoding="utf-8")
    assert written.startswith("<!DOCTYPE html>")
    assert sheet(pack(), "-o", path).exit_code == 2
    assert path.read_text(encoding="utf-8") == written
