from random import Random

import pytest

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.analysis.frequencies import rankings
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import State
from cryptotui.language.model import load_model
from tests.benchmarks.meter import trial
from tests.game.puzzles import BOAT, FORMATS, KETTLE, answered, bare, guess, key_of, sample, solved

KINDS = ["aca_aristocrat", "aca_patristocrat", "hamlet_27", "note_all_symbols", "ctf_flag", "emoji"]


def analysis_of(puzzle, language="en"):
    return Analysis(puzzle, load_model(language))


@pytest.mark.parametrize("name", KINDS)
def test_the_meter_is_zero_when_empty_high_when_right_and_low_when_scrambled(name):
    puzzle = sample(name)
    analysis, letters = analysis_of(puzzle), solved(puzzle).best.key.letters
    assert analysis.score(State.opening(puzzle)) == 0
    assert analysis.score(State(tuple(letters))) > 0.6 * analysis.scale(State(()))
    assert analysis.score(State(tuple(Random(0).sample(letters, len(letters))))) < 0


def test_the_right_letter_nearly_always_beats_a_wrong_one():
    puzzle, rng = sample("hamlet"), Random(0)
    key = key_of(puzzle, (FORMATS / "hamlet.answer").read_text()).letters
    analysis = analysis_of(puzzle)
    assert sum(trial(analysis, key, rng) for _ in range(200)) >= 190


def test_a_clash_counts_as_blank():
    game = Game(bare(KETTLE))
    analysis = analysis_of(game.puzzle)
    guess(game, "T", "E")
    alone = analysis.score(game.state)
    guess(game, "DK", "TT")
    assert analysis.score(game.state) == alone > 0


def test_curly_and_straight_apostrophes_score_alike():
    cipher = "DKT RUMDTM NBVH, “FUI NKUISHP’D MIP; DKT DMBVP VNP’D KTMT.”"
    scores = []
    for text in (cipher, cipher.replace("’", "'")):
        game = Game(read_puzzle(text))
        guess(game, "VNPD", "ISNT")
        scores.append(analysis_of(game.puzzle).score(game.state))
    assert scores[0] == scores[1] > 5


def test_a_name_does_not_weigh_on_the_meter():
    named = Game(read_puzzle(f"{BOAT[0]} —QZVOPVTC WMQFQBW"))
    plain = Game(bare(BOAT))
    for game in (named, plain):
        guess(game, *BOAT)
    assert len({analysis_of(game.puzzle).score(game.state) for game in (named, plain)}) == 1


def test_french_words_are_cut_at_the_apostrophe():
    game = Game(read_puzzle("S'TBI HT SB MVLVTMT TND GSBVMT"))
    guess(game, "STBI", "LEAU")
    assert analysis_of(game.puzzle, "fr").legible(game.state) >= {2, 3, 4}


def test_frequencies_stand_beside_those_of_the_language():
    puzzle = answered(KETTLE)
    tables = rankings(analysis_of(puzzle), State.opening(puzzle), most=3)
    symbols = puzzle.ciphertext.symbols
    tops = {
        title: ("".join(symbols[s] for s in cipher[0][0]), cipher[0][1], language[0][0])
        for title, cipher, language in tables
    }
    assert tops["Letters"] == ("T", 7, "E")
    assert tops["Pairs"] == ("KT", 3, "TH")
    assert tops["Word ends"][:2] == ("T", 4)
    assert tops["Word starts"][:2] == ("D", 2)
    assert tops["Word starts"][2] != tops["Word ends"][2]
