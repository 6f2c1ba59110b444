"""A paste opens at once as it first seems, and changes over if the solver reads it otherwise."""

import re
from pathlib import Path

import pytest

from cryptotui.formats.files import open_pack
from cryptotui.formats.reader import read_pack
from cryptotui.game.rules.state import Kind, Move
from cryptotui.puzzle.ciphertext import Spacing
from tests.formats.clippings import GEESE, KETTLE, LADDER, enciphered
from tests.ui.play.playing import game_app, playing, said, settle, shown

REPORTED = Path(__file__).parents[1] / "data" / "reported"


async def changed_over(pilot):
    await settle(pilot)
    await settle(pilot)
    return pilot.app.play


@pytest.mark.parametrize(
    ("name", "sentence", "opening"),
    [
        ("false_spaces", "printed spaces", "THEFERRYDOES"),
        ("key_changes", "2 puzzles", "The ferry does"),
    ],
)
async def test_an_untouched_board_changes_over(name, sentence, opening):
    async with playing(open_pack(REPORTED / f"{name}.txt")) as (pilot, _):
        play = await changed_over(pilot)
        assert play.game.puzzle.ciphertext.read(play.coach.key.letters).startswith(opening)
        assert sentence in said(play)
        assert len(pilot.app.store.games()) == 1


async def test_a_text_with_no_sign_of_being_backwards_is_turned_round_by_the_solver():
    unmarked = re.sub("[^A-Z ]", "", (REPORTED / "reversed.txt").read_text("utf-8").upper())
    async with playing(read_pack(unmarked)) as (pilot, _):
        play = await changed_over(pilot)
        assert play.game.puzzle.ciphertext.read(play.coach.key.letters).startswith("THE FERRY")
        assert "written backwards" in said(play)


async def test_a_board_with_letters_on_it_is_only_offered_the_change():
    pack = open_pack(REPORTED / "false_spaces.txt")
    app = game_app(pack, flash=False)
    app.play.game.play(Move.of(Kind.GUESS, {0: "E"}))
    async with app.run_test() as pilot:
        first = await changed_over(pilot)
        assert first.game.puzzle.ciphertext.spacing is Spacing.WORDS
        assert any("F6" in notice.message for notice in app._notifications)
        await pilot.press("f6")
        assert (await changed_over(pilot)).game.puzzle.ciphertext.spacing is Spacing.NONE
        assert len(app.store.games()) == 2


async def test_a_clue_that_the_text_belies_is_taken_off_the_board():
    pack = read_pack(enciphered(f"⟦{KETTLE} {GEESE}⟧\nClue: ⟦E⟧ = Q"))
    assert pack[0].clues
    async with playing(pack) as (pilot, _):
        play = await changed_over(pilot)
        assert not any(play.game.state.guesses)
        assert "does not bear out" in shown(pilot.app)


async def test_a_paste_that_is_as_it_seemed_is_left_alone():
    async with playing(read_pack(enciphered(f"1. ⟦{KETTLE}⟧\n¶2. ⟦{LADDER}⟧"))) as (pilot, play):
        assert await changed_over(pilot) is play
        await pilot.press("f6")
        assert "no better way" in said(play)


async def test_a_printed_answer_is_hidden_until_the_end():
    async with playing(open_pack(REPORTED / "answer_shown.txt")) as (pilot, play):
        assert "CLOCKS" not in shown(pilot.app) + "".join(play.view.notes)
        assert "gives this puzzle away" in shown(pilot.app)
        play.changed(play.coach.give_up(play.coach.key))
        assert "CLOCKS" in "".join(play.view.notes)
