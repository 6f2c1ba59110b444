"""Which spans of a pasted text are clear, and which are ciphertext: with a key, or before one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, permutations

import numpy as np
from numpy.typing import NDArray

from cryptotui.formats.paste import aca
from cryptotui.formats.paste.cells import PUNCTUATION
from cryptotui.formats.paste.spans import Pieces, Scores, exact_cut, runs, viterbi, words_of
from cryptotui.formats.paste.tokens import recur_as_letters
from cryptotui.formats.readability import odds_as_written, word_odds
from cryptotui.language.model import Model, load_model

LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_LETTERED = re.compile(rf"{LETTER}(?:'?{LETTER})+")
_RULE = re.compile(r"[-=_+|:.,'!?–— \u2500-\u257f]{3,}|([*~#·•])(?: ?\1){2,}|```\w*")
_MORSE = re.compile(r"(?=.*[.·].*[.·])(?=.*[-–_])(?:[.·_–-]{1,7}(?:[ /|]+|$)){4,}")
_SIGNS = rf"(?<![^\s{PUNCTUATION}]){_LETTERED.pattern}(?![^\s{PUNCTUATION}=])|[^\s:=\"]+"
"""Where the cipher is not in Latin letters: a word that stands free, or else a run of signs."""
_SET_APART = re.compile(
    r"(?<!\S)(?:https?://|www\.)\S+|^ *```\w+|\b\d{1,4}[/.-]\d\d?[/.-](?:19|20)\d\d\b"
    r"|(?<![^\s(])[^\s=]{1,8} ?(?:=|->|→) ?[^\W\d]\b(?![='-])|^ *(\w+) ?= ?(\w+) *$"
    r"|(?<!\S)[a-z_.]{2,16} ?=(?= ?[^=]{16})|^ *((?:[A-Z] ?){6,20})\s+is +((?:[A-Z] ?){6,20})",
    re.M,
)
"""Addresses, dates, clues and names in code, which are not language and not ciphertext either."""
_BARE, _LONGEST_BARE = re.compile(r"""[A-ZÑ\d .,;:¿¡!?'"-]+|[a-zñ\d .,;¿¡!?'"-]+"""), 400
_LINE = re.compile(".+")
_CLOSING = re.compile(r""".*[\d.,;:!?"'»)\]}](?=\s)|[.,;:!?"'»)\]}]*""")
_OPENING = re.compile(r".*\s(?![\d\s])|.*(?=[{\"«])|.*")

_CLEAR, _KEYED_TOLLS = 0, (1.5, 0.0, 8.0)
"""The labels are clear, ciphertext and, once there is a key, ciphertext that it does not read."""
_APART = 4.0
"""The log-odds of being clear for each word of a heading, a table or a clue."""
_SIGN_ODDS, _FLAG_ODDS = -0.5, -6.0
"""Of being clear: for each sign where signs are the cipher, and for the inside of a flag."""
_LEAST_CIPHER, _LEAST_SIGNS = 40, 6
_MOST_UNKEYED, _MOST_GUESSES = 2, 200
_SAMPLE = 20_000


@dataclass(frozen=True, eq=False)
class Page:
    """A text that has ciphertext somewhere in it, in Latin letters or else in other `signs`."""

    text: str
    signs: bool = False

    @classmethod
    def of(cls, text: str) -> "Page":
        """The page of whichever kind has more of what looks like ciphertext."""
        lines = text[:_SAMPLE].split("\n")
        signs = sum(len(line) for line in lines if _is_in_signs(line))
        if signs < _LEAST_SIGNS:
            return cls(text)
        rest = cls("\n".join(line for line in lines if not _is_in_signs(line)))
        return cls(text, rest.cipher_letters < min(_LEAST_CIPHER, signs / 4))

    @cached_property
    def pieces(self) -> Pieces:
        """Its words, or runs of signs."""
        return Pieces(self.text, _SIGNS if self.signs else words_of(LETTER))

    @cached_property
    def sizes(self) -> Scores:
        """The length of each word."""
        starts, ends = self.pieces.bounds
        return np.asarray(ends - starts, np.float64)

    @cached_property
    def odds(self) -> Scores:
        """The log-odds that each word is clear."""
        pieces = self.pieces
        odds = pieces.scored(lambda distinct, alone: odds_as_written(distinct, alone)[0])
        if self.signs:
            lettered = np.array([bool(_LETTERED.fullmatch(w)) for w in pieces.words], np.bool_)
            odds = np.where(lettered, odds.clip(min=0), _SIGN_ODDS * self.sizes)
        else:
            odds[self._named_symbols()] = -_APART
        if "{" in self.text:
            odds[[gap.endswith("{") for gap in pieces.gaps[:-1]]] += _FLAG_ODDS
        odds[self._apart] = _APART
        return odds

    @cached_property
    def is_clear(self) -> NDArray[np.bool_]:
        """For each word, judged with no key."""
        if not self.pieces.words or self._is_bare_ciphertext() or self.odds.max() <= 0:
            return np.zeros(len(self.pieces.words), np.bool_)
        return np.asarray(self._labels(self._style) == _CLEAR)

    @property
    def cipher_letters(self) -> int:
        """The size of what looks like ciphertext, unless it is a mere name or two."""
        chosen = np.flatnonzero(~self.is_clear)
        size = int(self.sizes[chosen].sum())
        is_name = size < _LEAST_CIPHER and all(self.pieces.words[at].istitle() for at in chosen)
        return 0 if is_name and self.is_clear.any() else size

    def clear_spans(self) -> list[range]:
        """The characters that seem to be clear, before any key is known."""
        return self._spans(self.is_clear)

    def clear_spans_given(self, key: Mapping[str, str], model: Model) -> list[range]:
        """The characters that read better as they stand than under `key`, and are no gibberish."""
        table = str.maketrans(dict(key))
        keyed = self.pieces.scored(partial(_odds_under, key, model))
        keyed[self._apart] = 0
        spans = self._spans(self._labels(keyed + self._style / 2, self._style) == _CLEAR)

        def exact(at: int, opens: bool) -> int:
            """A span that ends inside a run of letters ends only roughly there."""
            if not (at and self.text[at - 1 : at + 1].isalpha() and at < len(self.text)):
                return at
            clear, keyed = (self.text, load_model()), (_upper(self.text).translate(table), model)
            first, second = (keyed, clear) if opens else (clear, keyed)
            return exact_cut(at, first[0], second[0], (first[1], second[1]))

        return [range(exact(span.start, True), exact(span.stop, False)) for span in spans]

    @cached_property
    def _style(self) -> Scores:
        """What it counts against a word's being ciphertext that it is not in the same capitals."""
        style = np.zeros(len(self.odds))
        if self.signs or self.text.isupper():
            return style
        capitals = np.array([word.isupper() for word in self.pieces.words])
        gibberish = (self.odds < 0) * self.sizes
        if gibberish @ capitals > 0.7 * gibberish.sum():
            names = np.array([word.istitle() for word in self.pieces.words])
            style[~capitals] = np.where(names, self.odds.clip(max=0) - 1, -1.0)[~capitals]
        return style

    @cached_property
    def _apart(self) -> NDArray[np.bool_]:
        apart = np.zeros(len(self.pieces.words), np.bool_)
        for start, stop in _set_apart(self.text):
            apart[self.pieces.within(start, stop)] = True
        return apart

    def _is_bare_ciphertext(self) -> bool:
        """One line of gibberish in one case, as most input is, needs no closer look until later."""
        text = self.text.strip()
        if self.signs or len(text) > _LONGEST_BARE or not _BARE.fullmatch(text):
            return False
        return bool(word_odds(self.pieces.words, load_model(), alone=False).sum() < -len(text) / 3)

    def _named_symbols(self) -> NDArray[np.bool_]:
        """The words of lines in which a few names recur as letters do."""
        named = np.zeros(len(self.pieces.words), np.bool_)
        start = [word.upper() for word in self.pieces.words[:1000]]
        counts = Counter(start)
        common = sum(count for _, count in counts.most_common(30))
        if len(start) < _LEAST_CIPHER or common < 0.75 * len(start) or not recur_as_letters(start):
            return named
        for line in _LINE.finditer(self.text):
            words = self.pieces.within(*line.span())
            recurring = [counts[word.upper()] > 1 for word in self.pieces.words[words]]
            named[words] = sum(recurring) > 0.7 * len(recurring)
        return named

    def _labels(self, *as_cipher: Scores) -> NDArray[np.intp]:
        scores = np.array([self.odds, *as_cipher])
        return viterbi(
            scores, self.pieces.switch_costs, _KEYED_TOLLS if len(as_cipher) > 1 else (0.0, 0.0)
        )

    def _spans(self, is_clear: NDArray[np.bool_]) -> list[range]:
        """Runs of clear words as characters, with the gaps at their ends fairly shared."""
        (starts, ends), gaps, spans = self.pieces.bounds.tolist(), self.pieces.gaps, []
        for run in runs(is_clear):
            start, stop = 0, len(self.text)
            if run.start:
                before = gaps[run.start]
                start = ends[run.start - 1] + _share(before, _CLOSING, before.find("\n"))
            if run.stop < len(starts):
                after = gaps[run.stop]
                stop = ends[run.stop - 1] + _share(after, _OPENING, after.rfind("\n"))
            spans.append(range(start, stop))
        return spans


def is_rule(line: str) -> bool:
    """Whether a line is only ruled, or is a row of blanks for the answer."""
    return bool(_RULE.fullmatch(line.strip())) and not _MORSE.fullmatch(line.strip())


def is_alphabet(line: str) -> bool:
    """Whether a line, but for a label, is most of the letters once each."""
    words = re.findall(r"\w+", line[:300])
    letters = "".join(word for word in words if len(word) == 1 or len(word) >= 24)
    labels = sum(1 < len(word) < 24 for word in words)
    return labels <= 2 and letters.isalpha() and len(set(letters)) == len(letters) >= 13


def _upper(text: str) -> str:
    return text.upper() if text.isascii() else "".join([char.upper()[0] for char in text])


def _share(gap: str, pattern: re.Pattern[str], line_end: int) -> int:
    found = pattern.match(gap)
    return line_end if line_end >= 0 or found is None else found.end()


def _set_apart(text: str) -> Iterator[tuple[int, int]]:
    """The characters of headings, tables and the like. Those of a long text are at its ends."""
    is_long = len(text) > 10 * _SAMPLE
    for start, stop in (
        [(0, _SAMPLE), (len(text) - _SAMPLE, len(text))] if is_long else [(0, len(text))]
    ):
        for found in _SET_APART.finditer(text, start, stop):
            if len({len(side.replace(" ", "")) for side in found.groups() if side}) <= 1:
                yield found.span()
        lines = _LINE.finditer(text, start, stop) if "\n" in text.strip() else ()
        yield from (line.span() for line in lines if is_alphabet(line[0]))
    yield from aca.headings(text)


def _is_in_signs(line: str) -> bool:
    solid = re.sub(rf"[\s/|{PUNCTUATION}]", "", line)
    if not solid:
        return _MORSE.fullmatch(line.strip()) is not None
    signs = re.sub(LETTER, "", re.sub(r".*[a-z]{2}: ", "", solid))
    return 2 * len(signs) > len(solid) and not is_rule(line)


def _odds_under(key: Mapping[str, str], model: Model, words: list[str], alone: bool) -> Scores:
    """How each word reads under a key, with the best spare letters for symbols that it lacks."""
    table = str.maketrans(dict(key))
    spare = sorted(set(model.alphabet.letters) - set(key.values()))
    readings, firsts = list[str](), []
    for word in map(str.upper, words):
        unkeyed = sorted({char for char in word if char.isascii()} - key.keys() - {"'"})
        firsts.append(len(readings))
        readings.append(word.translate(table | dict.fromkeys(map(ord, unkeyed), "Q")))
        if 0 < len(unkeyed) <= _MOST_UNKEYED:
            for letters in islice(permutations(spare, len(unkeyed)), _MOST_GUESSES):
                guess = dict(zip(map(ord, unkeyed), letters, strict=True))
                readings.append(word.translate(table | guess))
    best = np.maximum.reduceat(word_odds(readings, model, alone), firsts)
    return np.asarray(best - np.log(np.diff(firsts, append=len(readings))))
