import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cryptotui.cli import main
from tests.solver.ciphers import KETTLE, STORY, encipher
from tests.solver.classical import vigenere

CAKE = "WE LEFT THE CAKE ON THE TOP SHELF."


def run(text, *flags):
    return CliRunner().invoke(main, ["solve", "-", *flags], input=text)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_the_documented_fields():
    (answer,) = objects(run(encipher(KETTLE), "--json"))
    assert list(answer) == [
        *("plaintext", "key", "log_likelihood", "confidence", "uncertain", "alternatives"),
        *("seconds", "language", "warning", "odd_words", "title", "notes"),
        *("cipher", "reversed", "period", "keyword", "evidence", "index_of_coincidence"),
        "unexplained",
    ]
    assert answer["plaintext"] == KETTLE
    assert answer["key"][encipher("K")] == "K"


def test_people_see_the_doubtful_words():
    output = run(encipher(CAKE)).stdout
    assert all(word in output for word in ("Confidence", "Doubtful", "(CAGE)", "Rivals"))


def test_text_that_was_set_aside_is_shown():
    output = run(f"Puzzle of the day\n\n{encipher(KETTLE)}\n").stdout
    assert "Puzzle of the day" in output
    assert KETTLE in output


def test_a_bad_line_gets_an_error_and_the_rest_go_on():
    result = run(f"{encipher(KETTLE)}\n\n...\n{encipher(STORY)}\n", "--lines", "--json")
    first, bad, last = objects(result)
    assert (first["plaintext"], bad["line"], last["plaintext"]) == (KETTLE, 3, STORY)
    assert bad["error"] in result.stderr
    assert result.exit_code == 2


def test_two_jobs_give_the_same_answers_in_the_same_order():
    text = "\n".join(encipher(plain, seed) for seed in range(4) for plain in (CAKE, STORY))
    one, two = (objects(run(text, "--lines", "--json", "--jobs", jobs)) for jobs in "12")
    assert [a | {"seconds": 0} for a in one] == [a | {"seconds": 0} for a in two]


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("", [], "empty"),
        (b"\x00\x01\xff\xfe" * 50, [], "not a text file"),
        (encipher(KETTLE), ["--model", "nowhere"], "not a model"),
        (encipher(KETTLE), ["--trace"], "--engine classic"),
        (encipher(KETTLE), ["--lines", "--puzzle", "2"], "--lines"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(text, flags, cause):
    result = run(text, *flags)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "cryptotui", "solve", "puzzles/daily.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    command = [sys.executable, "-m", "cryptotui", "print"]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "cannot write" in result.stderr


def test_help_loads_neither_textual_nor_numba():
    command = [sys.executable, "-X", "importtime", "-m", "cryptotui", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"textual", "numba"}


def test_a_vigenere_is_solved_and_any_other_cipher_is_only_named():
    text = vigenere(STORY, "RIVER")
    (answer,) = objects(run(text, "--json"))
    assert (answer["cipher"], answer["keyword"], answer["period"]) == ("vigenere", "RIVER", 5)
    assert "Cipher      This is a Vigenère cipher with the keyword RIVER." in run(text).stdout
    (answer,) = objects(run(text, "--json", "--cipher", "periodic"))
    assert (answer["plaintext"], answer["key"], answer["confidence"]) == ("", {}, 0)
    assert run(text, "--cipher", "periodic").stdout == answer["evidence"] + "\n"


@pytest.mark.parametrize("command", [["explain"], ["print", "--answers"]])
def test_other_commands_say_what_else_it_is(command):
    said = CliRunner().invoke(main, [*command, "-"], input=vigenere(STORY, "RIVER")).stdout
    assert "the keyword RIVER" in " ".join(said.split())
    assert STORY[:30] in said
