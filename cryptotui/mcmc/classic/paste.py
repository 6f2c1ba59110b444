"""Reading a paste for a matrix that has digits or punctuation in its alphabet."""

import re
from dataclasses import replace
from itertools import groupby

from cryptotui.formats.pack.pack import Source, puzzle_of
from cryptotui.formats.paste.lines import Line
from cryptotui.language.transitions.matrix import Matrix
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.puzzle import Puzzle


def puzzle_for(source: Source, matrix: Matrix) -> Puzzle:
    """The puzzle. If it hides its spaces, it is taken to hide all of the matrix's marks too.

    A mark that happens to stand where punctuation would is then no trap, and one that really was
    left in the clear is only one more symbol to find.
    """
    puzzle = puzzle_of(source)
    if isinstance(source, Puzzle) or source.options.script or source.notation.is_token:
        return puzzle
    if not matrix.marks or puzzle.ciphertext.spacing is not Spacing.ENCIPHERED:
        return puzzle
    lines = _whole_lines(source.lines, source.page.text) if source.page else source.lines
    symbol = f"{source.notation.symbol}|[{re.escape(matrix.marks)}]"
    return replace(source, lines=lines, chosen=replace(source.notation, symbol=symbol)).puzzle


def _whole_lines(lines: list[Line], page: str) -> list[Line]:
    """Take the whole of each line that has ciphertext, even if it starts like a label: `qx=`."""
    printed, whole = page.split("\n"), []
    for number, group in groupby(lines, lambda line: line.number):
        parts = list(group)
        is_cipher = any(part.is_cipher for part in parts)
        whole += [Line(number, printed[number - lines[0].number], True)] if is_cipher else parts
    return whole
