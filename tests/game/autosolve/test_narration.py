from dataclasses import replace
from itertools import groupby

import pytest

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.autosolve import narration
from cryptotui.game.autosolve.credit import credit
from cryptotui.game.autosolve.frames import Attempt, Trade
from cryptotui.game.autosolve.playback import Playback
from cryptotui.puzzle.key import Key
from cryptotui.solver.replay import Replica, Sweep
from tests.game.autosolve.records import KINDS, SMALL, proposal, recorded

TEXT = read_puzzle("XYZ XYX XYXY").ciphertext
WORDS_A_SECOND = 4


def test_stepping_tells_what_was_tried_and_why_it_was_kept_or_dropped():
    playback, told = Playback(SMALL, guided=False), []
    while not playback.finished:
        playback.step()
        told.append(narration.account(playback, TEXT, {}, range(3)))
    assert told[0] == (
        "Try a swap: cipher X as B (was A), cipher Y as A (was B).",
        "Worse by 9.0, so it is dropped. At temperature 2.0 its chance was 1%.",
        narration.DROPPED,
    )
    assert told[1][1:] == (
        "Downhill: worse by 1.0, yet kept. At temperature 2.0 its chance was 61%.",
        narration.DOWN,
    )
    assert "changes no letter" in told[2].deed
    assert told[3].deed == "Try a word: cipher XYZ as THA, changing 2 letters of the key."
    assert "goes back to its best key" in told[-1].deed


@pytest.mark.parametrize("paused", [True, False])
def test_a_coarse_word_that_the_sampler_tries_is_not_spelled_out(paused):
    playback = Playback(SMALL, guided=False)
    attempt = Attempt(proposal(4, [(0, "A")], 1.0, -20.0, word="ASS"), SMALL.start)
    playback.frame, playback.paused = replace(playback.frame, event=attempt), paused
    assert "XYZ as another word" in narration.account(playback, TEXT, {}, range(3)).deed


def test_the_arithmetic_is_that_of_the_rule():
    assert narration.arithmetic(SMALL.proposals[1], SMALL.start) == (
        "chance = min(1, exp(-1.0 / 2.0)) = 0.61; the draw, 0.5, is under it"
    )


@pytest.mark.parametrize(
    ("start", "said"), [({}, "a random key"), ({0: "A"}, "from your"), ({0: "Q"}, "at random")]
)
def test_the_opening_says_where_the_first_key_came_from(start, said):
    assert said in narration.account(Playback(SMALL), TEXT, start, None).deed


def test_a_playing_show_is_brief():
    playback = Playback(SMALL, guided=False)
    while playback.frame is playback.frames[0]:
        playback.advance(0.1)
    assert narration.account(playback, TEXT, {}, None) == (
        "Try a swap: cipher X as C, Z as A.",
        "Worse by 1.0, yet kept by chance.",
        narration.DOWN,
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("guided", [True, False])
def test_every_caption_stays_for_long_enough_to_be_read(kind, guided):
    playback, captions, tick = Playback(recorded(kind).replay, guided), [], 0.01
    while not playback.finished:
        captions.append(narration.caption(playback, "English"))
        playback.advance(tick)
    for caption, ticks in groupby(captions):
        assert (len(list(ticks)) + 1) * tick >= len(caption.split()) / WORDS_A_SECOND, caption


@pytest.mark.parametrize(
    ("theirs", "said"), [(-9.0, "better key goes"), (-5.0, "the same"), (-1.0, "by chance")]
)
def test_a_trade_is_told_by_the_scores(theirs, said):
    playback, key = Playback(SMALL), Key("ABC")
    trade = Trade(Replica(1, 3.0, -5.0, key), Replica(2, 1.8, theirs, key))
    playback.frame = replace(playback.frame, event=trade)
    assert said in narration.account(playback, TEXT, {}, None).outcome


def test_the_widest_beam_fits_80_columns():
    replay = recorded("short unspaced").replay
    playback = Playback(replace(replay, sweep=replace(replay.sweep, width=500_000, alone=True)))
    playback.advance(10)
    assert max(map(len, narration.account(playback, TEXT, {}, None))) <= 78


@pytest.mark.parametrize("kind", KINDS)
def test_all_that_is_said_fits_80_columns(kind):
    solution = recorded(kind)
    playback = Playback(solution.replay)
    while not playback.finished:
        for playback.paused in (True, False):
            deed, outcome, sign = narration.account(playback, solution.puzzle.ciphertext, {}, None)
            lines = deed, f"{sign} {outcome}".strip(), narration.caption(playback, "English")
            assert max(map(len, lines)) <= 78, lines
        playback.advance(0.1)


def swept(key, alone=False):
    return Sweep([], [], 8, frozenset(), Key(key), alone)


@pytest.mark.parametrize(
    ("reached", "sweep", "said"),
    [
        ("THE", None, " found this reading in 4 steps."),
        ("THA", None, "90% of this reading in 4 steps. The rest came from comparing readings."),
        ("THA", swept("THE"), "90% of this reading in 4 steps. The beam found the rest."),
        ("THE", swept("THE"), "this reading in 4 steps. The beam divided the words."),
        ("ABC", swept("THE", True), "The beam search found this reading, and the chains did not."),
    ],
)
def test_the_credit_goes_to_what_found_the_answer(reached, sweep, said):
    replicas = recorded("spaced").replay.replicas
    replay = replace(SMALL, reached=Key(reached), sweep=sweep, replicas=replicas)
    assert credit(replay, TEXT).endswith(said)
