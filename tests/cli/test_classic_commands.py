import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from cryptotui.cli import main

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
    [(("--model", "nowhere"), "not a model"), (("--clue", "J=Ж"), "no letter"), ((), "terminal")],
)
def test_the_lab_refuses_before_it_takes_the_screen(arguments, cause):
    assert cause in run("lab", *arguments, status=2).stderr
