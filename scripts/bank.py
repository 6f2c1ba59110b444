"""Edit the bank: `unpack` it into plain files, change those, and `pack` them again.

A line of a plain file is a genre, a topic, a text and perhaps an afterword, with tabs between.
Packing grades each text, and leaves out and lists those that are not fair.
"""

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


def judged(text: str, model: Model) -> tuple[Difficulty, tuple[str, ...]] | None:
    """The difficulty of a fair text, and the varieties that it is not fair in."""

    def is_fair(variety: Variety) -> bool:
        # A hard puzzle has no crib, so the text alone must settle the reading.
        puzzle = set_as(variety, text, Difficulty.HARD, model.language, Random(text))
        return review(puzzle, TemperedEngine(model)).fair

    if not is_fair(Variety.PLAIN):
        return None
    tried = [
        v for v in (Variety.NO_SPACES, Variety.MISSPELLED) if v.language == model.language.code
    ]
    unfair = [
        variety.value for variety in tried if not (can_be(variety, text) and is_fair(variety))
    ]
    return grade(text, model), tuple(unfair)


if __name__ == "__main__":
    main()
