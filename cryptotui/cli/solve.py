"""`cryptotui solve`."""

from dataclasses import dataclass
from typing import NamedTuple

import click

from cryptotui.cli.batch import in_order
from cryptotui.cli.classic_options import ClassicOptions, classic_options
from cryptotui.cli.engine_options import engine_options, seed_option
from cryptotui.cli.jobs import Batch, Job, json_option, lines_option, puzzle_of
from cryptotui.cli.report import as_json, as_text
from cryptotui.cli.source import file_argument, puzzle_option, reader_options
from cryptotui.engines import choose_engine
from cryptotui.errors import InputError
from cryptotui.formats.options import ReadOptions
from cryptotui.solver.engine import Engine, Task, finish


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
        try:
            task = Task(puzzle_of(job, self.options), seed=self.seed, record=self.classic.record)
            solution = finish(self.engine.search(task))
        except InputError as error:
            return error
        self.classic.show_trace(solution, err=self.as_json)
        return as_json(solution) if self.as_json else as_text(solution)


@click.command()
@file_argument()
@json_option
@lines_option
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
    solver = Solver(Choice(engine, model, lang), classic, options, seed, json_lines)
    _ = solver.engine  # A bad model stops everything, where a bad puzzle stops only itself.
    batch = Batch.read(file, options, lines, number)
    jobs = list(batch.jobs.values())
    batch.report(in_order(solver, jobs, 1 if classic.record else workers), json_lines)
