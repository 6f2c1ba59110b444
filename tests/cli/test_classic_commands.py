import csv
import io
import json
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import pytest
from click.testing import CliRunner

from cryptotui import mcmc
from cryptotui.cli import main
from tests.solver.ciphers import SENTENCES

FORMATS = Path(__file__).parents[1] / "data/formats"
CIPHER, PLAIN = FORMATS / "hamlet.txt", FORMATS / "hamlet.answer"
CLASSIC = ("--engine", "classic")


def run(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=stdin)
    assert result.exit_code == status, result.output
    return result


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def matrix(*arguments):
    rows = csv.DictReader(io.StringIO(run("matrix", "--csv", *arguments).stdout))
    return {row.pop("from"): {k: float(v) for k, v in row.items()} for row in rows}


def test_the_matrix_as_csv_has_labels_and_rows_that_sum_to_one():
    rows = matrix()
    assert "".join(rows) == "".join(rows["A"]) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
    assert rows["H"]["E"] == pytest.approx(0.450, abs=0.006)
    assert [sum(row.values()) for row in rows.values()] == pytest.approx([1] * 27)
    assert matrix("--model", "alice") != rows


def test_the_heat_map_is_labelled_and_reads_without_colour():
    lines = run("matrix").stdout.splitlines()
    header, row = lines[2], next(line for line in lines if line.startswith("Q "))
    assert row.index("██") == header.index("U")
    assert max(map(len, lines)) <= 80


def test_a_trained_matrix_is_used_by_every_command(tmp_path):
    (tmp_path / "book.txt").write_text(PLAIN.read_text() * 20)
    model = ("--model", tmp_path / "model")
    run("train", tmp_path / "book.txt", "-o", tmp_path / "model", *CLASSIC)
    assert matrix(*model)["Q"]["U"] == pytest.approx(21 / 47)
    assert objects(run("score", PLAIN, "--json", *CLASSIC, *model))[0]["log_likelihood"] > -400
    (solved,) = objects(run("solve", CIPHER, "--json", "--restarts", 5, *CLASSIC, *model))
    assert solved["plaintext"] == PLAIN.read_text().strip()


@pytest.mark.parametrize("engine", ["classic", "tempered"])
def test_a_plaintext_scores_above_its_ciphertext(engine):
    plain, cipher, packed = objects(
        run("score", PLAIN, CIPHER, "puzzles/hamlet.txt", "--json", "--engine", engine)
    )
    assert plain["log_likelihood"] > cipher["log_likelihood"] + 400
    assert packed["log_likelihood"] == pytest.approx(cipher["log_likelihood"])
    assert plain["per_letter"] == pytest.approx(plain["log_likelihood"] / 163)


def test_score_prints_a_table_and_takes_lines():
    assert "-462.51" in run("score", "-", *CLASSIC, stdin=PLAIN.read_text()).stdout
    table = run("score", "-", "--lines", *CLASSIC, stdin="the \x1b[31mcat\n\nxqz jkv\n").stdout
    assert [line.split("  ")[-1] for line in table.splitlines()] == ["text", "the cat", "xqz jkv"]


@pytest.mark.parametrize(("text", "cause"), [("1 2 3", "no letters"), ("привет мир", "English")])
def test_a_text_that_would_score_a_perfect_zero_is_refused(text, cause):
    assert cause in run("score", "-", *CLASSIC, stdin=text, status=2).stderr


def test_the_trace_has_each_accepted_move_and_keeps_out_of_json():
    arguments = ("solve", CIPHER, *CLASSIC, "--accepted", 30, "--trace")
    rows = [line.split(None, 3) for line in run(*arguments).stdout.splitlines()[1:32]]
    assert [int(row[0]) for row in rows] == list(range(31))
    (solved,) = objects(run(*arguments, "--json"))
    assert max(rows, key=lambda row: float(row[2]))[3] == solved["plaintext"]


def test_a_csv_trace_is_safe_in_a_spreadsheet_and_overwrites_nothing(tmp_path):
    path, text = tmp_path / "trace.csv", f"={CIPHER.read_text()}"
    arguments = ("solve", "-", "--lines", *CLASSIC, "--accepted", 5, "--trace-csv", path)
    run(*arguments, stdin=f"{text}\n{text}")
    written = path.read_text()
    rows = list(csv.DictReader(io.StringIO(written)))
    assert [row["puzzle"] + row["accepted"] for row in rows[4:8]] == ["14", "15", "20", "21"]
    assert all(row["reading"].startswith("'=") for row in rows)
    assert "exists" in run(*arguments, stdin=text, status=2).stderr
    assert path.read_text() == written


def test_classic_options_need_the_classic_engine():
    assert "--trace needs --engine classic" in run("solve", CIPHER, "--trace", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("--model", "nowhere"), "no file"), (("--clue", "J=Ж"), "no letter"), ((), "terminal")],
)
def test_the_lab_refuses_before_it_takes_the_screen(arguments, cause):
    assert cause in run("lab", *arguments, status=2).stderr


@pytest.mark.parametrize("marks", [" .", "= -,;:!?/.'\"()[]*0123456789"])
def test_a_matrix_with_punctuation_gives_it_back(tmp_path, marks):
    book, model, table = tmp_path / "book.txt", tmp_path / "model", tmp_path / "model.csv"
    book.write_text(" ".join(SENTENCES * 9))
    run("train", book, "-o", model, *CLASSIC, "--alphabet", ascii_lowercase + marks)
    table.write_text(run("matrix", "--csv", "--model", model).stdout)
    trained = mcmc.Matrix.load(model)
    assert trained.alphabet == mcmc.Matrix.load(table).alphabet == ascii_uppercase + marks
    assert max(map(len, run("matrix", "--model", table).stdout.splitlines()[2:])) <= 80

    plain = trained.clean(" ".join(SENTENCES))
    key = mcmc.random_key(trained.alphabet.replace(".", ""), 4)  # The stop seems clear.
    for source in model, table:
        options = ("--json", "--proposals", 30_000, "--restarts", 19, *CLASSIC, "--model", source)
        (solved,) = objects(run("solve", "-", *options, stdin=mcmc.encipher(plain, key)))
        assert (solved["plaintext"], solved["key"]["."]) == (plain, ".")
        assert solved["log_likelihood"] == pytest.approx(trained.score(plain), abs=0.01)


def test_train_makes_a_model_of_a_table_without_labels(tmp_path):
    (tmp_path / "m.csv").write_text("0,0.5,1\n0.25,0.5,0\n0.75,0,0\n")
    run("train", tmp_path / "m.csv", "-o", tmp_path / "m", *CLASSIC, "--alphabet", "ab ")
    assert matrix("--model", tmp_path / "m")["a"] == {"a": 0, "b": 0.25, "space": 0.75}


def test_the_default_engines_alphabet_drops_nothing_in_silence(tmp_path):
    refusal = run("train", PLAIN, "-o", tmp_path / "m", "--alphabet", "abc.", status=2).stderr
    assert "--alphabet has '.'" in refusal


def test_a_cold_chain_only_climbs_and_a_hot_one_does_not():
    def falls(temperature):
        options = ("--proposals", 9000, "--temperature", temperature, "--trace")
        lines = run("solve", CIPHER, *CLASSIC, *options, "--json").stderr.splitlines()[1:]
        return sum(b < a for a, b in pairwise(float(line.split()[2]) for line in lines))

    assert falls(0) == 0 < falls(1) < falls(5) / 3
    assert "--temperature needs" in run("solve", CIPHER, "--temperature", 0, status=2).stderr
    assert "0 or more" in run("solve", CIPHER, *CLASSIC, "--temperature", "nan", status=2).stderr
