"""Tiny models on the real runtime."""

import numpy as np
import pytest

from cryptotui.errors import JudgeError
from cryptotui.solver.confidence.neural.judge import NeuralJudge
from cryptotui.solver.confidence.neural.tree import TokenTree
from tests.neural import twins

SEQUENCES = [[0, 1, 2, 3, 4, 5], [0, 1, 2, 6, 4, 5, 7], [0, 7, 2, 3], [0, 1, 2]]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


def log_probs(folder):
    return NeuralJudge(str(folder)).network().log_probs(TokenTree(SEQUENCES))


@pytest.mark.parametrize("kind", twins.CONFIGS)
def test_a_tree_in_bytes_agrees_with_plain_arithmetic_on_each_sequence(tmp_path, kind):
    weights = twins.write_model(tmp_path, kind)
    plain = [twins.log_prob(kind, weights, sequence) for sequence in SEQUENCES]
    assert log_probs(tmp_path) == pytest.approx(plain, abs=0.12)


def test_a_model_is_converted_once_and_again_when_it_changes(tmp_path, cache):
    twins.write_model(tmp_path, "llama")
    first = log_probs(tmp_path)
    (made,) = cache.rglob("*.onnx")
    written = made.stat().st_mtime_ns
    assert (log_probs(tmp_path), made.stat().st_mtime_ns) == (first, written)
    twins.write_model(tmp_path, "llama", seed=1)
    assert not np.allclose(log_probs(tmp_path), first)
    assert not made.exists()


def test_a_damaged_conversion_mends_itself(tmp_path, cache):
    twins.write_model(tmp_path, "llama")
    first = log_probs(tmp_path)
    next(cache.rglob("weights")).write_bytes(b"")
    assert log_probs(tmp_path) == first


@pytest.mark.parametrize(
    ("settings", "spoilt", "message"),
    [
        ({"num_hidden_layers": 3}, None, "lack 'layers.2"),
        ({"num_attention_heads": 5}, None, "do not belong together"),
        ({}, "model.safetensors", "damaged"),
        ({}, "tokenizer.json", "damaged"),
    ],
)
def test_a_broken_model_gets_one_line(tmp_path, capfd, settings, spoilt, message):
    twins.write_model(tmp_path, "llama", **settings)
    if spoilt:
        (tmp_path / spoilt).write_text("version 1")
    for _ in range(2):
        with pytest.raises(JudgeError, match=message) as refusal:
            NeuralJudge(str(tmp_path)).prepare()
    assert "\n" not in str(refusal.value)
    assert capfd.readouterr() == ("", "")


def test_a_model_s_own_code_is_never_run(tmp_path):
    twins.write_model(tmp_path, "llama", auto_map={"AutoModelForCausalLM": "modelling.Model"})
    (tmp_path / "modelling.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert np.isfinite(log_probs(tmp_path)).all()
    assert not (tmp_path / "ran").exists()
