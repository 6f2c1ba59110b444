"""The swap chain, exchanges included, samples the posterior that enumeration gives."""

import itertools
from collections import Counter

import numpy as np
import pytest

from cryptotui.language.model import load_model
from cryptotui.solver.kernels.replicas import Ladder, new_log, temper_letters, temper_words
from cryptotui.solver.kernels.shortlist import new_shortlist
from cryptotui.solver.search.constraints import Constraints
from cryptotui.solver.search.spaced import SpacedSearch
from cryptotui.solver.search.tempering import Tempering
from cryptotui.solver.search.unspaced import UnspacedSearch
from tests.solver.ciphers import task_for

LETTERS = "AEST"
STEPS, COLD, HOT = 120_000, 3.0, 6.0


def four_letter_search(spaced):
    """A search whose alphabet is, in effect, four letters: there are 24 keys."""
    model = load_model("en")
    if spaced:
        text = SpacedSearch(task_for("AT SEA."), model, 0.0, None).tempering.text
        text.words["last_entry"] = text.words["first_entry"]  # Word moves are not reversible.
    else:
        text = UnspacedSearch(task_for("ATSEAS"), model, 0.0).tempering.text
    values = [model.alphabet.letters.index(letter) for letter in LETTERS]
    fixed = dict(enumerate((value for value in range(26) if value not in values), start=4))
    constraints = Constraints(model.alphabet.letters, 4, np.ones((26, 26), bool), fixed, {})
    keys = [np.array([*p, *fixed.values()], np.uint8) for p in itertools.permutations(values)]
    return Tempering(text, constraints, 26, [COLD, HOT], np.random.default_rng(0)), keys


def distance(visits, search, keys, temperature):
    exact = np.exp([search.score(key) / temperature for key in keys])
    seen = np.array([visits[key.tobytes()] for key in keys])
    return np.abs(exact / exact.sum() - seen / seen.sum()).sum() / 2


@pytest.mark.parametrize("spaced", [True, False])
def test_each_rung_samples_its_own_posterior_and_not_the_other(spaced):
    search, keys = four_letter_search(spaced)
    rows = STEPS + 1
    log = new_log(rows, 3, 26)
    ladder = Ladder(
        np.array([COLD, HOT]),
        np.array([1, 2]),
        np.full(3, -np.inf),
        np.zeros(3, np.intp),
        np.array([7], np.uint64),
    )
    chains = search.chains(np.array(keys[:2]))
    temper = temper_words if spaced else temper_letters
    temper(search.text, search.rules, chains, ladder, new_shortlist(26), log, STEPS)

    temperatures, accepted = log.numbers[:, 1, 2], log.numbers[:, 1, 4] > 0
    states = log.keys[np.maximum.accumulate(np.where(accepted, np.arange(rows), 0)), 1]
    for right, wrong in ((COLD, HOT), (HOT, COLD)):
        visits = Counter(state.tobytes() for state in states[temperatures == right])
        assert distance(visits, search, keys, right) < 0.025
        assert distance(visits, search, keys, wrong) > 0.08
