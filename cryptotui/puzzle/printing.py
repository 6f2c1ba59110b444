"""Ciphertext back to text: as a setter would print it, or literally, to be read back exactly."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_letters

import numpy as np

from cryptotui.errors import InputError
from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER, Ciphertext, Spacing
from cryptotui.puzzle.key import BREAK

GROUP = 5
"""Text without word breaks is printed in groups of this many symbols."""
_JOINERS = "-,+/|"
"""What stands between the numbers of one word: the first of these that no symbol has in it."""


def printed(ciphertext: Ciphertext) -> str:
    """The ciphertext as people write it: numbers joined by dashes, spaceless text in groups."""
    cells = _cells(ciphertext)
    joiner = joiner_of(ciphertext.symbols)
    count = len(ciphertext.template.rstrip(".!?"))
    if ciphertext.spacing is Spacing.NONE and MARK not in ciphertext.ids[:count]:
        groups = (joiner.join(cells[at : min(at + GROUP, count)]) for at in range(0, count, GROUP))
        return " ".join(groups) + ciphertext.template[count:]
    return _joined(cells, ciphertext)


def literal(ciphertext: Ciphertext) -> str:
    """One line from which `read_literal`, given the symbols, gets the same cells again.

    A backslash goes before each mark that could be taken for something else.
    """
    spelled = "".join(ciphertext.symbols)
    unsafe = {*spelled, *spelled.lower(), "\\", joiner_of(ciphertext.symbols)}
    escapes = {mark: "\\" + mark for mark in unsafe} | {"\n": "\\n"}
    cells = [
        escapes.get(cell, cell) if symbol == MARK or cell == "\\" else cell
        for cell, symbol in zip(_cells(ciphertext), ciphertext.ids.tolist(), strict=True)
    ]
    return _joined(cells, ciphertext)


def read_literal(text: str, symbols: Sequence[str], spacing: Spacing) -> Ciphertext:
    """The cells of a text that `literal` wrote."""
    meanings = {symbol.lower(): (index, LOWER) for index, symbol in enumerate(symbols)}
    meanings |= {symbol: (index, UPPER) for index, symbol in enumerate(symbols)}
    meanings |= {"\\n": (MARK, "\n"), "\\\\": meanings.get("\\", (MARK, "\\"))}
    long = sorted((written for written in meanings if len(written) > 1), key=len, reverse=True)
    cells = re.findall("|".join([*map(re.escape, long), r"\\?."]), text)
    if are_numbers(symbols):
        cells = [cell for cell in cells if cell != joiner_of(symbols)]
    if unlisted := {cell[-1] for cell in set(cells) - meanings.keys()} & set(ascii_letters):
        raise InputError(f"the ciphertext has {min(unlisted)}, which is not among its symbols")
    if len(set(symbols)) < len(symbols):
        raise InputError("a symbol is listed twice")
    used = {meanings[cell][0] for cell in set(cells) & meanings.keys()}
    if unused := [symbol for index, symbol in enumerate(symbols) if index not in used]:
        raise InputError(f"the symbol {visible(unused[0])} is listed, but is not in the ciphertext")
    meanings |= {cell: (MARK, cell[-1]) for cell in set(cells) - meanings.keys()}
    ids = np.array([meanings[cell][0] for cell in cells], dtype=np.int16)
    return Ciphertext(tuple(symbols), ids, "".join([meanings[cell][1] for cell in cells]), spacing)


def are_numbers(symbols: Sequence[str]) -> bool:
    """Whether the symbols need something between them: numbers, or pairs like 4A."""
    return any(len(symbol) > 1 and (symbol.isascii() or symbol.isalnum()) for symbol in symbols)


def joiner_of(symbols: Sequence[str]) -> str:
    """What is printed between these symbols within a word."""
    spelled = "".join(symbols)
    return next((j for j in _JOINERS if j not in spelled), "/") if are_numbers(symbols) else ""


def spelled(ciphertext: Ciphertext, word: Iterable[int | str]) -> str:
    """Symbol ids, and any marks among them, as they are written in a sentence."""
    symbols = ciphertext.symbols
    return joiner_of(symbols).join(s if isinstance(s, str) else visible(symbols[s]) for s in word)


def visible(text: str) -> str:
    """A symbol or a letter, with a sign in place of the space."""
    return "␣" if text == BREAK else text


def _cells(ciphertext: Ciphertext) -> list[str]:
    """Each cell as it was printed."""
    cased = {UPPER: ciphertext.symbols, LOWER: [symbol.lower() for symbol in ciphertext.symbols]}
    return [
        mark if symbol == MARK else cased[mark][symbol]
        for mark, symbol in zip(ciphertext.template, ciphertext.ids.tolist(), strict=True)
    ]


def _joined(cells: list[str], ciphertext: Ciphertext) -> str:
    if joiner := joiner_of(ciphertext.symbols):
        is_symbol = ciphertext.ids != MARK
        for at in np.flatnonzero(is_symbol[:-1] & is_symbol[1:]).tolist():
            cells[at] += joiner
    return "".join(cells)
