"""A ciphertext as the library takes it: which characters are enciphered, and what each may mean."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from cryptotui.arguments import expect
from cryptotui.errors import InputError
from cryptotui.language.alphabet import code_points
from cryptotui.language.transitions.classes import Ends
from cryptotui.language.transitions.matrix import Matrix
from cryptotui.language.transitions.symbols import SPACE, checked_symbols, is_cased
from cryptotui.mcmc.library.keys import checked_key, substituted
from cryptotui.mcmc.likelihood import Likelihood
from cryptotui.puzzle.breaks import SAMPLE, split_log_odds
from cryptotui.puzzle.ciphertext import MARK, Ciphertext
from cryptotui.solver.search.constraints import Constraints, hold

_NO_SPACES = -1.0
"""In a text with no space, the log-odds above which another character is taken to stand for it.
They are low, since to leave a hidden space out of the key is the worse mistake."""
_INSIDE_WORDS = 0.002
"""Marks are taken to be enciphered if more than this share of a text is a mark before a letter."""


class KeySpace:
    """The keys of one ciphertext: each gives every one of `symbols` its own one of `meanings`."""

    def __init__(self, ciphertext: str, matrix: Matrix, symbols: Iterable[str] | None) -> None:
        expect("ciphertext", ciphertext, str, "a str")
        expect("matrix", matrix, Matrix, "a Matrix, such as Matrix.from_array makes")
        self.text, self.matrix = ciphertext, matrix
        if symbols is None:
            self.symbols = self.meanings = _enciphered(ciphertext, matrix)
        else:
            self.symbols, self.meanings = _as_given(ciphertext, matrix, symbols)
        self.ids = _ids(ciphertext, self.symbols)
        """The place in `symbols` of each character, or MARK."""
        found = int((self.ids != MARK).sum())
        if not found or (symbols is None and 2 * found < len("".join(ciphertext.split()))):
            raise InputError(
                f"ciphertext is not written in {self.symbols!r}: give its characters as symbols"
                if ciphertext.strip()
                else "ciphertext is empty"
            )

    def likelihood(
        self, start: Mapping[str, str], fixed: Mapping[str, str], ends: Ends
    ) -> Likelihood:
        """The likelihood of the keys that agree with `fixed`."""
        held, first = self.places("fixed", fixed), self.places("start", start)
        allowed = np.ones((len(self.symbols), len(self.meanings)), np.bool_)
        hold(allowed, held)
        if not all(allowed[place, value] for place, value in first.items()):
            raise InputError("start contradicts fixed")
        constraints = Constraints(self.meanings, len(self.symbols), allowed, held, first)
        cells = Ciphertext(tuple(self.symbols), self.ids, self.text)
        return Likelihood(cells, constraints, self.matrix, ends)

    def key(self, values: NDArray[np.uint8]) -> dict[str, str]:
        """A numeric key as a dict."""
        meanings = self.meanings
        return {s: meanings[value] for s, value in zip(self.symbols, values.tolist(), strict=False)}

    def reading(self, values: NDArray[np.uint8]) -> str:
        """The text under a numeric key."""
        return substituted(self.text, self.key(values))

    def places(self, name: str, key: Mapping[str, str]) -> dict[int, int]:
        """Some or all of a key, in numbers."""
        places = {}
        for symbol, meaning in checked_key(name, key).items():
            place, value = _find(symbol, self.symbols), _find(meaning, self.meanings)
            if MARK not in (place, value):
                places[place] = value
            elif symbol != meaning or place != value:  # What is in the clear stands for itself.
                raise InputError(
                    f"{name} has {symbol!r}: {meaning!r}, but keys here take {self.symbols!r} to "
                    f"{self.meanings!r}. The argument symbols says what is enciphered"
                )
        if len(set(places.values())) < len(places):
            raise InputError(f"{name} has two symbols that stand for one letter")
        return places


def _enciphered(text: str, matrix: Matrix) -> str:
    """A guess at which of the matrix's symbols are enciphered.

    The space is, if another character cuts the text into likelier words, and then so are the marks.
    Otherwise the marks are only if they stand inside words.
    """
    if SPACE not in matrix.alphabet or len(matrix.letters) < 2:
        return matrix.alphabet
    start = re.sub(r"\s*\n\s*", SPACE, text[:SAMPLE].strip())
    points = code_points(re.sub(r" +", SPACE, start.casefold()))
    odds = {point: split_log_odds(points == point) for point in np.unique(points).tolist()}
    rival = max((odds[point] for point in odds if point != ord(SPACE)), default=0.0)
    if rival > odds.get(ord(SPACE), _NO_SPACES):
        return matrix.alphabet
    marks = set(matrix.marks) - set("'-(\"[")
    inside = sum(a in marks and b.isalpha() for a, b in pairwise(start))
    if inside > _INSIDE_WORDS * len(start):
        return matrix.alphabet.replace(SPACE, "")
    return matrix.letters


def _as_given(text: str, matrix: Matrix, given: Iterable[str]) -> tuple[str, str]:
    """The symbols and the meanings, as many of one as of the other."""
    symbols, alphabet = checked_symbols(given, "symbols"), matrix.alphabet
    places = [_find(symbol, alphabet) for symbol in symbols]
    if MARK not in places and len(set(places)) == len(places):
        return symbols, "".join(alphabet[place] for place in places)
    clear = {_find(char, alphabet) for char in set(text) if _find(char, symbols) == MARK}
    meanings = "".join(symbol for at, symbol in enumerate(alphabet) if at not in clear)
    if len(symbols) > len(meanings):
        raise InputError(
            f"symbols has {len(symbols)} characters, and the matrix only {len(meanings)} for them"
        )
    # Symbols that the text lacks hold the meanings that are left over.
    spare = [meaning for meaning in meanings if _find(meaning, symbols) == MARK]
    return symbols + "".join(spare[: len(meanings) - len(symbols)]), meanings


def _ids(text: str, symbols: str) -> NDArray[np.int16]:
    points, which = np.unique(code_points(text), return_inverse=True)
    return np.array([_find(chr(point), symbols) for point in points.tolist()], np.int16)[which]


def _find(char: str, symbols: str) -> int:
    """The place of a character, in either case unless that tells symbols apart; or MARK."""
    if char in symbols or len(char.swapcase()) > 1 or is_cased(symbols):
        return symbols.find(char)
    return symbols.find(char.swapcase())
