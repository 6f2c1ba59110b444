"""The puzzles of a file as a batch of jobs, in which a bad one stops only itself."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import click

from cryptotui.cli.progress import solving_progress
from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack, read_text
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Pack, Source
from cryptotui.formats.reader import read_one

Job: TypeAlias = "str | Source | InputError"
"""A line that is still to be read, or what came of reading a pack's entry."""

json_option = click.option(
    "--json", "json_lines", is_flag=True, help="Print a line of JSON for each puzzle."
)
lines_option = click.option("--lines", is_flag=True, help="Take each line as one puzzle.")


class JobList(NamedTuple):
    """Jobs by their number in the file."""

    unit: str
    """What the numbers count: "line" or "puzzle"."""
    jobs: dict[int, Job]

    @classmethod
    def read(
        cls, files: Sequence[str], options: ReadOptions, lines: bool, number: int | None
    ) -> "JobList":
        """Each line of the files, or each puzzle, numbered straight through; or one puzzle."""
        if number is not None and (lines or len(files) > 1):
            other = "--lines" if lines else "several files"
            raise InputError(f"--puzzle picks from a pack, so it cannot go with {other}")
        if lines:
            texts = (line for file in files for line in read_text(file).splitlines())
            return cls("line", {at: line for at, line in enumerate(texts, 1) if line.strip()})
        packs = [open_pack(file, options) for file in files]
        if number is not None:
            return cls("puzzle", {number: packs[0].source(packs[0].choose(number))})
        entries = (_entry(pack, index) for pack in packs for index in range(len(pack)))
        return cls("puzzle", dict(enumerate(entries, 1)))

    def report(self, results: Iterable[str | InputError], json_lines: bool) -> None:
        """Print each job's result as it comes, and exit with status 2 if any was an error."""
        failed = printed = False
        with solving_progress(len(self.jobs)) as advance:
            for place, result in zip(self.jobs, results, strict=True):
                if isinstance(result, str):
                    if result:  # It is empty for a puzzle that was pooled with the next.
                        gap = "\n" if printed and not json_lines else ""
                        click.echo(gap + result, sys.stdout)
                        printed = True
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


def source_of(job: Job, options: ReadOptions) -> Source:
    """What the job's puzzle is read from. Raises InputError if it has none."""
    if isinstance(job, InputError):
        raise job
    return read_one(job, options) if isinstance(job, str) else job


def _entry(pack: Pack, index: int) -> Job:
    try:
        return pack.source(index)
    except InputError as error:
        return error
