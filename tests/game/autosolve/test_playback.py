from itertools import pairwise

import pytest

from cryptotui.game.autosolve.frames import Attempt, FinalChoice, Sweeping, Trade
from cryptotui.game.autosolve.playback import Playback
from cryptotui.game.autosolve.stops import Idea
from cryptotui.puzzle.key import Key
from cryptotui.solver.replay import Replay
from tests.game.autosolve.records import KINDS, SMALL, Listed, recorded


@pytest.mark.parametrize("kind", KINDS)
def test_every_frame_is_in_the_record_and_the_last_is_the_result(kind):
    replay = recorded(kind).replay
    playback = Playback(replay)
    for before, frame in pairwise(playback.frames):
        assert before.standing.step <= frame.standing.step
        match frame.event:
            case Attempt(proposal, key, is_done):
                assert proposal == replay.proposals.at_step(frame.standing.step)
                assert len(before.key.move_to(frame.key)) in ((1, 2) if proposal.accepted else (0,))
                assert is_done == (frame.key == key.after(proposal.move * proposal.accepted))
            case Trade():
                assert frame.guesses == before.guesses
            case Sweeping():
                assert frame.swept == before.swept + 1
            case FinalChoice():
                assert before.key == replay.searched
    assert playback.frames[-1].key == replay.final
    assert 10 <= playback.seconds <= 20


def test_stepping_meets_every_proposal_once_and_in_order():
    replay = recorded("spaced").replay
    playback, met = Playback(replay), []
    while not playback.finished:
        before = playback.frame
        playback.step()
        event = playback.frame.event
        if playback.frame is not before and isinstance(event, Attempt) and event.is_done:
            met.append(event.proposal)
            assert playback.frame.standing.accepted == sum(made.accepted for made in met)
    assert met == list(replay.proposals)


def stops(playback):
    found = {}
    while not playback.finished:
        if playback.at_stop:
            found[playback.idea] = playback.frame.event
        playback.advance(0.5)
    return found


METROPOLIS = {Idea.SCORE, Idea.UPHILL, Idea.REJECTION, Idea.DOWNHILL}


def test_each_stop_is_on_a_true_example_of_its_idea():
    events = stops(Playback(recorded("unspaced").replay))
    assert set(events) == METROPOLIS | {Idea.TRADE}
    up, dropped, down = (events[i].proposal for i in (Idea.UPHILL, Idea.REJECTION, Idea.DOWNHILL))
    assert (up.accepted, dropped.accepted, down.accepted) == (True, False, True)
    assert up.change > 0 > max(dropped.change, down.change)
    trade = events[Idea.TRADE]
    warmed, cooled = sorted((trade.ours, trade.theirs), key=lambda replica: replica.temperature)
    assert cooled.log_likelihood >= warmed.log_likelihood


def test_a_lone_chain_has_no_stop_for_trades_and_an_unguided_show_has_none():
    assert set(stops(Playback(recorded("classic").replay))) == METROPOLIS
    assert not stops(Playback(recorded("spaced").replay, guided=False))


def test_current_and_best_are_kept_apart():
    standing = Playback(SMALL, guided=False).frames[1].standing
    assert standing == (2, -31, -30, 1, 1)


def test_pause_and_speed():
    playback = Playback(SMALL)
    playback.paused = True
    playback.advance(100)
    assert playback.frame is playback.frames[0]
    playback.paused = False
    playback.change_speed(1)
    playback.advance(playback.seconds * 0.49)
    assert not playback.finished
    playback.advance(playback.seconds * 0.02)
    assert playback.finished


def test_a_chain_that_starts_at_its_best_has_one_frame():
    key = Key("ABC")
    playback = Playback(Replay(key, -1.0, Listed(), key, key, -1.0))
    assert playback.trace(3) == [-1.0] * 3
    playback.step()
    assert playback.finished
