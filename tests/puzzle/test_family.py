"""The rules of a key come from its family: a many-to-one family needs no change elsewhere."""

from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.app import App

from cryptotui.engines import choose_engine
from cryptotui.errors import InputError
from cryptotui.formats.clues import read_clues, with_clues
from cryptotui.formats.options import DEFAULTS
from cryptotui.formats.pack.read import parse_pack
from cryptotui.formats.pack.write import write_pack, write_puzzle
from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.coach.word_list import words_at
from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.key_editor import KeyEditor
from cryptotui.game.rules.state import Kind, State
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import MARK, UPPER, Ciphertext, Spacing
from cryptotui.puzzle.cribs import placements
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE
from cryptotui.puzzle.key import UNKNOWN, Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.worksheet import answer
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.ui.play.key_grid import KeyGrid
from cryptotui.ui.play.look import Look
from tests.game.puzzles import guess, symbol
from tests.solver.ciphers import STORY, puzzle_of

# E is written as both X and Y, and T as both P and Q.
CIPHER, PLAIN = "PAX QACXY QCXYB EXCY FGP PAXCY", "THE THREE TREES WERE NOT THERE"


def puzzle_in(family):
    symbols = tuple(sorted(set(CIPHER) - {" "}))
    ids = np.array([MARK if c == " " else symbols.index(c) for c in CIPHER], np.int16)
    template = "".join(c if c == " " else UPPER for c in CIPHER)
    key = Key("".join(PLAIN[CIPHER.index(written)] for written in symbols))
    return Puzzle(Ciphertext(symbols, ids, template), answer=key, family=family)


def analysis_of(puzzle):
    return Analysis(puzzle, load_model())


@pytest.mark.parametrize("family", [SIMPLE, HOMOPHONIC])
def test_the_count_of_keys_is_of_those_that_the_family_allows(family):
    keys = [key for key in product("ABCD", repeat=3) if family.allows(enumerate(key))]
    assert len(keys) == family.count_keys(3, 4)


@pytest.mark.parametrize("family", [SIMPLE, HOMOPHONIC])
@given(*[st.sampled_from([Key("".join(p)) for p in permutations("ABC ··", 4)])] * 2)
def test_every_key_on_a_path_is_allowed(family, start, goal):
    path = [start, *family.path(start, goal)]
    assert path[-1] == goal
    assert all(family.allows(enumerate(key.letters)) for key in path)


def test_a_move_is_a_swap_only_where_a_letter_cannot_be_shared():
    assert SIMPLE.move(Key("ABC"), 0, "C") == ((0, "C"), (2, "A"))
    assert SIMPLE.move(Key("ABC"), 0, "D") == ((0, "D"),)
    assert HOMOPHONIC.move(Key("ABC"), 0, "C") == ((0, "C"),)


def test_sharing_a_letter_is_no_clash_and_a_hint_robs_nobody():
    simple, many = games = Game(puzzle_in(SIMPLE)), Game(puzzle_in(HOMOPHONIC))
    for game in games:
        guess(game, "XY", "EE")
    assert (len(simple.state.clashes), len(many.state.clashes)) == (2, 0)
    for game in games:
        guess(game, "Y", "E", Kind.REVEAL)
    assert [game.state.guesses[symbol(game, "X")] for game in games] == ["", "E"]
    guess(many, CIPHER, PLAIN)
    assert many.outcome is Outcome.UNAIDED


def test_clues_and_cribs_may_share_a_letter():
    assert len(with_clues(puzzle_in(HOMOPHONIC), read_clues(["X=E", "Y=E"])).clues) == 2
    with pytest.raises(InputError, match="cannot both be E"):
        with_clues(puzzle_in(SIMPLE), read_clues(["X=E", "Y=E"]))
    simple, many = (
        [placed.cells[0] for placed in placements("THREE", puzzle_in(f), {}, ENGLISH.alphabet)]
        for f in (SIMPLE, HOMOPHONIC)
    )
    assert CIPHER.index("QACXY") in set(many) - set(simple)


def test_the_meter_rewards_a_second_symbol_for_a_letter_and_offers_it():
    game = Game(puzzle_in(HOMOPHONIC))
    analysis = analysis_of(game.puzzle)
    guess(game, "PAXCQ", "THERT")
    before = analysis.score(game.state)
    assert words_at(CIPHER.index("QACXY"), game.puzzle, analysis, game.state, 1)[0].text == "THREE"
    guess(game, "Y", "E")
    assert analysis.score(game.state) > before > 0


@pytest.mark.parametrize(("family", "marked"), [(SIMPLE, True), (HOMOPHONIC, False)])
async def test_the_grid_gathers_symbols_under_their_letter(family, marked):
    game = Game(puzzle_in(family))
    guess(game, "XY", "EE")
    grid = KeyGrid(game.puzzle.ciphertext, Look(game.state))
    async with App().run_test(size=(120, 24)) as pilot:
        await pilot.app.mount(grid)
        await pilot.pause()
        grid.show(Look(game.state), KeyEditor(Editor(game), ENGLISH.alphabet.letters, True))
        plain, cipher = (grid.render_line(y).text for y in range(2))
    assert [plain[cipher.index(written)] for written in "XY"] == ["E", "E"]
    assert ("!" in plain) == marked


def test_an_answer_sheet_lists_every_symbol_of_a_letter():
    rows = answer(puzzle_in(HOMOPHONIC), 1, None).tables[-1].rows
    assert ("E", "X", "Y") in zip(rows["Plain"], rows["1"], rows["2"], strict=True)


def test_a_search_of_permutations_declines_another_family():
    with pytest.raises(InputError, match="homophonic"):
        finish(choose_engine("classic").search(Task(puzzle_in(HOMOPHONIC))))


def test_a_pack_keeps_the_family():
    for write in (write_puzzle, lambda puzzle: write_pack([puzzle, puzzle])):
        text = write(replace(puzzle_in(HOMOPHONIC), clues={0: "H", 1: "H"}))
        assert text.startswith("cryptotui pack 2")
        assert parse_pack(text, DEFAULTS)[0].family == HOMOPHONIC


def test_a_homophonic_word_matches_wherever_its_repeats_are_kept():
    model = load_model()
    letters, shares = HOMOPHONIC.matching((1, 2, 3, 1), model.lexicon)
    words = [model.alphabet.decode(row) for row in letters]
    assert words[0] == "THAT"
    assert "NOON" in words
    assert all(w[0] == w[3] for w in words)
    assert not any("'" in word for word in words)
    assert shares[0] == shares.max()


def test_recovered_punctuation_is_a_mark_like_any_other():
    puzzle = puzzle_of(STORY.replace(",", "X").replace(".", "Z"), Spacing.ENCIPHERED)
    letters = puzzle.answer.letters.replace("X", ",").replace("Z", ".")
    puzzle = replace(puzzle, answer=Key(letters))
    game = Game(puzzle)
    written = "".join(puzzle.ciphertext.symbols)
    guess(game, written, letters.replace(",", UNKNOWN).replace(".", UNKNOWN))
    assert not game.state.clashes
    assert not set(game.differences(puzzle.answer)) & {letters.index(","), letters.index(".")}
    assert analysis_of(puzzle).score(State(tuple(letters))) > 100
    task = Task(puzzle, dict(enumerate(letters)), record=True)
    assert finish(TemperedEngine().search(task)).plaintext.startswith(STORY[: STORY.index(",")])
