"""Short walks to the places that random keys seldom reach. The monkey takes over from there.

An errand may be foiled by what the monkey did before it. That is no fault.
"""

import asyncio
import json
import time

from cryptotui.game.endless import Order
from cryptotui.game.imports.keeping import Imports
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety
from cryptotui.ui.contest.screen import RoundScreen
from tests.sturdiness.fuzzing import SENTENCES

LONGEST_WAIT = 3
"""Seconds. Whatever takes longer is left to arrive in the midst of something else."""


def write_files(folder):
    """Things to import: a list, a table, one whose columns are in doubt, and rubbish."""
    rows = [f'"{text}","{other}"' for text, other in zip(SENTENCES, SENTENCES[::-1], strict=True)]
    files = {
        "list.txt": "\n".join(SENTENCES[:3]),
        "[b]table.json": json.dumps([{"quote": text, "author": "A. Cook"} for text in SENTENCES]),
        "doubtful.csv": "\n".join(["one,other", *rows]),
        "puzzle.txt": "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE.",
        "rubbish.csv": '"\0',
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


async def deal(monkey, variety=None):
    store, rng = monkey.app.store, monkey.rng
    source = rng.choice(["", "", *(kept.title for kept in Imports(store.folder).all())])
    variety = variety or rng.choice(list(Variety))
    Order(variety, rng.choice([None, *Difficulty]), source).keep_in(store)
    await _from_the_puzzle(monkey, "plus")


async def win(monkey):
    await deal(monkey, Variety.PLAIN)
    monkey.type_answer()


async def give_up(monkey):
    await _from_the_puzzle(monkey, "ctrl+p", *"give", "enter", "y")


async def pencil_and_divide(monkey):
    await deal(monkey, Variety.NO_SPACES)
    await monkey.walk("left_parenthesis", *"the", "space", *"cat", "vertical_line")


async def try_a_keyword(monkey):
    await deal(monkey, monkey.rng.choice([Variety.K1, Variety.K2, Variety.K3, Variety.K4]))
    await monkey.walk("at", *monkey.rng.choice(["garden", "a", "añß"]), "enter")


async def watch_homophones(monkey):
    await deal(monkey, Variety.HOMOPHONIC)
    await monkey.walk("exclamation_mark")
    await _until(lambda: monkey.app.play.panel.playback)


async def enter_a_contest(monkey):
    await _from_the_puzzle(monkey, "f8", *["down"] * monkey.rng.randrange(4), "enter", "enter")


async def hand_in(monkey):
    await enter_a_contest(monkey)
    monkey.type_answer()
    await monkey.walk("escape", "y")


async def run_out_of_time(monkey):
    await enter_a_contest(monkey)
    if isinstance(screen := monkey.app.screen, RoundScreen):
        screen.round.progress.seconds = 60 * screen.round.exam.minutes - monkey.rng.random()


async def import_a_file(monkey):
    await _from_the_puzzle(monkey, "f2")
    monkey.drop_a_file()
    await monkey.walk("enter")
    if monkey.rng.random() < 0.7:
        await _until(lambda: all(worker.is_finished for worker in monkey.app.workers))


async def remove_an_import(monkey):
    await import_a_file(monkey)
    await monkey.walk("ctrl+x", "y")


async def delete_the_game(monkey):
    await _from_the_puzzle(monkey, "e", "f2")
    for _ in range(12):
        if "delete" in monkey.bound_keys():
            break
        await monkey.walk("tab", "up", "right")
    await monkey.walk("delete", "y")


ERRANDS = [
    *(deal, win, give_up, pencil_and_divide, try_a_keyword, watch_homophones),
    *(enter_a_contest, hand_in, run_out_of_time, import_a_file, remove_an_import, delete_the_game),
]


async def _from_the_puzzle(monkey, *keys):
    await monkey.go_back()
    await monkey.walk(*keys)


async def _until(condition):
    end = time.monotonic() + LONGEST_WAIT
    while not condition() and time.monotonic() < end:
        await asyncio.sleep(0.02)
