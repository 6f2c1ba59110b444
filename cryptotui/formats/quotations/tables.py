"""Collections in CSV, TSV, JSON or JSON Lines: their rows, and which columns matter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from cryptotui.errors import InputError
from cryptotui.formats.quotations.columns import (
    author_column,
    is_known_name,
    name_words,
    text_column,
)
from cryptotui.formats.quotations.delimited import delimiter_of, headed, rejoined, split_rows
from cryptotui.formats.quotations.nested import Row, as_grid, flattened, is_json, parse_json

MAX_SIZE = 200_000_000
"""Bytes of a collection: the largest that is widely shared has half a million rows in 145 MB."""
SUFFIXES = (".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson")

_SAMPLE = 200
_REGULAR = 0.8

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    """Rows whose cells are as the file has them: not yet tidied, nor safe to show."""

    columns: tuple[str, ...]
    """A column without a name goes by its number, from "1"."""
    rows: Sequence[Row]
    """Each has every column."""
    text: str
    author: str | None

    def column(self, *names: str) -> str | None:
        """The column with the first of these names, whatever its case, spacing or plural."""
        found = {"".join(name_words(column)): column for column in reversed(self.columns)}
        return next(filter(None, (found.get("".join(name_words(name))) for name in names)), None)


def is_table(content: str) -> bool:
    """Whether a text is JSON, or has regular rows."""
    if is_json(content):
        return True
    delimiter, regularity = delimiter_of(content)
    if regularity < _REGULAR:
        return False
    # Prose has commas too, but each has a space after it.
    start = content[: 20 * _SAMPLE]
    bare = start.count(delimiter) - start.count(f"{delimiter} ") * (delimiter in ",;")
    first = start.lstrip().partition("\n")[0].split(delimiter)
    indents = start.count(f"\n{delimiter}")
    return 2 * (bare - indents) >= min(start.count("\n"), 10) > 0 or all(map(is_known_name, first))


def parse_table(content: str, text: str | None = None, author: str | None = None) -> Table:
    """The table in `content`. `text` and `author` are a column's name or number, if they are known.

    Where the columns are in doubt, the error names `--text-column` or `--author-column`.
    """
    if not is_json(content):
        delimiter, _ = delimiter_of(content)
        return _from_grid(list(split_rows(content, delimiter)), delimiter, text, author)
    try:
        value = parse_json(content)
        if grid := as_grid(value):
            return _from_grid(grid, "\t", text, author)
        records = list(flattened(value))
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    blank = dict.fromkeys((name for record in records for name in record), "")
    if len(blank) > _SAMPLE:
        raise InputError(f"the records have over {_SAMPLE} different fields, so they make no table")
    rows = [record if len(record) == len(blank) else blank | record for record in records]
    return _table(list(blank), rows, text, author)


def _from_grid(
    grid: list[list[str]], delimiter: str, text: str | None, author: str | None
) -> Table:
    names, grid = headed(grid, delimiter)

    def named(cells: list[str]) -> Row:
        return dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))

    sample = _spread(grid)
    whole = [cells for cells in sample if len(cells) <= len(names)] or sample
    text = text_column(_samples(names, list(map(named, whole))), text)
    at, width = names.index(text), len(names)
    rows = [
        named(row if len(row) <= width else rejoined(row, width, at, delimiter)) for row in grid
    ]
    return _table(names, rows, text, author)


def _table(names: list[str], rows: list[Row], text: str | None, author: str | None) -> Table:
    samples = _samples(names, _spread(rows))
    text = text_column(samples, text)
    return Table(tuple(names), rows, text, author_column(samples, text, author))


def _spread(rows: list[T]) -> list[T]:
    return rows[:: 1 + len(rows) // _SAMPLE]


def _samples(names: list[str], rows: list[Row]) -> dict[str, list[str]]:
    if not rows or not names:
        raise InputError("the table has no rows")
    return {name: [row[name] for row in rows] for name in names}
