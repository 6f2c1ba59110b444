"""The Gibbs kernel against its plain twin, and against the distribution that it should sample."""

from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

from cryptotui.language.grams import GRAM_UNIT, in_rows
from cryptotui.puzzle.key import Key
from cryptotui.solver.search import annealing
from cryptotui.solver.search.annealing import Annealer, GibbsRun

IDS = np.array([0, 1, 1, 2, 0, 3, 0, 0, 2, 1, 3, 2])
"""Its windows have a symbol once, twice and three times."""


def problem(letters):
    rng = np.random.default_rng(letters)
    table = rng.integers(0, 16, (letters,) * 4).astype(np.uint8)
    costs = rng.integers(0, 9, (4, letters)) * GRAM_UNIT
    affinities = np.triu(rng.integers(-9, 9, (4, 4)), 1) * GRAM_UNIT
    annealer = Annealer(IDS, in_rows(table), costs, affinities + affinities.T)

    def twin(key):
        text = [key[symbol] for symbol in IDS]
        cost = GRAM_UNIT * sum(int(table[tuple(text[at : at + 4])]) for at in range(len(text) - 3))
        cost += annealing.CROWDING * sum(n * np.log(n) for n in Counter(text).values())
        cost += sum(costs[symbol, letter] for symbol, letter in enumerate(key))
        return (
            sum(affinities[a, b] for a, b in combinations(range(4), 2) if key[a] == key[b]) - cost
        )

    return annealer, twin


def run_of(sweeps, temperature):
    free, temperatures = np.arange(4, dtype=np.uint32), np.full(sweeps, temperature, np.float32)
    return GibbsRun(np.array([1, 0, 2, 2], np.uint8), free, temperatures, 7)


@pytest.mark.parametrize("size", [5, 35], ids=["32 lanes", "64 lanes"])
def test_each_draw_has_the_odds_of_the_twins_scores(size):
    annealer, twin = problem(size)
    letters, run = "".join(map(chr, range(65, 65 + size))), run_of(10, 1.5)
    key = Key("".join(letters[value] for value in run.start))

    def score(key):
        return twin(list(map(letters.index, key.letters)))

    assert annealer.score(run.start) == pytest.approx(score(key), abs=1e-3)
    for proposal in annealer.record(run, letters):
        symbol = proposal.move[0].symbol
        scores = np.array([score(key.after([(symbol, letter)])) for letter in letters])
        odds = np.exp((scores - scores.max()) / proposal.temperature)
        assert list(proposal.odds.values()) == pytest.approx(odds / odds.sum(), abs=1e-4)
        key = key.after(proposal.move)
        assert proposal.log_likelihood == pytest.approx(score(key), abs=1e-3)
    assert list(map(letters.index, key.letters)) == annealer.run(run).tolist()


def test_a_chain_at_one_temperature_visits_keys_by_their_probability(monkeypatch):
    monkeypatch.setattr(annealing, "HEAT_POWER", 0)
    annealer, twin = problem(3)
    draws = annealer.record(run_of(4_000, 1), "012")
    drawn = [int(proposal.move[0].letter) for proposal in draws]
    visits = Counter(map(tuple, np.reshape(drawn, (-1, 4)).tolist()))
    keys = list(product(range(3), repeat=4))

    def distance(temperature):
        exact = np.exp(np.array(list(map(twin, keys))) / temperature)
        return np.abs(exact / exact.sum() - [visits[key] / 4_000 for key in keys]).sum() / 2

    assert distance(draws[0].temperature) < 0.07 < 0.15 < distance(draws[0].temperature / 2)
