"""Enciphering for tests, independent of the product's own setter."""

import random
import re
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_puzzle
from cryptotui.puzzle.ciphertext import MARK, UPPER, Ciphertext, Spacing
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Task

KETTLE = "THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM."
STORY = (
    "THE OLD FERRYMAN KNEW EVERY BEND OF THE RIVER, BUT HE STILL ASKED EACH PASSENGER WHICH WAY "
    "THEY THOUGHT THE WATER WAS GOING."
)
SENTENCES = (Path(__file__).parents[1] / "data/sentences.txt").read_text().upper().splitlines()


def encipher(text, seed=0, letters=ascii_uppercase):
    shuffled = random.Random(seed).sample(letters, len(letters))
    return text.translate(str.maketrans(letters, "".join(shuffled)))


def letters_of(text):
    return "".join(filter(str.isalpha, text.upper()))


def task_for(text, seed=0, spacing=None, **fields):
    options = ReadOptions(as_is=True, spacing=spacing)
    return Task(read_puzzle(encipher(text, seed), options), **fields)


def puzzle_of(plain, spacing=Spacing.WORDS, seed=0):
    """A puzzle built with no reader. What stands «so» is left in the clear, and <so> is a code."""
    letters = ascii_uppercase + " " * (spacing is Spacing.ENCIPHERED)
    cells, template, spans = [], "", {"«": [], "<": []}
    for part in filter(None, re.split("(«.*?»|<.*?>)", plain)):
        if (opening := part[0]) in spans:
            part = part[1:-1]
            spans[opening].append(range(len(cells), len(cells) + len(part)))
        for char, written in zip(part, encipher(part, seed, letters), strict=True):
            is_symbol = opening != "«" and char in letters
            cells.append(written if is_symbol else None)
            template += UPPER if is_symbol else char
    symbols = tuple(sorted(set(cells) - {None}))
    ids = np.array([symbols.index(cell) if cell else MARK for cell in cells], np.int16)
    codes, clear = tuple(spans["<"]), tuple(spans["«"])
    ciphertext = Ciphertext(symbols, ids, template, spacing, codes=codes, clear=clear)
    meanings = dict(zip(encipher(letters, seed, letters), letters, strict=True))
    return Puzzle(ciphertext, answer=Key("".join(map(meanings.get, symbols))))
