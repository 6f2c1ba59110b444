"""A worksheet or an answer sheet as one HTML page that loads nothing and runs nothing."""

from collections.abc import Iterable, Iterator
from html import escape

from rich.cells import cell_len

from cryptotui.setter.worksheet import Cell, SheetSection, SheetTable

_COLUMNS = 28
"""The widest table that fits the page."""
_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
@page { margin: 15mm }
body { font: 11pt/1.4 Georgia, serif; color: #000; background: #fff; overflow-wrap: anywhere }
@media screen { body { max-width: 185mm; margin: 2em auto; padding: 0 1em } }
h1 { font-size: 18pt; margin: 0 }
h2 { font-size: 12pt; margin: 0 0 .2em }
section { break-inside: avoid; border-top: 1px solid; margin-top: 1.3em; padding-top: .6em }
p { margin: .2em 0; white-space: pre-line }
.cipher, .plain, table { font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace }
.plain { margin: .5em 0 }
.cipher { font-size: 12pt; margin: .3em 0 .8em; word-spacing: .5em }
.word { display: inline-block; margin-top: .4em }
.word span { display: inline-block; min-width: 1.3em; margin: 0 .08em; text-align: center }
.word span::before { content: attr(data-plain) "\\200b"; display: block; padding-top: .35em;
  font-weight: bold; border-bottom: 1px solid }
.long .word { margin-right: .4em }
.long .word span { min-width: 1.7em }
.cipher .word .mark { min-width: .6em }
.word .mark::before { border-color: transparent }
.table { overflow-x: auto }
table { border-collapse: collapse; font-size: 9.5pt; margin-top: .5em; white-space: nowrap }
caption, th { font: italic 9.5pt Georgia, serif; text-align: left }
th { width: 12mm; min-width: 12mm }
td { border: 1px solid #777; width: 5.6mm; height: 5.6mm; padding: 0; text-align: center }
tr:first-child td { font-weight: bold }
.figures td { padding: 0 1.5mm }
.cover { border: 0; break-inside: auto; break-after: page; margin-top: 0; padding-top: 0 }
.cover p { margin: .35em 0 }
.cover .line { display: flex; gap: .6em; margin: 1.1em 0 }
.line::after { content: ""; flex: 1; border-bottom: 1px solid }
.ledger { width: 100%; margin-top: 1em; font: 10pt Georgia, serif }
.ledger td { width: 20mm; padding: 0 2mm; text-align: right }
.ledger td:first-child { width: auto; text-align: left }
.ledger tr:last-child { font-weight: bold }
.boxes { margin: .6em 0; font-weight: bold }
.boxes span { display: inline-block; width: 8mm; height: 8mm; margin-left: 1mm;
  border: 1.5px solid; vertical-align: middle }
</style>"""
# Pages come apart when a team shares out the questions.
_TEAM_ON_EACH_PAGE = """\
<style>
@page { @top-right { content: "Team ____________________"; font: 9pt Georgia, serif }
  @bottom-center { content: counter(page) " of " counter(pages); font: 9pt Georgia, serif } }
@page :first { @top-right { content: none } }
</style>"""


def as_html(title: str, sections: Iterable[SheetSection]) -> str:
    """The sheet. The ciphertext stays text, in reading order."""
    lines = [_HEAD, f"<title>{escape(title)}</title>", f"<h1>{escape(title)}</h1>"]
    for section in sections:
        if section.is_cover:
            lines.insert(1, _TEAM_ON_EACH_PAGE)
        lines.append('<section class="cover">' if section.is_cover else "<section>")
        if section.heading:
            lines.append(f"<h2>{escape(section.heading)}</h2>")
        lines += [f'<p class="line">{escape(label)}</p>' for label in section.lines]
        lines += [f"<p>{escape(note)}</p>" for note in section.notes]
        if section.plaintext:
            lines.append(f'<p class="plain">{escape(section.plaintext)}</p>')
        if section.words:
            is_long = any(cell_len(cell.below) > 1 for word in section.words for cell in word)
            classes = "cipher long" if is_long else "cipher"
            lines += [f'<div class="{classes}">', *map(_word, section.words), "</div>"]
        if section.boxes:
            lines.append(f'<p class="boxes">Keyword {"<span></span>" * section.boxes}</p>')
        for table in section.tables:
            lines += ['<div class="table">', *_table(table), "</div>"]
        if section.score_table:
            rows = (f"<tr>{_entries(row)}</tr>" for row in section.score_table)
            lines += ['<table class="ledger">', *rows, "</table>"]
        lines.append("</section>")
    return "\n".join([*lines, "</html>\n"])


def _word(cells: list[Cell]) -> str:
    return f'<span class="word">{"".join(map(_cell, cells))}</span>'


def _cell(cell: Cell) -> str:
    if cell.above is None:
        return f'<span class="mark">{escape(cell.below)}</span>'
    given = f' data-plain="{escape(cell.above)}"' if cell.above else ""
    return f"<span{given}>{escape(cell.below)}</span>"


def _table(table: SheetTable) -> Iterator[str]:
    for part in table.parts(_COLUMNS):
        is_wide = all(len(entry) > 2 for row in part.rows.values() for entry in row)
        yield '<table class="figures">' if is_wide else "<table>"
        if part.caption:
            yield f"<caption>{escape(part.caption)}</caption>"
        for label, row in part.rows.items():
            yield f'<tr><th scope="row">{escape(label)}</th>{_entries(row)}</tr>'
        yield "</table>"


def _entries(row: list[str]) -> str:
    return "".join(f"<td>{escape(entry)}</td>" for entry in row)
