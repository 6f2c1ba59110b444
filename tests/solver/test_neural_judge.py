"""The judge's rules, with a stand-in for its model. `tests/neural` has the real one."""

import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import cryptotui
from cryptotui.cli import main
from cryptotui.errors import InputError
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import Key
from cryptotui.solver.confidence.neural import judge as judging
from cryptotui.solver.confidence.neural.files import model_files
from cryptotui.solver.confidence.neural.passages import Passages
from cryptotui.solver.confidence.neural.tree import TokenTree
from cryptotui.solver.engine import finish
from cryptotui.solver.search.search import Found
from cryptotui.solver.tempered import TemperedEngine
from tests.solver.ciphers import SENTENCES, STORY, encipher, puzzle_of, task_for

CAKE = "WE LEFT THE CAKE ON THE TOP SHELF."
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Fond(judging.NeuralJudge):
    """Its own network, which likes one letter and notes all that it is shown."""

    def __init__(self, letter="k"):
        super().__init__("fond")
        self.letter, self.shown = ord(letter), []

    def network(self):
        return self

    def tokens(self, text):
        self.shown.append(text)
        return [0, *map(ord, text)]

    def log_probs(self, tree):
        return tree.totals(np.array([9.0 * (token == self.letter) for _, token in tree.edges]))


def solved(text, judge):
    return finish(TemperedEngine(judge=judge).search(task_for(text)))


def contrasts(plain, old, new, spacing=Spacing.WORDS, breaks=((), ())):
    puzzle = puzzle_of(plain, spacing)
    text, letters = puzzle.ciphertext, puzzle.answer.letters
    leader = Found(0.0, Key(letters), breaks[0])
    rival = Found(0.0, Key(letters.replace(old, new)), breaks[1])
    return Passages(text, leader, load_model()).contrasts(rival)


def test_the_model_settles_a_close_call_and_the_shares_still_add_up():
    assert "K" not in solved(CAKE, None).plaintext
    solution = solved(CAKE, Fond())
    assert "K" in solution.plaintext
    assert sum(reading.probability for reading in solution.readings) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        "LA CASA DE MI ABUELA TIENE UNA PUERTA ROJA Y UN GATO.",
        "".join(np.random.default_rng(0).choice([*LETTERS, *"     "], 90)),
    ],
    ids=["sure", "spanish", "noise"],
)
def test_the_model_is_not_asked_where_it_cannot_help(text):
    assert solved(text, judge := Fond()).readings == solved(text, None).readings
    assert not judge.shown


def test_a_sentence_is_shown_as_a_quotation_in_print():
    assert contrasts("I BAKE IN PARIS.", "K", "T") == [
        (['"I bake in Paris."'], ['"I bate in Paris."', '"I Bate in Paris."', '"I BATE in Paris."'])
    ]


def test_a_bare_text_is_shown_as_a_fragment_with_each_reading_s_own_breaks():
    shown = contrasts("WEARENOWHERE", "", "", Spacing.NONE, [(2, 5), (2, 5, 8)])
    assert shown == [(["...we are nowhere"], ["...we are now here"])]


def test_a_flag_is_not_judged():
    assert contrasts("THE SECRET IS <CTF{KEY}> NOW.", "K", "J") == []


def test_a_long_text_is_shown_only_around_the_difference():
    filler = " ".join(each for each in SENTENCES if "Z" not in each and "Q" not in each)
    ((leader, rival),) = contrasts(f"{filler} THE MAZE WAS DARK. {filler}", "Z", "L")
    assert len(leader[0].split()) < 45 < len(filler.split())
    assert leader[0].replace("maze", "male") == rival[0] != leader[0]
    assert contrasts(f"{filler} {filler}", "E", "Z") is None


def test_common_beginnings_are_one_path_and_rivals_never_see_each_other():
    tree = TokenTree([[0, 1, 2, 3], [0, 1, 4, 3]])
    assert (tree.tokens, tree.depths) == ([0, 1, 2, 4], [0, 1, 2, 2])
    assert tree.inputs()["sees"][2:].tolist() == [[1, 1, 1, 0], [1, 1, 0, 1]]
    assert tree.totals(np.array([token for _, token in tree.edges])) == [6, 8]


@pytest.mark.parametrize(
    ("config", "files", "message"),
    [
        (None, [], "cannot read its config.json"),
        (7, [], "config.json is damaged"),
        ({"model_type": "bert"}, [], "'bert', and the judge runs only llama and gpt2"),
        ({"model_type": "llama", "rope_scaling": {"factor": 8}}, [], "rope_scaling"),
        ({"model_type": "gpt2"}, ["model.safetensors"], "no tokenizer.json"),
        ({"model_type": "gpt2"}, ["tokenizer.json", "pytorch_model.bin"], "no model.safetensors"),
        ({"model_type": "gpt2"}, ["tokenizer.json", "model-1-of-2.safetensors"], "are missing"),
    ],
)
def test_an_unfit_folder_is_refused_with_the_reason(tmp_path, config, files, message):
    if config:
        (tmp_path / "config.json").write_text(json.dumps(config))
    for name in files:
        (tmp_path / name).touch()
    with pytest.raises(InputError, match=message):
        model_files(str(tmp_path))


def test_without_the_extra_each_interface_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    judging.neural_judge.cache_clear()
    for arguments in (["solve", "-", "--neural"], ["play", "--neural-model", "any"]):
        result = CliRunner().invoke(main, arguments, input=encipher(STORY))
        assert (result.exit_code, result.stdout) == (2, "")
        assert "pip install '.[neural]'" in result.stderr
    with pytest.raises(InputError, match="pip install"):
        cryptotui.solve(encipher(STORY), neural=True)


def test_the_classic_engine_has_no_judge():
    with pytest.raises(InputError, match="default engine"):
        cryptotui.solve(encipher(CAKE), engine="classic", neural=True)


def test_unless_it_is_asked_for_none_of_it_is_imported():
    code = f"import cryptotui, sys; cryptotui.solve({encipher(CAKE)!r}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "rerank" in modules
    assert not any(name in modules for name in ("neural", "onnx", "huggingface", "tokenizers"))
