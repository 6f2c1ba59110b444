"""`cryptotui matrix`: the transition matrix, as a heat map or as CSV."""

import csv
import sys

import click

from cryptotui.formats.text import harmless
from cryptotui.language.transitions.heat import FLOORS, RAMP, SHADES, levels
from cryptotui.language.transitions.matrix import Matrix, load_matrix
from cryptotui.language.transitions.symbols import SPACE

_MARGINS = 11
"""The columns of a row's label and of its likeliest pair."""


@click.command()
@click.option(
    "--model",
    metavar="NAME|PATH",
    help="war-and-peace (the default), alice, a folder from `train`, or a CSV file.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the probabilities as CSV.")
def command(model: str | None, as_csv: bool) -> None:
    """Draw the classic engine's transition matrix."""
    matrix = load_matrix(model)
    if as_csv:
        _print_csv(matrix)
    else:
        _draw(matrix)


def _print_csv(matrix: Matrix) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    labels = list(matrix.labels)
    if SPACE in matrix.alphabet and not matrix.merges_spaces:
        labels[matrix.alphabet.index(SPACE)] = "space"
    writer.writerow(["from", *labels])
    for label, row in zip(labels, matrix.probabilities.tolist(), strict=True):
        writer.writerow([label, *(f"{probability:.8g}" for probability in row)])


def _draw(matrix: Matrix) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    coloured = console.color_system in ("256", "truecolor") and not console.no_color
    wide = 2 if 2 * len(matrix.labels) + _MARGINS <= console.width else 1
    cells = [
        Text("█" * wide, colour) if coloured else Text(shade * wide)
        for shade, colour in zip(SHADES, RAMP, strict=True)
    ]
    title = f" in {harmless(matrix.title)}" if matrix.title else ""
    size = f", {matrix.reference_letters:,} letters" if matrix.reference_letters else ""
    console.print(f"P(column follows row){title}{size}\n", style="bold")
    console.print("  " + (" " * (wide - 1)).join(matrix.labels), style="bold")
    for row, shown in enumerate(levels(matrix.probabilities).tolist()):
        likeliest = matrix.probabilities[row].argmax()
        pair = matrix.labels[row] + matrix.labels[likeliest]
        note = f"  {pair} {matrix.probabilities[row, likeliest]:.2f}"
        label = (f"{matrix.labels[row]} ", "bold")
        console.print(Text.assemble(label, *(cells[level] for level in shown), note))
    legend = (
        Text.assemble(cell, f" {floor:.1%}".replace(".0", ""))
        for cell, floor in zip(cells[1:], FLOORS, strict=True)
    )
    console.print("\nAt least", Text("  ").join(legend))
    space = ""
    if SPACE in matrix.alphabet:
        meaning = "any run of non-letters" if matrix.merges_spaces else "the space"
        space = f"{matrix.labels[matrix.alphabet.index(SPACE)]} is {meaning}. "
    console.print(f"{space}On the right: each row's likeliest pair.")
