"""Text that was never enciphered is shown as it stands, and sways nothing."""

import re

import pytest
from textual.app import App

from cryptotui.engines import choose_engine
from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.rules.state import State
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.setter.worksheet import question
from cryptotui.solver.engine import Task, finish
from cryptotui.ui.play.board import Board
from cryptotui.ui.play.look import Look
from tests.solver.ciphers import KETTLE, STORY, letters_of, puzzle_of

REMARKS = ["Please do not ask", "Zzyzx qw Добро aA"]


def remarked(remark, spacing):
    plain = {
        Spacing.WORDS: f"{STORY} # {KETTLE}",
        Spacing.NONE: f"{letters_of(STORY)}#{letters_of(KETTLE)}",
        Spacing.ENCIPHERED: re.sub("[,.]", "", f"{STORY} # {KETTLE}"),
    }[spacing]
    return puzzle_of(plain.replace("#", f"«{remark}»"), spacing)


@pytest.mark.parametrize("spacing", Spacing)
@pytest.mark.parametrize("engine", ["tempered", "classic"])
def test_no_engine_scores_it(engine, spacing):
    one, other = (
        finish(choose_engine(engine).search(Task(remarked(remark, spacing)))) for remark in REMARKS
    )
    assert (one.readings, one.confidence) == (other.readings, other.confidence)
    assert one.odd_words == other.odd_words
    assert REMARKS[1] in other.plaintext


@pytest.mark.parametrize("spacing", Spacing)
def test_the_meter_passes_over_it(spacing):
    one, other = (
        Analysis(puzzle, load_model()).score(State(tuple(puzzle.answer.letters)))
        for puzzle in (remarked(remark, spacing) for remark in REMARKS)
    )
    assert one == other > 0


@pytest.mark.parametrize("spacing", Spacing)
def test_a_worksheet_keeps_its_words_whole_and_gives_them_no_blanks(spacing):
    words = question(remarked(REMARKS[0], spacing), 1).words
    clear = ["".join(cell.below for cell in word) for word in words if word[0].above is None]
    assert clear == REMARKS[0].split()


@pytest.mark.parametrize("spacing", Spacing)
async def test_the_board_shows_it_as_it_stands(spacing):
    puzzle = remarked(REMARKS[0], spacing)
    board = Board(puzzle.ciphertext, Look(State.opening(puzzle)))
    async with App().run_test(size=(700, 20)) as pilot:
        await pilot.app.mount(board)
        await pilot.pause()
        lines = [board.render_line(y).text for y in range(board.size.height)]
    spaced_out = [gap.join(REMARKS[0]) for gap in (" ", "  ")]
    assert any(remark in line for remark in spaced_out for line in lines)
