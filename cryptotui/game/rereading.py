"""A pasted puzzle as the solver reads it, where that is not how it first seemed."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.puzzle.family import SIMPLE
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Progress
from cryptotui.solver.keys_in_text import pooled
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.solver.weighing import is_open, weigh


class Rereading(NamedTuple):
    """A pack with the solver's puzzles in place of one or more, and a sentence on the change."""

    pack: Pack
    first: int
    """The index of the first of the new puzzles."""
    change: str


def reread(
    pack: Pack, index: int, engine: TemperedEngine, seed: int
) -> Generator[Progress, None, Rereading | None]:
    """Weigh one puzzle of a paste, with any neighbours that prove to share its key."""
    solutions = yield from weigh(pack.source(index), engine, seed)
    start, stop = index, index + 1
    for step in (1, -1):
        while _is_open(pack, index) and _is_open(pack, at := stop if step > 0 else start - 1):
            try:
                others = yield from weigh(pack.source(at), engine, seed)
            except InputError:
                break
            before, after = (solutions, others)[::step]
            both = yield from pooled(before, after, engine, seed)
            if len(both) == len(before + after):
                break
            solutions, start, stop = both, min(start, at), max(stop, at + 1)
    puzzles = [solution.puzzle for solution in solutions]
    if not (change := _change(pack[index], puzzles, stop - start)):
        return None
    entries = [Entry(puzzle.title, "", partial(replace, puzzle)) for puzzle in puzzles]
    anew = replace(pack, entries=[*pack.entries[:start], *entries, *pack.entries[stop:]])
    return Rereading(anew, start, change)


def _is_open(pack: Pack, index: int) -> bool:
    try:
        return 0 <= index < len(pack) and is_open(pack.source(index))
    except InputError:
        return False


def _change(first: Puzzle, puzzles: list[Puzzle], joined: int) -> str:
    """The chief way in which `puzzles` differ from the `first` reading, or nothing."""
    anew = puzzles[0]

    def differs(*names: str) -> bool:
        return bool(attrgetter(*names)(first) != attrgetter(*names)(anew))

    changes = {
        f"The key changes, so this is {len(puzzles)} puzzles.": len(puzzles) > 1,
        f"These {joined} parts share a key, so they are one puzzle.": joined > 1,
        "This text is written backwards.": anew.was_reversed
        and differs("was_reversed", "ciphertext.template"),
        "This text is not written backwards after all.": differs("was_reversed"),
        "Each letter has only one symbol here.": differs("family") and anew.family == SIMPLE,
        "Several symbols stand for the same letter here.": differs("family"),
        "The printed spaces are not where the words end.": differs("ciphertext.spacing"),
        "The solver has corrected which parts of this text are ciphertext.": (
            differs("ciphertext.template", "ciphertext.symbols")
        ),
        "A remark in the notes does not mean what it seemed to.": (
            differs("clues", "cribs", "language", "no_self")
        ),
    }
    return next((sentence for sentence, applies in changes.items() if applies), "")
