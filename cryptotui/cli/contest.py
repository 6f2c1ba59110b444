"""`cryptotui contest`: a timed round."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from cryptotui.cli.output import emit, refuse_existing
from cryptotui.cli.source import FILE, chosen_indexes, minutes_option
from cryptotui.errors import InputError, blaming
from cryptotui.formats.files import describe, open_pack
from cryptotui.formats.pack.write import write_pack
from cryptotui.formats.text import harmless
from cryptotui.game.contest.codes import looks_like_code
from cryptotui.game.contest.exam import Exam
from cryptotui.game.contest.history import History
from cryptotui.game.contest.lineups import LINEUPS, deal_exam, exam_of_code
from cryptotui.game.contest.report import summary
from cryptotui.game.progress.store import Store

_LINEUPS = {lineup.name: lineup for lineup in LINEUPS}


@click.command()
@click.argument("words", metavar="[FILE|CODE]", nargs=-1, type=FILE)
@click.option(
    "--deal",
    "lineup",
    type=click.Choice(list(_LINEUPS), case_sensitive=False),
    help="A fresh round: the timed question alone, four questions, or a Division B or C test.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed deals the same round.")
@click.option("--puzzle", "numbers", metavar="N", help="Which puzzles of FILE, like 1-10,12.")
@minutes_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Do not play: write the round to this new pack, to print or to send.",
)
@click.option("--scores", is_flag=True, help="List your past rounds.")
def command(
    words: tuple[str, ...],
    lineup: str | None,
    seed: int | None,
    numbers: str | None,
    minutes: int | None,
    output: Path | None,
    scores: bool,
) -> None:
    """Play a timed round, scored as in Science Olympiad Codebusters.

    FILE is a pack, and CODE is a friend's round, like 7GQ2M-XK40B. With neither, choose a round
    from a list, go on with one, or look back over your scores.
    """
    if scores:
        _list_scores()
        return
    refuse_existing(output, "remove it, or name another")
    is_dealt = lineup is not None or seed is not None
    if words and is_dealt:
        raise InputError("--deal and --seed make a fresh round, so leave out FILE or CODE")
    if numbers and not words:
        raise InputError("--puzzle chooses among the puzzles of a FILE")
    exam = None
    if words:
        exam = _named(" ".join(words), numbers)
    elif is_dealt or minutes or output:
        exam = deal_exam(_LINEUPS[lineup or "short"], seed)
    if exam and minutes and minutes != exam.minutes:
        # The code would give a friend another length of time.
        exam = replace(exam, minutes=minutes, code="")
    if exam and output:
        # The code stays out of the title: on paper it would lead to the answers.
        emit(write_pack(exam.questions, title=exam.title, minutes=exam.minutes), output)
        code = f" Its code is {exam.code}." if exam.code else ""
        click.echo(f"Wrote the round to {describe(output)}.{code}", err=True)
        return
    from cryptotui.ui.contest.app import ContestApp
    from cryptotui.ui.terminal import run

    run(ContestApp(Store(), exam))


def _named(name: str, numbers: str | None) -> Exam:
    """The test in a file or, if there is no such file, the round of a code."""
    # Path.exists raises when a folder on the way may not be entered.
    if looks_like_code(name) and not (numbers or os.path.exists(name)):  # noqa: PTH110
        with blaming(f"there is no file {describe(name)}, and as a code"):
            return exam_of_code(name)
    pack = open_pack(name)
    return Exam.of(pack, chosen_indexes(pack, numbers))


def _list_scores() -> None:
    with closing(Store()) as store:
        rounds = History(store.database).rounds()
    if store.refusal:
        raise InputError(store.refusal)
    click.echo("\n".join(harmless(summary(past)) for past in rounds) or "No rounds yet.")
