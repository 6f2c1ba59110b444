"""A puzzle, and short ways to play it."""

from dataclasses import replace
from datetime import date, datetime, time

from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_puzzle
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Outcome
from cryptotui.game.rules.state import Kind, Move
from cryptotui.puzzle.key import Key

CIPHER = "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE."
PLAIN = "THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM."


def kettle(variant=0, **fields):
    """The same puzzle, made distinct by a number of further full stops."""
    puzzle = read_puzzle(CIPHER + "." * variant, ReadOptions(as_is=True))
    meanings = dict(zip(CIPHER, PLAIN, strict=True))
    answer = Key("".join(meanings[symbol] for symbol in puzzle.ciphertext.symbols))
    return replace(puzzle, answer=answer, **fields)


def fill(store, game, symbols):
    """Enter the right letters for these symbol ids, saving each as the game does."""
    for symbol in symbols:
        game.play(Move.of(Kind.GUESS, {symbol: game.puzzle.answer.letters[symbol]}))
        store.save(game)
    return game


def finish(store, puzzle, outcome=Outcome.UNAIDED, seconds=60.0):
    """Play `puzzle` to this ending."""
    game = store.open(puzzle)
    game.seconds = seconds
    if outcome is Outcome.HINTED:
        game.count_hint()
    kind = {Outcome.AUTOSOLVED: Kind.AUTOSOLVE, Outcome.GAVE_UP: Kind.GIVE_UP}
    game.play(Move.of(kind.get(outcome, Kind.GUESS), dict(enumerate(puzzle.answer.letters))))
    store.save(game)
    return game


def store_on(day: date, folder=None):
    """A store for which it is always noon on `day`."""
    return Store(folder, now=datetime.combine(day, time(12)).timestamp)
