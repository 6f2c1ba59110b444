"""The meter, the tutor and the show, where several symbols share a letter."""

from dataclasses import replace
from random import Random

import pytest

from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack, shipped_folder
from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.autosolve import narration
from cryptotui.game.autosolve.credit import credit
from cryptotui.game.autosolve.draws import chance_of, odds_of
from cryptotui.game.autosolve.frames import Attempt
from cryptotui.game.autosolve.playback import Playback
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.autosolve.stops import Idea
from cryptotui.game.coach.coach import Coach
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind, Move, State
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.model import load_model
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.tutor.step import Technique
from cryptotui.tutor.tutor import Tutor

PACK = open_pack(shipped_folder() / "homophones.txt")
SPACED, UNSPACED = PACK[6], PACK[11]
both = pytest.mark.parametrize("puzzle", [SPACED, UNSPACED], ids=["spaced", "unspaced"])


@both
def test_the_meter_rewards_the_answer_and_not_common_letters(puzzle):
    analysis, answer, rng = Analysis(puzzle, load_model()), puzzle.answer.letters, Random(0)

    def score(guesses):
        return analysis.score(State(tuple(guesses), family=HOMOPHONIC))

    assert score([""] * len(answer)) == pytest.approx(0)
    assert 0.7 < score(answer) / analysis.scale(State(())) < 1.4
    assert 0 < score(c * (at % 2) for at, c in enumerate(answer)) < score(answer)
    for letters in ("E", "ET", "ETAOIN", ["E", "T", "", ""]):
        assert score(rng.choices(letters, k=len(answer))) < 0


def test_a_word_list_offers_letters_that_other_symbols_have():
    game, answer, ids = Game(SPACED), SPACED.answer.letters, SPACED.ciphertext.ids
    others = {s: letter for s, letter in enumerate(answer) if s not in ids[:3].tolist()}
    game.play(Move.of(Kind.GUESS, others))
    assert {"T", "H", "E"} <= set(others.values())
    assert not game.state.clashes
    assert Coach(game, load_model()).words(0, 9)[0].text == "THE"


def test_a_letter_is_less_open_the_more_symbols_it_has():
    tutor, at = Tutor(SPACED, load_model()), ENGLISH.alphabet.letters.index
    rooms = [tutor.position(dict.fromkeys(range(n), "E")).room[0, at("E")] for n in range(4)]
    assert rooms[0] == pytest.approx(1)
    assert rooms == sorted(rooms, reverse=True)
    assert tutor.position({0: "V"}).room[0, at("V")] < rooms[1] / 3


@pytest.mark.parametrize("number", [0, 3, 8, 9, 11])
def test_the_walk_needs_no_luck_and_calls_no_letter_taken(number):
    puzzle = PACK[number]
    steps = [turn.step for turn in Tutor(puzzle, load_model()).walk(puzzle.answer)]
    said = " ".join(step.told.nudge + step.told.reason for step in steps)
    assert "symbols for" in said
    assert not any(phrase in said for phrase in ("unused", "taken", "different symbols"))
    unsound = {Technique.COUNTING, Technique.KEYWORD}
    assert not unsound & {step.technique for step in steps}
    assert sum(step.technique is Technique.TRIAL for step in steps) <= 1


@both
def test_hints_take_back_a_wrong_guess_and_then_win(puzzle):
    coach = Coach(Game(replace(puzzle, clues={})), load_model())
    coach.game.play(Move.of(Kind.GUESS, {puzzle.answer.letters.index("E"): "Q"}))
    assert coach.hint(puzzle.answer).text.startswith("Wrong turn")
    for _ in range(3 * len(puzzle.answer.letters)):
        coach.hint(puzzle.answer)
    assert coach.game.outcome is Outcome.HINTED


@pytest.fixture(scope="module")
def replay():
    puzzle = replace(UNSPACED, clues={}, cribs=())
    return finish(TemperedEngine().search(Task(puzzle, record=True))).replay


def test_every_frame_is_a_key_that_the_chain_had(replay):
    playback, key, keys = Playback(replay), replay.start, {}
    drawn = [frame for frame in playback.frames if isinstance(frame.event, Attempt)]
    moves = {proposal.step: proposal.move for proposal in replay.proposals.accepted()}
    for step in range(1, len(replay.proposals) + 1):
        keys[step] = key = key.after(moves[step]) if step in moves else key
    assert all(frame.key == keys[frame.standing.step] for frame in drawn)
    assert drawn[-1].key == replay.reached
    assert playback.frames[-1].key == replay.final
    assert playback.seconds <= 20
    for step in range(1, 200):
        playback.step()
        assert (playback.frame.standing.step, playback.frame.key) == (step, keys[step])


def test_each_stop_shows_what_its_caption_says(replay):
    playback, seen = Playback(replay), {}
    while not playback.finished:
        if playback.at_stop and isinstance(playback.frame.event, Attempt):
            draw = seen[playback.idea] = playback.frame.event.proposal
            outcome = narration.account(playback, UNSPACED.ciphertext, {}, None).outcome
            assert outcome.startswith(f"{draw.move[0].letter} comes up")
        playback.advance(0.5)
    assert next(iter(seen)) is Idea.ODDS
    assert len(seen) >= 3
    if outsider := seen.get(Idea.OUTSIDER):
        assert chance_of(outsider) < max(odds_of(outsider).values())
    assert seen[Idea.COOLING].temperature < seen[Idea.ODDS].temperature
    assert "Gibbs draws found" in credit(replay, UNSPACED.ciphertext)


def test_the_classic_engine_says_why_it_declines():
    with pytest.raises(InputError, match="only swaps letters"):
        Solvers().watched(ENGLISH, True, HOMOPHONIC)
