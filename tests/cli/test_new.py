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


def test_a_folder_of_fortunes_is_read_even_in_rot13(tmp_path, monkeypatch):
    (tmp_path / "sayings").write_text(codecs.encode(SIGNED, "rot13"))
    pack = read_pack(new(tmp_path).stdout)
    assert (plaintexts(pack), pack[0].author) == ([TEXTS[1].upper()], "Edith Carter")
    monkeypatch.setenv("FORTUNE_PATH", str(tmp_path))
    assert plaintexts(read_pack(new().stdout)) == plaintexts(pack)


def test_a_table_gives_its_author_and_its_wording_even_without_spaces():
    table = f'by,first,second\nEdith Carter,"{TEXTS[0]}","{TEXTS[1]}"\n'
    flags = ["-", "--no-spaces", "--text-column", "second", "--author-column", "1"]
    (puzzle,) = read_pack(new(*flags, text=table).stdout)
    assert puzzle.ciphertext.spacing is Spacing.NONE
    assert (puzzle.author, puzzle.wording) == ("Edith Carter", TEXTS[1])


def test_with_no_file_it_deals_from_the_bank_by_the_flags():
    flags = ["-n", 3, "--lang", "es", "--keyword", "pluma", "--give", "a"]
    pack = read_pack(new(*flags).stdout)
    assert len(set(plaintexts(pack))) == 3
    kinds = {(p.language, p.keywords, *p.clues.values()) for p in pack}
    assert kinds == {("es", ("PLUMA",), "A")}
    assert new(*flags).stdout == new(*flags).stdout
    assert "no French texts" in new("--lang", "fr").stderr


def test_a_game_from_the_bank_goes_on_in_kind(monkeypatch):
    played = []
    monkeypatch.setattr("cryptotui.cli.new.play_pack", lambda pack, _solvers: played.append(pack))
    new("--play", "--alphabet", "k1", "--difficulty", "hard")
    CliRunner().invoke(main, ["new", "--play"])
    kinds = [(pack.endless, pack[0].keying.value, pack[0].difficulty) for pack in played]
    assert kinds == [(True, "k1", "hard")] * 2
    assert plaintexts(played[0]) != plaintexts(played[1])


def test_it_plays_the_pack_that_it_saves(tmp_path, monkeypatch):
    played = []
    monkeypatch.setattr("cryptotui.cli.new.play_pack", lambda pack, _solvers: played.append(pack))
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
