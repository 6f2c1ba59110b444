"""Reference texts: reading them, and counting their words."""

import gzip
import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.alphabet import MAX_LETTERS, Alphabet
from cryptotui.language.tokens import tokenizer
from cryptotui.textfile import decode

MAX_BYTES = 500_000_000
# A letter that is rarer than this in a text comes from a foreign word.
_FOREIGN = 2e-5
_LINES_AT_ONCE = 20_000
_BLANK_LINE = re.compile(r"\n\s*\n")


def read_source(path: Path) -> str:
    """The text of a plain or gzipped file."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"cannot read {path}: {getattr(error, 'strerror', '') or error}"
        ) from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for one text")
    return decode(data, str(path))


def alphabet_of(texts: Iterable[str]) -> Alphabet:
    """The letters in which texts are written, without accents and without foreign ones."""
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(filter(str.isalpha, unicodedata.normalize("NFD", text[:1_000_000].upper())))
    if not counts:
        raise InputError("the reference text has no letters")
    script = {letter: unicodedata.name(letter, "?").split()[0] for letter in counts}
    main = script[counts.most_common(1)[0][0]]
    native = [c for c, n in counts.items() if script[c] == main and n >= _FOREIGN * counts.total()]
    return checked_alphabet("".join(sorted(native)))


def checked_alphabet(letters: str) -> Alphabet:
    """The alphabet of these letters, if the solver can work with it."""
    letters = "".join(dict.fromkeys(filter(str.isalpha, letters.upper())))
    if not 2 <= len(letters) <= MAX_LETTERS:
        raise InputError(f"an alphabet needs 2 to {MAX_LETTERS} letters, not {len(letters)}")
    return Alphabet(letters)


class Corpus:
    """Texts as numbers: each different word, number or pause has its own."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self.texts: list[NDArray[np.int32]] = []
        self.letters: list[NDArray[np.uint8]] = []
        """The same texts as letter ids, without spaces."""
        self._seen: set[int] = set()

    def add(self, text: str) -> None:
        """Take in a text, but for any paragraph that an earlier one had."""
        if not any(map(str.isalpha, text)):
            return
        fresh = [p for p in _paragraphs(text) if hash(p) not in self._seen]
        self._seen.update(map(hash, fresh))
        find = tokenizer(self.alphabet).findall
        numbered = [np.array([self.numbers["."]], dtype=np.int32)]
        for start in range(0, len(fresh), _LINES_AT_ONCE):
            folded = self.alphabet.fold(" . ".join(fresh[start : start + _LINES_AT_ONCE]) + " .")
            numbered.append(np.fromiter(map(self.numbers.__getitem__, find(folded)), np.int32))
            letters = self.alphabet.encode(folded)
            self.letters.append(letters[letters < len(self.alphabet)])
        self.texts.append(np.concatenate(numbered))

    def counts(self) -> NDArray[np.intp]:
        """How often each number occurs, with a row for each text."""
        size = len(self.numbers)
        return np.array([np.bincount(text, minlength=size) for text in self.texts])


def _paragraphs(text: str) -> list[str]:
    """A text with blank lines is hard-wrapped. In any other, each line is a paragraph."""
    lines = text.splitlines()
    blocks = _BLANK_LINE.split("\n".join(lines))
    return blocks if len(blocks) > len(lines) / 100 + 1 else lines
