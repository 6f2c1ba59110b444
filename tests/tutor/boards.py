"""Puzzles and positions made from plain words."""

from dataclasses import replace
from random import Random

from cryptotui.language.model import load_model
from cryptotui.setter.encipher import Cipher, encipher
from cryptotui.tutor.tutor import Tutor

SAYING = "A small boat teaches more than a large book, and the weather teaches more than both."


def puzzle_of(text, lang="en", seed=0, **cipher):
    return encipher(text, load_model(lang).language, Cipher(**cipher), Random(seed))


def tutor_of(puzzle):
    return Tutor(puzzle, load_model(puzzle.language))


def position_of(text, known="", **options):
    """The board of this text with these plain letters filled in, and no rule against any guess."""
    puzzle = replace(puzzle_of(text, **options), no_self=False)
    letters = {s: letter for s, letter in enumerate(puzzle.answer.letters) if letter in known}
    return tutor_of(puzzle).position(letters)


def right_steps(look, position):
    """The steps of one technique that the answer bears out, the likeliest first."""
    steps = [step for step in look(position) if step.agrees(position.puzzle.answer)]
    return sorted(steps, key=lambda step: -step.probability)
