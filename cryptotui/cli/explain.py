"""`cryptotui explain`."""

import json
import shutil
import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import click

from cryptotui.cli.engine_options import lang_option, model_option, seed_option
from cryptotui.cli.jobs import Job, JobList, json_option, lines_option, source_of
from cryptotui.cli.source import file_argument, puzzle_option, reader_options
from cryptotui.engines import choose_engine, choose_model
from cryptotui.errors import InputError
from cryptotui.formats.clues import named
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Source, puzzle_of
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.model import Model, load_model
from cryptotui.phrasing import shortened
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.printing import printed, spelled
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Engine, finish
from cryptotui.solver.solution import Solution, percent
from cryptotui.solver.weighing import weigh
from cryptotui.tutor.step import Step
from cryptotui.tutor.tutor import Tutor
from cryptotui.tutor.wording import GAP, cipher_spans, unflagged

WIDEST = 100
QUOTED = 200
"""The cells of a long text that are shown after each step."""
OPENING = 600
"""Those that are shown before the steps, and of the reading after them."""
LEAD_IN = 40
"""Those that are shown before a step's place, where that is too far in for the opening."""
INDENT = " " * 4
CIPHER = "cyan"
"""The colour of ciphertext, which is otherwise in capitals just as plain words are."""


class WriteUp(NamedTuple):
    """A puzzle, and the way through it."""

    puzzle: Puzzle
    model: Model
    key: Key
    steps: list[Step]
    solution: Solution | None
    """Where the key came from, unless it was stored."""

    @property
    def plaintext(self) -> str:
        """The text that the steps arrive at."""
        if self.solution and self.solution.best.key == self.key:
            return self.solution.plaintext
        return self.puzzle.ciphertext.read(self.key.letters)


@click.command()
@file_argument()
@json_option
@lines_option
@puzzle_option
@reader_options
@model_option
@lang_option
@seed_option
def command(
    file: str,
    json_lines: bool,
    lines: bool,
    number: int | None,
    options: ReadOptions,
    model: str | None,
    lang: str | None,
    seed: int,
) -> None:
    """Show how a person would solve the cryptograms in FILE, or in standard input for -."""
    engine, chosen = choose_engine(model=model, lang=lang), choose_model(model, lang)
    batch = JobList.read([file], options, lines, number)

    def explain(job: Job) -> str | InputError:
        try:
            write_ups = list(_write_ups(source_of(job, options), chosen, engine, seed))
        except InputError as error:
            return error
        if json_lines:
            return "\n".join(map(_as_json, write_ups))
        return "\n\n".join("\n".join(_as_text(write_up)) for write_up in write_ups)

    batch.report(map(explain, batch.jobs.values()), json_lines)


def _write_ups(source: Source, model: Model | None, engine: Engine, seed: int) -> Iterator[WriteUp]:
    """One for each key. The solver is asked only for a key or a language that is not stored."""
    stored = puzzle_of(source)
    if stored.answer and model is None and stored.language in LANGUAGES:
        model = load_model(stored.language)
    if stored.answer and model:
        yield _write_up(stored, model, stored.answer, None)
        return
    for solution in finish(weigh(source, engine, seed)):
        found = model or load_model(solution.language.code)
        key = stored.answer or solution.best.key
        yield _write_up(solution.puzzle, found, key, None if stored.answer else solution)


def _write_up(puzzle: Puzzle, model: Model, key: Key, solution: Solution | None) -> WriteUp:
    turns = () if solution and solution.diagnosis else Tutor(puzzle, model).walk(key)
    steps = [turn.step for turn in turns]
    return WriteUp(puzzle, model, key, steps, solution)


def _as_json(write_up: WriteUp) -> str:
    symbols, solution = write_up.puzzle.ciphertext.symbols, write_up.solution
    steps = [
        {
            "technique": step.technique,
            "reason": unflagged(step.told.reason),
            "word": spelled(write_up.puzzle.ciphertext, step.word) or None,
            "letters": {symbols[symbol]: letter for symbol, letter in step.letters.items()},
            "probability": round(step.chance, 4),
        }
        for step in write_up.steps
    ]
    fields = {
        "steps": steps,
        "given": {symbols[symbol]: letter for symbol, letter in write_up.puzzle.clues.items()},
        "plaintext": write_up.plaintext,
        "confidence": round(solution.confidence, 4) if solution else None,
        "warning": (solution and solution.warning) or None,
        "cipher": solution.cipher if solution else write_up.puzzle.family.name,
        "evidence": (solution and solution.evidence) or None,
        "language": write_up.model.language.code,
        "title": write_up.puzzle.title,
    }
    return json.dumps(fields)


def _as_text(write_up: WriteUp) -> Iterator[str]:
    puzzle, solution = write_up.puzzle, write_up.solution
    text, known = puzzle.ciphertext, dict(puzzle.clues)
    if puzzle.title:
        yield click.style(puzzle.title, dim=True)
    yield click.style(_wrapped(shortened(printed(text), OPENING)), fg=CIPHER)
    if solution and solution.diagnosis:
        yield _wrapped(f"{solution.evidence} There are steps to show only for a substitution.")
        if solution.plaintext:
            yield "\n" + click.style(_wrapped(shortened(solution.plaintext, OPENING)), bold=True)
        return
    if known:
        yield f"Given: {_pairs(puzzle, known)}"
    if solution and solution.warning:
        warning = f"Warning: {solution.warning} These steps lead only to the solver's best guess."
        yield click.style(_wrapped(warning), fg="yellow")
    for count, step in enumerate(write_up.steps, 1):
        known |= step.letters
        reading = text.read([known.get(symbol, GAP) for symbol in range(len(text.symbols))])
        title = click.style(f"{count:>2}. {step.technique.capitalize()}", bold=True)
        yield f"\n{title}: {_pairs(puzzle, dict(step.letters))}"
        yield from _coloured(step.told.reason)
        if count < len(write_up.steps):
            yield click.style(_wrapped(_around(reading, step.told.cells), INDENT), dim=True)
    yield "\n" + click.style(_wrapped(shortened(write_up.plaintext, OPENING)), bold=True)
    if solution and not solution.warning:
        yield f"The solver's confidence in this reading is {percent(solution.confidence)}."


def _pairs(puzzle: Puzzle, letters: dict[int, str]) -> str:
    symbols = puzzle.ciphertext.symbols
    return " ".join(
        f"{click.style(named(symbols[s]), fg=CIPHER)}={named(c)}" for s, c in letters.items()
    )


def _coloured(sentence: str) -> Iterator[str]:
    """The lines of a tutor's sentence, with its ciphertext in colour."""
    text, end = unflagged(sentence), 0
    cipher = {at for span in cipher_spans(sentence) for at in span}
    for line in _wrapped(text, INDENT).splitlines():
        start = text.index(line.lstrip(" "), end)
        end = start + len(line.lstrip(" "))
        runs = groupby(range(start, end), cipher.__contains__)
        parts = ((is_cipher, "".join(text[at] for at in run)) for is_cipher, run in runs)
        yield INDENT + "".join(click.style(p, fg=CIPHER) if styled else p for styled, p in parts)


def _around(reading: str, cells: frozenset[int]) -> str:
    """The opening of a reading or, if a step looks at none of that, the part where it does."""
    first = min(cells)
    start = 0 if first < QUOTED - LEAD_IN else max(min(first - LEAD_IN, len(reading) - QUOTED), 0)
    return ("…" if start else "") + shortened(reading[start:], QUOTED)


def _wrapped(text: str, indent: str = "") -> str:
    width = min(max(shutil.get_terminal_size().columns, 40), WIDEST)
    return textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent)
