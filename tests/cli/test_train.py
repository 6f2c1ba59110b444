import gzip
from string import ascii_lowercase

import pytest
from click.testing import CliRunner

import cryptotui
from cryptotui.cli import main
from cryptotui.formats.reader import read_puzzle
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.model import load_model
from cryptotui.language.transitions.matrix import load_matrix
from tests.language.training.books import GREEK, book
from tests.solver.ciphers import encipher


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)])


def test_a_model_of_another_alphabet_solves_its_language(tmp_path):
    source, folder = tmp_path / "greek.txt.gz", tmp_path / "greek"
    source.write_bytes(gzip.compress(book().translate(GREEK).encode()))
    result = train(source, "-o", folder, "--lang", "Greek")
    assert result.exit_code == 0
    assert "Reading greek.txt.gz" in result.stderr

    plain = "my neighbour follows a lazy donkey, in the morning.".translate(GREEK).upper()
    cipher = encipher(plain, letters=load_model(folder).alphabet.letters)
    solution = cryptotui.solve(cipher, model=folder)
    assert (solution.plaintext, solution.language.name) == (plain, "Greek")


def test_a_model_is_replaced_only_when_asked(tmp_path):
    source, folder = tmp_path / "book.txt", tmp_path / "model"
    source.write_text(book())
    assert train(source, "-o", folder).exit_code == 0
    assert load_model(folder).language.code == "en"
    assert "--force" in train(source, "-o", folder, "--engine", "classic").stderr
    assert train(source, "-o", folder, "--engine", "classic", "--force").exit_code == 0
    assert load_matrix(folder).title == "book.txt"


def test_a_small_or_missing_text_is_refused(tmp_path):
    (tmp_path / "small.txt").write_text(book(10))
    for name, cause in (("small.txt", "too few"), ("absent.txt", "cannot read")):
        result = train(tmp_path / name, "-o", tmp_path / "model")
        assert result.exit_code == 2
        assert cause in result.stderr
    assert not (tmp_path / "model").exists()


def test_force_deletes_nothing_but_a_model(tmp_path):
    source, folder = tmp_path / "book.txt", tmp_path / "model"
    source.write_text(book())
    assert train(source, "-o", folder, "--engine", "classic").exit_code == 0
    source = source.rename(folder / "book.txt")
    result = train(source, "-o", folder, "--engine", "classic", "--force")
    assert (result.exit_code, "book.txt" in result.stderr) == (2, True)
    assert source.read_text() == book()


def test_force_fills_an_empty_folder_and_refuses_a_file_before_training(tmp_path):
    (source := tmp_path / "book.txt").write_text(book())
    (tmp_path / "empty").mkdir()
    assert train(source, "-o", tmp_path / "empty", "--engine", "classic", "--force").exit_code == 0
    refusal = train(source, "-o", source, "--force").stderr
    assert "is not a model" in refusal
    assert "Reading" not in refusal


@pytest.mark.parametrize(
    "flags",
    [["--lang", "EN"], ["--alphabet", ascii_lowercase], ["--alphabet", ascii_lowercase + " ."]],
)
def test_english_is_known_however_its_alphabet_is_given(tmp_path, flags):
    (source := tmp_path / "book.txt").write_text(book())
    assert train(source, "-o", tmp_path / "m", "--engine", "classic", *flags).exit_code == 0
    assert load_matrix(tmp_path / "m").language == ENGLISH


def test_a_pack_can_name_a_language_of_two_words(tmp_path):
    source, folder = tmp_path / "book.txt", tmp_path / "model"
    source.write_text(book())
    assert train(source, "-o", folder, "--lang", "Old Norse").exit_code == 0
    encode = ["encode", "-", "--pack", "--no-check", "--model", str(folder)]
    pack = CliRunner().invoke(main, encode, input="My neighbour follows a donkey.").stdout
    assert read_puzzle(pack).language == "Old-Norse"
    assert load_model(folder).language.name == "Old Norse"
