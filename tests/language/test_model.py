import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest

import cryptotui
from cryptotui.errors import InputError
from cryptotui.language import store
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.model import load_model
from tests.solver.ciphers import KETTLE, encipher

FIXTURE = Path(__file__).parent.parent / "data" / "model-format-1.zip"


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(FIXTURE, tmp_path / "model")
    return tmp_path / "model"


def test_a_model_of_format_1_opens_whole_and_solves(folder):
    model = load_model(folder)
    assert (model.language, model.sources) == (LANGUAGES["en"], ("alice.txt.gz",))
    assert model.cloze is not None
    plain = "THE QUEEN SAID THAT THE LITTLE WHITE RABBIT WAS NOT IN THE GARDEN WITH THE KING."
    assert cryptotui.solve(encipher(plain), model=folder).plaintext == plain


def _edit_header(folder, **fields):
    path = folder / store.HEADER
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def _flip_a_byte(folder):
    data = bytearray((folder / "trie.npy").read_bytes())
    data[-5] ^= 0x40
    (folder / "trie.npy").write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda folder: _edit_header(folder, format=2), "needs a newer cryptotui"),
        (lambda folder: _edit_header(folder, kind="classic"), 'is for engine="classic"'),
        (lambda folder: _edit_header(folder, letters="AB"), "damaged"),
        (lambda folder: _edit_header(folder, letter_order=9), "damaged"),
        (lambda folder: _edit_header(folder, letter_order=0), "damaged"),
        (lambda folder: (folder / store.HEADER).write_text("{"), "damaged"),
        (lambda folder: (folder / store.HEADER).unlink(), "is not a model"),
        (lambda folder: (folder / "trie.npy").unlink(), "damaged"),
        (lambda folder: (folder / "trie.npy").write_bytes(b""), "damaged"),
        (lambda folder: np.save(folder / "trie.npy", np.array([{}]), allow_pickle=True), "damaged"),
        (_flip_a_byte, "damaged"),
    ],
)
def test_a_harmed_model_is_refused_with_the_cause(folder, harm, message):
    harm(folder)
    with pytest.raises(InputError, match=message):
        cryptotui.solve(encipher(KETTLE), model=folder)


def test_saving_never_replaces_a_folder_that_is_not_a_model(folder, tmp_path):
    with pytest.raises(InputError, match="is not a model"):
        load_model(folder).save(tmp_path)


@pytest.mark.parametrize("code", LANGUAGES)
def test_shipped_models_are_whole_and_within_their_size(code, tmp_path):
    shutil.copytree(store.DATA / code, tmp_path / code)
    assert store.read_folder(tmp_path / code, "tempered")[0]["language"] == code
    size = sum(len(zlib.compress(path.read_bytes())) for path in (tmp_path / code).iterdir())
    assert size <= (40e6 if code == "en" else 5e6)


def test_words_are_found_by_pattern_and_by_spelling():
    model = load_model("en")
    letters, probabilities = model.lexicon.matching("DKBD")
    assert model.alphabet.decode(letters[0]) == "THAT"
    assert np.all(np.diff(probabilities) <= 0)
    assert model.alphabet.decode(model.lexicon.matching([4, 9, 2, "'", 0]).letters[0]) == "DON'T"
    assert len(model.lexicon.matching("A" * 40).letters) == 0
    assert model.lexicon.log_prob("THE") > model.lexicon.log_prob("KETTLE")
    assert model.lexicon.log_prob("KETTL") is model.lexicon.log_prob("ΑΒΓ") is None


@pytest.mark.parametrize(
    ("code", "text", "folded"),
    [
        ("es", "¿El niño pidió agüita?", "¿EL NIÑO PIDIO AGUITA?"),
        ("es", "nin\u0303o", "NIÑO"),
        ("fr", "l’œuf du garçon élevé", "L'OEUF DU GARCON ELEVE"),
        ("de", "Größe, Äpfel", "GROESSE, AEPFEL"),
        ("en", "a naïve señor", "A NAIVE SENOR"),
    ],
)
def test_accents_fold_as_setters_fold_them(code, text, folded):
    assert LANGUAGES[code].alphabet.fold(text) == folded


def test_english_is_loaded_once_however_it_is_asked_for():
    assert load_model() is load_model("en") is load_model(source="en")


def test_a_model_that_was_replaced_is_loaded_again(folder):
    first = load_model(folder)
    assert load_model(folder) is first
    _edit_header(folder, sources=["other.txt"])
    assert load_model(folder).sources == ("other.txt",)
