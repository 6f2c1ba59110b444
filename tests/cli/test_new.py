import codecs
from random import Random

import pytest
from click.testing import CliRunner

from cryptotui.cli import main
from cryptotui.formats.files import open_pack
from cryptotui.formats.reader import read_pack
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.setter.grading import grade

TEXTS = [
    "There is nothing in the house that the children have not found, and there is nothing"
    " that they have found that is still in the house.",
    "The children carried the chairs into the kitchen, and then they started on the table.",
    "Peacocks spend everything on advertising and nothing on singing lessons.",
]
BOOK = "\n".join(TEXTS)
SIGNED = f"{TEXTS[1]}\n\t\t-- Edith Carter\n%\n"


def new(*arguments, text=BOOK):
    return CliRunner().invoke(main, ["new", "--seed", "1", *map(str, arguments)], input=text)


def plaintexts(pack):
    return sorted(puzzle.ciphertext.read(puzzle.answer.letters) for puzzle in pack)


def test_each_passage_is_used_once_and_a_shortfall_is_reported():
    result = new("-", "-n", 5)
    assert plaintexts(read_pack(result.stdout)) == sorted(map(str.upper, TEXTS))
    assert result.stderr == "Found only 3 of 5 fair puzzles.\n"
    assert new("-", "-n", 5).stdout == result.stdout


def test_a_difficulty_picks_the_passages():
    easy = [text.upper() for text in TEXTS if grade(text, load_model()).value == "easy"]
    assert 0 < len(easy) < len(TEXTS)
    assert plaintexts(read_pack(new("-", "-n", 3, "--difficulty", "easy").stdout)) == sorted(easy)


def test_with_no_file_it_reads_the_fortunes_even_in_rot13(tmp_path, monkeypatch):
    (tmp_path / "sayings").write_text(codecs.encode(SIGNED, "rot13"))
    monkeypatch.setenv("FORTUNE_PATH", str(tmp_path))
    pack = read_pack(new().stdout)
    assert plaintexts(pack) == [f"{TEXTS[1].upper()} —EDITH CARTER"]
    assert pack[0].title == "Sayings"


def test_without_spaces_the_author_moves_to_a_note():
    (puzzle,) = read_pack(new("-", "--no-spaces", "--alphabet", "k1", text=SIGNED).stdout)
    assert puzzle.ciphertext.spacing is Spacing.NONE
    assert puzzle.notes[0].startswith("K1")
    assert puzzle.notes[1] == "By Edith Carter."


def test_it_plays_the_pack_that_it_saves(tmp_path, monkeypatch):
    played = []
    monkeypatch.setattr("cryptotui.cli.new.play_pack", lambda pack, **_: played.append(pack))
    assert new("-", "-n", 2, "--play", "-o", tmp_path / "pack.txt").stdout == ""
    assert plaintexts(played[0]) == plaintexts(open_pack(tmp_path / "pack.txt"))


@pytest.mark.parametrize(
    "text", ["Too short.", "".join(Random(0).choices("abcdefghijklmnopqrstuvwxyz     ", k=70))]
)
def test_a_text_with_no_fair_passage_gets_one_line(text):
    result = new("-", text=text)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no fair puzzle" in line
