"""A word that shows through a text without breaks.

Every common word is laid wherever its pattern and the known letters let it lie. The forward and
backward sums over all the ways to tile the text then give each word's probability at each place.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.lexicon import pattern_of
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.tutor.odds import Floats, Odds
from cryptotui.tutor.position import GAP, LONG_WORD, Position
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique
from cryptotui.tutor.usage import usage_of
from cryptotui.tutor.wording import how_often, next_come

WINDOW = 160
"""The cells that are tiled at once."""
LONGEST = 12
SHORTEST_SHOWN = 3
WORDS_TRIED = 25
AROUND = 5
"""The cells that are quoted on either side of the word."""
UNLISTED_LETTER = 0.02
"""What a letter costs, beyond its frequency, in a word that is not common."""


class Laid(NamedTuple):
    """Words of one length, each laid at one place."""

    starts: NDArray[np.intp]
    letters: NDArray[np.uint8]
    """By place in the word, and then by tile."""
    weights: Floats


def words_showing(position: Position) -> Iterator[Step]:
    """A word of which enough letters stand in a row to be recognised."""
    if len(position.known) < SHORTEST_SHOWN:
        return
    text = position.text
    first = int((text.ids == position.blanks[0]).argmax()) if len(text.ids) > WINDOW else 0
    offset = first // (WINDOW // 2) * (WINDOW // 2) - WINDOW // 4
    offset = max(min(offset, len(text.ids) - WINDOW), 0)
    ids = text.ids[offset : offset + WINDOW]
    known = np.cumsum([0, *(symbol in position.known for symbol in ids.tolist())])
    tiling = _chances(position, ids, _fitting(position, ids, _laid(text, position.model, offset)))
    candidates = []
    for size, tiles in enumerate(tiling[SHORTEST_SHOWN - 1 :], SHORTEST_SHOWN):
        filled = (known[tiles.starts + size] - known[tiles.starts]) / size
        seen = (filled < 1) & (filled >= (0.5 if size >= LONG_WORD else 0.3))
        rows = np.flatnonzero(seen & (tiles.weights > WORTH_TRYING / 2)).tolist()
        candidates += [(tiles.weights[row], size, row) for row in rows]
    for _, size, row in sorted(candidates, reverse=True)[:WORDS_TRIED]:
        if step := _step(position, offset, ids, tiling[size - 1], row, tiling):
            yield step


def _step(
    position: Position,
    offset: int,
    ids: NDArray[np.int16],
    tiles: Laid,
    row: int,
    tiling: list[Laid],
) -> Step | None:
    start, size = int(tiles.starts[row]), len(tiles.letters)
    run, word = tuple(ids[start : start + size].tolist()), tiles.letters[:, row]
    blanks = position.blanks_in(run)
    # THERE and THE RE... give the same letters, so every tile over a cell has its say in it.
    chances = [_letter_chance(tiling, start + run.index(s), word[run.index(s)]) for s in blanks]
    chance = min(max(1 - sum(1 - c for c in chances), tiles.weights[row]), min(chances), 1.0)
    if chance < WORTH_TRYING:
        return None
    here = tiles.starts == start
    ways = tiles.letters[[run.index(symbol) for symbol in blanks]].T
    others = Odds.of(blanks, ways[here], tiles.weights[here], 1 - tiles.weights[here].sum())
    spelled = position.model.alphabet.decode(word)
    rivals = [r for r in position.readings(run, others, others.rivals()) if r != spelled]
    before, after = (
        position.read(_shown(position, offset, cells))
        for cells in (
            range(max(start - AROUND, 0), start),
            range(start + size, start + size + AROUND),
        )
    )
    before, after = before.rpartition(GAP * 2)[2], after.partition(GAP * 2)[0]
    name, reads = position.spell(run), position.read(run)
    seen = f"Set apart, the run {name} reads {reads}, in “{f'{before} {reads} {after}'.strip()}”"
    letters = {symbol: spelled[run.index(symbol)] for symbol in blanks}
    return Step(
        Technique.SHOWING,
        letters,
        float(chance),
        frozenset(range(offset + start, offset + start + size)),
        f"{seen}. Which word is it?",
        f"{seen}. Of the words that could lie there, it is {spelled} "
        f"{how_often(chance)}{next_come(rivals)}",
        run,
        position.recall(run, letters),
    )


def _shown(position: Position, offset: int, cells: range) -> list[int | str]:
    cut = slice(offset + cells.start, offset + cells.stop)
    pairs = zip(position.text.ids[cut].tolist(), position.text.template[cut], strict=True)
    return [mark if symbol == MARK else symbol for symbol, mark in pairs]


def _letter_chance(tiling: list[Laid], cell: int, letter: int) -> float:
    total = 0.0
    for size, tiles in enumerate(tiling, 1):
        over = np.flatnonzero((tiles.starts <= cell) & (cell < tiles.starts + size))
        total += tiles.weights[over] @ (tiles.letters[cell - tiles.starts[over], over] == letter)
    return total


@lru_cache(maxsize=4)
def _laid(text: Ciphertext, model: Model, offset: int) -> list[Laid]:
    """By length, the common words at each place where the symbols have their pattern."""
    ids, words = text.ids[offset : offset + WINDOW].tolist(), model.dictionary
    common, tiling = usage_of(model).vocabulary, []
    for size in range(1, LONGEST + 1):
        places = [at for at in range(len(ids) - size + 1) if MARK not in ids[at : at + size]]
        found = model.lexicon.locate([pattern_of(ids[at : at + size]) for at in places])
        firsts, ends = common.entries.searchsorted(found)
        counts = ends - firsts
        rows = np.arange(counts.sum()) + np.repeat(firsts - counts.cumsum() + counts, counts)
        letters = words.spellings[:size].take(common.entries[rows], axis=1)
        tiling.append(
            Laid(np.repeat(np.array(places, np.intp), counts), letters, common.shares[rows])
        )
    return tiling


def _fitting(position: Position, ids: NDArray[np.int16], tiling: list[Laid]) -> list[Laid]:
    """The tiles that the key allows, weighted by the chance of their blank symbols too."""
    allowed = position.allowed.copy()
    for symbol, letter in position.known.items():
        allowed[symbol] = [other == letter for other in position.letters]
    by_cell, cells = allowed[ids].ravel(), ids.tolist()
    blank = 1 / max(position.free.sum(), 1)
    kept = []
    for size, (starts, letters, weights) in enumerate(tiling, 1):
        rows = np.arange(len(starts))
        for at in range(size):
            rows = rows[by_cell[(starts[rows] + at) * allowed.shape[1] + letters[at, rows]]]
        runs = (set(cells[at : at + size]) for at in range(len(cells)))
        blanks = np.array([len(run - position.known.keys()) for run in runs])
        kept.append(
            Laid(starts[rows], letters[:, rows], weights[rows] * blank ** blanks[starts[rows]])
        )
    return kept


def _chances(position: Position, ids: NDArray[np.int16], tiling: list[Laid]) -> list[Laid]:
    """The same tiles, each weighted by the probability that it is part of the text."""
    count = len(ids)
    # Each cell is scaled up by the size of the alphabet, which keeps the sums within range.
    scales = float(len(position.letters)) ** np.arange(1, LONGEST + 1)
    mass = np.array([np.bincount(t.starts, t.weights, count) for t in tiling]) * scales[:, None]
    mass[0] += np.where(ids == MARK, 1.0, UNLISTED_LETTER)
    forward, backward = np.zeros(count + LONGEST + 1), np.zeros(count + LONGEST + 1)
    forward[0] = backward[count] = 1.0
    for start in range(count):
        forward[start + 1 : start + LONGEST + 1] += forward[start] * mass[:, start]
    for start in reversed(range(count)):
        backward[start] = mass[:, start] @ backward[start + 1 : start + LONGEST + 1]
    chances = []
    for size, (starts, letters, weights) in enumerate(tiling, 1):
        weights = forward[starts] * weights * scales[size - 1] * backward[starts + size]
        weights /= forward[count]
        kept = weights > 1e-4
        chances.append(Laid(starts[kept], letters[:, kept], weights[kept]))
    return chances
