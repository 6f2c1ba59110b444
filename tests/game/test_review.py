from dataclasses import replace

import pytest

from cryptotui.game.coach.review import review
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move
from cryptotui.language.model import load_model
from cryptotui.tutor.tutor import Tutor
from tests.game.puzzles import KETTLE, answered, guess


def reviewed(game):
    return review(game, Tutor(game.puzzle, load_model()), game.puzzle.answer)


def stage_of(stages, letter):
    return next(stage for stage in stages if letter in stage.step.letters.values())


def played():
    """Forty seconds to THE, with a wrong letter on the way, and then two minutes of staring."""
    game = Game(answered(KETTLE))
    for game.seconds, cipher, plain in [(10, "D", "A"), (38, "D", "T"), (40, "KT", "HE")]:
        guess(game, cipher, plain)
    game.seconds = 160
    game.play(Move.of(Kind.GIVE_UP, dict(enumerate(game.puzzle.answer.letters))))
    return game


def test_time_goes_to_the_step_whose_letters_it_found():
    stages = reviewed(played())
    assert stage_of(stages, "T").play == "You spent 00:40 here and tried A for D first."
    assert stages[1].play == "You spent 02:00 here. It was still open when you gave up."
    assert stages[2].play == "It was still open when you gave up."
    assert sum(stage.seconds for stage in stages) == pytest.approx(160)
    assert "".join(stages[-1].state.guesses) == answered(KETTLE).answer.letters


def test_a_game_that_was_saved_without_times_claims_none():
    game = played()
    stages = reviewed(Game(game.puzzle, replace(game.save(), times=())))
    assert stage_of(stages, "T").play == "You tried A for D first."
    assert not any(stage.seconds for stage in stages)
