"""The pencil, word breaks, absent symbols and keywords, without a screen."""

import json
from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.game.analysis.keyword import keywords_of, whole_alphabet
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.coach import tools
from cryptotui.game.coach.coach import Coach
from cryptotui.game.coach.word_breaks import TrueBreaks
from cryptotui.game.progress.share import FIRST_TRY, share_text
from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind, Move
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.model import load_model
from cryptotui.puzzle.key_rows import cipher_alphabet, stated_keying
from cryptotui.puzzle.keying import Keying
from cryptotui.setter.alphabets import Symbols
from tests.game.puzzles import KETTLE, answered, guess, reading, symbol
from tests.tutor.boards import SAYING, puzzle_of

PANTRY = "The quiet cook hid seven jars of plum jam behind the flour, and forgot every one."
STARTS = list(accumulate(len(word.strip(",.")) for word in PANTRY.split()[:-1]))


def coach_for(text=PANTRY, lang="en", **cipher):
    return Coach(Game(puzzle_of(text, lang, **cipher)), load_model(lang))


def fill(game, letters, kind=Kind.GUESS):
    """Enter these plain letters rightly."""
    game.play(
        Move.of(kind, {s: c for s, c in enumerate(game.puzzle.answer.letters) if c in letters})
    )


def divide(game, *cells):
    game.play(Move.of(Kind.DIVIDE, dict.fromkeys(cells, " ")))


def press(coach, count=1):
    return [coach.hint(coach.key) for _ in range(count)][-1]


def test_pencil_never_replaces_ink_and_gives_way_in_a_clash():
    game = Game(answered(KETTLE))
    guess(game, "D", "T")
    guess(game, "DKW", "XHT", Kind.PENCIL)
    assert reading(game).startswith("TH_ T_TT")
    assert game.state.pencilled == {symbol(game, "K"), symbol(game, "W")}
    assert game.state.clashes == {symbol(game, "W")}
    start = Solvers().autosolve_task(game, 0, afresh=False).start
    assert start == {symbol(game, "D"): "T", symbol(game, "K"): "H"}
    assert "D and W both stand for T" in Coach(game, load_model()).remark().text


@pytest.mark.parametrize("kind", [Kind.GUESS, Kind.LOCK, Kind.REVEAL, Kind.AUTOSOLVE, Kind.WORD])
def test_what_makes_a_pencilled_guess_firm(kind):
    game = Game(answered(KETTLE))
    guess(game, "DK", "TH", Kind.PENCIL)
    assert guess(game, "D", "T", kind)
    assert game.state.pencilled == {symbol(game, "K")}


def test_clearing_takes_the_pencil_then_the_ink_then_the_breaks():
    game = coach_for(spaces=False).game
    fill(game, "TH")
    fill(game, "E", Kind.PENCIL)
    divide(game, 3)
    left = []
    for _ in range(3):
        Editor(game).clear()
        left.append((set(game.state.entries.values()), set(game.state.breaks)))
    assert left == [({"T", "H"}, {3}), (set(), {3}), (set(), set())]


def test_a_right_reading_wins_in_pencil_whatever_the_absent_symbols_have():
    game = Game(answered(KETTLE))
    game.play(Move.of(Kind.GUESS, {"A": "T"}))
    guess(game, *KETTLE, Kind.PENCIL)
    assert (game.outcome, game.state.contested) == (Outcome.UNAIDED, {"A"})
    assert share_text(game, "").count(FIRST_TRY) == len(game.state.guesses)


def test_the_pencil_is_mentioned_once_to_a_player_who_keeps_changing_letters():
    coach = Coach(Game(answered(KETTLE)), load_model())
    tips = [guess(coach.game, "D", letter) and coach.remark().text for letter in "ABCEFGH"]
    assert [at for at, tip in enumerate(tips) if "pencil" in tip] == [tools.SECOND_THOUGHTS]


PLACES = st.integers(0, 16) | st.sampled_from("AGH")
MOVES = st.builds(
    Move.of,
    st.sampled_from([kind for kind in Kind if kind is not Kind.CORRECT]),
    st.dictionaries(PLACES, st.sampled_from(["", *"ETQ"]), max_size=3),
)


@settings(max_examples=60)
@given(st.lists(MOVES, max_size=12))
def test_any_moves_keep_the_rules_and_survive_saving(moves):
    game = Game(answered(KETTLE))
    for move in moves:
        game.play(move)
        state = game.state
        assert state.pencilled <= state.entries.keys() - state.locked
        assert len(set(state.sound.values())) == len(state.sound)
    stored = tuple(map(Move.load, json.loads(json.dumps(game.save().moves))))
    assert Game(game.puzzle, replace(game.save(), moves=stored)).history == game.history


def test_right_breaks_raise_the_meter_and_a_wrong_one_lowers_it():
    coach = coach_for(spaces=False)
    fill(coach.game, "THEQUICOKD")
    scores = [
        coach.analysis.score(replace(coach.game.state, breaks=frozenset(breaks)))
        for breaks in ([3, 8, 10, 12], [3, 8, 12], [3, 6])
    ]
    plain = coach.analysis.score(coach.game.state)
    assert scores[1] > max(scores[0], plain)
    assert scores[2] < coach.analysis.score(replace(coach.game.state, breaks=frozenset([3])))
    assert coach.analysis.score(replace(coach.game.history[0], breaks=frozenset(STARTS))) == 0


def test_a_word_list_keeps_within_the_breaks_and_offers_the_whole_piece():
    coach = coach_for(spaces=False)
    fill(coach.game, "THEUI")
    divide(coach.game, 3, 8)
    for cell in (3, 5):
        fits = coach.words(cell, 9)
        assert "QUIET" in [fit.text for fit in fits[:2]]
        assert all(fit.cells.start >= 3 and fit.cells.stop <= 8 for fit in fits)


def test_hints_read_marked_pieces_as_words_and_reach_the_end():
    coach = coach_for(spaces=False)
    divide(coach.game, *STARTS[:-4])
    said = []
    while not coach.solved:
        said.append(press(coach).text)
        press(coach, 2)
    assert any("ipher word" in text for text in said)
    assert not any(text.startswith("Wrong") for text in said)


@pytest.mark.parametrize("worded", [True, False])
def test_a_hint_points_out_a_wrong_break_and_then_removes_it(worded):
    puzzle = replace(puzzle_of(PANTRY, spaces=False), wording=PANTRY * worded)
    coach = Coach(Game(puzzle), load_model())
    assert TrueBreaks(puzzle, load_model(), puzzle.answer).wrong(STARTS) == []
    fill(coach.game, "QUIET")
    divide(coach.game, 3, 6)
    assert "1 word break" in coach.check().text
    nudge = press(coach)
    assert (nudge.text.partition(":")[0], nudge.cursor) == ("Wrong break", 6)
    assert "read QUIET" in press(coach).text
    press(coach)
    assert coach.game.state.breaks == {3}


def test_a_hint_about_a_break_spoils_no_letters():
    coach = coach_for(spaces=False)
    divide(coach.game, 6)
    assert "QUIET" not in press(coach, 2).text


@pytest.mark.parametrize(
    ("symbols", "ends"),
    [
        ("BQ", ("A", "Z")),
        (("3", "26"), ("1", "26")),
        (("00", "07"), ("00", "25")),
        (("3", "40"), ()),
    ],
)
def test_the_row_that_symbols_are_drawn_from(symbols, ends):
    row = cipher_alphabet(tuple(symbols), ENGLISH.alphabet.letters)
    assert row[:1] + row[-1:] == ends


def test_a_letter_given_to_an_absent_symbol_is_not_offered_and_a_check_finds_it():
    coach = Coach(Game(answered(KETTLE)), load_model())
    coach.game.play(Move.of(Kind.GUESS, {"A": "H"}))
    assert not any("H" in fit.text for fit in coach.words(0, 9))
    assert "A in the key" in coach.check().text
    press(coach, 3)
    assert not coach.game.state.absent


@pytest.mark.parametrize(
    ("keying", "typed", "options"),
    [
        (Keying.K1, "garden", {}),
        (Keying.K2, "old garden", {"symbols": Symbols.NUMBERS}),
        (Keying.K3, "garden", {"spaces": False}),
        (Keying.K4, "garden, whisk", {}),
        (Keying.K1, "montaña", {"lang": "es"}),
    ],
)
def test_a_keyword_waits_for_its_place_and_then_fills_the_alphabet(keying, typed, options):
    coach = coach_for(keying=keying, keywords=tuple(typed.split(",")), **options)
    game, language = coach.game, coach.analysis.model.language
    assert "noted" in tools.try_keyword(game, language, typed).text
    assert (game.state.keyword.split(), game.state.entries) == (list(game.puzzle.keywords), {})
    fill(game, "THE")
    assert "fits at most" in tools.try_keyword(game, language, "zyxwv, hutq").text or game.undo()
    tools.try_keyword(game, language, typed)
    assert game.outcome is Outcome.UNAIDED
    assert sorted(game.state.entries.values()) == sorted(language.alphabet.letters)


@pytest.mark.parametrize("typed", ["", "12", "ЖЖ", "a,b,c"])
def test_what_is_no_keyword_changes_nothing(typed):
    game = coach_for(keying=Keying.K1, keywords=("GARDEN",)).game
    tools.try_keyword(game, ENGLISH, typed)
    assert len(game.history) == 1


def test_asking_for_the_keyword_costs_a_hint_only_if_there_is_one():
    keyed, shuffled = coach_for(keying=Keying.K2, keywords=("GARDEN",)), coach_for()
    assert "GARDEN" in keyed.tell_keyword().text
    assert "No keyword" in shuffled.tell_keyword().text
    assert (keyed.game.hints, keyed.game.state.keyword, shuffled.game.hints) == (1, "GARDEN", 0)


@pytest.mark.parametrize(
    ("keying", "keyword", "found"),
    [
        (Keying.K1, "TELESCOPE", True),
        (Keying.K2, "VOLCANO", True),
        (Keying.K3, "PYRAMID", True),
        (Keying.K1, "ITIS", False),
        (Keying.K2, "MYOLDSOCK", False),
        (Keying.RANDOM, "", False),
    ],
)
def test_a_pasted_puzzle_has_its_keyword_named_only_when_that_is_certain(keying, keyword, found):
    puzzle = puzzle_of(PANTRY, keying=keying, keywords=(keyword,) * bool(keyword))
    pasted = replace(puzzle, answer=None, notes=(), keying=Keying.RANDOM, keywords=())
    assert keywords_of(pasted, puzzle.answer, load_model()) == (keyword,) * found


def test_each_shipped_keyword_gives_its_puzzles_key():
    for puzzle in open_pack(next(path for path in shipped_packs() if path.stem == "keywords")):
        assert len(whole_alphabet(puzzle, puzzle.answer, ENGLISH.alphabet)) == 26


def test_only_a_puzzle_that_calls_for_tools_opens_with_a_word_on_them():
    plain = puzzle_of(SAYING)
    titled = replace(plain, title="A-4. Afloat. K2 [68]")
    assert stated_keying(titled) is Keying.K2
    assert tools.opening_tip(plain, ENGLISH) == ""
    assert "@" in tools.opening_tip(titled, ENGLISH)
    assert "Space" in tools.opening_tip(puzzle_of(SAYING, spaces=False), ENGLISH)
