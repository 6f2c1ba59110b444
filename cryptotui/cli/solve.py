"""`cryptotui solve`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import click

from cryptotui.cli.batch import in_order
from cryptotui.cli.classic_options import ClassicOptions, classic_options
from cryptotui.cli.engine_options import engine_options, neural_options, seed_option
from cryptotui.cli.jobs import Job, JobList, json_option, lines_option, source_of
from cryptotui.cli.progress import shows_solving
from cryptotui.cli.report import as_json, as_text
from cryptotui.cli.source import FILE, puzzle_option, reader_options
from cryptotui.engines import choose_engine, choose_judge
from cryptotui.errors import InputError, JudgeError
from cryptotui.formats.options import ReadOptions
from cryptotui.solver.engine import Engine, finish
from cryptotui.solver.keys_in_text import pooled
from cryptotui.solver.solution import Solution
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.solver.weighing import is_open, weigh

Result = list[Solution] | InputError


class EngineChoice(NamedTuple):
    """What `choose_engine` takes. Each process maps the model for itself."""

    engine: str
    model: str | None
    lang: str | None
    neural: bool
    neural_model: str | None


@dataclass(frozen=True)
class Solver:
    """Solves jobs, in any process, and says what to print for them."""

    choice: EngineChoice
    classic: ClassicOptions
    options: ReadOptions
    seed: int
    as_json: bool
    workers: int = 1
    """The cores that each job may use."""

    @property
    def engine(self) -> Engine:
        """The chosen engine."""
        engine = self.classic.applied_to(choose_engine(*self.choice))
        return (
            replace(engine, workers=self.workers) if isinstance(engine, TemperedEngine) else engine
        )

    def __call__(self, job: Job) -> Result:
        try:
            source = source_of(job, self.options)
            return finish(weigh(source, self.engine, self.seed, self.classic.record))
        except JudgeError:
            raise
        except InputError as error:
            return error

    def pooled(self, jobs: list[Job], results: Iterator[Result]) -> Iterator[Result]:
        """The results, where one that shares a key with the next is left empty, and joins that."""
        engine, held = self.engine, None
        for job, result in zip(jobs, results, strict=True):
            if isinstance(result, list) and not isinstance(job, str | InputError) and is_open(job):
                both = finish(pooled(held, result, engine, self.seed)) if held else result
                if held:
                    yield both[: -len(result)]
                held = both[-len(result) :]
                continue
            if held is not None:
                yield held
            held = None
            yield result
        if held is not None:
            yield held

    def written(self, result: Result, as_one: bool) -> str | InputError:
        """What to print for a job."""
        if isinstance(result, InputError):
            return result
        for solution in result:
            self.classic.show_trace(solution, err=self.as_json)
        if self.as_json:
            return "\n".join(map(as_json, [Solution.of_parts(result)] if as_one else result))
        return "\n\n".join(map(as_text, result))


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@json_option
@lines_option
@click.option(
    "--jobs", "workers", type=click.IntRange(1, 256), default=1, metavar="N", help="Use N cores."
)
@puzzle_option
@reader_options
@engine_options
@neural_options
@seed_option
@classic_options
def command(
    files: tuple[str, ...],
    json_lines: bool,
    lines: bool,
    workers: int,
    number: int | None,
    options: ReadOptions,
    engine: str,
    model: str | None,
    lang: str | None,
    neural: bool,
    neural_model: str | None,
    seed: int,
    classic: ClassicOptions,
) -> None:
    """Solve the cryptograms in each FILE, or in standard input for -."""
    choice = EngineChoice(engine, model, lang, neural, neural_model)
    solver = Solver(choice, classic, options, seed, json_lines)
    _ = solver.engine  # A bad model stops everything, where a bad puzzle stops only itself.
    batch = JobList.read(files, options, lines, number)
    jobs = list(batch.jobs.values())
    solver = replace(solver, workers=max(1, workers // max(len(jobs), 1)))
    if shows_solving(len(jobs)) and (judge := choose_judge(neural, neural_model)):
        with suppress(JudgeError):  # It matters only once a puzzle needs the model.
            judge.prepare()  # A download's bar cannot share the terminal with the batch's.
    results = solver.pooled(jobs, in_order(solver, jobs, 1 if classic.record else workers))
    batch.report((solver.written(result, as_one=lines) for result in results), json_lines)
