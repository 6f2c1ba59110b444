"""A worksheet or an answer sheet as plain text, for a fixed-width font."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from rich.cells import cell_len

from cryptotui.setter.worksheet import Cell, SheetSection, SheetTable, cut

WIDTH = 78
_BLANK = "_"
_WORD_GAP = "  "
_FIGURE = 7
"""The width of a column of the score table."""


def as_text(title: str, sections: Iterable[SheetSection]) -> str:
    """The sheet, at most WIDTH columns wide."""
    lines = [*wrap(title, WIDTH), "=" * min(cell_len(title), WIDTH)]
    for section in sections:
        lines += ["", "", *wrap(section.heading, WIDTH)] if section.heading else [""]
        lines += [
            line for label in section.lines for line in (f"{label} ".ljust(WIDTH, _BLANK), "")
        ]
        lines += [line for note in section.notes for line in wrap(note, WIDTH)]
        for paragraph in section.plaintext.splitlines():
            lines += ["", *wrap(paragraph, WIDTH)]
        lines += _blanks(section.words)
        if section.boxes:
            lines += ["", *wrap("Keyword:" + " [_]" * section.boxes, WIDTH)]
        for table in section.tables:
            lines += _table(table)
        if section.score_table:
            lines += ["", *_score_table(section.score_table)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _blanks(words: list[list[Cell]]) -> Iterator[str]:
    """Pairs of lines: the blanks to fill, and the ciphertext under them."""
    width = max((cell_len(cell.below) for word in words for cell in word), default=1)
    upper = lower = ""
    for word in cut(words, WIDTH // (width + 1)):
        above = [c.below if c.above is None else c.above or _BLANK * width for c in word]
        top, bottom = _row(above, width), _row([cell.below for cell in word], width)
        if upper and cell_len(upper + top) > WIDTH:
            yield from ("", upper, lower)
            upper = lower = ""
        upper += top + _WORD_GAP
        lower += bottom + _WORD_GAP
    if upper:
        yield from ("", upper, lower)


def _table(table: SheetTable) -> Iterator[str]:
    margin = max(map(len, table.rows)) + 2
    width = max(cell_len(entry) for row in table.rows.values() for entry in row)
    for part in table.parts(max(1, (WIDTH - margin + 1) // (width + 1))):
        yield from ("", part.caption) if part.caption else ("",)
        for label, row in part.rows.items():
            yield label.ljust(margin) + _row([entry or _BLANK * width for entry in row], width)


def _score_table(rows: list[list[str]]) -> Iterator[str]:
    """Names on the left, and columns of figures or of blanks for them."""
    margin = max(cell_len(name) for name, *_ in rows) + 2
    for name, *figures in rows:
        entries = [figure or _BLANK * (_FIGURE - 1) for figure in figures]
        yield name + " " * (margin - cell_len(name)) + _row(entries, _FIGURE)


def _row(entries: list[str], width: int) -> str:
    return "".join(" " * (width - cell_len(entry)) + entry + " " for entry in entries)
