"""The default model, through each interface. The first run downloads it."""

import json
import os
import subprocess
import sys

import pytest

import cryptotui
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.solver.confidence.neural.files import DEFAULT_MODEL, model_files
from cryptotui.solver.confidence.neural.judge import neural_judge
from cryptotui.solver.engine import finish
from tests.solver.ciphers import STORY, encipher, task_for

CLOSE_CALLS = [
    "THE DENTIST LOOKED AT THE TEETH AND THE GUMS.",
    "THE HORSE HAD A LONG TAIL AND A WHITE MANE.",
]
HORSE = CLOSE_CALLS[1]


def run(texts, *flags, **environment):
    return subprocess.run(
        [sys.executable, "-m", "cryptotui", "solve", "--lines", "--json", "-", *flags],
        input="\n".join(map(encipher, texts)),
        capture_output=True,
        text=True,
        env=os.environ | environment,
    )


def readings(result):
    return [json.loads(line)["plaintext"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("text", CLOSE_CALLS)
def test_meaning_settles_what_word_counts_get_wrong(text):
    assert cryptotui.solve(encipher(text)).plaintext != text
    assert cryptotui.solve(encipher(text), neural=True).plaintext == text


def test_the_other_calls_and_the_game_ask_it_too():
    assert list(cryptotui.search(encipher(HORSE), neural=True))[-1].plaintext == HORSE
    assert cryptotui.solve_all(encipher(HORSE), neural=True)[0].plaintext == HORSE
    solvers = Solvers.chosen("tempered", None, None, 0, neural=True)
    assert finish(solvers.survey(task_for(HORSE))).plaintext == HORSE


def test_once_fetched_it_works_offline_by_name_or_by_folder_and_in_several_processes():
    neural_judge().prepare()
    folder = str(model_files(DEFAULT_MODEL).folder)
    for flags in (["--neural", "--jobs", "2"], ["--neural-model", folder]):
        result = run(CLOSE_CALLS, *flags, HF_HUB_OFFLINE="1")
        assert (readings(result), result.stderr) == (CLOSE_CALLS, "")


def test_a_sure_puzzle_needs_no_model_and_a_doubtful_one_stops_for_want_of_it(tmp_path):
    result = run([STORY, HORSE, HORSE], "--neural", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path))
    assert (readings(result), result.returncode) == ([STORY], 2)
    (line,) = result.stderr.splitlines()
    assert f"{DEFAULT_MODEL}: cannot download it" in line
