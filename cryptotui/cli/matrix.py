"""`cryptotui matrix`: the transition matrix, as a heat map or as CSV."""

import csv
import sys

import click

from cryptotui.formats.text import harmless
from cryptotui.language.transitions import BOUNDARY, Matrix, load_matrix
from cryptotui.ui.lab.heat import FLOORS, RAMP, SHADES, levels


@click.command()
@click.option(
    "--model",
    metavar="NAME|PATH",
    help="war-and-peace (the default), alice, or a folder from `train --engine classic`.",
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
    writer.writerow(["from", *matrix.labels])
    for label, row in zip(matrix.labels, matrix.probabilities.tolist(), strict=True):
        writer.writerow([label, *(f"{probability:.8g}" for probability in row)])


def _draw(matrix: Matrix) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    coloured = console.color_system in ("256", "truecolor") and not console.no_color
    cells = [
        Text("██", colour) if coloured else Text(shade * 2)
        for shade, colour in zip(SHADES, RAMP, strict=True)
    ]
    title = harmless(matrix.title)
    console.print(f"P(column follows row) in {title}, {matrix.letters:,} letters\n", style="bold")
    console.print("  " + " ".join(matrix.labels), style="bold")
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
    console.print(f"{BOUNDARY} is any run of non-letters. On the right: each row's likeliest pair.")
