"""`cryptotui solve`."""

import json
import sys
from dataclasses import dataclass
from typing import NamedTuple

import click

from cryptotui.cli.batch import in_order
from cryptotui.cli.classic_options import ClassicOptions, classic_options
from cryptotui.cli.engine_options import engine_options, seed_option
from cryptotui.cli.progress import solving_progress
from cryptotui.cli.report import as_json, as_text
from cryptotui.cli.source import file_argument, puzzle_option, reader_options
from cryptotui.engines import choose_engine
from cryptotui.errors import InputError
from cryptotui.formats.files import open_pack, read_text
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Pack
from cryptotui.formats.reader import read_puzzle
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Engine, Task, finish

Job = str | Puzzle | InputError
"""A line that is still to be read, or what came of reading a pack's entry."""


class Choice(NamedTuple):
    """What `choose_engine` takes. Each process maps the model for itself."""

    engine: str
    model: str | None
    lang: str | None


@dataclass(frozen=True)
class Solver:
    """Turns a job into the text to print."""

    choice: Choice
    classic: ClassicOptions
    options: ReadOptions
    seed: int
    as_json: bool

    @property
    def engine(self) -> Engine:
        """The chosen engine."""
        return self.classic.applied_to(choose_engine(*self.choice))

    def __call__(self, job: Job) -> str | InputError:
        if isinstance(job, InputError):
            return job
        try:
            puzzle = read_puzzle(job, self.options) if isinstance(job, str) else job
            task = Task(puzzle, seed=self.seed, record=self.classic.record)
            solution = finish(self.engine.search(task))
        except InputError as error:
            return error
        self.classic.show_trace(solution, err=self.as_json)
        return as_json(solution) if self.as_json else as_text(solution)


@click.command()
@file_argument()
@click.option("--json", "json_lines", is_flag=True, help="Print a line of JSON for each puzzle.")
@click.option("--lines", is_flag=True, help="Take each line as one puzzle.")
@click.option(
    "--jobs", "workers", type=click.IntRange(1, 256), default=1, metavar="N", help="Use N cores."
)
@puzzle_option
@reader_options
@engine_options
@seed_option
@classic_options
def command(
    file: str,
    json_lines: bool,
    lines: bool,
    workers: int,
    number: int | None,
    options: ReadOptions,
    engine: str,
    model: str | None,
    lang: str | None,
    seed: int,
    classic: ClassicOptions,
) -> None:
    """Solve the cryptograms in FILE, or in standard input for -."""
    if lines and number is not None:
        raise InputError("--puzzle picks from a pack, so it cannot go with --lines")
    solver = Solver(Choice(engine, model, lang), classic, options, seed, json_lines)
    _ = solver.engine  # A bad model stops everything, where a bad puzzle stops only itself.
    unit, jobs = ("line", _lines(file)) if lines else ("puzzle", _puzzles(file, options, number))
    _announce_compiling()
    results = in_order(solver, list(jobs.values()), 1 if classic.record else workers)
    failed = False
    with solving_progress(len(jobs)) as advance:
        for count, (place, result) in enumerate(zip(jobs, results, strict=True)):
            if isinstance(result, str):
                click.echo("\n" * (count > 0 and not json_lines) + result, sys.stdout)
            elif len(jobs) == 1 and not lines:
                raise result
            else:
                failed = True
                click.echo(f"Error: {unit} {place}: {result}", sys.stderr)
                if json_lines:
                    click.echo(json.dumps({"error": str(result), unit: place}), sys.stdout)
            advance()
    if failed:
        sys.exit(2)


def _lines(file: str) -> dict[int, Job]:
    numbered = enumerate(read_text(file).splitlines(), start=1)
    return {number: line for number, line in numbered if line.strip()}


def _puzzles(file: str, options: ReadOptions, number: int | None) -> dict[int, Job]:
    pack = open_pack(file, options)
    if number is not None or len(pack) == 1:
        return {number or 1: pack[pack.choose(number)]}
    return {index + 1: _entry(pack, index) for index in range(len(pack))}


def _entry(pack: Pack, index: int) -> Job:
    try:
        return pack[index]
    except InputError as error:
        return error


def _announce_compiling() -> None:
    from cryptotui.solver.kernels.jit import is_first_run

    if sys.stderr.isatty() and is_first_run():
        click.echo("Compiling the solver, which takes some seconds the first time only…", err=True)
