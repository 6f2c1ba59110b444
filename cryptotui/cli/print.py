"""`cryptotui print`: a worksheet, or its answer sheet."""

from pathlib import Path

import click

from cryptotui.cli.engine_options import model_option
from cryptotui.cli.output import emit, output_option, refuse_existing
from cryptotui.cli.source import chosen_indexes, file_argument, minutes_option, reader_options
from cryptotui.engines import choose_model
from cryptotui.formats.files import DAILY, open_pack
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Source
from cryptotui.formats.text import harmless
from cryptotui.language.model import Model
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter import worksheet
from cryptotui.setter.exam import paper
from cryptotui.setter.exam.questions import UNTITLED, as_exam, is_exam
from cryptotui.setter.exam.rules import MINUTES
from cryptotui.setter.sheet_html import as_html
from cryptotui.setter.sheet_text import as_text
from cryptotui.solver.engine import finish
from cryptotui.solver.tempered import TemperedEngine


@click.command()
@file_argument(DAILY)
@click.option(
    "--puzzle",
    "numbers",
    metavar="N",
    help="Which puzzles of a pack, like 3 or 8-14,20. By default all, or today's of a daily pack.",
)
@click.option("--answers", is_flag=True, help="Print the answer sheet, not the worksheet.")
@click.option("--html", is_flag=True, help="A web page, not text. Implied by -o NAME.html.")
@click.option("--title", help="The heading, in place of the pack's title.")
@click.option("--test", is_flag=True, help="Lay it out as a test, even if it has no points.")
@minutes_option
@model_option
@output_option
@reader_options
def command(
    file: str,
    numbers: str | None,
    answers: bool,
    html: bool,
    title: str | None,
    test: bool,
    minutes: int | None,
    model: str | None,
    output: Path | None,
    options: ReadOptions,
) -> None:
    """Make a worksheet or a test, or its answer sheet, for paper."""
    refuse_existing(output, "remove it, or name another")
    pack = open_pack(file, options)
    chosen = [(pack[index], index + 1) for index in chosen_indexes(pack, numbers)]
    puzzles = [puzzle for puzzle, _ in chosen]
    test = test or is_exam(puzzles)
    title = harmless(title or pack.title or (UNTITLED if test else "Cryptograms"))
    if test:
        questions = as_exam(puzzles, time_first=not is_exam(puzzles))
        chosen = [(question, n) for question, (_, n) in zip(questions, chosen, strict=True)]
        if answers:
            items = paper.answers(chosen, choose_model(model))
        else:
            items = paper.questions(chosen, minutes or pack.minutes or MINUTES)
    elif answers:
        own = choose_model(model)
        items = [item for _, n in chosen for item in _answers(pack.source(n - 1), n, own)]
    else:
        items = [worksheet.question(puzzle, number) for puzzle, number in chosen]
    html = html or (output is not None and output.suffix.lower() in (".html", ".htm"))
    emit((as_html if html else as_text)(f"{title}: answers" if answers else title, items), output)


def _answers(source: Source, number: int, model: Model | None) -> list[worksheet.SheetSection]:
    """A paste may prove to be other puzzles than it seemed."""
    if isinstance(source, Puzzle):
        return [worksheet.answer(source, number, model)]
    from cryptotui.solver.weighing import weigh

    return [
        worksheet.diagnosis(found, number)
        if found.diagnosis
        else worksheet.answer(found.puzzle, number, model)
        for found in finish(weigh(source, TemperedEngine(model), seed=0))
    ]
