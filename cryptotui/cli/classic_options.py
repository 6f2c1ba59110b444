"""The classic engine's own options: when to stop, restarts, the temperature and the trace."""

import csv
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TextIO

import click

from cryptotui.arguments import non_negative
from cryptotui.cli.gathering import gathered
from cryptotui.cli.output import refuse_existing, writing
from cryptotui.errors import InputError
from cryptotui.mcmc.classic.engine import ClassicEngine
from cryptotui.mcmc.trace import Row, trace
from cryptotui.solver.engine import Engine
from cryptotui.solver.solution import Solution

_STEPS = click.IntRange(1, 10**10)
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass
class ClassicOptions:
    """What the flags asked for."""

    proposals: int | None
    accepted: int | None
    restarts: int | None
    temperature: float | None
    trace: bool
    trace_csv: Path | None

    def __post_init__(self) -> None:
        self._traced = 0
        if self.temperature is not None:
            non_negative("--temperature", self.temperature)
        refuse_existing(self.trace_csv, "remove it, or name another --trace-csv")

    @property
    def record(self) -> bool:
        """Whether tasks must be recorded, for `show_trace`."""
        return self.trace or self.trace_csv is not None

    def applied_to(self, engine: Engine) -> Engine:
        """`engine`, set up as the flags ask. The default engine takes none of these options."""
        if isinstance(engine, ClassicEngine):
            temperature = engine.temperature if self.temperature is None else self.temperature
            return ClassicEngine(
                engine.matrix, self.proposals, self.accepted, self.restarts or 0, temperature
            )
        for option in fields(self):
            if getattr(self, option.name) or (option.name, self.temperature) == ("temperature", 0):
                raise InputError(f"--{option.name.replace('_', '-')} needs --engine classic")
        return engine

    def show_trace(self, solution: Solution, err: bool = False) -> None:
        """Print or write a solution's trace, if asked to. `err` keeps standard output for JSON."""
        self._traced += 1
        if self.trace:
            _print(trace(solution), sys.stderr if err else sys.stdout)
        if self.trace_csv:
            _write(trace(solution), self.trace_csv, self._traced)


def _print(rows: Iterable[Row], stream: TextIO) -> None:
    width = shutil.get_terminal_size().columns if stream.isatty() else None
    print("accepted  proposal  log-lik.  reading", file=stream)
    for row in rows:
        line = f"{row.accepted:8} {row.proposal:9} {row.log_likelihood:9.2f}  {row.reading}"
        print(line[:width], file=stream)


def _write(rows: Iterable[Row], path: Path, puzzle: int) -> None:
    with (
        writing(path),
        path.open("x" if puzzle == 1 else "a", encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file)
        if puzzle == 1:
            writer.writerow(("puzzle", *Row._fields))
        writer.writerows(
            (puzzle, accepted, proposal, f"{log_likelihood:.4f}", _as_text(reading))
            for accepted, proposal, log_likelihood, reading in rows
        )


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


classic_options = gathered(
    "classic",
    ClassicOptions,
    click.option(
        "--accepted",
        type=_STEPS,
        metavar="N",
        help="Classic: stop after N accepted moves. By default 2,000.",
    ),
    click.option("--proposals", type=_STEPS, metavar="N", help="Classic: stop after N proposals."),
    click.option(
        "--restarts",
        type=click.IntRange(0, 10_000),
        metavar="N",
        help="Classic: make N more runs from random keys, and keep the best.",
    ),
    click.option(
        "--temperature",
        type=float,
        metavar="T",
        help="Classic: a hotter chain keeps more bad swaps, and 0 keeps none. By default 1.",
    ),
    click.option("--trace", is_flag=True, help="Classic: print each accepted move's reading."),
    click.option(
        "--trace-csv",
        type=click.Path(path_type=Path),
        metavar="PATH",
        help="Classic: write that trace to a new CSV file.",
    ),
)
"""Gives a command `classic: ClassicOptions`."""
