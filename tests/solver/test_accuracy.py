"""How often the default engine is right, and whether it knows. The sentences are model-written.

The floors leave room for another model or another seed, but not for a broken search.
"""

from statistics import mean

import pytest

from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine
from tests.solver.ciphers import SENTENCES, letters_of, puzzle_of

SURE = 0.9


def outcomes(texts, spacing=Spacing.WORDS):
    """For each text, whether every letter came out right, and the confidence."""
    puzzles = [puzzle_of(text, spacing, seed) for seed, text in enumerate(texts)]
    solutions = (finish(TemperedEngine().search(Task(puzzle))) for puzzle in puzzles)
    return [(found.best.key == found.puzzle.answer, found.confidence) for found in solutions]


def pairs(count):
    return [" ".join(SENTENCES[at : at + 2]) for at in range(0, 2 * count, 2)]


@pytest.mark.parametrize(
    ("texts", "spacing", "floor"),
    [
        (SENTENCES, Spacing.WORDS, 0.85),
        ([text.replace(",", "").replace(".", "") for text in pairs(20)], Spacing.ENCIPHERED, 0.9),
        ([letters_of(text) for text in pairs(10)], Spacing.NONE, 0.9),
    ],
    ids=["spaced", "enciphered space", "unspaced"],
)
def test_most_texts_are_solved_and_known_to_be(texts, spacing, floor):
    results = outcomes(texts, spacing)
    assert mean(right for right, _ in results) >= floor
    assert mean(confidence > SURE for right, confidence in results if right) > 0.6
    assert sum(confidence > SURE for right, confidence in results if not right) <= 1


def test_confidence_is_calibrated_on_texts_that_are_too_short_to_be_sure_of():
    ends = [slice(5), slice(-5, None)]
    results = outcomes([" ".join(text.split()[end]) for text in SENTENCES for end in ends])
    accuracy = mean(right for right, _ in results)
    assert accuracy > 0.5
    assert mean(confidence for _, confidence in results) == pytest.approx(accuracy, abs=0.2)
    assert mean(right for right, confidence in results if confidence > 0.7) > 0.8
    assert mean(right for right, confidence in results if confidence < 0.3) < 0.5
