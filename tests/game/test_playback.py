import pytest

from cryptotui.engines import choose_engine
from cryptotui.game.autosolve import narration
from cryptotui.game.autosolve.playback import Playback
from cryptotui.puzzle.key import Assignment, Key
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.replay import MoveKind, Proposal, Replay
from tests.game.puzzles import BOAT, KETTLE, bare, sample


def recorded(puzzle, engine="tempered"):
    return finish(choose_engine(engine).search(Task(puzzle, record=True)))


def proposal(step, kind, move, change, score, accepted=True, word=""):
    return Proposal(
        step, 0, kind, tuple(Assignment(*a) for a in move), word, change, score, 2.0, 0.5, accepted
    )


SMALL = Replay(
    Key("ABC"),
    -30.0,
    [
        proposal(1, MoveKind.SWAP, [(0, "B"), (1, "A")], -9.0, -30.0, accepted=False),
        proposal(2, MoveKind.SWAP, [(0, "C"), (2, "A")], -1.0, -31.0),
        proposal(3, MoveKind.SWAP, [], 0.0, -31.0),
        proposal(4, MoveKind.WORD, [(0, "T"), (1, "H")], 11.0, -20.0, word="THA"),
        proposal(4, MoveKind.RERANK, [(2, "E")], 5.0, -15.0),
    ],
)


@pytest.mark.parametrize(
    ("puzzle", "engine"),
    [(bare(BOAT), "tempered"), (sample("aca_patristocrat"), "tempered"), (bare(BOAT), "classic")],
)
def test_the_shown_moves_lead_from_the_start_key_to_the_result(puzzle, engine):
    solution = recorded(puzzle, engine)
    playback = Playback(solution.replay)
    key = goal = solution.replay.start
    for frame in playback.frames[1:]:
        assert frame.proposal.accepted
        assert len(key.move_to(frame.key)) in ((1, 2) if frame.position[1] else (0,))
        assert len(set(frame.key.letters)) == len(frame.key.letters)
        if frame.position[1] == 1:
            assert frame.before == key == goal
            goal = key.after(frame.proposal.move)
        key = frame.key
    assert key == goal == solution.best.key
    positions = [frame.position for frame in playback.frames]
    assert positions == sorted(set(positions))
    assert 10 <= playback.seconds <= 20


def test_stepping_shows_rejections_and_downhill_moves_with_their_arithmetic():
    playback, told = Playback(SMALL), []
    text = bare(KETTLE).ciphertext
    while not playback.finished:
        playback.step()
        frame = playback.frame
        told.append((narration.headline(frame, text), narration.arithmetic(frame.proposal)))
    assert told[0] == (
        "Swap: B→B  C→A",
        "change -9.0  min(1, exp(change/T)) = 0.011  draw 0.5  rejected",
    )
    assert told[1][1].endswith("= 0.61  draw 0.5  accepted downhill")
    assert "does not use" in told[2][0]
    assert [headline.strip() for headline, _ in told[3:6]] == [
        "Word move: try THA",
        "Word move: try THA   B→T",
        "Word move: try THA   B→T  C→H",
    ]
    assert told[6][0].startswith("Final rerank")
    assert playback.frame.key == Key("THE")


def test_current_and_best_are_kept_apart():
    frames = Playback(SMALL).frames
    assert (frames[1].log_likelihood, frames[1].best, frames[1].acceptance) == (-31, -30, 0.5)


def test_pause_and_speed():
    playback = Playback(SMALL)
    playback.paused = True
    playback.advance(100)
    assert playback.progress == 0
    playback.paused = False
    playback.change_speed(1)
    playback.advance(playback.seconds / 4)
    assert playback.progress == pytest.approx(0.5)
    playback.skip()
    assert playback.finished


def test_a_chain_that_starts_at_its_best_has_one_frame():
    playback = Playback(Replay(Key("ABC"), -1.0, []))
    assert playback.trace(3) == [-1.0] * 3
    playback.step()
    assert playback.finished
