"""`cryptotui encode`: a plaintext becomes a puzzle, and a list or a spreadsheet a pack."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from cryptotui.cli.columns import column_options
from cryptotui.cli.setting import Setting, setting_options
from cryptotui.cli.source import file_argument
from cryptotui.errors import InputError, blaming
from cryptotui.formats.clues import write_clues
from cryptotui.formats.files import describe, open_pack, read_text
from cryptotui.formats.pack.sections import is_pack
from cryptotui.formats.quotations.tables import SUFFIXES, is_table, parse_table
from cryptotui.formats.readability import plain_language
from cryptotui.formats.text import clean
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.printing import printed
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import MAX_POINTS, Bonus, Terms
from cryptotui.setter.exam import drafts
from cryptotui.setter.exam.drafts import Draft
from cryptotui.setter.exam.questions import as_exam, check_terms, hidden_letters, is_exam
from cryptotui.setter.fairness import review
from cryptotui.solver.tempered import TemperedEngine

_GUESSABLE = 2
"""So many letters of a keyword can be guessed from the others."""


@click.command()
@file_argument()
@click.option("--lines", is_flag=True, help="Make a puzzle of each line.")
@click.option("--test", is_flag=True, help="Make a test: a question of each line or row.")
@click.option("--pack", is_flag=True, help="Print a pack, with hidden answers, as -o writes it.")
@click.option("--title", default="", help="A title for the puzzle, in a pack.")
@click.option("--note", "notes", multiple=True, help="A note for the player, in a pack.")
@click.option("--author", default="", help="Who said it.")
@click.option("--crib", "cribs", multiple=True, metavar="WORD", help="A word of the text to tell.")
@click.option(
    "--points", type=click.IntRange(1, MAX_POINTS), metavar="N", help="Its worth in a test."
)
@click.option(
    "--bonus",
    type=click.Choice(Bonus, case_sensitive=False),
    help="Make it a test's timed question, or a special bonus question.",
)
@click.option("--ask-keyword", is_flag=True, help="In a test, the answer is the keyword.")
@column_options
@click.option("--check/--no-check", default=True, help="Warn of a second good reading.")
@setting_options
def command(
    file: str,
    lines: bool,
    test: bool,
    pack: bool,
    title: str,
    notes: tuple[str, ...],
    author: str,
    cribs: tuple[str, ...],
    points: int | None,
    bonus: Bonus | None,
    ask_keyword: bool,
    text_column: str | None,
    author_column: str | None,
    check: bool,
    setting: Setting,
) -> None:
    """Encipher a text of your own, or make a test from a list or a spreadsheet.

    Prints the ciphertext alone. With --pack or -o it writes a pack, which keeps the answer and
    the difficulty too. No letter stands for itself.

    A spreadsheet (CSV) has a puzzle in each row. Beside its texts it may have the columns author,
    points, alphabet, keyword, asks, crib, spaces, language, bonus, give, title and note.
    `print` and `contest` take the pack.
    """
    terms = Terms(points or 0, bonus or Bonus.NONE, ask_keyword)
    flags = Draft(title=title, notes=notes, author=author, cribs=cribs, terms=terms)
    as_pack = pack or test or setting.output is not None
    if flags != Draft() and not as_pack:
        raise InputError(
            "only a pack has titles, notes, authors, cribs and points: add --pack or -o"
        )
    content = read_text(file)
    if is_pack(text := clean(content)):
        raise InputError("this is a pack, not a plaintext: to add to it, name it with -o")
    has_columns = Path(file).suffix.lower() in SUFFIXES or text_column
    if has_columns or ((lines or test) and is_table(content)):
        with blaming(describe(file)):
            table = parse_table(content, text_column, author_column)
        table = table if author_column else drafts.with_sure_authors(table)
        if unused := drafts.unused_columns(table):
            click.echo(f"Warning: these columns are not used: {', '.join(unused)}.", err=True)
        wanted, as_pack = drafts.from_table(table, flags), True
        time_first = drafts.leaves_timing_open(table)
    elif lines or test:
        wanted, time_first = drafts.from_lines(text, flags, credit=test), test
    else:
        wanted, time_first = [replace(flags, text=text)], False
    language = plain_language(" ".join(draft.text for draft in wanted))
    rng = Random(setting.seed)
    puzzles = [_puzzle(draft, setting, language, rng, check, as_pack) for draft in wanted]
    if test or is_exam(puzzles) or any(puzzle.terms.asks_keyword for puzzle in puzzles):
        puzzles = _as_test(puzzles, setting, time_first and bonus is None)
    if as_pack:
        setting.deliver(puzzles)
    else:
        click.echo("\n".join(map(_bare, puzzles)))


def _puzzle(
    draft: Draft, flags: Setting, language: str | None, rng: Random, check: bool, as_pack: bool
) -> Puzzle:
    """`language` is the whole file's, for a text that is too short to show its own."""
    with blaming(draft.place) if draft.place else nullcontext():
        recipe = replace(_setting(draft, flags, language).recipe(draft.text), labelled=as_pack)
        puzzle = draft.dressed(recipe.compose(draft.text, rng), recipe.model.alphabet)
    warnings = []
    wanted = set(recipe.model.alphabet.only_letters(recipe.given))
    if absent := sorted(wanted - set(puzzle.clues.values())):
        warnings.append(f"the text has no {' or '.join(absent)} to give")
    if check and not (found := review(puzzle, TemperedEngine(recipe.model))).fair:
        warnings.append(found.complaint)
    if draft.terms.asks_keyword and len(hidden := sorted(hidden_letters(puzzle))) > _GUESSABLE:
        warnings.append(f"the solved key will not show the keyword's {', '.join(hidden)}")
    place = f"{draft.place}: " if draft.place else ""
    for warning in warnings:
        click.echo(f"Warning: {place}{warning}.", err=True)
    return puzzle


def _setting(draft: Draft, flags: Setting, language: str | None) -> Setting:
    """The flags, but where a row says otherwise."""
    keying = draft.keying or flags.keying or (Keying.K2 if draft.terms.asks_keyword else None)
    found = None if flags.model else flags.lang or plain_language(draft.text) or language
    return replace(
        flags,
        keying=keying,
        keyword=draft.keyword or ("" if keying is Keying.RANDOM else flags.keyword),
        spaces=flags.spaces if draft.spaces is None else draft.spaces,
        given=draft.given or flags.given,
        lang=draft.language or found,
        model=None if draft.language else flags.model,
    )


def _as_test(puzzles: list[Puzzle], setting: Setting, time_first: bool) -> list[Puzzle]:
    """The puzzles with their points, checked along with any test that they are added to."""
    path = setting.output
    if not (path and setting.append and path.exists()):
        questions = as_exam(puzzles, time_first)
        if questions[0].terms.bonus is not puzzles[0].terms.bonus:
            click.echo("The first question is the timed one.", err=True)
        return questions
    questions = as_exam(puzzles, time_first=False)
    check_terms([*open_pack(path), *questions])
    return questions


def _bare(puzzle: Puzzle) -> str:
    """The puzzle as a newspaper prints it."""
    ciphertext = printed(puzzle.ciphertext).replace("\n", "\n\n")
    return f"{ciphertext}\nClue: {', '.join(write_clues(puzzle))}" if puzzle.clues else ciphertext
