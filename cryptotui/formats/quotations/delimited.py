"""The cells of a CSV file, whatever divides them, and the header among its rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from cryptotui.formats.quotations.columns import is_known_name, prose_score

_DELIMITERS = "\t;,|~"
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*[\r\n]+', re.I)
"""The line by which Excel is told the delimiter."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SENTENCE_GOES_ON = re.compile(r" (?:I\b|[^\W\dA-Z_])")
_SAMPLE, _MOST_TITLE_ROWS = 200, 10
_SENTENCE = 0.35


def delimiter_of(text: str) -> tuple[str, float]:
    """What best divides the rows, and the share of them that it gives the usual width."""
    if declared := _DECLARED.match(text):
        return declared[1], 1.0
    regularity = {}
    for delimiter in _DELIMITERS:
        rows = list(islice(split_rows(text, delimiter), _SAMPLE))
        rows = rows[_named_header(rows) or 0 :]
        width, count = _usual_width(rows, delimiter)
        if width > 1:
            regularity[delimiter] = count / len(rows)
    return max(regularity.items(), key=lambda pair: pair[1], default=(",", 0.0))


def split_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """The cells of each row that has any."""
    return (row for row in _records(text, delimiter) if "".join(row).strip())


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """A line whose quotation marks are not CSV's keeps them, and swallows no other line."""
    start = end = declared.end() if (declared := _DECLARED.match(text)) else 0
    padded = re.compile(rf'{re.escape(delimiter)} +"[^"\n]*"(?:{re.escape(delimiter)}|\r|$)', re.M)
    spaced = f'{delimiter}"' not in text and padded.search(text, 0, 100 * _SAMPLE) is not None

    def lines(position: int) -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text, position):
            end = line.end()
            yield line[0]

    while start < len(text):
        reader = csv.reader(lines(start), delimiter=delimiter, skipinitialspace=spaced, strict=True)
        try:
            for row in reader:
                start = end
                yield row
        except csv.Error:
            yield next(lines(start)).rstrip("\r\n").split(delimiter)
            start = end


def headed(rows: list[list[str]], delimiter: str) -> tuple[list[str], list[list[str]]]:
    """The names of the columns, and the rows below them. A title above the header is dropped."""
    if (at := _named_header(rows)) is None:
        width, _ = _usual_width(rows[:_SAMPLE], delimiter)
        if len(rows) < 2 or any(prose_score(cell) > _SENTENCE / 2 for cell in rows[0]):
            return [str(number) for number in range(1, width + 1)], rows
        at = 0
    names: list[str] = []
    for number, cell in enumerate(map(str.strip, rows[at]), 1):
        names.append(cell if cell and cell not in names else str(number))
    return names, [row for row in rows[at + 1 :] if row != rows[at]]


def rejoined(row: list[str], width: int, text: int, delimiter: str) -> list[str]:
    """A row typed by hand is too wide if its text has a comma, and no quotation marks."""
    row = row.copy()
    while len(row) > width and row[text + 1].lstrip("\"'”’").startswith(" "):
        row[text : text + 2] = [row[text] + delimiter + row[text + 1]]
    return row


def _named_header(rows: Sequence[Sequence[str]]) -> int | None:
    """Of the first rows that hold no sentence, the one with the most well-known column names."""
    known = {
        at: (sum(map(is_known_name, row)), len(row))
        for at, row in enumerate(rows[:_MOST_TITLE_ROWS])
        if all(prose_score(cell) < _SENTENCE for cell in row)
    }
    best = max(known, key=known.__getitem__, default=None)
    return best if best is not None and known[best][0] else None


def _usual_width(rows: Sequence[Sequence[str]], delimiter: str) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it. A sentence's commas part none."""
    widths = Counter(
        len(row)
        - (delimiter in ",;") * sum(bool(_SENTENCE_GOES_ON.match(cell)) for cell in row[1:])
        for row in rows
    )
    return max(widths.items(), key=lambda pair: (pair[1], -pair[0]), default=(1, 0))
