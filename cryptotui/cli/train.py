"""`cryptotui train`."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import click

from cryptotui.cli.engine_options import engine_option
from cryptotui.cli.output import refuse_existing
from cryptotui.cli.progress import training_progress
from cryptotui.errors import InputError
from cryptotui.formats.pack.sections import LONGEST_CODE
from cryptotui.formats.readability import plain_language
from cryptotui.formats.text import harmless
from cryptotui.language.alphabet import LANGUAGES, Language, nameless
from cryptotui.language.store import check_replaceable
from cryptotui.language.training.sources import alphabet_of, checked_alphabet, read_source
from cryptotui.language.transitions.symbols import SPACE, checked_symbols, labels_of

_TABLES = (".csv", ".tsv")
_SAMPLE = 50_000
"""Characters that are enough to tell a text's language."""


@click.command()
@click.argument("texts", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder to make."
)
@engine_option
@click.option(
    "--lang",
    metavar="CODE",
    help=f"One of {', '.join(LANGUAGES)} for its alphabet, or any name for another language.",
)
@click.option(
    "--alphabet",
    metavar="SYMBOLS",
    help="Its letters, if not those that the texts use. Classic: any space, digits and marks too.",
)
@click.option("--force", is_flag=True, help="Replace a model that is already there.")
def command(
    texts: tuple[Path, ...],
    output: Path,
    engine: str,
    lang: str | None,
    alphabet: str | None,
    force: bool,
) -> None:
    """Build a language model from TEXTS: plain or gzipped text, or ARPA files.

    With --engine classic, a .csv or .tsv file is a transition matrix that is already counted.
    """
    from cryptotui.language.training.build import train
    from cryptotui.language.training.transitions import train_matrix
    from cryptotui.language.transitions.matrix import Matrix

    if force:
        check_replaceable(output)
    else:
        refuse_existing(output, "name another, or replace a model with --force")
    if engine == "classic" and any(path.suffix.lower() in _TABLES for path in texts):
        if len(texts) > 1:
            raise InputError("a matrix in a table is a model by itself, so give no other file")
        matrix = Matrix.from_csv(texts[0], alphabet)
        if lang:
            matrix = replace(matrix, language=_language(texts, lang, matrix.letters))
        matrix.save(output)
        click.echo(f"Wrote {output}, with the symbols {matrix.labels}", err=True)
        return
    symbols = _symbols(alphabet, engine)
    language = _language(texts, lang, alphabet)
    with training_progress() as report:

        def read(path: Path) -> str:
            report(f"Reading {path.name}", 0)
            return harmless(read_source(path))

        if engine == "classic":
            title = ", ".join(path.name for path in texts)
            train_matrix(map(read, texts), language, title, symbols).save(output)
        else:
            train(((path.name, read(path)) for path in texts), language, report).save(output)
    has = f"symbols {labels_of(symbols)}" if symbols else f"letters {language.alphabet.letters}."
    click.echo(f"Wrote {output}: {language.name}, with the {has}", err=True)


def _symbols(alphabet: str | None, engine: str) -> str | None:
    """A matrix's whole alphabet, if more than letters were given. The space is always one."""
    symbols = "".join(dict.fromkeys(unicodedata.normalize("NFC", alphabet or "").upper()))
    others = "".join(symbol for symbol in symbols if not symbol.isalpha())
    if engine != "classic" and others.strip():
        raise InputError(
            f"--alphabet has {others.strip()!r}, but the default engine's model is of letters "
            "alone: leave those out, or use --engine classic"
        )
    if engine != "classic" or not others:
        return None
    return checked_symbols(symbols if SPACE in symbols else symbols + SPACE, "--alphabet")


def _language(texts: tuple[Path, ...], named: str | None, letters: str | None) -> Language:
    """The language that was named, or else that of the first text, with any letters given."""
    code = named.lower() if named else plain_language(read_source(texts[0])[:_SAMPLE])
    shipped = LANGUAGES.get(code or "")
    if shipped and not letters:
        return shipped
    alphabet = checked_alphabet(letters) if letters else alphabet_of(map(read_source, texts))
    if shipped and set(alphabet.letters) == set(shipped.alphabet.letters):
        return replace(shipped, alphabet=replace(shipped.alphabet, letters=alphabet.letters))
    if not named:
        return nameless(alphabet)
    if shipped:
        return replace(shipped, alphabet=alphabet)
    # Packs name their language by its code, so "Old Norse" must become one that they can hold.
    code = "-".join(re.findall(r"\w+", named))[:LONGEST_CODE]
    return Language(code, harmless(named), alphabet) if code else nameless(alphabet)
