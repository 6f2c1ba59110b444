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
from cryptotui.language.model import load_model
from cryptotui.phrasing import counted
from cryptotui.puzzle.family import FAMILIES, HOMOPHONIC, SIMPLE, Family
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.alphabets import Symbols, keyed
from cryptotui.setter.encipher import Cipher
from cryptotui.setter.homophones import MOST_SYMBOLS, most_symbols
from cryptotui.setter.recipe import Recipe


@dataclass(frozen=True)
class Setting:
    """The flags that say what kind of puzzle to make, and where to put it."""

    cipher: str | None
    homophones: int | None
    keying: Keying | None
    keyword: str
    symbols: Symbols | None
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
        if has_keyword and self.symbols and self.symbols in (Symbols.SHAPES, Symbols.EMOJI):
            raise InputError(f"{self.symbols.value} have no order, so they take no keyword")
        if self.homophones and self.family == SIMPLE:
            raise InputError("a simple cipher has no --homophones")
        if has_keyword and self.family == HOMOPHONIC:
            raise InputError("a homophonic key is shuffled, so it takes no keyword")
        if self.given and not self.given.replace(",", "").isalpha():
            raise InputError("--give takes plain letters, as in --give ET")
        if self.lang and self.model:
            raise InputError("a --model has its own language, so leave out --lang")
        if self.append and not self.output:
            raise InputError("--append needs -o, to name the pack")
        if not self.append:
            refuse_existing(self.output, "add to it with --append")

    @property
    def family(self) -> Family:
        """The kind of cipher. A number of homophones implies it."""
        return FAMILIES[self.cipher] if self.cipher else HOMOPHONIC if self.homophones else SIMPLE

    def recipe(self, sample: str) -> Recipe:
        """The recipe, in the language of `sample` unless the flags name one."""
        model = choose_model(self.model, self.lang or plain_language(sample)) or load_model()
        keying = self.keying or (Keying.K2 if self.keyword else Keying.RANDOM)
        words = self.keyword.split(",", 1) if keying is Keying.K4 else [self.keyword]
        keywords = tuple(filter(None, words))
        for keyword in keywords:
            keyed(model.alphabet, keyword)  # Refuses a keyword that the alphabet cannot spell.
        size, symbols = self.homophones or 0, self.symbols or Symbols.LETTERS
        if size > (most := most_symbols(model.alphabet, symbols)):
            if self.symbols not in (None, Symbols.NUMBERS):
                raise InputError(f"there are only {most} {symbols.value}: use --symbols numbers")
            symbols = Symbols.NUMBERS
        cipher = Cipher(keying, keywords, symbols, self.spaces, size)
        return Recipe(model, cipher, self.given, self.starter, self.family)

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
        "--cipher",
        type=click.Choice(FAMILIES, case_sensitive=False),
        help="One symbol for each letter (the default), or several for the common ones.",
    ),
    click.option(
        "--homophones",
        type=click.IntRange(2, MOST_SYMBOLS),
        metavar="N",
        help="How many symbols a homophonic cipher has in all. By default, what suits the text.",
    ),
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
        help="What to write the ciphertext in. By default letters, if there are enough.",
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
