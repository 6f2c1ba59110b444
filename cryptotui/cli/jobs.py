"""The puzzles of a file as a batch of jobs, in which a bad one stops only itself."""

import json
import sys
from collections.abc import Iterable
from typing import NamedTuple

import click

from cryptotui.cli.progress import solving_progress
from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack, read_text
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Pack
from cryptotui.formats.reader import read_puzzle
from cryptotui.puzzle.puzzle import Puzzle

Job = str | Puzzle | InputError
"""A line that is still to be read, or what came of reading a pack's entry."""

json_option = click.option(
    "--json", "json_lines", is_flag=True, help="Print a line of JSON for each puzzle."
)
lines_option = click.option("--lines", is_flag=True, help="Take each line as one puzzle.")


class Batch(NamedTuple):
    """Jobs by their number in the file."""

    unit: str
    """What the numbers count: "line" or "puzzle"."""
    jobs: dict[int, Job]

    @classmethod
    def read(cls, file: str, options: ReadOptions, lines: bool, number: int | None) -> "Batch":
        """Each line of a file, or each puzzle, or the one puzzle of this number."""
        if lines and number is not None:
            raise InputError("--puzzle picks from a pack, so it cannot go with --lines")
        if lines:
            numbered = enumerate(read_text(file).splitlines(), start=1)
            return cls("line", {place: line for place, line in numbered if line.strip()})
        pack = open_pack(file, options)
        if number is not None or len(pack) == 1:
            return cls("puzzle", {number or 1: pack[pack.choose(number)]})
        return cls("puzzle", {index + 1: _entry(pack, index) for index in range(len(pack))})

    def report(self, results: Iterable[str | InputError], json_lines: bool) -> None:
        """Print each job's result as it comes, and exit with status 2 if any was an error."""
        failed = False
        with solving_progress(len(self.jobs)) as advance:
            for count, (place, result) in enumerate(zip(self.jobs, results, strict=True)):
                if isinstance(result, str):
                    click.echo("\n" * (count > 0 and not json_lines) + result, sys.stdout)
                elif len(self.jobs) == 1 and self.unit == "puzzle":
                    raise result
                else:
                    failed = True
                    click.echo(f"Error: {self.unit} {place}: {result}", sys.stderr)
                    if json_lines:
                        click.echo(json.dumps({"error": str(result), self.unit: place}), sys.stdout)
                advance()
        if failed:
            sys.exit(2)


def puzzle_of(job: Job, options: ReadOptions) -> Puzzle:
    """The job's puzzle. Raises InputError if it has none."""
    if isinstance(job, InputError):
        raise job
    return read_puzzle(job, options) if isinstance(job, str) else job


def _entry(pack: Pack, index: int) -> Job:
    try:
        return pack[index]
    except InputError as error:
        return error
