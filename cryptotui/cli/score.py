"""`cryptotui score`: how likely texts are, as they stand."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import click

from cryptotui.cli.engine_options import engine_options
from cryptotui.engines import choose_engine
from cryptotui.errors import InputError, blaming
from cryptotui.formats.files import describe, read_text
from cryptotui.formats.pack.sections import is_pack
from cryptotui.formats.reader import read_pack
from cryptotui.formats.text import clean
from cryptotui.puzzle.printing import printed

NAME_WIDTH = 44
"""How much of a line is quoted as its name."""


class Sample(NamedTuple):
    """One text to score."""

    name: str
    text: str

    @property
    def letters(self) -> int:
        """How many letters it has."""
        return sum(
            self.text.count(character) for character in set(self.text) if character.isalpha()
        )


@click.command()
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(allow_dash=True, readable=False),
)
@click.option("--lines", is_flag=True, help="Take each line as one text.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each text.")
@engine_options
def command(
    files: tuple[str, ...],
    lines: bool,
    as_json: bool,
    engine: str,
    model: str | None,
    lang: str | None,
) -> None:
    """Print the log-likelihood of texts, to compare them.

    Nothing is deciphered. Higher is likelier; between texts of different lengths, compare the
    figure per letter.
    """
    scorer = choose_engine(engine, model, lang)
    samples = [sample for file in files for sample in _samples(file, lines)]
    if not as_json:
        click.echo("log-likelihood  per letter  letters  text")
    for sample in samples:
        with blaming(sample.name):
            score, letters = scorer.score(sample.text), sample.letters
        if as_json:
            figures = {"log_likelihood": score, "per_letter": score / letters, "letters": letters}
            click.echo(json.dumps({"text": sample.name, **figures}))
        else:
            click.echo(f"{score:14.2f} {score / letters:11.3f} {letters:8}  {sample.name}")


def _samples(file: str, lines: bool) -> list[Sample]:
    samples = [sample for sample in _parts(file, lines) if sample.letters]
    if not samples:
        raise InputError(f"{describe(file)} has no letters to score")
    return samples


def _parts(file: str, lines: bool) -> Iterator[Sample]:
    """The lines of a file, the ciphertexts of a pack, or else the whole file."""
    name, text = describe(file), read_text(file)
    if lines:
        yield from (Sample(line.strip()[:NAME_WIDTH], line) for line in clean(text).splitlines())
    elif is_pack(text):
        for number, puzzle in enumerate(read_pack(text), 1):
            yield Sample(f"{name}, puzzle {number}", printed(puzzle.ciphertext))
    else:
        yield Sample(name, clean(text))
