"""A replay is a true record of the search."""

from dataclasses import replace

import pytest

from cryptotui.solver.engine import finish
from cryptotui.solver.replay import agreement
from cryptotui.solver.search import unspaced
from cryptotui.solver.tempered import TemperedEngine
from tests.solver.ciphers import KETTLE, STORY, letters_of, task_for

ENGINE = TemperedEngine()


def solved(text, **options):
    return finish(ENGINE.search(task_for(text, record=True, **options)))


@pytest.mark.parametrize("text", [KETTLE, STORY, letters_of(STORY), STORY.replace(" ", "Z")])
def test_a_replay_leads_from_its_start_to_the_solution_by_metropolis(text):
    task = task_for(text, record=True)
    solution = finish(ENGINE.search(task))
    replay = solution.replay
    key = replay.start
    for proposal in replay.proposals:
        assert proposal.accepted == (proposal.draw < proposal.probability)
        key = key.after(proposal.move) if proposal.accepted else key
    assert key == replay.reached
    assert replay.final == solution.best.key
    assert solution.readings == finish(ENGINE.search(replace(task, record=False))).readings


def test_a_word_move_shows_the_word_that_its_swaps_make():
    solution = solved(STORY)
    key, words = solution.replay.start, 0
    for proposal in solution.replay.proposals.accepted():
        key = key.after(proposal.move)
        words += bool(proposal.word)
        assert proposal.word in solution.puzzle.ciphertext.read(key.letters)
    assert words


def test_the_replicas_keep_their_own_scores_and_trade_only_with_neighbours():
    solution = solved(KETTLE)
    replicas, ciphertext = solution.replay.replicas, solution.puzzle.ciphertext
    assert replicas.trades()
    for step in replicas.trades():
        before, after = replicas.at(step), replicas.at(step, traded=True)
        assert [r.temperature for r in before] == [r.temperature for r in after]
        was, now = ([r.chain for r in each].index(replicas.followed) for each in (before, after))
        assert abs(was - now) == 1
        for replica in before:
            score = ENGINE.score(ciphertext.read(replica.key.letters))
            assert replica.log_likelihood == pytest.approx(score, abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_without_spaces_the_chain_itself_gets_nearly_all_the_way(seed):
    solution = solved(letters_of(STORY)[:100], seed=seed)
    replay, counts = solution.replay, solution.puzzle.ciphertext.counts.tolist()
    assert agreement(replay.reached, replay.final, counts) >= 0.9
    assert not replay.sweep.alone


def test_where_the_chains_fail_the_beam_is_recorded_from_left_to_right(monkeypatch):
    monkeypatch.setattr(unspaced, "STEPS", 0)
    monkeypatch.setattr(unspaced, "SHOW_RUNS", 0)
    solution = solved(letters_of(STORY)[:80])
    sweep, symbols = solution.replay.sweep, solution.puzzle.ciphertext.ids.tolist()
    assert sweep.alone
    for read, leaders in enumerate(sweep.leaders, start=1):
        assert {s for s, letter in enumerate(leaders[0].letters) if letter} == set(symbols[:read])
        assert [leader.behind for leader in leaders] == sorted(leader.behind for leader in leaders)
    assert sweep.key == solution.best.key
    assert sweep.leaders[-1][0].breaks == solution.best.breaks
