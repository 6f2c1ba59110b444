from dataclasses import replace
from random import Random

import pytest

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.coach.advice import written
from cryptotui.game.coach.coach import Coach
from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind, Move
from cryptotui.language.model import load_model
from tests.game.puzzles import (
    BOAT,
    CAKE,
    KETTLE,
    answered,
    bare,
    coach_of,
    guess,
    reading,
    sample,
    symbol,
)


def take_hint(coach):
    return [coach.hint(coach.key) for _ in range(3)]


@pytest.mark.parametrize(
    "name", ["aca_aristocrat", "aca_patristocrat", "hamlet_27", "note_all_symbols", "ctf_flag"]
)
def test_hints_alone_finish_every_kind_of_cipher(name):
    coach = coach_of(sample(name))
    for _ in coach.game.state.guesses:
        take_hint(coach)
    assert coach.game.reads_as(coach.solution.best.key)
    assert coach.game.outcome is Outcome.HINTED


def test_hints_mend_a_full_wrong_grid_with_right_letters_only():
    coach = Coach(Game(answered(KETTLE)), load_model())
    answer = coach.key.letters
    wrong = Random(0).sample(answer, len(answer))
    coach.game.play(Move.of(Kind.GUESS, dict(enumerate(wrong))))
    assert "Wrong turn" in take_hint(coach)[0].text
    for _ in 2 * answer:
        take_hint(coach)
        assert all(coach.game.state.guesses[s] == answer[s] for s in coach.game.state.locked)
    assert reading(coach.game) == KETTLE[1]


def test_a_hint_follows_the_stored_answer_where_the_solver_differs():
    odd = CAKE[0], CAKE[1].replace("CAKE", "CAZE")
    coach = coach_of(answered(odd))
    for _ in coach.key.letters:
        take_hint(coach)
    assert reading(coach.game) == odd[1]


@pytest.mark.parametrize("word", ["CAKE", "CAGE", "CAVE", "CUBE"])
def test_a_rival_reading_is_plausible_and_never_wrong(word):
    coach = coach_of(bare(CAKE))
    guess(coach.game, CAKE[0], CAKE[1].replace("CAKE", word))
    said = [coach.remark(), coach.hint(coach.key), coach.check()]
    assert not any("wrong" in advice.text for advice in said)
    assert not any("wrong" in advice.marks.values() for advice in said)
    assert "plausible" in said[0].text
    assert "Rivals" in said[0].text or f"where you have {word}." in said[0].text
    assert coach.game.outcome is Outcome.UNAIDED


def test_a_reading_that_is_no_language_is_not_accepted():
    coach = coach_of(bare(BOAT))
    guess(coach.game, BOAT[0], BOAT[1].replace("M", "Z"))
    advice = coach.check()
    assert "agrees with" in advice.text
    assert advice.marks == {symbol(coach.game, "E"): "doubtful"}
    assert not coach.game.over


def test_with_an_answer_a_rival_differs_by_one_letter():
    coach = coach_of(answered(CAKE))
    guess(coach.game, CAKE[0], CAKE[1].replace("CAKE", "CAGE"))
    assert "One letter differs" in coach.remark().text
    assert not coach.remark().marks
    assert coach.check().marks == {symbol(coach.game, "W"): "wrong"}
    assert coach.game.hints == 1


def test_the_letter_that_only_a_flag_has_is_in_doubt():
    coach = coach_of(sample("ctf_flag"))
    advice = coach.give_up(coach.key)
    assert advice.marks[symbol(coach.game, "S")] == "doubtful"
    assert "Q" in advice.text
    assert "best guess" in advice.text
    assert coach.game.outcome is Outcome.GAVE_UP


def test_letters_that_only_the_author_has_are_in_doubt():
    coach = coach_of(read_puzzle("B NEBSS ZUBD DTBGKTN EUMT DKBP B SBMOT ZUUW. —QZVOPVTC WMQFQBW"))
    assert symbol(coach.game, "Q") in coach.give_up(coach.key).marks
    assert reading(coach.game).startswith("A SMALL BOAT TEACHES MORE THAN A LARGE BOO")


def test_a_misprinted_word_is_pointed_out_and_one_cell_corrects_it():
    cipher = "DKT GKVSHMTP SBMMVTH DKT GKBVMN VPDU DKT WVDGKTP."
    coach = coach_of(read_puzzle(cipher))
    assert "LARRIED" in coach.give_up(coach.key).text
    editor, key = Editor(coach.game), coach.game.state.guesses
    editor.place(cipher.index("SBMM"))
    editor.correct("C")
    assert editor.guess == "C"
    assert coach.game.state.guesses == key
    assert not coach.game.state.clashes


def test_a_misprint_that_brings_a_new_symbol_does_not_block_the_win():
    coach = coach_of(read_puzzle("DKT GKVSHMTP QBMMVTH DKT GKBVMN VPDU DKT WVDGKTP."))
    guess(coach.game, "DKTGVSHMPBNUWQ", "THECILDRNASOKC")
    assert coach.game.state.clashes
    editor = Editor(coach.game)
    editor.select(symbol(coach.game, "Q"))
    editor.correct("C")
    coach.check()
    assert coach.game.outcome is Outcome.UNAIDED
    editor.correct("")
    assert not editor.guess
    assert not editor.locked


def test_a_letter_may_stand_for_itself():
    texts = "DKE WEDDSE BSCBFN ZUVSN CKEP FUI SEBLE DKE MUUT.", KETTLE[1]
    coach = coach_of(answered(texts))
    guess(coach.game, *texts)
    assert coach.game.outcome is Outcome.UNAIDED


def test_junk_is_never_called_solved():
    letters = Random(1).choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ     ", k=120)
    coach = coach_of(read_puzzle("".join(letters)))
    coach.game.play(Move.of(Kind.AUTOSOLVE, dict(enumerate(coach.key.letters))))
    assert coach.solution.warning in coach.after_autosolve(coach.solution).text
    coach.check()
    assert not coach.game.over


def test_the_language_follows_the_solver():
    coach = coach_of(read_puzzle("TS PVÑU RTYITÑU NITÑB GUP SB EUPDBÑB."))
    assert coach.analysis.model.language.name == "Spanish"


def test_a_clue_is_filled_and_is_never_hinted():
    coach = coach_of(replace(answered(KETTLE), clues={0: "A"}))
    assert "nothing to check" in coach.check().text
    take_hint(coach)
    assert coach.game.state.guesses[0] == "A"
    assert len(coach.game.state.locked) > 1


def test_pairs_of_digits_and_letters_are_parted_in_a_sentence():
    words = (
        " ".join(f"{ord(letter) + 100:X}" for letter in word) for word in ["THE", "KETTLE"] * 3
    )
    assert written(read_puzzle(" / ".join(words)).ciphertext, range(3)) == "B8-AC-A9"


def test_a_win_with_a_password_of_ones_own_is_brief_and_speaks_of_the_board():
    cipher = "Ozw lhpmtwm itrr qwwo shp ywztak ozw hrk rtymxms xo qtkatfzo. Ozw vxuuihmk tu cjgedn."
    plain = "The courier will meet you behind the old library at midnight. The password is xkqzvj."
    coach = coach_of(read_puzzle(cipher))
    guess(coach.game, cipher.upper(), plain.upper())
    news = coach.check().text
    assert coach.game.outcome is Outcome.UNAIDED
    assert news.endswith("where you have XKQZVJ.")
    assert len(news) < 2 * 70


def test_a_difference_from_the_solver_is_told_in_words_even_without_word_breaks():
    cipher = "IWRRK HAWOZ WRWDW RBHPM VXUUI HMKTU YMPOW"
    coach = coach_of(read_puzzle(cipher))
    best = replace(coach.solution.best, probability=1.0)
    coach.learn(replace(coach.solution, readings=(best,)))
    ours, theirs = ("FOUR", "YOUR") if "YOUR" in coach.solution.plaintext else ("YOUR", "FOUR")
    guess(coach.game, cipher, f"WELLD ONETH ELEVE L{ours} PASSW ORDIS BRUTE")
    assert f"The solver has {theirs} where you have {ours}." in coach.remark().text
