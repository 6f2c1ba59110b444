import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from cryptotui.game.progress.share import FIRST_TRY, HINTED, SECOND_THOUGHTS, share_text
from cryptotui.game.rules.clock import Clock
from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind, Move
from tests.game.puzzles import KETTLE, answered, bare, guess, reading, symbol

PUZZLE = replace(answered(KETTLE), clues={0: "A"})
moves = st.builds(
    Move.of,
    st.sampled_from(Kind),
    st.dictionaries(st.integers(0, 9), st.sampled_from("ATEH"), min_size=1, max_size=3),
)


@given(st.lists(moves, max_size=12), st.integers(0, 12))
def test_a_save_through_json_reopens_the_same_history(played, undos):
    game = Game(PUZZLE)
    for move in played:
        game.play(move)
    for _ in range(undos):
        game.undo()
    save = game.save()
    loaded = tuple(map(Move.load, json.loads(json.dumps(save.moves))))
    again = Game(PUZZLE, replace(save, moves=loaded))
    assert again.history == game.history
    assert again.redo() == game.redo()
    assert again.state == game.state


@given(st.lists(moves, max_size=12))
def test_no_move_changes_or_frees_a_clue(played):
    game = Game(PUZZLE)
    for move in played:
        game.play(move)
        assert game.state.guesses[0] == "A"
        assert 0 in game.state.locked


def test_a_letter_used_twice_marks_both_and_undo_restores():
    game = Game(bare(KETTLE))
    guess(game, "D", "T")
    before = game.state
    guess(game, "K", "T")
    assert game.state.clashes == {symbol(game, "D"), symbol(game, "K")}
    assert game.state.sound == {}
    game.undo()
    assert game.state == before


def test_a_revealed_letter_takes_it_from_a_wrong_guess_in_one_step():
    game = Game(bare(KETTLE))
    guess(game, "K", "E")
    guess(game, "K", "E", Kind.LOCK)
    guess(game, "T", "E", Kind.REVEAL)
    assert reading(game).startswith("__E ")
    assert game.state.locked == {symbol(game, "T")}
    game.undo()
    assert reading(game).startswith("_E_ ")


def test_clear_spares_locks_and_can_be_undone():
    game = Game(bare(KETTLE))
    guess(game, "DKTWS", "THEKL")
    guess(game, "D", "T", Kind.LOCK)
    Editor(game).clear()
    assert reading(game).startswith("T__ __TT__")
    game.undo()
    assert reading(game).startswith("THE KETTLE")


def test_a_move_that_changes_nothing_keeps_what_can_be_redone():
    game = Game(bare(KETTLE))
    guess(game, "D", "T")
    guess(game, "K", "H")
    game.undo()
    assert not guess(game, "D", "T")
    assert game.redo()


def test_wins_are_kept_apart_by_the_help_that_was_taken():
    unaided, hinted, watched, beaten = (Game(answered(KETTLE)) for _ in range(4))
    hinted.count_hint()
    guess(watched, "D", "T", Kind.AUTOSOLVE)
    watched.undo()
    guess(beaten, *KETTLE, Kind.GIVE_UP)
    beaten.undo()
    for game in (unaided, hinted, watched, beaten):
        guess(game, *KETTLE)
    assert unaided.outcome is Outcome.UNAIDED
    assert hinted.outcome is Outcome.HINTED
    assert watched.outcome is Outcome.AUTOSOLVED
    assert beaten.outcome is Outcome.GAVE_UP


def type_into(editor, letters, skip):
    for letter in letters:
        editor.enter(letter)
        editor.advance(skip)


def test_skipping_lands_on_the_next_blank():
    editor = Editor(Game(bare(KETTLE)))
    type_into(editor, "THEK", skip=True)
    assert editor.cell == KETTLE[1].index("L")


def test_without_skipping_words_are_typed_as_they_read():
    editor = Editor(Game(bare(KETTLE)))
    type_into(editor, "THEKETTLE", skip=False)
    assert reading(editor.game).startswith("THE KETTLE _L")


def test_the_clock_counts_neither_pauses_nor_sleep_nor_time_after_the_win():
    game, times = Game(answered(KETTLE)), [0.0]
    clock = Clock(game, lambda: times[0])

    def wait(seconds):
        times[0] += seconds
        clock.tick()

    clock.start()
    wait(2)
    clock.stop()
    wait(60)
    clock.start()
    wait(3)
    assert game.seconds == 5
    wait(8 * 3600)
    assert game.seconds <= 8
    guess(game, *KETTLE)
    wait(2)
    assert game.seconds <= 8


def test_a_shared_result_tells_how_it_went_and_no_word_of_the_text():
    game = Game(answered(KETTLE))
    guess(game, "D", "X")
    guess(game, "D", "T")
    game.count_hint()
    guess(game, "K", "H", Kind.REVEAL)
    guess(game, *KETTLE)
    game.seconds = 161
    heading, result, *rows = share_text(game, "Daily").splitlines()
    assert (heading, result) == ("cryptotui · Daily", "Solved in 02:41, with 1 hint")
    assert "".join(rows) == SECOND_THOUGHTS + HINTED + FIRST_TRY * (len(game.state.guesses) - 2)


def test_unlocking_leaves_a_clue_locked():
    game = Game(PUZZLE)
    assert not game.play(Move.of(Kind.UNLOCK, {0: "A"}))


def test_a_move_after_an_undo_takes_the_place_of_the_old_one_s_time():
    game = Game(PUZZLE)
    guess(game, "D", "T")
    game.undo()
    game.seconds = 7
    guess(game, "D", "Q")
    assert game.save().times == (7,)


def test_starting_over_does_not_hide_an_autosolve():
    game = Game(PUZZLE)
    game.play(Move.of(Kind.AUTOSOLVE, {1: "Q"}))
    again = game.afresh()
    again.win()
    assert again.outcome is Outcome.AUTOSOLVED


def test_help_after_the_end_is_not_counted():
    game = Game(PUZZLE)
    game.win()
    game.count_hint()
    assert game.hints == 0
