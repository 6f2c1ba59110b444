"""The flags of the commands that make puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from cryptotui.cli.engine_options import lang_option, model_option
from cryptotui.cli.gathering import gathered
from cryptotui.cli.output import emit, output_option, refuse_existing, rewrite
from cryptotui.engines import choose_model
from cryptotui.errors import InputError
from cryptotui.formats.files import describe, read_text
from cryptotui.formats.pack.write import extend_pack, write_pack
from cryptotui.formats.readability import plain_language
from cryptotui.game.coach.advice import counted
from cryptotui.language.model import load_model
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.alphabets import Symbols, keyed
from cryptotui.setter.encipher import Cipher
from cryptotui.setter.recipe import Recipe


@dataclass(frozen=True)
class Setting:
    """The flags that say what kind of puzzle to make, and where to put it."""

    keying: Keying | None
    keyword: str
    symbols: Symbols
    spaces: bool
    given: str
    starter: bool
    lang: str | None
    model: str | None
    seed: int | None
    output: Path | None
    append: bool

    def __post_init__(self) -> None:
        """Refuse flags that disagree, before any work is done."""
        if self.keyword and self.keying is Keying.RANDOM:
            raise InputError("a random alphabet has no --keyword")
        has_keyword = self.keyword or self.keying not in (None, Keying.RANDOM)
        if has_keyword and self.symbols in (Symbols.SHAPES, Symbols.EMOJI):
            raise InputError(f"{self.symbols.value} have no order, so they take no keyword")
        if self.given and not self.given.replace(",", "").isalpha():
            raise InputError("--give takes plain letters, as in --give ET")
        if self.lang and self.model:
            raise InputError("a --model has its own language, so leave out --lang")
        if self.append and not self.output:
            raise InputError("--append needs -o, to name the pack")
        if not self.append:
            refuse_existing(self.output, "add to it with --append")

    def recipe(self, sample: str) -> Recipe:
        """The recipe, in the language of `sample` unless the flags name one."""
        model = choose_model(self.model, self.lang or plain_language(sample)) or load_model()
        keying = self.keying or (Keying.K2 if self.keyword else Keying.RANDOM)
        words = self.keyword.split(",", 1) if keying is Keying.K4 else [self.keyword]
        keywords = tuple(filter(None, words))
        for keyword in keywords:
            keyed(model.alphabet, keyword)  # Refuses a keyword that the alphabet cannot spell.
        cipher = Cipher(keying, keywords, self.symbols, self.spaces)
        return Recipe(model, cipher, self.given, self.starter)

    def deliver(self, puzzles: Sequence[Puzzle]) -> None:
        """Write the puzzles as a pack, to standard output or to the output file."""
        if self.output and self.append and self.output.exists():
            rewrite(self.output, extend_pack(read_text(self.output), puzzles))
        else:
            emit(write_pack(puzzles), self.output)
        if self.output:
            count = counted(len(puzzles), "puzzle")
            click.echo(f"Added {count} to {describe(self.output)}.", err=True)


setting_options = gathered(
    "setting",
    Setting,
    click.option(
        "--alphabet",
        "keying",
        type=click.Choice(Keying, case_sensitive=False),
        help="A shuffled alphabet (the default), or one built on a keyword.",
    ),
    click.option(
        "--keyword",
        default="",
        metavar="WORD",
        help="Alone, it means k2; k4 takes two, as ONE,TWO. By default, a word of the text.",
    ),
    click.option(
        "--symbols",
        type=click.Choice(Symbols, case_sensitive=False),
        default="letters",
        help="What to write the ciphertext in.",
    ),
    click.option("--spaces/--no-spaces", default=True, help="Keep the word breaks, or hide them."),
    click.option(
        "--give", "given", default="", metavar="LETTERS", help="Plain letters to fill in."
    ),
    click.option("--starter", is_flag=True, help="Fill in one helpful letter of a hard puzzle."),
    lang_option,
    model_option,
    click.option("--seed", type=int, metavar="N", help="The same seed makes the same puzzles."),
    output_option,
    click.option("--append", is_flag=True, help="Add to the pack that -o names."),
)
"""Gives a command `setting: Setting`."""
