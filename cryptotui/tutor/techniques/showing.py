"""A word that shows through a text without breaks."""

from collections.abc import Iterator

import numpy as np

from cryptotui.puzzle.ciphertext import MARK
from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import RIVAL
from cryptotui.tutor.position import GAP, LONG_WORD, Position
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique
from cryptotui.tutor.tiling import Layer, letter_chance, tiling
from cryptotui.tutor.wording import how_often, next_come

WINDOW = 160
"""The cells that are tiled at once."""
SHORTEST = 3
LEAST_KNOWN = 3
WORDS_TRIED = 25
AROUND = 5
"""The cells that are quoted on either side of the word."""


def words_showing(position: Position) -> Iterator[Step]:
    """A word of which enough letters stand in a row to be recognised."""
    if len(position.known) < LEAST_KNOWN or not position.distinct:
        return
    window = _window(position)
    layers, found = tiling(position, window), []
    known = np.cumsum([0, *np.isin(position.text.ids[window], list(position.known))])
    for size, layer in enumerate(layers[SHORTEST - 1 :], SHORTEST):
        filled = (known[layer.starts + size] - known[layer.starts]) / size
        in_sight = (filled < 1) & (filled >= (1 / 2 if size >= LONG_WORD else 1 / 3))
        tiles = np.flatnonzero(in_sight & (layer.weights > WORTH_TRYING / 2)).tolist()
        found += [(layer.weights[tile], size, tile) for tile in tiles]
    for _, size, tile in sorted(found, reverse=True)[:WORDS_TRIED]:
        yield from _steps(position, window, layers, layers[size - 1], tile)


def _window(position: Position) -> range:
    """The cells around the commonest blank. Windows are few, so that each is laid only once."""
    ids, stride = position.text.ids, WINDOW // 2
    start = int((ids == position.blanks[0]).argmax()) // stride * stride - stride // 2
    start = max(min(start, len(ids) - WINDOW), 0)
    return range(len(ids))[start : start + WINDOW]


def _steps(
    position: Position, window: range, layers: list[Layer], layer: Layer, tile: int
) -> Iterator[Step]:
    start, word = int(layer.starts[tile]), layer.letters[:, tile]
    cells = window[start : start + len(word)]
    run = tuple(position.text.ids[cells].tolist())
    places = {symbol: run.index(symbol) for symbol in position.blanks_in(run)}
    # THERE and THE RE... give the same letters, so every tile over a cell has its say in it.
    chances = [letter_chance(layers, start + at, word[at]) for at in places.values()]
    chance = min(max(1 - sum(1 - c for c in chances), layer.weights[tile]), *chances, 1.0)
    if chance < WORTH_TRYING:
        return
    decode = position.model.alphabet.decode
    others = np.flatnonzero((layer.starts == start) & (layer.weights >= RIVAL)).tolist()
    rivals = [decode(layer.letters[:, other]) for other in others if other != tile]
    letters = {symbol: position.letters[word[at]] for symbol, at in places.items()}
    seen = f"The run {position.spell(run)} reads {_in_place(position, cells)}"
    yield Step(
        Technique.SHOWING,
        letters,
        float(chance),
        frozenset(cells),
        f"{seen}. Taken as one word, which is it?",
        f"{seen}. The word that lies there is {decode(word)}, "
        f"{how_often(chance)}{next_come(decent(rivals)[:2])}",
        run,
        position.recall(run, letters),
    )


def _in_place(position: Position, cells: range) -> str:
    """How some cells read and, if anything can be read beside them, how that does."""

    def read(start: int, stop: int) -> str:
        text, cut = position.text, slice(max(start, 0), stop)
        pairs = zip(text.ids[cut].tolist(), text.template[cut], strict=True)
        return position.read(mark if symbol == MARK else symbol for symbol, mark in pairs)

    reads = read(cells.start, cells.stop)
    before = read(cells.start - AROUND, cells.start).rpartition(GAP * 2)[2]
    after = read(cells.stop, cells.stop + AROUND).partition(GAP * 2)[0]
    phrase = " ".join(f"{before} {reads} {after}".split())
    return f"{reads}, in “{phrase}”" if (before + after).strip(GAP) else reads
