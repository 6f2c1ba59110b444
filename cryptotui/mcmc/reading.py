"""A paste as a matrix with punctuation would have it read."""

import re
from dataclasses import replace

from cryptotui.formats.pack.pack import Source, puzzle_of
from cryptotui.language.transitions import Matrix
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import CLEAR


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
    lines = []
    for line in source.lines:
        parts = zip(line.text.split(CLEAR), (*line.clear, ""), strict=False)
        lines.append(line._replace(text="".join(map("".join, parts)), clear=()))
    symbol = f"{source.notation.symbol}|[{re.escape(matrix.marks)}]"
    return replace(source, lines=lines, chosen=replace(source.notation, symbol=symbol)).puzzle
