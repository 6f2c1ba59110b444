"""Cutting a puzzle where its key changes, and joining two that have one key."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.puzzle.puzzle import Puzzle


def excerpt(whole: Ciphertext, cells: range) -> Ciphertext:
    """These cells, with the symbols numbered as in the whole."""
    start, stop = cells.start, cells.stop

    def spans(all_spans: Sequence[range]) -> tuple[range, ...]:
        cut = (range(max(s.start, start) - start, min(s.stop, stop) - start) for s in all_spans)
        return tuple(filter(None, cut))

    return Ciphertext(
        whole.symbols,
        whole.ids[start:stop],
        whole.template[start:stop],
        whole.spacing,
        *map(spans, (whole.names, whole.codes, whole.clear)),
    )


def part_of(puzzle: Puzzle, cells: range) -> Puzzle:
    """These cells as a puzzle. The title and the notes go with the first, and clues with none."""
    text = puzzle.ciphertext.template[cells.start : cells.stop]
    start, stop = cells.stop - len(text.lstrip()), cells.start + len(text.rstrip())
    part = excerpt(puzzle.ciphertext, range(start, stop))
    symbols = tuple(part.symbols[symbol] for symbol in sorted(set(part.ids.tolist()) - {MARK}))
    ciphertext = replace(part, symbols=symbols, ids=_renumbered(part, symbols))
    untitled = replace(puzzle, title="", notes=()) if cells.start else puzzle
    return replace(untitled, ciphertext=ciphertext, clues={}, cribs=())


def joined(first: Puzzle, second: Puzzle) -> Puzzle:
    """One puzzle, with the second on a new line. They must have the same spacing."""
    one, other = first.ciphertext, second.ciphertext
    symbols = tuple(sorted({*one.symbols, *other.symbols}, key=lambda s: (len(s), s)))
    ids = [_renumbered(one, symbols), np.array([MARK], np.int16), _renumbered(other, symbols)]

    def spans(ours: Sequence[range], theirs: Sequence[range]) -> tuple[range, ...]:
        offset = len(one.ids) + 1
        return (*ours, *(range(span.start + offset, span.stop + offset) for span in theirs))

    ciphertext = Ciphertext(
        symbols,
        np.concatenate(ids),
        f"{one.template}\n{other.template}",
        one.spacing,
        spans(one.names, other.names),
        spans(one.codes, other.codes),
        spans(one.clear, other.clear),
    )
    clues = {
        symbols.index(puzzle.ciphertext.symbols[symbol]): letter
        for puzzle in (second, first)
        for symbol, letter in puzzle.clues.items()
    }
    notes = tuple(filter(None, (*first.notes, second.title, *second.notes)))
    cribs = tuple(dict.fromkeys(first.cribs + second.cribs))
    return replace(first, ciphertext=ciphertext, clues=clues, notes=notes, cribs=cribs)


def _renumbered(ciphertext: Ciphertext, symbols: tuple[str, ...]) -> NDArray[np.int16]:
    """Its cells, as ids among `symbols`."""
    places = [symbols.index(s) if s in symbols else MARK for s in ciphertext.symbols]
    return np.array([*places, MARK], np.int16)[ciphertext.ids]
