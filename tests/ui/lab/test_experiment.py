import pickle

import pytest

from cryptotui.formats.files import open_pack
from cryptotui.language.transitions.matrix import load_matrix
from cryptotui.mcmc.classic.engine import ClassicEngine
from cryptotui.solver.engine import Task, finish
from cryptotui.ui.lab import HAMLET
from cryptotui.ui.lab.controls import Controls
from cryptotui.ui.lab.experiment import Condition, Experiment
from cryptotui.ui.lab.plot import ticks
from cryptotui.ui.lab.track import POINTS, Verdict

TASK = Task(open_pack(HAMLET)[0], seed=3, record=True)


@pytest.fixture
def experiment():
    return Experiment(TASK, load_matrix())


def test_the_lab_shows_the_engines_own_chain(experiment):
    proposals = finish(ClassicEngine(proposals=900).search(TASK)).replay.proposals
    for size in (1, 590, 7, 300, 1, 1):
        experiment.advance(size, 1.0)
    assert [move.proposal for move in experiment.track.moves(30)] == proposals[899:869:-1]
    assert experiment.track.tally[Verdict.REJECTED] == sum(not p.accepted for p in proposals)
    for zoomed in (False, True):
        steps, scores = experiment.track.trace(zoomed)
        assert scores[1:] == [proposals[step - 1].log_likelihood for step in steps[1:]]


def test_seeking_stops_on_a_downhill_move(experiment):
    for _ in range(5):
        assert experiment.seek([Verdict.DOWNHILL], 1.0)
        proposal = experiment.track.moves(1)[0].proposal
        assert proposal.accepted
        assert proposal.draw < proposal.probability < 1
    assert experiment.track.tally[Verdict.DOWNHILL] == 5
    assert not experiment.seek([Verdict.DOWNHILL], 1e-9)


def test_cold_chains_stick_and_hot_ones_roam(experiment):
    experiment.advance(20_000, 0.01)
    conditions = set(map(experiment.condition, experiment.tracks))
    assert conditions == {Condition.STUCK, Condition.PLATEAU}
    assert experiment.agreeing < len(experiment.tracks)
    experiment.advance(2000, 100)
    assert set(map(experiment.condition, experiment.tracks)) == {Condition.ROAMING}


def test_another_book_rescores_the_same_keys(experiment):
    experiment.advance(3000, 1.0)
    key, alice = experiment.track.chain.key, load_matrix("alice")
    experiment.switch_to(alice)
    chain = experiment.track.chain
    assert chain.key == chain.best == key
    text = TASK.puzzle.ciphertext.read(key.letters)
    assert chain.log_likelihood == pytest.approx(alice.score(text))
    assert chain.likelihood.log_likelihood_of(key) == pytest.approx(chain.log_likelihood)


def test_a_long_run_keeps_no_more_than_a_short_one(experiment):
    sizes = []
    for frames in (50, 500):
        for _ in range(frames):
            experiment.advance(200, 1.0)
        sizes.append(len(pickle.dumps(experiment.tracks)))
    assert sizes[1] < 1.05 * sizes[0]
    assert POINTS / 2 <= len(experiment.track.trace(False)[0]) <= POINTS + 1


def test_slow_speeds_carry_over_between_frames():
    controls = Controls(running=True, speed=3)
    assert sum(controls.proposals_in(1 / 32) for _ in range(64)) == 6


def test_ticks_are_round_numbers_in_range():
    assert ticks(-941.3, -459, 5) == [-900, -800, -700, -600, -500]
    assert ticks(-1.5, 0.5, 4) == [-1, 0]
