import numpy as np
import pytest

from cryptotui.errors import InputError
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.model import load_model
from cryptotui.language.tables import STOP
from cryptotui.language.training.arpa import Arpa, is_arpa
from cryptotui.language.training.backoff import BITS, kneser_ney, mix, pack
from cryptotui.language.training.build import train
from cryptotui.language.training.cloze import Shape, train_cloze
from cryptotui.language.training.letters import letter_tables
from cryptotui.solver.tempered import TemperedEngine
from tests.language.training.books import book

ARPA = """\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-99 <s> -0.3
-0.6 </s>
-0.6 red -0.3
-0.6 sky -0.3
-0.6 sea -0.3

\\2-grams:
-0.2 <s> red
-0.2 red sky
-0.2 sky </s>

\\end\\
"""


@pytest.fixture
def scorer(tmp_path):
    def trained_on(*texts):
        train(texts, ENGLISH).save(tmp_path / "model")
        return TemperedEngine(load_model(tmp_path / "model")).score

    return trained_on


def random_text(seed, size=12):
    return np.random.default_rng(seed).zipf(1.5, 3000).clip(max=size - 1).astype(np.uint16)


@pytest.mark.parametrize("limits", [(1000, 1000), (40, 60)])
def test_mixed_and_pruned_probabilities_sum_to_one_in_every_context(limits):
    parts = [kneser_ney(random_text(seed), 12) for seed in (0, 1)]
    grams = pack(*np.indices((12, 12, 12)).reshape(3, -1))
    for model in (*parts, mix(parts, limits)):
        sums = model.prob(grams, 3).reshape(-1, 12).sum(axis=1)
        assert sums == pytest.approx(1, abs=1e-3)
    assert len(mix(parts, limits).levels[2].grams) <= limits[1]


def test_no_trigram_reaches_across_a_sentence_end():
    trigrams = kneser_ney(random_text(0), 12).levels[2].grams
    assert STOP not in (trigrams >> BITS) % (1 << BITS)


def test_letter_tables_are_distributions_that_follow_the_text():
    tables = letter_tables([np.tile(np.array([0, 1, 2], np.uint8), 100)], 4, 3)
    for table in tables:
        assert table.sum(axis=-1) == pytest.approx(1)
    assert tables[2][0, 1, 2] > 0.95


def test_a_model_prefers_what_its_book_says(scorer):
    score = scorer(("book", book()))
    assert score("the baker eats warm bread.") > score("the baker eats six boxes.") + 2


def test_hard_wrapping_and_line_ends_change_nothing():
    text = book().replace(". the", ".\n\nthe")
    wrapped = text.replace(", ", ",\r\n").replace(" the river", "\nthe river")
    plain, other = (train([("book", each)], ENGLISH) for each in (text, wrapped))
    for ours, theirs in zip(plain.contexts, other.contexts, strict=True):
        assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("texts", [[], [("empty", "\n")], [("book", book())]])
def test_an_arpa_model_is_learned_alone_or_mixed_in(texts, scorer):
    score = scorer(("lm", ARPA), *texts)
    assert score("red sky.") > score("red sea.") + 1


def test_a_few_words_beside_an_arpa_model_do_not_alone_teach_the_letters():
    costs = train([("lm", ARPA), ("notes", "A bad cab.")], ENGLISH).letter_costs[1]
    k, y, z = map(ENGLISH.alphabet.letters.index, "KYZ")
    assert costs[k, y] < costs[k, z] / 4


def test_a_toolkit_s_preamble_is_passed_over():
    preamble = "Made by a toolkit.\n" * 99 + "The data start at \\data\\\n\\1-grams:\np_1 wd_1\n"
    assert is_arpa(preamble + ARPA)
    assert Arpa.parse(preamble + ARPA, "lm").unigrams == Arpa.parse(ARPA, "lm").unigrams


def test_entries_that_differ_in_case_are_merged():
    unigrams = "-1 of\n-3 Of\n-1 the\n-2 The\n"
    bigrams = "-3 of The\n-0.30103 of the\n-1 Of the\n"
    arpa = Arpa.parse(f"\\data\\\n\\1-grams:\n{unigrams}\\2-grams:\n{bigrams}\\end\\\n", "lm")
    _, (_, probs, _) = arpa.over({"of": 8, "Of": 8, "the": 9, "The": 9}, 10).levels
    assert probs.tolist() == pytest.approx([(100 * 0.501 + 0.1) / 101])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (book(20), "too few to learn from"),
        (ARPA.replace("-0.2 red sky", "red"), "not a valid ARPA file"),
        ("", "no words"),
        (ARPA.replace("-0.6 red", "nan red"), "not a valid ARPA file: 'nan red"),
        (ARPA.replace("-0.6 red", "6 red"), "not a valid ARPA file: '6 red"),
        (ARPA.replace("red -0.3", "red 999"), "not a valid ARPA file"),
        (ARPA[:60], "not a whole ARPA file"),
        (ARPA.replace("\\end\\", "\\3-grams:\n-0.1 red sky sea"), "not a whole ARPA file"),
    ],
)
def test_a_text_that_cannot_teach_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        train([("text", text)], ENGLISH)


def test_the_network_learns_a_clue_that_is_too_far_away_for_trigrams(monkeypatch):
    monkeypatch.setattr("cryptotui.language.training.cloze._COMMON", 1.0)
    monkeypatch.setattr("cryptotui.language.training.cloze._WARM_UP", 10_000)
    rng = np.random.default_rng(0)
    sentences = rng.integers(7, 30, (20_000, 8))
    sentences[:, 0], sentences[:, 1] = STOP, rng.integers(3, 5, len(sentences))
    sentences[:, 7] = sentences[:, 1] + 2
    text = sentences.ravel().astype(np.uint16)
    cloze = train_cloze(text, Shape(30, 16, 32, 300_000), lambda done: None)
    lifts = cloze.lifts(
        [([STOP, clue, 9, 10, 11, 12, 13, last, STOP], 7) for clue in (3, 4) for last in (5, 6)]
    )
    assert lifts[0] > lifts[1] + 2
    assert lifts[3] > lifts[2] + 2
