"""Placing a crib as a person does it: by the pattern in which its letters repeat."""

from collections.abc import Sequence
from typing import NamedTuple

from cryptotui.game.analysis.analysis import ANALYSED_CELLS
from cryptotui.game.rules.state import State
from cryptotui.language.alphabet import Alphabet
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import BREAK, UNKNOWN, Key
from cryptotui.puzzle.puzzle import Puzzle


class Placing(NamedTuple):
    """The runs of symbols that a crib could be, each with its cells, and the one that it is."""

    places: dict[tuple[int, ...], list[int]]
    right: tuple[int, ...]


def pattern_of(run: Sequence[int]) -> str:
    """How a run repeats: `1 2 3 1` for THAT."""
    order = list(dict.fromkeys(run))
    return " ".join(str(order.index(symbol) + 1) for symbol in run)


def placing(
    crib: str, puzzle: Puzzle, alphabet: Alphabet, known: State, key: Key
) -> Placing | None:
    """Where `crib` fits the `known` guesses. None unless `key` puts it near the start."""
    text, letters = puzzle.ciphertext, alphabet.only_letters(crib)
    ids = text.ids[:ANALYSED_CELLS].tolist()
    cells = [
        cell for cell, s in enumerate(ids) if s != MARK and key.letters[s] not in (BREAK, UNKNOWN)
    ]
    symbols = [ids[cell] for cell in cells]
    at = "".join(key.letters[s] for s in symbols).find(letters)
    if at < 0:
        return None
    right, taken = tuple(symbols[at : at + len(letters)]), set(known.guesses)

    def may_be(symbol: int, letter: str) -> bool:
        if guess := known.guesses[symbol]:
            return guess == letter
        return letter not in taken and not (puzzle.no_self and text.symbols[symbol] == letter)

    places: dict[tuple[int, ...], list[int]] = {}
    for start, end in enumerate(range(len(letters), len(cells) + 1)):
        run = tuple(symbols[start:end])
        alike = len(set(run)) == len(set(right)) == len(set(zip(run, right, strict=True)))
        if run == right or (alike and all(map(may_be, run, letters))):
            places.setdefault(run, []).extend(cells[start:end])
    return Placing(places, right)
