import math
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from cryptotui.formats.options import Script
from cryptotui.formats.paste.notations import read_ciphertext
from cryptotui.language.transitions.matrix import Matrix, load_matrix
from cryptotui.mcmc.likelihood import likelihood_for
from cryptotui.mcmc.sampler import Sampler
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Task

TINY = Matrix.from_array(np.random.default_rng(3).integers(1, 30, (5, 5)), "ABCD ")


def puzzle_of(text, spacing=Spacing.WORDS, **facts):
    return Puzzle(read_ciphertext(text, spacing, Script.LETTERS), **facts)


def plain_score(text, matrix):
    """The log-likelihood, a character at a time."""
    letters, total, previous = matrix.labels[:-1], 0.0, -1
    for character in f"{text.upper()} ":
        current = letters.find(character)
        if (previous, current) != (-1, -1):
            total += math.log(matrix.probabilities[previous, current])
        previous = current
    return total


def plain_uniforms(state):
    """SplitMix64."""
    while True:
        state = bits = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        yield (((bits ^ bits >> 31) >> 12) + 0.5) / 2**52


def plain_metropolis(puzzle, matrix, letters, free, uniforms, temperature):
    """The method as a textbook has it: each proposal deciphers and scores the whole text."""

    def score(key):
        return plain_score(puzzle.ciphertext.read(key), matrix)

    while True:
        pick = int(next(uniforms) * len(free))
        a, b = free[pick], free[(pick + 1 + int(next(uniforms) * (len(free) - 1))) % len(free)]
        proposed = list(letters)
        proposed[a], proposed[b] = letters[b], letters[a]
        change, draw = score(proposed) - score(letters), next(uniforms)
        if accepted := draw < math.exp(min(0, change / temperature)):
            letters = proposed
        yield change, draw, accepted, score(letters)


@pytest.mark.parametrize("temperature", [1, 3])
@pytest.mark.parametrize(
    "puzzle",
    [
        puzzle_of("Dkt wtddst, bscbfn... zuvsn'd 12!", clues={0: "A"}),
        puzzle_of("DKTWTDDSTBSCBFN", Spacing.NONE),
        puzzle_of("dktqqwtddst bscqbfn", Spacing.ENCIPHERED),
    ],
)
def test_the_kernel_agrees_with_its_plain_twin(puzzle, temperature):
    matrix = load_matrix()
    chain = Sampler(likelihood_for(Task(puzzle), matrix), seed=5)
    constraints = chain.likelihood.constraints
    letters = [constraints.meanings[v] for v in chain.state.key[: len(constraints.meanings)]]
    uniforms = plain_uniforms(int(chain.state.rng[0]))
    twin = plain_metropolis(puzzle, matrix, letters, constraints.free, uniforms, temperature)
    scores = [chain.log_likelihood]
    for made in chain.describe(chain.advance(600, temperature), range(600)):
        assert (made.change, made.draw, made.accepted, made.log_likelihood) == pytest.approx(
            next(twin), abs=1e-9
        )
        assert made.accepted == (made.draw < made.probability)
        scores.append(made.log_likelihood)
    best = plain_score(puzzle.ciphertext.read(chain.best.letters), matrix)
    assert best == pytest.approx(max(scores)) == chain.best_log_likelihood


def distance_from_posterior(puzzle, run_at, compared_at):
    """Total variation between where the chain spends its time and the enumerated posterior."""
    symbols = puzzle.ciphertext.symbols
    weights = {
        Key("".join(key)): math.exp(plain_score(puzzle.ciphertext.read(key), TINY) / compared_at)
        for key in permutations("ABCD", len(symbols))
        if not (puzzle.no_self and any(map(str.__eq__, key, symbols)))
    }
    chain = Sampler(likelihood_for(Task(puzzle), TINY), seed=1)
    key, visits = chain.key, Counter()
    for proposal in chain.describe(chain.advance(60_000, run_at), range(60_000)):
        key = key.after(proposal.move) if proposal.accepted else key
        visits[key] += 1
    assert visits.keys() <= weights.keys()
    total = sum(weights.values())
    return sum(abs(visits[key] / 60_000 - weight / total) for key, weight in weights.items()) / 2


@pytest.mark.parametrize(("temperature", "no_self"), [(1, False), (2, False), (1, True)])
def test_the_chain_samples_the_posterior(temperature, no_self):
    puzzle = puzzle_of("ABBA CAB", no_self=no_self)
    assert distance_from_posterior(puzzle, temperature, temperature) < 0.025


@pytest.mark.parametrize("temperature", [0.01, 1.5])
def test_hill_climbing_and_a_hot_chain_do_not(temperature):
    assert distance_from_posterior(puzzle_of("ABBA CAB"), temperature, 1) > 0.08


def test_a_chain_does_not_depend_on_how_its_steps_are_batched():
    whole = Sampler(likelihood_for(Task(puzzle_of("DKT WTDDST")), load_matrix()), seed=2)
    pieces = whole.fork()
    whole.advance(1000)
    for size in (1, 0, 699, 300):
        pieces.advance(size)
    assert (pieces.key, pieces.best, pieces.accepted) == (whole.key, whole.best, whole.accepted)


def test_neighbours_are_scored_as_their_texts_are():
    puzzle = puzzle_of("ABBA CAB")
    neighbours = list(Sampler(likelihood_for(Task(puzzle), TINY), seed=0).neighbours())
    scores = [plain_score(puzzle.ciphertext.read(key.letters), TINY) for key, _ in neighbours]
    assert len(scores) == 6
    assert [score for _, score in neighbours] == pytest.approx(sorted(scores, reverse=True))


def test_the_end_of_a_batch_keeps_its_proposals_numbers():
    chain = Sampler(likelihood_for(Task(puzzle_of("AB CAD")), TINY), seed=0)
    batch = chain.advance(10)
    assert chain.describe(batch.last(3), range(3)) == chain.describe(batch, range(7, 10))


def test_a_chain_begins_from_the_letters_that_it_is_given():
    task = Task(puzzle_of("DKT WTDDST"), start=dict(enumerate("THLEK")))
    assert Sampler(likelihood_for(task, load_matrix()), seed=0).key.letters == "THLEK"
