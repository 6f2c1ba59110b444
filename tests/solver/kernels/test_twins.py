"""Each kernel agrees with its plain twin."""

import itertools
import random
from functools import cache

import numpy as np
import pytest

from cryptotui.language.tables import UNIT
from cryptotui.language.tokens import tokenizer
from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels import misprints, moves
from cryptotui.solver.kernels.chains import TRIAL
from cryptotui.solver.kernels.jit import kernel
from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.search.spaced import SpacedSearch
from cryptotui.solver.search.unspaced import UnspacedSearch
from cryptotui.solver.search.word_text import STRICT
from tests.solver.ciphers import KETTLE, STORY, letters_of, task_for
from tests.solver.kernels import twins
from tests.solver.kernels.twins import MODEL

TEXTS = [KETTLE, "DON'T ASK ZORBLAT, THE CAT, WHY 12 CATS SAT ON ZORBLAT'S MAT!"]


@cache
def from_python(inner):
    return kernel(Part.WORDS)(inner.function)


def twin_score(search, key):
    text = search.task.puzzle.ciphertext.read(key.letters)
    return twins.words_score(tokenizer(MODEL.alphabet).findall(text), STRICT)


@pytest.mark.parametrize("text", TEXTS)
def test_a_chain_that_rescores_only_touched_words_keeps_the_true_score(text):
    search = SpacedSearch(task_for(text), MODEL, 0.0, None)
    search.advance()
    replay = search.tempering.replay(search.best.key)
    key = replay.start
    assert replay.log_likelihood == pytest.approx(twin_score(search, key), abs=1e-3)
    for proposal in replay.proposals.accepted():
        key = key.after(proposal.move)
        assert proposal.log_likelihood == pytest.approx(twin_score(search, key), abs=1e-3)


def test_exploring_lists_every_good_key_one_swap_from_the_best():
    search = SpacedSearch(task_for("WE LEFT THE CAKE ON THE TOP SHELF."), MODEL, 0.0, None)
    search.advance()
    constraints, best = search.tempering.constraints, search.best
    listed = {found.key for found in search.readings()}
    rivals = set()
    for one, other in itertools.combinations(range(26), 2):
        values = constraints.values(best.key)
        values[[one, other]] = values[[other, one]]
        if twin_score(search, constraints.key(values)) > best.log_likelihood - WINDOW / 2:
            rivals.add(constraints.key(values))
    assert len(rivals) > 2
    assert rivals <= listed


def test_entries_cost_their_rarity_their_changes_and_their_thefts():
    tempering = SpacedSearch(task_for(KETTLE), MODEL, 0.0, None).tempering
    text, key = tempering.text, np.random.default_rng(1).permutation(26).astype(np.uint8)
    chains, word = tempering.chains(key[None]), text.words[3]
    from_python(moves.weigh_supports)(text, chains, 1, 3, 20, 20)
    count = from_python(moves.cost_entries)(text, tempering.rules, chains, 1, 3, 24, 300)

    places = text.cells[word["start"] : word["end"]].tolist()
    others = np.delete(text.cells, range(word["start"], word["end"]))
    supports = 20 * np.bincount(others, minlength=26)
    taken = {key[place] for place in range(26) if place not in places and supports[place] >= 24}
    for entry in range(word["first_entry"], word["first_entry"] + count):
        letters = MODEL.dictionary.spellings[: len(places), entry].tolist()
        changed = {p for p, letter in zip(places, letters, strict=True) if key[p] != letter}
        expected = int(MODEL.dictionary.entry_costs[entry]) + 24 * len(taken & set(letters))
        assert text.entry_costs[entry - word["first_entry"]] == expected + sum(supports[[*changed]])
        chains.keys[TRIAL] = key
        from_python(moves.force_word)(text, tempering.rules, chains, 3, entry)
        assert chains.keys[TRIAL, places].tolist() == letters
        assert sorted(chains.keys[TRIAL]) == list(range(26))


@pytest.mark.parametrize(
    "word", ["TEH", "FREIND", "LITTLLE", "DIFICULT", "WASNT", "BARCODE", "KHAIRS", "QXZJV", "A"]
)
def test_the_likeliest_intended_word(word):
    _, score = from_python(misprints.intended)(MODEL.dictionary, MODEL.alphabet.encode(word), 26)
    assert score == pytest.approx(twins.intended(word), abs=1e-4)


def test_letter_grams():
    search = UnspacedSearch(task_for(letters_of(STORY)), MODEL, 0.0)
    key = np.random.default_rng(2).permutation(26).astype(np.uint8)
    plain = key[search.task.puzzle.ciphertext.ids].tolist()
    costs = MODEL.letter_costs[-1]
    grams = zip(*(plain[start:] for start in range(costs.ndim)), strict=False)
    expected = -UNIT * sum(int(costs[gram]) for gram in grams)
    assert search.tempering.score(key) == expected


@pytest.mark.parametrize("text", ["THECATSATONAMAT", "AZORBLATCAMEHOME", "NOWHERETOGO"])
def test_the_beam_divides_a_known_text_as_an_exhaustive_search_does(text):
    task = task_for(text)
    cells = task.puzzle.ciphertext.ids.tolist()
    task = task_for(text, fixed=dict(zip(cells, text, strict=True)))
    search = UnspacedSearch(task, MODEL, 0.0)
    search.advance()
    score, words = twins.best_division(text)
    assert search.best.log_likelihood == pytest.approx(score, abs=1e-3)
    assert search.best.breaks == tuple(itertools.accumulate(map(len, words[:-1])))


def test_the_beam_picks_open_letters_as_trying_them_all_does():
    text = "WEWENTHOME"
    cells = task_for(text).puzzle.ciphertext.ids.tolist()
    fixed = dict(zip(cells, text, strict=True))
    del fixed[cells[random.Random(0).choice([6, 8])]]
    search = UnspacedSearch(task_for(text, fixed=fixed), MODEL, 0.0)
    search.advance()
    spare = set(MODEL.alphabet.letters) - set(fixed.values())
    readings = ["".join(fixed.get(cell, letter) for cell in cells) for letter in spare]
    best = max(twins.best_division(reading)[0] for reading in readings)
    assert search.best.log_likelihood == pytest.approx(best, abs=1e-3)
