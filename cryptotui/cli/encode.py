"""`cryptotui encode`: a plaintext becomes a puzzle."""

from dataclasses import replace
from random import Random

import click

from cryptotui.cli.setting import Setting, setting_options
from cryptotui.cli.source import file_argument
from cryptotui.errors import InputError
from cryptotui.formats.clues import write_clues
from cryptotui.formats.files import read_text
from cryptotui.formats.pack.read import is_pack
from cryptotui.formats.text import clean
from cryptotui.puzzle.printing import printed
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.fairness import review
from cryptotui.solver.tempered import TemperedEngine


@click.command()
@file_argument()
@click.option("--lines", is_flag=True, help="Make a puzzle of each line.")
@click.option("--pack", is_flag=True, help="Print a pack, with hidden answers, as -o writes it.")
@click.option("--title", default="", help="A title for the puzzle, in a pack.")
@click.option("--note", "notes", multiple=True, help="A note for the player, in a pack.")
@click.option("--check/--no-check", default=True, help="Warn of a second good reading.")
@setting_options
def command(
    file: str,
    lines: bool,
    pack: bool,
    title: str,
    notes: tuple[str, ...],
    check: bool,
    setting: Setting,
) -> None:
    """Encipher a text of your own.

    Prints the ciphertext alone. With --pack or -o it writes a pack, which keeps the answer and
    the difficulty too. No letter stands for itself.
    """
    as_pack = pack or setting.output is not None
    if (title or notes) and not as_pack:
        raise InputError("only a pack has titles and notes: add --pack or -o")
    text = clean(read_text(file))
    if is_pack(text):
        raise InputError("this is a pack, not a plaintext: to add to it, name it with -o")
    recipe, rng = setting.recipe(text), Random(setting.seed)
    engine = TemperedEngine(recipe.model)
    puzzles = []
    for where, plaintext in _plaintexts(text, lines):
        try:
            puzzle = recipe.compose(plaintext, rng)
        except InputError as error:
            raise InputError(f"{where}{error}") from None
        wanted = set(recipe.model.alphabet.only_letters(recipe.given))
        if absent := sorted(wanted - set(puzzle.clues.values())):
            click.echo(f"Warning: {where}the text has no {' or '.join(absent)} to give.", err=True)
        if check and not (found := review(puzzle, engine)).fair:
            click.echo(f"Warning: {where}{found.complaint}.", err=True)
        puzzles.append(replace(puzzle, title=title, notes=(*notes, *puzzle.notes)))
    if as_pack:
        setting.deliver(puzzles)
    else:
        click.echo("\n".join(map(_bare, puzzles)))


def _plaintexts(text: str, lines: bool) -> list[tuple[str, str]]:
    """Each plaintext, after the words that place it in a message."""
    if not lines:
        return [("", text)]
    return [(f"line {n}: ", line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]


def _bare(puzzle: Puzzle) -> str:
    """The puzzle as a newspaper prints it."""
    ciphertext = printed(puzzle.ciphertext).replace("\n", "\n\n")
    return f"{ciphertext}\nClue: {', '.join(write_clues(puzzle))}" if puzzle.clues else ciphertext
