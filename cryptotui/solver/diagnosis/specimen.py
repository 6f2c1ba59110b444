"""A text as a diagnosis sees it: its symbols, and the ways in which a key might run along them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cryptotui.formats.pack.pack import Source
from cryptotui.formats.paste.cells import PUNCTUATION
from cryptotui.formats.paste.names import without_codes
from cryptotui.formats.paste.reversal import Reversal
from cryptotui.formats.paste.tokens import in_groups
from cryptotui.formats.readability import odds_as_written
from cryptotui.language.alphabet import ENGLISH, code_points
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import CLEAR
from cryptotui.solver.diagnosis.urns import Ids

SAMPLE = 1_500
"""Symbols that are enough to judge by."""
ENOUGH_LETTERS = 15
"""With fewer different ones, each may be only a part of a symbol."""
SQUARE = 25
"""The letters of a Polybius square, as in a Playfair or a Bifid."""
FLAG = re.compile(r"((?<![^\W_])[^\W_]{1,16}|(?i:flag|ctf)|)(\{[^{}]{3,200}\})")
"""A CTF flag, in two groups: its prefix, as far as that can be told, and its braces."""
_CLEAR_PREFIX = 4.0
"""The log-odds of a prefix that is plainly not enciphered."""
_STRAY_SIGNS, _STRAY_CAPITALS, _PUNCTUATED = 0.03, 0.1, 0.12
"""Prose has up to so many of each for a letter. Any more are symbols of the cipher."""
_COUNTED = {
    r"[^\W\d_]": (0.5, "accented letters"),
    rf"[A-Za-z{CLEAR}]": (1.0, "the clear words"),
    r"\S": (3.0, "punctuation"),
    r"[^\W\d_]| ": (3.0, "spaces"),
    r".": (1.5, "spaces and punctuation"),
    r"(?s:.)": (2.0, "spaces, punctuation and line ends"),
}
"""What a key may advance over besides its own letters, with the nats that it costs to say so."""


@dataclass(frozen=True, eq=False)
class Stride:
    """One way in which a key may advance along a text."""

    places: Ids
    """How far it has advanced at each symbol."""
    cost: float = 0.0
    note: str = ""
    slips: tuple[tuple[int, int], ...] = ()
    """Each symbol at which the key jumps, as where a copyist lost a letter, and by how much."""

    def slipped(self, slips: Sequence[tuple[int, int]]) -> "Stride":
        """With these jumps too."""
        places = self.places.copy()
        for symbol, jump in slips:
            places[symbol:] += jump
        return replace(self, places=places, slips=(*self.slips, *slips))


@dataclass(frozen=True, eq=False)
class Specimen:
    """The ciphertext of a puzzle, as it was printed."""

    puzzle: Puzzle
    shown: str
    """With its spaces and line ends as they were, since a key may have counted them."""
    printed: str
    """The same, with CLEAR for each letter that is not enciphered."""
    _strides: dict[str, list[Stride]] = field(default_factory=dict)

    @classmethod
    def of(cls, source: Source) -> "Specimen":
        """Words that the reader took for clear count as ciphertext, which has some by chance."""
        if isinstance(source, Puzzle):
            puzzle, text = source, source.ciphertext.read(source.ciphertext.symbols)
        else:
            source = replace(source, chosen_reversal=Reversal.NONE)
            clear = iter(source.parts.clear)
            puzzle, text = source.puzzle, re.sub(CLEAR, lambda _: next(clear), source.parts.body)
        flags = [flag for flag in FLAG.finditer(text) if flag[1].isalpha()] if "{" in text else []
        odds = odds_as_written([flag[1] for flag in flags])[0] if flags else np.empty(0)
        plain = [f.span(1) for f, its in zip(flags, odds, strict=True) if its > _CLEAR_PREFIX]
        return cls(puzzle, text, text).masked([range(*span) for span in plain])

    def masked(self, spans: Sequence[range]) -> "Specimen":
        """With these characters as clear text too."""
        text = self.printed
        for span in spans:
            hidden = re.sub(r"[^\W\d_]", CLEAR, text[span.start : span.stop])
            text = text[: span.start] + hidden + text[span.stop :]
        return Specimen(self.puzzle, self.shown, text)

    def unmasked(self, text: str, start: int = 0) -> str:
        """A reading of `printed` from `start` on, with the clear words put back."""
        shown = self.shown[start : start + len(text)]
        return re.sub(f"{CLEAR}+", lambda run: shown[run.start() : run.end()], text)

    @cached_property
    def opening(self) -> str:
        """The start of `printed`, which holds the sample."""
        return self.printed[: 2 * SAMPLE]

    @property
    def is_tokenised(self) -> bool:
        """Whether the reader took several characters for one symbol."""
        return any(len(symbol) > 1 for symbol in self.puzzle.ciphertext.symbols)

    @cached_property
    def is_lettered(self) -> bool:
        """Whether its symbols are letters, whatever else the reader took for symbols."""
        symbols = self.puzzle.ciphertext.symbols
        if self.is_tokenised:  # Playfair's pairs recur so often that they pass for symbols.
            are_pairs = all(len(symbol) == 2 and symbol.isalpha() for symbol in symbols)
            return are_pairs and len({*"".join(symbols)}) >= ENOUGH_LETTERS
        is_folded = len({*map(str.upper, symbols)}) == len(symbols)
        return (is_folded and all(map(str.isalpha, symbols))) or self.is_like_prose

    @cached_property
    def is_like_prose(self) -> bool:
        """Whether it has no more signs or changes of case than plain writing has."""
        text = without_codes(self.shown[: len(self.opening)])
        letters, small = (sum(map(test, text)) for test in (str.isalpha, str.islower))
        marks = len(re.findall(f"[{PUNCTUATION}]", text))
        signs = len(re.sub(r"[\s_]", "", text)) - letters - marks
        return (
            signs < _STRAY_SIGNS * letters
            and marks < _PUNCTUATED * letters
            and min(small, letters - small) < _STRAY_CAPITALS * letters
        )

    def trimmed(self, start: int, stop: int) -> "Specimen":
        """With all but these lines as notes."""
        lines, printed = self.shown.split("\n"), self.printed.split("\n")
        aside = filter(None, map(str.strip, lines[:start] + lines[stop:]))
        puzzle = replace(self.puzzle, notes=(*self.puzzle.notes, *aside))
        shown, masked = ("\n".join(each[start:stop]).strip() for each in (lines, printed))
        return Specimen(puzzle, shown, masked)

    @cached_property
    def letters(self) -> str:
        """The letters that are enciphered, in order. A cipher on A to Z skips accented ones."""
        own = {c.upper()[0] for c in "".join(self.puzzle.ciphertext.symbols) if c.isalpha()}
        latin = set(ENGLISH.alphabet.letters)
        return "".join(sorted(own if own.isdisjoint(latin) else own | latin))

    @cached_property
    def ids(self) -> Ids:
        """The first symbols. Letters are numbered by `letters`."""
        if self.is_lettered:
            return located(self.opening, self.letters)[1][:SAMPLE]
        ids = self.puzzle.ciphertext.ids
        return np.array(ids[ids != MARK][:SAMPLE], np.intp)

    @property
    def kinds(self) -> int:
        """How many symbols the cipher had to choose from."""
        used = self.letters if self.is_lettered else self.puzzle.ciphertext.symbols
        return max(len(used), len(ENGLISH.alphabet))

    def strides(self, letters: str) -> list[Stride]:
        """The different ways in which a key may advance along these letters of the sample."""
        if letters not in self._strides:
            chunks = self.opening.split()
            is_grouped = len(chunks) < 2 or in_groups(chunks) or " " not in self.opening
            kept: dict[bytes, Stride] = {}
            for way in sorted(strides(self.opening, letters), key=lambda way: way.cost):
                if not (is_grouped and "spaces" in way.note):
                    places = way.places[:SAMPLE]
                    kept.setdefault(places.tobytes(), replace(way, places=places))
            self._strides[letters] = list(kept.values())
        return self._strides[letters]


def located(text: str, letters: str) -> tuple[Ids, Ids]:
    """Where `text` has any of these letters, in either case, and which each is."""
    ids = {ord(c): at for at, letter in enumerate(letters) for c in (letter, letter.lower()[0])}
    table = np.full(max(ids) + 2, MARK, np.intp)
    table[list(ids)] = list(ids.values())
    found = table.take(code_points(text), mode="clip")
    return np.flatnonzero(found != MARK), found[found != MARK]


def strides(text: str, letters: str) -> list[Stride]:
    """Each way for a key to advance along these letters of `text`, the commonest first."""
    at, _ = located(text, letters)
    found = [Stride(np.arange(len(at)))]
    for counted, (cost, what) in _COUNTED.items():
        places = _matching(text, counted).cumsum()[at] - 1
        found.append(Stride(places, cost, f"The key advances over {what} too."))
    lines = (code_points(text) == ord("\n")).cumsum()[at]
    places = np.arange(len(at)) - lines.searchsorted(lines)
    return [*found, Stride(places, 5.0, "The key starts again on each line.")]


def _matching(text: str, pattern: str) -> NDArray[np.bool_]:
    chosen = "".join(filter(re.compile(pattern).match, set(text)))
    return np.isin(code_points(text), code_points(chosen))
