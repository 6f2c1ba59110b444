from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner

from cryptotui.cli import main
from cryptotui.formats.reader import read_pack
from cryptotui.language.alphabet import ENGLISH
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.setter.alphabets import Symbols
from cryptotui.setter.dealing import deal, suitable
from cryptotui.setter.encipher import Cipher, encipher
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety

TEXT = (
    "The children carried the chairs into the kitchen, and then they started on the table,"
    " which had never been through that door before."
)
PLAIN = "".join(filter(str.isalpha, TEXT.upper()))


def run(*arguments, text=TEXT):
    return CliRunner().invoke(main, [*map(str, arguments)], input=text)


def made(size, seed=0, **options):
    return encipher(TEXT, ENGLISH, Cipher(homophones=size, **options), Random(seed))


@pytest.mark.parametrize("symbols", Symbols)
@pytest.mark.parametrize("size", [len(set(PLAIN)) + 1, 48])
def test_a_key_has_the_symbols_asked_for_and_none_stands_for_itself(size, symbols):
    puzzle = made(size, symbols=symbols)
    text, answer = puzzle.ciphertext, puzzle.answer.letters
    assert len(set(text.symbols)) == size
    assert text.counts.all()
    assert text.read(answer) == TEXT.upper()
    assert all(s.upper() != letter for s, letter in zip(text.symbols, answer, strict=True))


def test_the_commonest_letters_are_split_first_and_evenly():
    puzzle = made(len(set(PLAIN)) + 1)
    ((letter, total),) = Counter(PLAIN).most_common(1)
    pairs = zip(puzzle.answer.letters, puzzle.ciphertext.counts, strict=True)
    assert sorted(n for c, n in pairs if c == letter) == [total // 2, (total + 1) // 2]


def test_another_key_only_renames_the_symbols():
    one, other = made(35, seed=1).ciphertext, made(35, seed=2).ciphertext
    assert one.ids.tolist() != other.ids.tolist()
    assert len(set(zip(one.ids.tolist(), other.ids.tolist(), strict=True)) - {(-1, -1)}) == 35


def test_a_harder_deal_has_more_symbols_for_its_length():
    def spare(difficulty):
        texts = [text for text in suitable(Variety.HOMOPHONIC) if text.difficulty is difficulty]
        assert len(texts) > 50
        for text in texts[:20]:
            puzzle = deal(text, Variety.HOMOPHONIC, Random(0))
            key = puzzle.answer.letters
            yield (len(key) - len(set(key))) / puzzle.ciphertext.counts.sum()

    easy, medium, hard = (list(spare(difficulty)) for difficulty in Difficulty)
    assert 0 < max(easy) < min(medium) <= max(medium) < min(hard)


@pytest.mark.parametrize(
    "flags", ["--cipher homophonic", "--homophones 30 --no-spaces --give E", "--homophones 60"]
)
def test_encode_writes_a_pack_that_reads_back(flags):
    result = run("encode", "-", "--pack", "--no-check", *flags.split())
    (puzzle,) = read_pack(result.stdout)
    assert puzzle.family == HOMOPHONIC
    assert "".join(filter(str.isalpha, puzzle.ciphertext.read(puzzle.answer.letters))) == PLAIN
    assert len(puzzle.clues) == ("--give" in flags) * puzzle.answer.letters.count("E")
    assert "60" not in flags or puzzle.difficulty == "hard"


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--homophones 5", "different letters"),
        ("--homophones 500", "too few"),
        ("--homophones 60 --symbols shapes", "only 48 shapes"),
        ("--homophones 30 --cipher simple", "no --homophones"),
        ("--cipher homophonic --alphabet k2", "no keyword"),
    ],
)
def test_what_cannot_be_made_is_refused(flags, complaint):
    result = run("encode", "-", *flags.split())
    assert result.exit_code
    assert complaint in result.stderr


def test_only_the_answer_sheet_fills_the_table_by_letter():
    pack = run("new", "--cipher", "homophonic", "--seed", 1).stdout
    (puzzle,) = read_pack(pack)
    sheet, answers = (run("print", "-", *flag, text=pack).stdout for flag in ([], ["--answers"]))
    assert "Several symbols may stand for the same letter." in sheet
    assert not any(map(str.isalpha, "".join(sheet.split("Y Z\n")[-1])))
    rows = [line.split()[1:] for line in answers.split("Key by letter\n")[1].splitlines()]
    found = {s: letter for letter, *own in zip(*rows, strict=True) for s in own if s != "·"}
    assert found == dict(zip(puzzle.ciphertext.symbols, puzzle.answer.letters, strict=True))
