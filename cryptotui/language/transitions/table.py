"""A square of numbers with whatever labels it came with: from an array, a DataFrame or a file."""

import csv
import re
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError, blaming, reason
from cryptotui.language.alphabet import ENGLISH
from cryptotui.language.transitions.symbols import BOUNDARY, SPACE, checked_symbols, symbols_of
from cryptotui.language.transitions.values import Numbers
from cryptotui.textfile import decode

MAX_BYTES = 2_000_000
"""Five times the largest matrix, written to full precision."""
_NUMBER = re.compile(r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf)", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,\xa0\u202f]\d{3})+")
_IGNORED = re.compile("[\xa0\u202f]|%$")
"""Spaces that set off thousands, and a per cent sign."""


@dataclass(frozen=True)
class NumberTable:
    """Numbers, and the labels of the rows and of the columns, where those name symbols."""

    numbers: Numbers
    rows: list[str]
    columns: list[str]

    def __array__(self) -> NDArray[Any]:
        return self.numbers

    @property
    def has_boundary(self) -> bool:
        """Whether the space is labelled as `cryptotui matrix` labels it."""
        return BOUNDARY in self.rows + self.columns

    def labelled(self, alphabet: str | None) -> tuple[str, Numbers]:
        """The symbols, by default the labels, and the numbers with both axes in their order."""
        size = len(self.numbers)
        if alphabet and len(alphabet) != size:
            raise InputError(f"alphabet has {len(alphabet)} symbols, for a {size} by {size} matrix")
        rows, columns = (_named(labels, alphabet) for labels in (self.rows, self.columns))
        alphabet = alphabet or columns or rows or self._usual_alphabet()
        rows, columns = rows or columns or alphabet, columns or rows or alphabet
        return alphabet, self.numbers[np.ix_(_order(rows, alphabet), _order(columns, alphabet))]

    def _usual_alphabet(self) -> str:
        """A to Z and then the space, if there are 27 symbols and the last is the commonest."""
        usual, numbers = ENGLISH.alphabet.letters + SPACE, self.numbers
        weights = np.exp(numbers) if (numbers <= 0).all() else numbers
        if (
            len(numbers) == len(usual)
            and (weights + weights.T).sum(axis=0).argmax() == len(usual) - 1
        ):
            return usual
        raise InputError(
            f"the matrix has no labels, so give its {len(numbers)} symbols in order as the "
            "alphabet (`train --engine classic --alphabet` makes a model of a .csv file)"
        )


def table_of(values: Any) -> NumberTable:
    """An array, a list of lists, or a DataFrame with its labels."""
    if isinstance(values, NumberTable):
        return values
    try:
        numbers = np.array(values, np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"values must be a square of numbers: {error}") from None
    if numbers.ndim != 2 or numbers.shape[0] != numbers.shape[1]:
        raise InputError(f"values must be square, not of shape {numbers.shape}")
    if hasattr(values, "columns"):
        rows = getattr(values, "index", [])
        return NumberTable(numbers, list(map(str, rows)), list(map(str, values.columns)))
    return NumberTable(numbers, [], [])


def read_table(path: Path) -> NumberTable:
    """The table in a file, whose cells are set apart by commas, semicolons, tabs or spaces."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for a matrix")
    text = decode(data, str(path))
    with blaming(str(path)):
        # Commas come last, since they also cut decimals in two.
        return _table(max((_lines(text, delimiter) for delimiter in "\t; ,"), key=_squareness))


def _lines(text: str, delimiter: str) -> dict[int, list[str]]:
    """The cells of each line of the table, by its number. Titles and remarks have too few."""
    if delimiter == SPACE:
        text = re.sub(r"(?m)^ +|(?<! ) +(?=\r?$)", "", text.replace("\t", SPACE))
    reader = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        lines = {at: [cell.strip() for cell in cells] for at, cells in enumerate(reader, 1)}
    except csv.Error:
        return {}
    width = max((sum(map(_is_number, cells)) for cells in lines.values()), default=0)
    lines = {at: cells for at, cells in lines.items() if 2 * sum(map(_is_entry, cells)) > width}
    filled = {at for cells in lines.values() for at, cell in enumerate(cells) if cell}
    return {line: [c for at, c in enumerate(row) if at in filled] for line, row in lines.items()}


def _squareness(lines: dict[int, list[str]]) -> int:
    """Scores a delimiter: each number counts for it, until a line has more than there are lines."""
    counts = [sum(map(_is_number, cells)) for cells in lines.values()]
    return sum(min(count, 2 * len(lines) - count) for count in counts)


def _table(lines: dict[int, list[str]]) -> NumberTable:
    """The numbers are a square at the lower right, and any labels are above it and to its left."""
    if len(lines) < 2:
        raise InputError("it holds no table of numbers")
    first, *rest = lines.values()
    width, edge = len(rest[-1]), [cells[0] for cells in rest]
    # Labels may be numbers. Then the shape gives them away, or their being the same both ways.
    has_both = len(first) < width or (first[1:] == edge and not _is_number(first[0]))
    has_header, has_column = (has_both or _are_words(labels) for labels in (first, edge))
    if not (has_header or has_column):
        has_header, has_column = len(lines) == width + 1, len(lines) == width - 1
    elif len(lines) == width and not _is_number(first[0]):
        has_header = has_column = True
    body, size = list(lines.items())[has_header:], width - has_column
    for line, cells in body:
        if len(cells) != width:
            raise InputError(f"line {line} has {len(cells)} cells, and the last line has {width}")
    if len(body) != size:
        raise InputError(
            f"a matrix is square, but this has {len(body)} rows and {size} columns of numbers"
        )
    if has_header and len(first) not in (size, width):
        raise InputError(f"the header has {len(first)} labels, for {size} columns")
    rows = [cells[0] for _, cells in body] if has_column else []
    numbers = _numbers([(line, cells[-size:]) for line, cells in body])
    return NumberTable(numbers, rows, first[-size:] if has_header else [])


def _numbers(body: list[tuple[int, list[str]]]) -> Numbers:
    """Commas or points set off thousands if they could in every cell, and otherwise decimals."""
    marked = [cell for _, cells in body for cell in cells if not cell.isdecimal()]
    marks = "" if all(map(_THOUSANDS.fullmatch, marked)) else "."
    numbers = []
    for line, cells in body:
        written = [re.sub("[.,]", marks, _IGNORED.sub("", cell)) for cell in cells]
        for cell, number in zip(cells, written, strict=True):
            if not _NUMBER.fullmatch(number):
                fault = f"{cell!r}, which is no number" if cell else "an empty cell: write 0"
                raise InputError(f"line {line} has {fault}")
        numbers.append(list(map(float, written)))
    return np.array(numbers)


def _is_number(cell: str) -> bool:
    plain = re.sub(",(?=[0-9])", ".", _IGNORED.sub("", cell))
    return bool(_NUMBER.fullmatch(plain) or _THOUSANDS.fullmatch(cell))


def _is_entry(cell: str) -> bool:
    """Whether a cell is a number, a symbol, or a label such as V1."""
    return len(cell) == 1 or _is_number(cell) or cell[-1:].isdecimal()


def _are_words(cells: list[str]) -> bool:
    """Whether these are labels, and not numbers of which one has gone wrong."""
    return sum(not _is_number(cell) for cell in cells) > max(len(cells) // 4, len(cells) > 2)


def _named(labels: list[str], alphabet: str | None) -> str:
    """The symbols that labels name. There are none if they only count, as R's V1, V2, V3 do."""
    places = [re.sub("^(?:V|X|Column|Var)(?=[0-9])", "", label) for label in labels]
    counting = [[str(first + at) for at in range(len(labels))] for first in (0, 1)]
    is_literal = alphabet is not None and set(labels) == set(alphabet)
    if places in counting and not is_literal:
        return ""
    return checked_symbols(labels if is_literal else symbols_of(labels), "the list of labels")


def _order(labels: str, alphabet: str) -> list[int]:
    """Where each symbol is among the labels, in either case."""
    places = [labels.find(s if s in labels else s.swapcase()) for s in alphabet]
    if -1 in places or len(set(places)) < len(places):
        raise InputError(f"the labels {labels!r} are not the symbols of the alphabet {alphabet!r}")
    return places
