"""The pencil, word breaks and the whole key, as they are typed and drawn."""

import re

import pytest

from cryptotui.game.rules.game import Outcome
from cryptotui.puzzle.keying import Keying
from cryptotui.setter.alphabets import Symbols
from cryptotui.ui.play.rows import Rows
from tests.game.puzzles import KETTLE, answered, reading
from tests.tutor.boards import SAYING, puzzle_of
from tests.ui.play.playing import burst, lines, playing, said

KEYED = {"keying": Keying.K2, "keywords": ("GARDEN",)}


def squeezed(widget):
    return [re.sub(r"\s", "", line).removeprefix("│") for line in lines(widget)]


async def test_pencil_is_in_lower_case_until_it_is_inked():
    async with playing(answered(KETTLE)) as (pilot, play):
        await burst(pilot, "t", "left_parenthesis", "h", "e", "home", "x")
        assert any(line.startswith("The_eTT_e") for line in squeezed(play.pane.board))
        assert "Pencil" in lines(play.pane.board)[-1]
        assert "in ink" in said(play)
        await burst(pilot, "right_parenthesis")
        assert any(line.startswith("THE_ETT_E") for line in squeezed(play.pane.board))
        assert "Pencil" not in lines(play.pane.board)[-1]


async def test_typing_words_divides_a_text_without_spaces():
    async with playing(puzzle_of(SAYING, spaces=False)) as (pilot, play):
        assert "Space marks a word break" in said(play)
        await burst(pilot, "a", "space", *"small", "space", "home", "a", "space")
        assert any(line.startswith("A│SMALL│__A") for line in squeezed(play.pane.board))
        await burst(pilot, "space")
        assert play.game.state.breaks == {6}
        await burst(pilot, "ctrl+z", "ctrl+right", "backspace")
        assert play.game.state.breaks == {1}


def test_a_long_undivided_run_fills_its_rows():
    assert len(Rows("A" * 40, (3,), 20, some=True).cells(0)) == 20
    assert len(Rows("A" * 24, (12,), 20, some=True).cells(0)) == 12


async def test_absent_symbols_are_filled_in_either_order():
    async with playing(answered(KETTLE)) as (pilot, play):
        await burst(pilot, "ctrl+k", "home", "z", "a")
        assert play.game.state.absent == {"A": "Z"}
        await burst(pilot, "ctrl+o", "end", "left", "left", "g", "f")
        assert play.game.state.absent == {"A": "Z", "G": "X"}
        assert reading(play.game).startswith("___ ______ A__AY_")
        assert squeezed(play.pane.grid)[2].startswith("BGFA")
        await burst(pilot, "backspace")
        assert play.game.state.absent == {"G": "X"}


async def test_numbers_are_typed_under_their_letters():
    async with playing(puzzle_of(SAYING, symbols=Symbols.NUMBERS, **KEYED)) as (pilot, play):
        await burst(pilot, "ctrl+o", "ctrl+k", "home", *"175", "1", "space", *"29")
        assert lines(play.pane.grid)[2].strip("│").split() == ["17", "5", "1", "_"]
        assert "from 1 to 26" in said(play)


async def test_the_keyword_is_asked_for_or_typed():
    async with playing(puzzle_of(SAYING, **KEYED)) as (pilot, play):
        await burst(pilot, "a", "at", *"gx", "escape", "at", "question_mark")
        assert (play.game.hints, play.game.state.keyword) == (1, "GARDEN")
        assert "GARDEN" in lines(play.pane.grid)[0]
        await burst(pilot, "at", *"gardex", "backspace", "n", "enter")
        assert play.game.outcome is Outcome.HINTED
        assert "Solved" in said(play)


async def test_a_pane_without_hints_does_not_tell_the_keyword():
    async with playing(puzzle_of(SAYING, **KEYED)) as (pilot, play):
        play.pane.tell_keyword = None
        await burst(pilot, "at")
        assert "hint" not in said(play)
        await burst(pilot, "question_mark")
        assert (play.game.hints, play.game.state.keyword) == (0, "")


@pytest.mark.parametrize("symbols", [Symbols.LETTERS, Symbols.NUMBERS])
async def test_the_spanish_key_is_evenly_spaced_at_80_columns(symbols):
    puzzle = puzzle_of("La araña pasa cada mañana a la casa de la abuela.", "es", symbols=symbols)
    async with playing(puzzle) as (_, play):
        ends = [found.end() for found in re.finditer(r"\w+", lines(play.pane.grid)[2])]
        assert ends == list(range(1, 80, 3))
