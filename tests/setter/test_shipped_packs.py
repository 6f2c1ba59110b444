from dataclasses import replace
from datetime import date
from statistics import mean

import pytest

from cryptotui.formats.files import DAILY, open_pack, shipped_packs
from cryptotui.language.model import load_model
from cryptotui.setter.fairness import review
from cryptotui.setter.grading import Difficulty, grade
from cryptotui.solver.tempered import TemperedEngine

# The Hamlet passage is an exhibit for the lab, and not one of our puzzles.
PACKS = [path for path in shipped_packs() if path.stem != "hamlet"]


def plaintext(puzzle):
    return puzzle.ciphertext.read(puzzle.answer.letters)


@pytest.mark.parametrize("path", PACKS, ids=lambda path: path.stem)
def test_every_shipped_puzzle_is_fair(path):
    engine = TemperedEngine()
    unfair = {}
    for number, puzzle in enumerate(open_pack(path), 1):
        assert puzzle.no_self
        assert not any(map(str.__eq__, puzzle.ciphertext.symbols, puzzle.answer.letters))
        assert all(puzzle.answer.letters[at] == letter for at, letter in puzzle.clues.items())
        if not (found := review(replace(puzzle, clues={}, cribs=()), engine)).fair:
            unfair[number] = found.complaint
    assert not unfair


def test_no_text_is_used_twice():
    texts = [plaintext(puzzle) for path in PACKS for puzzle in open_pack(path)]
    assert len(set(texts)) == len(texts)


def test_each_day_of_a_long_year_has_its_own_puzzle():
    pack = open_pack(DAILY)
    days = [date.fromisocalendar(2026, week, day) for week in range(1, 54) for day in range(1, 8)]
    assert pack.daily
    assert [pack.index_for(day) for day in days] == list(range(len(pack)))


def test_the_week_gets_harder_and_its_weekend_has_a_clue():
    puzzles, levels = list(open_pack(DAILY)), [level.value for level in Difficulty]
    weekdays = [puzzles[weekday::7] for weekday in range(7)]
    labels = [mean(levels.index(puzzle.difficulty) for puzzle in weekday) for weekday in weekdays]
    assert labels == sorted(labels)
    assert [{bool(p.clues) for p in weekday} for weekday in weekdays] == [{False}] * 5 + [
        {True}
    ] * 2


def test_the_labels_are_those_of_the_walk():
    for puzzle in list(open_pack(DAILY))[::13]:
        assert puzzle.difficulty == grade(plaintext(puzzle), load_model()).value
