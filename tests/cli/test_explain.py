import json

import click
from click.testing import CliRunner

from cryptotui.cli import main
from tests.game.puzzles import BOAT, KETTLE


def explain(*arguments, text=None):
    return CliRunner().invoke(main, ["explain", *arguments], input=text)


def test_the_walk_is_written_up_and_ends_in_the_reading():
    result = explain("-", text=KETTLE[0])
    assert result.exit_code == 0
    assert " 1. Common word: D=T K=H T=E" in result.stdout
    assert "THE _ETT_E ______ _____ _HE_ ___ _E__E THE ____." in result.stdout
    assert KETTLE[1] in result.stdout


def test_a_long_text_is_quoted_where_each_step_looks():
    text = f"{KETTLE[0]} " * 8 + "DKT JITTP BPH DKT WVPO."
    *_, step = (s for s in explain("-", text=text).stdout.split("\n\n") if "J=Q" in s)
    assert "THE QUEEN" in " ".join(step.split("…", 1)[1].split())


def test_the_steps_in_json_add_up_to_the_key():
    account = json.loads(explain("-", "--json", "--clue", "B=A", text=BOAT[0]).stdout)
    key = dict(account["given"])
    for step in account["steps"]:
        assert step.keys() == {"technique", "reason", "word", "letters", "probability"}
        assert step["word"] is None or step["word"] in BOAT[0]
        assert not key.keys() & step["letters"].keys()
        key |= step["letters"]
    assert BOAT[0].translate(str.maketrans(key)) == account["plaintext"] == BOAT[1]


def test_a_puzzle_of_a_pack_is_explained_from_its_stored_answer():
    account = json.loads(explain("puzzles/lessons.txt", "--puzzle", "4", "--json").stdout)
    assert account["steps"][0]["technique"] == "counting"
    assert account["confidence"] is None


def test_a_bad_line_stops_only_itself():
    result = explain("-", "--lines", "--json", text=f"{KETTLE[0]}\n!!!\n{BOAT[0]}\n")
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert (first["plaintext"], second["line"], third["plaintext"]) == (KETTLE[1], 2, BOAT[1])
    assert result.exit_code == 2


def test_a_text_that_cannot_be_trusted_is_explained_under_a_warning():
    assert "only to the solver's best guess" in " ".join(explain("-", text="XQZ JW").stdout.split())


def test_on_a_terminal_ciphertext_is_told_from_plain_words_by_its_colour():
    result = CliRunner().invoke(
        main, ["explain", "puzzles/lessons.txt", "--puzzle", "8"], color=True
    )
    assert f"Cipher word {click.style('RCD', fg='cyan')} comes" in result.stdout
    assert click.style("THE", fg="cyan") not in result.stdout
