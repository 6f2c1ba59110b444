import click
from click.testing import CliRunner

from cryptotui.cli.source import file_argument, puzzle_option, reader_options
from cryptotui.formats.options import ReadOptions, Script
from cryptotui.puzzle.ciphertext import Spacing


@click.command()
@file_argument("usual.txt")
@puzzle_option
@reader_options
def command(file, number, options):
    return file, number, options


def given(line):
    return command(line.split(), standalone_mode=False)


def test_defaults():
    assert given("") == ("usual.txt", None, ReadOptions())


def test_every_flag_reaches_the_reader():
    flags = "--clue X=E --clue Q=T --crib room --no-self --spacing none --symbols all --as-is"
    options = ReadOptions(
        ("X=E", "Q=T"), ("room",), True, Spacing.NONE, Script.ALL, True, range(3, 6)
    )
    assert given(f"- --puzzle 2 {flags} --cipher-lines 3-5") == ("-", 2, options)


def test_lines_must_be_in_order():
    result = CliRunner().invoke(command, ["--cipher-lines", "5-3"])
    assert result.exit_code == 2
    assert "like 3-5" in result.output
