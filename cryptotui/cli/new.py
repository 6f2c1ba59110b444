"""`cryptotui new`: fresh puzzles from the bank, or from a collection, a book or fortune files."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice
from random import Random
from typing import TypeVar

import click
from click.core import ParameterSource

from cryptotui.cli.columns import column_options
from cryptotui.cli.play import play_pack
from cryptotui.cli.setting import Setting, setting_options
from cryptotui.engines import choose_model
from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.formats.pack.write import write_pack
from cryptotui.formats.quotations.fortunes import listed_folders
from cryptotui.formats.quotations.quotation import ENTRY_LETTERS, SENTENCE_LETTERS
from cryptotui.formats.quotations.sources import Columns, Source, quotations, read_source
from cryptotui.formats.reader import read_pack
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.endless import TITLE, Dealer, Order
from cryptotui.game.progress.store import Store
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter import bank
from cryptotui.setter.dealing import in_dealing_order
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.recipe import Recipe, banked_puzzles, fresh_puzzles
from cryptotui.solver.tempered import TemperedEngine
from cryptotui.ui.host import is_served

T = TypeVar("T")

MAX_COUNT = 10_000


@click.command()
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    default=1,
    metavar="N",
    help="How many puzzles to make.",
)
@click.option(
    "--difficulty", type=click.Choice(Difficulty, case_sensitive=False), help="By default, any."
)
@click.option(
    "--play/--no-play", default=None, help="Open the game. The default on a terminal, without -o."
)
@column_options
@setting_options
def command(
    files: tuple[str, ...],
    count: int,
    difficulty: Difficulty | None,
    play: bool | None,
    text_column: str | None,
    author_column: str | None,
    setting: Setting,
) -> None:
    """Deal fresh puzzles, or make them from your own texts.

    With no file they come from the shipped texts, and the game goes on dealing. FILES are
    collections in CSV, JSON or JSON Lines, lists, books, packs, or fortune files or their folder.
    Only puzzles that have one good reading are kept. To keep a file in the library, use import.
    """
    if play is None:
        play = setting.output is None and (sys.stdout.isatty() or is_served())
    paths = [*files] or [*map(str, listed_folders(setting.lang or "en"))]
    if play and not paths and _asks_for_nothing():
        play_pack(_usual_deal(), Solvers(choose_model(setting.model)))
        return
    sources = [read_source(path, Columns(text_column, author_column)) for path in paths]
    recipe = setting.recipe(sources[0].sample if sources else "")
    rng = Random(setting.seed)
    if sources:
        engine = TemperedEngine(recipe.model)
        fresh = fresh_puzzles(quotations(sources, rng), recipe, difficulty, engine, rng)
        puzzles = _first(fresh, count, difficulty, _needs(sources[0], recipe))
    elif play:
        puzzles = _for_endless_play(recipe, count, difficulty, rng, setting.seed is not None)
    else:
        puzzles = [puzzle for _, puzzle in _from_bank(recipe, count, difficulty, {}, rng)]
    if setting.output or not play:
        setting.deliver(puzzles)
    if play:
        pack = read_pack(write_pack(puzzles, title="New" if sources else TITLE))
        play_pack(replace(pack, endless=not sources), Solvers(choose_model(setting.model)))


def _asks_for_nothing() -> bool:
    """Whether no flag was given, other than --play."""
    context = click.get_current_context()
    given = (name for name, value in context.params.items() if name != "play" and value != ())
    return all(context.get_parameter_source(name) is ParameterSource.DEFAULT for name in given)


def _usual_deal() -> Pack:
    """One puzzle of the kind that the player last chose."""
    with closing(Store()) as store:
        dealer = Dealer(store)
        for _ in dealer.prepare(1):
            pass
        dealer.deal()
        return dealer.pack


def _for_endless_play(
    recipe: Recipe, count: int, difficulty: Difficulty | None, rng: Random, is_seeded: bool
) -> list[Puzzle]:
    """Puzzles from the bank that count as dealt, and set the kind of those that follow."""
    with closing(Store()) as store:
        dealt = {} if is_seeded else store.dealt()
        made = _from_bank(recipe, count, difficulty, dealt, rng)
        for text, _ in made:
            store.note_dealt(text.name)
        Order(recipe.variety, difficulty).keep_in(store)
    return [puzzle for _, puzzle in made]


def _from_bank(
    recipe: Recipe,
    count: int,
    difficulty: Difficulty | None,
    dealt: Mapping[str, float],
    rng: Random,
) -> list[tuple[bank.BankText, Puzzle]]:
    language = recipe.model.language
    if not (texts := in_dealing_order(bank.texts(language.code), difficulty, dealt, rng)):
        raise InputError(
            f"no {language.name} texts are shipped: name a book, a collection or a folder of"
            " fortunes, as in `cryptotui new book.txt`"
        )
    fresh = banked_puzzles(texts, recipe, difficulty, rng)
    return _first(fresh, count, difficulty, "choose other flags, or name a file of your own")


def _first(fresh: Iterator[T], count: int, difficulty: Difficulty | None, needs: str) -> list[T]:
    """Up to `count` puzzles, with a progress bar. `needs` is the advice if there are none."""
    quiet = count == 1 or not sys.stderr.isatty()
    wanted = islice(fresh, count)
    with click.progressbar(wanted, count, "Setting", hidden=quiet, file=sys.stderr) as progress:
        puzzles = list(progress)
    kind = f"fair {difficulty.value}" if difficulty else "fair"
    if not puzzles:
        raise InputError(f"found no {kind} puzzle: {needs}")
    if len(puzzles) < count:
        click.echo(f"Found only {len(puzzles)} of {count} {kind} puzzles.", err=True)
    return puzzles


def _needs(source: Source, recipe: Recipe) -> str:
    """What to tell someone whose file gave no puzzle."""
    if source.puzzles and not source.pieces:
        return "the file has puzzles but not their answers (`cryptotui play` opens it)"
    lengths = ENTRY_LETTERS if source.whole else SENTENCE_LETTERS
    return (
        f"that takes a passage of {lengths[0]} to {lengths[-1]} letters,"
        f" in plain {recipe.model.language.name} (`cryptotui encode` takes any text)"
    )
