"""Edit the bank: `unpack` it into plain files, change those, and `pack` them again.

A line of a plain file is a genre, a topic, a text and perhaps an afterword, with tabs between.
Packing grades each text, and leaves out and lists those that are not fair.
"""

from dataclasses import replace
from pathlib import Path
from random import Random

import click

from cryptotui.formats.pack.answer import veiled
from cryptotui.language.model import Model, load_model
from cryptotui.setter import bank
from cryptotui.setter.fairness import review
from cryptotui.setter.grading import Difficulty, grade
from cryptotui.setter.varieties import Variety, can_be, set_as
from cryptotui.solver.tempered import TemperedEngine

TWISTS = (Variety.NO_SPACES, Variety.MISSPELLED, Variety.HOMOPHONIC)
"""The varieties in which a fair text may be unfair."""
folder_argument = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@folder_argument
def unpack(folder: Path) -> None:
    """Write the bank into a new FOLDER, for people to read."""
    folder.mkdir()
    for code in bank.LANGUAGES:
        rows = [(t.genre, t.topic, t.text, t.afterword) for t in bank.texts(code)]
        lines = "".join("\t".join(row).rstrip() + "\n" for row in rows)
        (folder / f"{code}.tsv").write_text(lines, encoding="utf-8")
        (folder / f"keywords-{code}.txt").write_text("\n".join(bank.keywords(code)), "utf-8")


@main.command()
@folder_argument
@click.option("--afresh", is_flag=True, help="Judge the unchanged texts again too.")
def pack(folder: Path, afresh: bool) -> None:
    """Replace the bank with the plain files of FOLDER."""
    for code in bank.LANGUAGES:
        known = {} if afresh else {t.text: (t.difficulty, t.unfair_as) for t in bank.texts(code)}
        entries = []
        for line in (folder / f"{code}.tsv").read_text(encoding="utf-8").splitlines():
            genre, topic, text, afterword, *_ = *line.split("\t"), ""
            if verdict := known.get(text) or judged(text, load_model(code)):
                entries.append(
                    bank.BankText(genre, topic, *verdict, veiled(text), veiled(afterword))
                )
            else:
                click.echo(f"Not fair: {text}")
        words = (folder / f"keywords-{code}.txt").read_text(encoding="utf-8").split()
        bank.write_bank(code, entries, words)
        click.echo(f"{code}: {len(entries)} texts")


@main.command()
@click.argument("variety", type=click.Choice([variety.value for variety in TWISTS]))
def judge(variety: str) -> None:
    """Judge every text again in one VARIETY, whose recipe or solver has changed."""
    twist, entries = Variety(variety), []
    for entry in bank.texts(twist.language):
        fair = is_fair(twist, entry.text, entry.difficulty, load_model(twist.language))
        unfair = {*entry.unfair_as} - {variety} if fair else {*entry.unfair_as, variety}
        entries.append(entry._replace(unfair_as=tuple(v.value for v in TWISTS if v in unfair)))
    bank.write_bank(twist.language, entries, bank.keywords(twist.language))
    click.echo(f"{sum(variety not in entry.unfair_as for entry in entries)} texts are fair")


def judged(text: str, model: Model) -> tuple[Difficulty, tuple[str, ...]] | None:
    """The difficulty of a fair text, and the varieties that it is not fair in."""
    if not is_fair(Variety.PLAIN, text, Difficulty.HARD, model):
        return None
    difficulty = grade(text, model)
    tried = [variety for variety in TWISTS if variety.language == model.language.code]
    return difficulty, tuple(v.value for v in tried if not is_fair(v, text, difficulty, model))


def is_fair(variety: Variety, text: str, difficulty: Difficulty, model: Model) -> bool:
    """Whether the text alone settles its reading, with no crib and no clue."""
    if not can_be(variety, text):
        return False
    puzzle = set_as(variety, text, difficulty, model.language, Random(text))
    return review(replace(puzzle, clues={}, cribs=()), TemperedEngine(model)).fair


if __name__ == "__main__":
    main()
