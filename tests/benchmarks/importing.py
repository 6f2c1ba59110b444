"""Time importing a large collection, and playing from it: `python importing.py BOOK`."""

import csv
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from cryptotui.errors import InputError
from cryptotui.formats.quotations.sources import quotations, read_source
from cryptotui.game.endless import Dealer, Order
from cryptotui.game.imports.importing import import_file
from cryptotui.game.imports.keeping import Imports
from cryptotui.game.imports.puzzles import pack_of
from cryptotui.game.progress.store import Store
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety

ROWS, TRIES = 100_000, 30


def timed(work):
    start = time.process_time()
    with suppress(InputError):
        work()
    return 1000 * (time.process_time() - start)


def report(name, times):
    print(f"{name:36} median {median(times):7.1f} ms, slowest {max(times):7.1f} ms")


def write_collection(book, path):
    """The book's sentences, with an opening that makes each time round a new text."""
    texts = [quotation.text for quotation in quotations([read_source(book)], Random(0))]
    openings = cycle(["Yes", "No", "Well", "Now", "Then", "So", "Oh", "Ah", "Why", "Still", "Come"])
    rows = (
        (f"“{opening}! {text}”", f"Author, Book {number}", "life, love")
        for opening in openings
        for number, text in enumerate(texts)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("quote", "author", "tags"), *islice(rows, ROWS)])


def main(book, folder):
    write_collection(book, path := folder / "large.csv")
    report(f"Import {ROWS:,} rows", [timed(lambda: import_file(path, Imports(folder)))])
    (kept,) = Imports(folder).all()
    print(f"{kept.count:,} kept")
    pack, store = pack_of(kept), Store(folder)
    report("First puzzle, loading the solver", [timed(lambda: pack[0])])
    report("A puzzle of the shelf", [timed(lambda at=at: pack[at]) for at in range(1, 10 * TRIES)])
    orders = [(Variety.PLAIN, None), (Variety.K2, Difficulty.HARD), (Variety.NO_SPACES, None)]
    for variety, difficulty in orders:
        Order(variety, difficulty, kept.title).keep_in(store)
        dealer = Dealer(store, Random(0))
        list(dealer.prepare())
        times = [(timed(dealer.deal), timed(lambda d=dealer: [*d.prepare()])) for _ in range(TRIES)]
        name = f"{variety.value}, {difficulty.value if difficulty else 'any'}"
        report(f"Deal ({name})", [deal for deal, _ in times])
        report(f"Prepare ({name})", [prepare for _, prepare in times])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
