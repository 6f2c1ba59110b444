"""A notation, which is one way to take printed text as symbols, and the cells that it gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cryptotui.errors import InputError
from cryptotui.formats.paste.names import with_names_and_codes
from cryptotui.formats.paste.tokens import TOKEN, Tokens, characters, closed_up, separated
from cryptotui.formats.paste.wrapping import unwrap
from cryptotui.language.alphabet import LARGEST_ALPHABET, MAX_LETTERS, code_points
from cryptotui.puzzle.breaks import SAMPLE
from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER, Ciphertext, Spacing
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE, Family
from cryptotui.puzzle.words import CLEAR

MAX_SYMBOLS = 1_000
MAX_SIMPLE = 64
"""The symbols of a simple substitution in which digits and punctuation are enciphered too."""

PUNCTUATION = r""".,;:!?()¿¡"«»‹›'–—\-"""
"""The ordinary marks, fit to stand in a pattern's brackets."""
LATIN, LETTERS = "[A-Za-zÑñ]", r"[^\W\d_]"
"""A cipher on A to Z skips accented and foreign letters, but Spanish counts Ñ among its own."""
SIGNS = (f"[^{PUNCTUATION}]", "[^.,'\"–—-]", "[^.,']", ".")
"""Everything but ordinary punctuation, and then ever more of that too."""

_FOREIGN = r"(?<!\w)(?<!@)@++(?: @++)*+(?!\w)".replace("@", r"[^\0-\u036f\u2010-\u2027\ufffc]")
"""Among Latin letters: words in another script, or emoji."""


@dataclass(frozen=True)
class Notation:
    """One way to read printed text as symbols."""

    symbol: str = LATIN
    """A pattern for the characters that are symbols or, if `is_token`, for a whole symbol."""
    spacing: Spacing = Spacing.WORDS
    is_token: bool = False
    cased: bool = False
    """Whether a and A are two symbols."""

    @property
    def is_lettered(self) -> bool:
        """Whether the symbols are letters, in either case, and all else is in the clear."""
        return self.symbol in (LATIN, LETTERS) and not self.cased

    def tokens(self, text: str) -> Tokens:
        """`text` with a character for each cell, and its lines still as they were printed."""
        if self.is_token:
            return separated(text, self.symbol)
        return closed_up(characters(text, self.symbol not in (LATIN, LETTERS)), SAMPLE)

    def cells(self, tokens: Tokens, keep_lines: bool = False) -> Ciphertext:
        """The ciphertext of `tokens`, with no regard to names and codes."""
        spacing = self.spacing
        if self.is_token and spacing is Spacing.ENCIPHERED:
            spacing = Spacing.NONE  # One of the tokens is the space.
        text = unwrap(tokens.text, spacing, keep_lines)
        chars = sorted(set(text))
        spellings = {} if self.is_token else self._spellings(chars)
        symbols = sorted({*spellings.values(), *tokens.long}, key=lambda s: (len(s), s))
        places = {symbol: place for place, symbol in enumerate(symbols[: MAX_SYMBOLS + 1])}
        points = code_points(text)
        by_char = np.array([places.get(spellings.get(c, ""), MARK) for c in chars], np.int16)
        ids = by_char[code_points("".join(chars)).searchsorted(points)]
        if tokens.long:
            ids[points == ord(TOKEN)] = [places.get(token, MARK) for token in tokens.long]
        shapes = {ord(c): UPPER if symbol == c else LOWER for c, symbol in spellings.items()}
        template = text.translate(shapes | {ord(TOKEN): UPPER})
        return Ciphertext(tuple(symbols), ids, template, self.spacing)

    def read(self, text: str, clear: Sequence[str] = (), keep_lines: bool = False) -> Ciphertext:
        """The ciphertext of a clean `text`, in which each CLEAR stands for the next of `clear`."""
        tokens = self.tokens(text)
        has_foreign = self.symbol == LATIN and self.spacing is not Spacing.ENCIPHERED
        if self.is_token or (has_foreign and not text.isascii()):
            # Words in another script than the symbols' were never enciphered either.
            alone = re.compile(f"{CLEAR}|{'[A-Za-z]+' if self.is_token else _FOREIGN}")
            given = iter(clear)
            clear = [
                next(given) if found == CLEAR else found for found in alone.findall(tokens.text)
            ]
            tokens = tokens._replace(text=alone.sub(CLEAR, tokens.text))
        ciphertext = self.cells(tokens, keep_lines)
        check_size(ciphertext)
        if self.spacing is not Spacing.ENCIPHERED:
            ciphertext = with_names_and_codes(ciphertext, tokens.text, self.is_lettered)
        return _with_clear(ciphertext, clear) if clear else ciphertext

    def _spellings(self, chars: list[str]) -> dict[str, str]:
        """The symbol that each enciphered character is."""
        is_symbol = re.compile(self.symbol).match
        found = [char for char in chars if is_symbol(char) and char not in f" \n{TOKEN}{CLEAR}"]
        if self.spacing is Spacing.ENCIPHERED and " " in chars:
            found.append(" ")
        # Among signs, a lone π is itself. It is a small Π only in a text that has letters enough.
        lettered = sum(map(str.isalpha, found)) > len(found) / 2
        folds = {c for c in found if (lettered or c.isascii()) and len(c.upper()) == 1}
        return {char: char.upper() if char in folds and not self.cased else char for char in found}


def check_size(ciphertext: Ciphertext) -> None:
    """Refuse a ciphertext with no symbols, or with too many."""
    if not ciphertext.counts.any():
        raise InputError("the text has no letters or other symbols to solve")
    if (count := len(ciphertext.symbols)) > MAX_SYMBOLS:
        raise InputError(f"the text has {count:,} distinct symbols; the limit is {MAX_SYMBOLS:,}")


def likely_family(ciphertext: Ciphertext) -> Family:
    """A simple substitution, unless there are too many symbols for one."""
    symbols, most = ciphertext.symbols, LARGEST_ALPHABET
    if ciphertext.spacing is Spacing.ENCIPHERED:
        most = MAX_SIMPLE
    elif all(len(symbol) == 1 and symbol.isupper() for symbol in symbols):
        most = MAX_LETTERS  # They are some language's own.
    return SIMPLE if len(symbols) <= most else HOMOPHONIC


def _with_clear(ciphertext: Ciphertext, clear: Sequence[str]) -> Ciphertext:
    """The ciphertext with these words in place of its CLEARs, set off by spaces."""
    first, *rest = ciphertext.template.split(CLEAR)
    template, sizes, spans = first, np.ones(len(ciphertext.ids), np.intp), []
    places = np.flatnonzero(code_points(ciphertext.template) == ord(CLEAR)).tolist()
    gap = " " if ciphertext.spacing is not Spacing.WORDS else ""
    for place, words, after in zip(places, clear, rest, strict=True):
        lead, tail = gap if place else "", "" if after[:1] in ("", "{") else gap
        spans.append(range(len(template) + len(lead), len(template) + len(lead + words)))
        template += lead + words + tail + after
        sizes[place] = len(lead + words + tail)
    moved = np.append(0, sizes.cumsum()).tolist()
    names, codes = (
        tuple(range(moved[span.start], moved[span.stop]) for span in each)
        for each in (ciphertext.names, ciphertext.codes)
    )
    ids = ciphertext.ids.repeat(sizes)
    return replace(
        ciphertext, ids=ids, template=template, names=names, codes=codes, clear=tuple(spans)
    )
