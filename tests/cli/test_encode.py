import pytest
from click.testing import CliRunner

from cryptotui.cli import main
from cryptotui.formats.files import open_pack
from cryptotui.formats.reader import read_pack, read_puzzle
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine

TEXT = "The children carried the chairs into the kitchen, and then they started on the table."
OTHER = "There is nothing in the attic that we need, and nothing that we would throw away."


def encode(*arguments, text=TEXT):
    return CliRunner().invoke(main, ["encode", "-", *map(str, arguments)], input=text)


def plaintext(puzzle):
    return puzzle.ciphertext.read(puzzle.answer.letters)


def letters_of(text):
    return "".join(filter(str.isalpha, text.upper()))


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--alphabet k1",
        "--alphabet k3 --keyword harbour",
        "--no-spaces",
        "--symbols numbers",
        "--symbols shapes",
        "--symbols emoji",
        "--give KB",
    ],
)
def test_what_is_printed_solves_back_to_the_text(flags):
    result = encode("--seed", 1, "--no-check", *flags.split())
    puzzle = read_puzzle(result.stdout)
    assert puzzle.answer is None
    assert letters_of(finish(TemperedEngine().search(Task(puzzle))).plaintext) == letters_of(TEXT)


def test_a_seed_decides_the_key():
    first, again, other = (encode("--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("alphabet", ["random", "k1", "k2", "k3"])
def test_no_letter_stands_for_itself(alphabet, monkeypatch):
    monkeypatch.delattr("cryptotui.setter.recipe.grade")  # Bare ciphertext has no use for it.
    many = "The quick brown fox jumps over the lazy dog.\n" * 30
    result = encode("--lines", "--no-check", "--seed", 0, "--alphabet", alphabet, text=many)
    pairs = list(zip(many.upper(), result.stdout, strict=True))
    assert not [plain for plain, cipher in pairs if plain.isalpha() and plain == cipher]


def test_a_second_good_reading_is_a_warning_that_names_its_line():
    result = encode("--lines", "--seed", 0, text=f"{TEXT}\n\nWe left the cake on the top shelf.\n")
    (warning,) = result.stderr.splitlines()
    assert result.exit_code == 0
    assert warning.startswith("Warning: line 3: there is a second good reading: ")
    assert "CAKE could be " in warning


def test_the_language_is_taken_from_the_text():
    text = "El niño pequeño sueña con la montaña que se ve desde la ventana de su casa."
    puzzle = read_puzzle(encode("--pack", "--no-check", text=text).stdout)
    assert (puzzle.language, plaintext(puzzle)) == ("es", text.upper())


def test_a_given_letter_that_the_text_lacks_is_reported():
    result = encode("--give", "z,k,q", "--no-check")
    assert result.stderr == "Warning: the text has no Q or Z to give.\n"
    assert list(read_puzzle(result.stdout).clues.values()) == ["K"]


def test_a_pack_holds_the_answer_but_does_not_show_it():
    output = encode("--pack", "--title", "Moving", "--note", "Indoors.", "--give", "k").stdout
    (puzzle,) = read_pack(output)
    assert (puzzle.title, puzzle.notes, plaintext(puzzle)) == (
        "Moving",
        ("Indoors.",),
        TEXT.upper(),
    )
    assert list(puzzle.clues.values()) == ["K"]
    assert puzzle.difficulty
    assert "KITCHEN" not in output.upper()


def test_a_pack_is_extended_only_on_request_and_keeps_its_comments(tmp_path):
    path = tmp_path / "pack.txt"
    encode("-o", path)
    before = path.read_text() + "# Checked on Friday.\n"
    path.write_text(before)
    assert encode("-o", path, text=OTHER).exit_code == 2
    assert path.read_text() == before
    assert encode("-o", path, "--append", text=OTHER).exit_code == 0
    assert path.read_text().startswith(before)
    assert [plaintext(puzzle) for puzzle in open_pack(path)] == [TEXT.upper(), OTHER.upper()]


def test_a_file_that_is_no_pack_is_not_added_to(tmp_path):
    path = tmp_path / "diary.txt"
    path.write_text(OTHER)
    assert encode("-o", path, "--append").exit_code == 2
    assert path.read_text() == OTHER


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--alphabet random --keyword harbour", "no --keyword"),
        ("--keyword 123", "must be spelled"),
        ("--alphabet k1 --symbols emoji", "no keyword"),
        ("--give X=E", "plain letters"),
        ("--append", "needs -o"),
        ("--title Moving", "--pack"),
        ("-o no/such/folder.txt", "cannot write"),
    ],
)
def test_flags_that_cannot_work_get_one_line(flags, why):
    result = encode(*flags.split())
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert why in line


def test_a_text_of_one_word_cannot_supply_two_keywords():
    assert "use --keyword" in encode("--alphabet", "k4", text="Hello").stderr
