from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.formats.pack.write import write_puzzle
from cryptotui.formats.reader import read_puzzle
from cryptotui.language.model import load_model
from cryptotui.setter import bank
from cryptotui.setter.dealing import deal, suitable
from cryptotui.setter.fairness import review
from cryptotui.setter.grading import Difficulty, grade
from cryptotui.setter.misspelling import misspelled
from cryptotui.setter.varieties import Variety
from cryptotui.solver.tempered import TemperedEngine


def letters(text):
    return "".join(filter(str.isalpha, text.upper()))


def test_the_bank_is_large_and_apart_from_the_packs():
    assert len(bank.texts("en")) >= 2000
    assert len(bank.texts("es")) >= 200
    texts = [text for code in bank.LANGUAGES for text in bank.texts(code)]
    puzzles = [puzzle for path in shipped_packs() for puzzle in open_pack(path) if puzzle.answer]
    plain = [t.text for t in texts] + [p.ciphertext.read(p.answer.letters) for p in puzzles]
    assert len(set(map(letters, plain))) == len(plain)
    assert len({text.name for text in texts}) == len(texts)
    assert all(bool(text.afterword) == (text.genre == "riddle") for text in texts)


@pytest.mark.parametrize("variety", Variety)
def test_each_variety_is_dealt_fairly_and_can_be_saved(variety):
    counts = Counter(text.difficulty for text in suitable(variety))
    assert all(counts[difficulty] >= 20 for difficulty in Difficulty)
    for text in Random(0).sample(suitable(variety), 4):
        puzzle = deal(text, variety, Random(0))
        assert review(replace(puzzle, clues={}, cribs=()), TemperedEngine()).fair
        saved = read_puzzle(write_puzzle(puzzle))
        for part in ("answer", "keywords", "wording", "afterword", "cribs", "clues", "family"):
            assert getattr(saved, part) == getattr(puzzle, part)


def test_the_labels_are_those_of_the_walk():
    for text in bank.texts("en")[::150]:
        assert grade(text.text, load_model()) is text.difficulty


def test_misspelling_changes_a_few_words_and_needs_no_new_letter():
    for text in Random(0).sample(suitable(Variety.MISSPELLED), 50):
        right, wrong = text.text.upper().split(), misspelled(text.text).split()
        kept = [word for word, other in zip(right, wrong, strict=True) if word == other]
        assert len(right) / 3 < len(kept) <= len(right) - 2
        assert set(letters("".join(wrong))) == set(letters("".join(kept)))
