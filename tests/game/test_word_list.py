from dataclasses import replace

import pytest

from cryptotui.game.coach.coach import Coach
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move
from cryptotui.language.model import load_model
from cryptotui.tutor.decency import is_decent
from tests.tutor.boards import puzzle_of


def listed(text, known, cell=0, no_self=False, **cipher):
    """The list at a cell of this text, with these plain letters filled in."""
    puzzle = replace(puzzle_of(text, **cipher), no_self=no_self)
    letters = {s: letter for s, letter in enumerate(puzzle.answer.letters) if letter in known}
    coach = Coach(Game(puzzle), load_model())
    coach.game.play(Move.of(Kind.GUESS, letters))
    return coach.words(cell, 9)


def texts(*args, **options):
    return [fit.text for fit in listed(*args, **options)]


def test_words_keep_to_the_guesses_and_take_no_used_letter():
    words = texts("She sat", "ET", cell=1)
    assert len(words) == 9
    assert all(word.endswith("E") and "T" not in word for word in words)


def test_no_letter_is_offered_for_itself_where_the_rules_forbid_it():
    symbol = puzzle_of("Cat").ciphertext.symbols[puzzle_of("Cat").ciphertext.ids[0]]
    assert f"{symbol}AT" in texts("Cat", "AT")
    assert f"{symbol}AT" not in texts("Cat", "AT", no_self=True)


@pytest.mark.parametrize("spaces", [True, False])
def test_no_coarse_word_is_offered(spaces):
    words = texts("Shut", "SHT", spaces=spaces)
    assert "SHUT" in words
    assert all(map(is_decent, words))


@pytest.mark.parametrize(
    ("text", "known", "cell", "word"),
    [
        ("We tried to explain it", "WETRIDXPLAN", 7, "TO"),
        ("Then a robin sang", "THENROBISG", 4, "A"),
    ],
)
def test_without_spaces_a_word_is_weighed_by_what_follows_it(text, known, cell, word):
    fits = listed(text, known, cell, spaces=False)
    assert fits[0].text == word
    assert {fit.cells.start for fit in fits} == {cell}
