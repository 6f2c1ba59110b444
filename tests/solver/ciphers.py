"""Enciphering for tests, independent of the product's own setter."""

import random
from string import ascii_uppercase

from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_puzzle
from cryptotui.solver.engine import Task

KETTLE = "THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM."
STORY = (
    "THE OLD FERRYMAN KNEW EVERY BEND OF THE RIVER, BUT HE STILL ASKED EACH PASSENGER WHICH WAY "
    "THEY THOUGHT THE WATER WAS GOING."
)


def encipher(text, seed=0, letters=ascii_uppercase):
    shuffled = random.Random(seed).sample(letters, len(letters))
    return text.translate(str.maketrans(letters, "".join(shuffled)))


def letters_of(text):
    return "".join(filter(str.isalpha, text.upper()))


def task_for(text, seed=0, spacing=None, **fields):
    options = ReadOptions(as_is=True, spacing=spacing)
    return Task(read_puzzle(encipher(text, seed), options), **fields)
