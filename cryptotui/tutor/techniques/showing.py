"""A word that shows through a text without breaks."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import RIVAL
from cryptotui.tutor.position import Position
from cryptotui.tutor.shared_tiling import shared_tiling
from cryptotui.tutor.slot import LONG_WORD
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling, calibrated
from cryptotui.tutor.tiling import Layer, letter_chance, tiling
from cryptotui.tutor.wording import GAP, verdict

WINDOW = 160
"""The cells that are tiled at once."""
SHORTEST = 3
LEAST_KNOWN = 3
"""The symbols that must be known before any word can show."""
WORDS_TRIED = 25
PLAIN_WORD = 0.5
"""The probability from which a word that is filled in is taken to lie where it seems to."""


def words_showing(position: Position) -> Iterator[Step]:
    """A word of which enough letters stand in a row to be recognised."""
    if len(position.known) < LEAST_KNOWN:
        return
    window = _window(position)
    layers, found = (tiling if position.distinct else shared_tiling)(position, window), []
    known = np.cumsum([0, *np.isin(position.text.ids[window], list(position.known))])
    for size, layer in enumerate(layers[SHORTEST - 1 :], SHORTEST):
        filled = (known[layer.starts + size] - known[layer.starts]) / size
        in_sight = (filled < 1) & (filled >= (1 / 2 if size >= LONG_WORD else 1 / 3))
        tiles = np.flatnonzero(in_sight & (layer.weights > WORTH_TRYING / 2)).tolist()
        found += [(layer.weights[tile], size, tile) for tile in tiles]
    for _, size, tile in sorted(found, reverse=True)[:WORDS_TRIED]:
        yield from _steps(position, window, layers, layers[size - 1], tile)


def _window(position: Position) -> range:
    """The cells around one blank. Windows are few, so that each is laid only once."""
    ids, stride = position.text.ids, WINDOW // 2
    start = _focus(position) // stride * stride - stride // 2
    start = max(min(start, len(ids) - WINDOW), 0)
    return range(len(ids))[start : start + WINDOW]


def _focus(position: Position) -> int:
    """The commonest blank or, where none is common, the one with the most letters about it."""
    ids = position.text.ids
    if position.distinct:
        return int((ids == position.blanks[0]).argmax())
    is_blank = np.isin(ids, position.blanks)
    near = np.convolve(~is_blank, np.ones(2 * LONG_WORD + 1))[LONG_WORD:-LONG_WORD]
    return int(np.where(is_blank, near, -1).argmax())


def _steps(
    position: Position, window: range, layers: list[Layer], layer: Layer, tile: int
) -> Iterator[Step]:
    start, word = int(layer.starts[tile]), layer.letters[:, tile]
    cells = window[start : start + len(word)]
    run = tuple(position.text.ids[cells].tolist())
    places = {symbol: run.index(symbol) for symbol in position.blanks_in(run)}
    # THERE and THE RE... give the same letters, so every tile over a cell has its say in it.
    chances = [letter_chance(layers, start + at, word[at]) for at in places.values()]
    chance = float(min(max(1 - sum(1 - c for c in chances), layer.weights[tile]), *chances, 1.0))
    if chance < WORTH_TRYING:
        return
    letters = {symbol: position.letters[word[at]] for symbol, at in places.items()}
    told = calibrated(Technique.SHOWING, chance)
    tell = partial(_tell, position, window, layers, layer, tile, told)
    yield Step(Technique.SHOWING, letters, chance, tell, run, position.recall(run, letters))


def _tell(
    position: Position, window: range, layers: list[Layer], layer: Layer, tile: int, chance: float
) -> Telling:
    start, decode = int(layer.starts[tile]), position.model.alphabet.decode
    word = decode(layer.letters[:, tile])
    cells = window[start : start + len(word)]
    run = position.text.ids[cells].tolist()
    others = np.flatnonzero((layer.starts == start) & (layer.weights >= RIVAL)).tolist()
    rivals = decent(decode(layer.letters[:, other]) for other in others if other != tile)
    seen = f"The symbols {position.spell(run)} read {position.read(run)}"
    if bounds := _bounds(position, window, layers, cells):
        seen += f", {bounds}, so try them as a word"
    else:
        seen += ". No break shows beside them yet, but try them as a word"
    return Telling(
        frozenset(cells),
        f"{seen}. Which word would it be?",
        f"{seen}. {verdict('The word that fits best is', word, chance, rivals[:2])}",
    )


def _bounds(position: Position, window: range, layers: list[Layer], cells: range) -> str:
    """What shows that a word may start or stop here: whole words beside it, or the text's ends."""
    before = after = ""
    for size, layer in enumerate(layers, 1):
        for start in (window.start + layer.starts[layer.weights > PLAIN_WORD]).tolist():
            word = position.read(position.text.ids[start : start + size].tolist())
            if GAP not in word:
                before = word if start + size == cells.start else before
                after = word if start == cells.stop else after
    if before and after:
        return f"between the words “{before}” and “{after}”"
    breaks = position.jottings.breaks
    if {cells.start, cells.stop} <= breaks:
        return "between your breaks"
    opening = {0: "at the very start", **dict.fromkeys(breaks, "after your break")}
    closing = {len(position.text.ids): "at the very end"}
    closing |= dict.fromkeys(breaks, "before your break")
    sides = [
        f"after the word “{before}”" if before else opening.get(cells.start),
        f"before the word “{after}”" if after else closing.get(cells.stop),
    ]
    return " and ".join(filter(None, sides))
