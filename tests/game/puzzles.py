"""Small puzzles that the tests of the game share."""

from dataclasses import replace
from pathlib import Path

from cryptotui.formats.reader import read_puzzle
from cryptotui.game.coach.coach import Coach
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import Kind, Move
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import Key
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.tempered import TemperedEngine

FORMATS = Path(__file__).parents[1] / "data" / "formats"
KETTLE = (
    "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE.",
    "THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM.",
)
CAKE = "CT STAD DKT GBWT UP DKT DUR NKTSA.", "WE LEFT THE CAKE ON THE TOP SHELF."
BOAT = (
    "B NEBSS ZUBD DTBGKTN EUMT DKBP B SBMOT ZUUW, BPH DKT CTBDKTM DTBGKTN EUMT DKBP ZUDK.",
    "A SMALL BOAT TEACHES MORE THAN A LARGE BOOK, AND THE WEATHER TEACHES MORE THAN BOTH.",
)


def key_of(puzzle, plaintext):
    ids = puzzle.ciphertext.ids[puzzle.ciphertext.ids != MARK].tolist()
    letters = dict(zip(ids, filter(str.isalpha, plaintext.upper()), strict=True))
    return Key("".join(letters[symbol] for symbol in sorted(letters)))


def bare(texts):
    return read_puzzle(texts[0])


def answered(texts):
    puzzle = bare(texts)
    return replace(puzzle, answer=key_of(puzzle, texts[1]))


def sample(name):
    return read_puzzle((FORMATS / f"{name}.txt").read_text(encoding="utf-8"))


def symbol(game, written):
    return game.puzzle.ciphertext.symbols.index(written)


def guess(game, cipher, plain, kind=Kind.GUESS):
    """One move that reads the cipher letters as the plain ones."""
    letters = {symbol(game, c): p for c, p in zip(cipher, plain, strict=True) if c.isalpha()}
    return game.play(Move.of(kind, letters))


def reading(game):
    return game.puzzle.ciphertext.read([letter or "_" for letter in game.state.guesses])


def coach_of(puzzle):
    """A coach on a new game, who has heard from the solver."""
    coach = Coach(Game(puzzle), load_model())
    coach.learn(solved(puzzle))
    return coach


def solved(puzzle, **task):
    return finish(TemperedEngine().search(Task(puzzle, **task)))
