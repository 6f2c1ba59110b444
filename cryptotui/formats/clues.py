"""Clues, such as X=E and QVW=THE, and cribs: how they are written, and whether they agree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.text import clean
from cryptotui.puzzle.ciphertext import WORD, Ciphertext
from cryptotui.puzzle.family import FAMILIES
from cryptotui.puzzle.key import BREAK, UNKNOWN
from cryptotui.puzzle.printing import are_numbers
from cryptotui.puzzle.puzzle import Puzzle

SPACE_NAME = "space"
"""How a space is written where it could not be seen: as a symbol, or as what one stands for."""

_SEPARATOR = re.compile(r"[,;\s]+(?=[^\s,;=]+\s*=)")


def named(text: str) -> str:
    """A symbol or letter as it is written in a clue or a list of symbols."""
    return SPACE_NAME if text == BREAK else text


class Clue(NamedTuple):
    """Some symbols, as they are written, and the letters that they stand for."""

    cipher: str
    plain: str

    def __str__(self) -> str:
        return f"{self.cipher}={self.plain}"


def read_clues(written: Iterable[str]) -> Iterator[Clue]:
    """Each clue of lists like `X=E, Q=T`."""
    for clue in _single_clues(written):
        cipher, _, plain = (side.strip() for side in clue.rpartition("="))
        if not (cipher and plain):
            raise InputError(f"{clue!r} is not a clue: write X=E or QVW=THE, ciphertext first")
        yield Clue(cipher, plain)


def write_clues(puzzle: Puzzle) -> list[str]:
    """The puzzle's clues as `read_clues` reads them."""
    return [str(clue) for clue in _sources(puzzle).values()]


def with_clues(puzzle: Puzzle, clues: Iterable[Clue]) -> Puzzle:
    """`puzzle` with these clues too. Raises InputError, naming the clues, if any two disagree."""
    symbols, letters, sources = puzzle.ciphertext.symbols, dict(puzzle.clues), _sources(puzzle)
    for clue in clues:
        for symbol, letter in _pairs(clue, puzzle.ciphertext):
            for other, its_letter in letters.items():
                if other == symbol and its_letter != letter:
                    why = f"{named(symbols[symbol])} cannot be both {its_letter} and {letter}"
                elif other != symbol and letter in puzzle.family.taken([its_letter]):
                    both = f"{named(symbols[other])} and {named(symbols[symbol])}"
                    why = f"{both} cannot both be {named(letter)}"
                else:
                    continue
                if sources[other] == clue:
                    raise InputError(f"clue {clue} contradicts itself: {why}")
                raise InputError(f"clues {sources[other]} and {clue} contradict each other: {why}")
            letters[symbol], sources[symbol] = letter, clue
    for symbol, letter in letters.items() if puzzle.no_self else ():
        if symbols[symbol] == letter:
            rule = "the rule that no letter stands for itself"
            raise InputError(f"clue {sources[symbol]} breaks {rule}")
    return replace(puzzle, clues=letters)


def with_cribs(puzzle: Puzzle, written: Iterable[str]) -> Puzzle:
    """`puzzle` with these cribs too, in capitals."""
    cribs = dict.fromkeys(puzzle.cribs)
    for crib in written:
        words = WORD.findall(clean(crib).upper())
        if not words:
            raise InputError(f"the crib {crib!r} has no letters")
        cribs[" ".join(words)] = None
    return replace(puzzle, cribs=tuple(cribs))


def with_options(puzzle: Puzzle, options: ReadOptions) -> Puzzle:
    """`puzzle` with the clues, cribs, rule and kind of cipher that the user gave."""
    if options.cipher:
        family = FAMILIES.get(options.cipher, puzzle.family)
        puzzle = replace(puzzle, cipher=options.cipher, family=family)
    if not (options.clues or options.cribs or options.no_self):
        return puzzle
    puzzle = replace(puzzle, no_self=puzzle.no_self or options.no_self)
    return with_cribs(with_clues(puzzle, read_clues(options.clues)), options.cribs)


def _sources(puzzle: Puzzle) -> dict[int, Clue]:
    symbols = puzzle.ciphertext.symbols
    return {s: Clue(named(symbols[s]), named(letter)) for s, letter in puzzle.clues.items()}


def _single_clues(written: Iterable[str]) -> Iterator[str]:
    for text in map(clean, written):
        rest = text.strip()
        while (equals := rest.find("=", 1)) > 0 and (gap := _SEPARATOR.search(rest, equals + 2)):
            yield rest[: gap.start()]
            rest = rest[gap.end() :]
        yield rest


def _pairs(clue: Clue, ciphertext: Ciphertext) -> Iterator[tuple[int, str]]:
    """The symbol ids that one clue names, each with its letter."""
    cipher, plain = clue
    letters = [c for c in plain.upper() if c.isalpha() or c == UNKNOWN]
    symbols = _symbols_in(cipher, ciphertext.symbols)
    if plain.lower() == SPACE_NAME and len(symbols) == 1:
        letters = [BREAK]
    if len(symbols) != len(letters):
        raise InputError(f"clue {clue} needs one letter after the = for each symbol before it")
    for symbol, letter in zip(symbols, letters, strict=True):
        if symbol not in ciphertext.symbols:
            raise InputError(f"clue {clue} names {named(symbol)}, which is not in the ciphertext")
        yield ciphertext.symbols.index(symbol), letter


def _symbols_in(cipher: str, known: Sequence[str]) -> list[str]:
    """The symbols that the left side of a clue spells, whether or not they are all known."""
    if cipher == SPACE_NAME and BREAK in known:
        return [BREAK]
    if cipher in known:
        return [cipher]
    if set(parts := cipher.upper().split()) <= set(known):
        return parts
    # 5 is as good as 05, and a heart as good as a red heart.
    if are_numbers(known):
        spelled = {symbol.lstrip("0"): symbol for symbol in known}
        found = re.findall(r"\w+", cipher.upper())
        return [spelled.get(number.lstrip("0"), number) for number in found]
    spelled = {
        symbol.replace("\ufe0f", "") or symbol: symbol for symbol in known if symbol != BREAK
    }
    longest_first = sorted(spelled, key=len, reverse=True)
    pattern = "|".join([*map(re.escape, longest_first), r"[^\s'-]"])
    found = re.findall(pattern, cipher.replace("\ufe0f", ""))
    return [spelled.get(symbol) or symbol.upper() for symbol in found]
