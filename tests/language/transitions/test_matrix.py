from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from cryptotui.errors import InputError
from cryptotui.language import store
from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.language.training.transitions import train_matrix
from cryptotui.language.transitions.matrix import Matrix, load_matrix

HAMLET = (Path(__file__).parents[2] / "data/formats/hamlet.answer").read_text().strip()
PUBLISHED = {
    "AB": 0.017, "AC": 0.034, "AD": 0.055, "BE": 0.328, "CH": 0.184, "ED": 0.091, "HE": 0.450,
}  # fmt: skip


def probability(matrix, pair):
    return matrix.probabilities[matrix.labels.index(pair[0]), matrix.labels.index(pair[1])]


@pytest.mark.parametrize(("pair", "published"), PUBLISHED.items())
def test_war_and_peace_gives_the_published_values(pair, published):
    assert probability(load_matrix(), pair) == pytest.approx(published, abs=0.006)


def test_u_follows_q_and_t_opens_most_words():
    matrix = load_matrix()
    assert matrix.probabilities.shape == (27, 27)
    assert probability(matrix, "QU") > 0.98
    assert matrix.labels[matrix.probabilities[-1].argmax()] == "T"


def test_hamlet_has_the_published_scores():
    matrix = load_matrix()
    assert matrix.score(HAMLET) == pytest.approx(-462.5, abs=0.5)
    assert matrix.score(HAMLET, ends="none") == pytest.approx(-458.26, abs=0.5)


def test_alice_is_shipped_too():
    alice = load_matrix("alice")
    assert alice.reference_letters < load_matrix().reference_letters / 20
    assert alice.probabilities.sum(axis=1) == pytest.approx(1)


def test_a_run_of_non_letters_counts_once():
    counts = Matrix.from_text("... Ab, 12\n\n-- bá!").counts
    assert (counts == Matrix.from_text("AB BA").counts).all()
    assert counts.sum() == 6


def test_one_is_added_to_each_count():
    matrix = train_matrix(["ab " * 300, "ab " * 200], ENGLISH, "drill")
    assert probability(matrix, "AB") == pytest.approx(501 / 527)
    assert probability(matrix, "AC") == pytest.approx(1 / 527)
    assert probability(matrix, "ZZ") == pytest.approx(1 / 27)


def test_a_tiny_text_is_refused():
    with pytest.raises(InputError, match=r"too small.*163 letters"):
        train_matrix([HAMLET], ENGLISH, "Hamlet")


def test_an_arpa_file_is_not_taken_for_prose():
    with pytest.raises(InputError, match="ARPA"):
        train_matrix(["\\data\\\n" + "-1.0 word\n" * 500], ENGLISH, "words")


def test_a_matrix_of_another_alphabet_is_saved_and_loaded(tmp_path):
    trained = train_matrix(["el niño sueña " * 100], LANGUAGES["es"], "niño")
    trained.save(tmp_path / "m")
    loaded = load_matrix(tmp_path / "m")
    assert (loaded.language, loaded.title) == (trained.language, "niño")
    assert loaded.probabilities.shape == (28, 28)
    assert probability(loaded, "ÑO") == probability(trained, "ÑO") > 0.4


def test_no_matrix_is_shipped_for_other_languages():
    with pytest.raises(InputError, match="train --engine classic"):
        load_matrix(None, "es")


@pytest.mark.parametrize("counts", [np.ones((3, 3), np.int64), -np.ones((27, 27), np.int64)])
def test_counts_that_make_no_sense_are_refused(tmp_path, counts):
    header = {"title": "odd", **store.language_header(ENGLISH)}
    store.write_folder(tmp_path / "m", "classic", header, {"counts": counts})
    with pytest.raises(InputError, match="damaged"):
        load_matrix(tmp_path / "m")


def test_any_alphabet_keeps_its_order_its_case_and_its_marks():
    matrix = Matrix.from_text("Ab. BÁ,\n b.", ". ba", smoothing=0)
    assert matrix.clean("Ab. BÁ,\n b.") == "ab. ba b."
    assert matrix.counts.tolist() == [[0, 2, 0, 0], [0, 0, 2, 1], [2, 0, 0, 1], [0, 1, 1, 0]]
    assert matrix["b."] == matrix["B", "."] == pytest.approx(2 / 3)
    assert Matrix.from_text("aA aé", "aAe").counts.tolist() == [[0, 1, 1], [1, 0, 0], [0, 0, 0]]


def test_a_score_is_the_textbooks_sum():
    matrix = Matrix.from_text(HAMLET + ". To die.", "abcdefghijklmnopqrstuvwxyz .")

    def plain(text):
        return sum(np.log(matrix[pair]) for pair in pairwise(text))

    text = "or  not. to be"
    assert matrix.score(text.upper() + "\n", ends="none") == pytest.approx(plain(text))
    assert matrix.score(text) == pytest.approx(plain(f" {text} "))
    assert matrix.score("or, not!") == pytest.approx(plain(" or not "))
    first = np.log(matrix.stationary[matrix.alphabet.index("o")])
    assert matrix.score(text, ends="stationary") == pytest.approx(first + plain(text))
    assert matrix.stationary @ matrix.probabilities == pytest.approx(matrix.stationary)


def test_an_impossible_pair_costs_much_but_not_everything():
    matrix = Matrix.from_array([[0, 1], [1, 0]], "ab")
    assert matrix.score("a-b-a") == 0
    assert matrix.score("aaa") == 2 * matrix.score("aa") < -1400
    assert matrix.stationary == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("matrix", "version"),
    [
        (Matrix.from_text(HAMLET), 1),
        (Matrix.from_text(HAMLET, smoothing=0.5), 2),
        (Matrix.from_text(HAMLET, "etao .", title="six"), 2),
        (Matrix.from_array([[0, 1], [0.5, 0.5]], "01"), 2),
    ],
)
def test_any_matrix_is_saved_whole_in_the_oldest_format_that_holds_it(tmp_path, matrix, version):
    matrix.save(tmp_path / "m")
    loaded = Matrix.load(tmp_path / "m")
    assert store.read_folder(tmp_path / "m", "classic")[0]["format"] == version
    for field in fields(Matrix):
        assert np.array_equal(getattr(loaded, field.name), getattr(matrix, field.name))


def test_the_heat_map_is_well_formed_whatever_the_symbols():
    svg = Matrix.from_text('<&"<\n\0', '<&"\n\0 _', title="<b>\x1b")._repr_svg_()
    texts = [node.text for node in ElementTree.fromstring(svg) if node.tag.endswith("text")]
    assert texts[0].endswith("in <b>")
    assert {"<", "&", "␣", "_"} <= set(texts)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Matrix.from_text(Path("book.txt")), "text"),
        (lambda: Matrix.from_text("xyz", "ab"), "text"),
        (lambda: Matrix.from_text("ab", "aba"), "alphabet"),
        (lambda: Matrix.from_text("ab", ["a", "ch"]), "alphabet"),
        (lambda: Matrix.from_text("ab", smoothing=-1), "smoothing"),
        (lambda: Matrix.from_array([[1, 2, 3]], "abc"), "values"),
        (lambda: Matrix.from_array([[1, np.nan], [1, 1]], "ab"), "values"),
        (lambda: Matrix.from_csv(3), "path"),
        (lambda: Matrix.load().score("abc", ends=False), "ends"),
        (lambda: Matrix.load().score("привет мир"), "text"),
        (lambda: Matrix.load()["A?"], "pair"),
    ],
)
def test_a_wrong_argument_is_named(call, name):
    with pytest.raises(InputError, match=name):
        call()


def test_a_file_s_name_is_not_taken_for_its_text():
    with pytest.raises(InputError, match="read the file"):
        Matrix.from_text(__file__)


def test_the_space_may_be_asked_for_as_it_is_drawn():
    matrix = Matrix.load()
    assert matrix["E_"] == matrix["E", " "] > matrix["Q_"]


def test_saving_deletes_nothing_but_a_model(tmp_path):
    Matrix.load().save(tmp_path / "m")
    (notes := tmp_path / "m/notes.txt").touch()
    with pytest.raises(InputError, match=r"notes\.txt"):
        Matrix.load("alice").save(tmp_path / "m")
    assert notes.exists()


def test_a_path_may_start_at_home_and_a_missing_one_is_called_missing(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    Matrix.load("alice").save("~/m")
    assert Matrix.load(tmp_path / "m").title == Matrix.load("~/m").title == "Alice in Wonderland"
    with pytest.raises(InputError, match=r"no file or folder pairs\.csv.*alice"):
        Matrix.load("pairs.csv")
