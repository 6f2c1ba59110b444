"""What the model is shown of two readings: the passages where they differ, as if in print."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.alphabet import code_points
from cryptotui.language.casing import as_names
from cryptotui.language.model import Model
from cryptotui.language.tokens import tokenizer
from cryptotui.puzzle.ciphertext import MARK, WORD, Ciphertext
from cryptotui.puzzle.parts import excerpt
from cryptotui.puzzle.wording import LONGEST, wording_of
from cryptotui.puzzle.words import cells_in
from cryptotui.solver.search.search import Found

_AFTER = 8
"""A passage goes on for so many words after a difference, as they are evidence about it too."""
_BEFORE, _STRIDE = 8, 24
"""A passage begins at least _BEFORE words early, at a multiple of _STRIDE words, so that rivals'
passages begin alike and share their first tokens."""
_RARE = -14.0
"""A word with a lower log-probability than this may be a name that no list has."""
_PAUSE = re.compile(r"[.,;:!?]")


class Contrast(NamedTuple):
    """A passage under the leading reading and under a rival, each in all its likely casings."""

    leader: list[str]
    rival: list[str]


class Passages:
    """Contrasts the leading reading of a ciphertext with each rival."""

    def __init__(self, ciphertext: Ciphertext, leader: Found, model: Model) -> None:
        self._leader, self._model = leader, model
        self._text = _with_codes_fixed(ciphertext, leader)
        self._starts = self._word_starts(leader)
        self._is_punctuated = bool(_PAUSE.search(ciphertext.template))

    def contrasts(self, rival: Found) -> list[Contrast] | None:
        """One for each place where the two differ, or None if that is too much to read."""
        starts = self._word_starts(rival)
        # The appended False is for the marks, whose id is -1.
        changed = code_points(self._leader.key.letters) != code_points(rival.key.letters)
        cells = np.flatnonzero(np.append(changed, False)[self._text.ids] | (starts != self._starts))
        bounds = np.append(np.flatnonzero(starts & self._starts), len(starts))
        words = _around(np.unique(bounds.searchsorted(cells, "right") - 1).tolist())
        spans = [range(bounds[w.start], bounds[min(w.stop, len(bounds) - 1)]) for w in words]
        if sum(map(len, spans)) > LONGEST:
            return None
        return [self._contrast(span, rival) for span in spans]

    def odd_words(self, passage: str) -> set[str]:
        """Those that are misspelt, or in no dictionary."""
        alphabet = self._model.alphabet
        words = tokenizer(alphabet).findall(alphabet.fold(passage))
        return {word for word in words if word[0].isalpha() and self._model.lexicon.is_odd(word)}

    def _contrast(self, span: range, rival: Found) -> Contrast:
        ours, theirs = self._printed(span, self._leader), self._printed(span, rival)
        return Contrast(self._casings(ours, theirs), self._casings(theirs, ours))

    def _printed(self, span: range, reading: Found) -> str:
        """A quotation; or a fragment, if it may begin in mid-sentence, as a bare text may."""
        is_fragment = span.start > 0 or not self._is_punctuated
        text = wording_of(
            excerpt(self._text, span),
            reading.key.letters,
            self._model.language,
            [cell - span.start for cell in reading.breaks if span.start < cell < span.stop],
            mid_sentence=is_fragment,
        )
        if is_fragment:
            return f"...{text}"
        closing = '"' if span.stop == len(self._text.ids) else ""
        return text if text.startswith('"') else f'"{text}{closing}'

    def _casings(self, text: str, other: str) -> list[str]:
        """The text, and then with any rare words that `other` lacks taken for names."""
        own = set(WORD.findall(text)) - set(WORD.findall(other))
        return as_names(text, set(filter(self._is_rare, own)))

    def _is_rare(self, word: str) -> bool:
        log_prob = self._model.lexicon.log_prob(self._model.alphabet.fold(word))
        return log_prob is None or log_prob < _RARE

    def _word_starts(self, reading: Found) -> NDArray[np.bool_]:
        text = code_points(self._text.read(reading.key.letters))
        starts = np.append(True, text[:-1] <= ord(" "))
        starts[list(reading.breaks)] = True
        return starts


def _around(words: Sequence[int]) -> list[range]:
    """The passages around these words, as ranges of word numbers. Any that overlap are joined."""
    spans: list[range] = []
    for word in words:
        start = max(word - _BEFORE, 0) // _STRIDE * _STRIDE
        if spans and start < spans[-1].stop:
            start = spans.pop().start
        spans.append(range(start, word + 1 + _AFTER))
    return spans


def _with_codes_fixed(ciphertext: Ciphertext, reading: Found) -> Ciphertext:
    """Flags and passwords are no language, so every rival shows them as this reading does."""
    if not ciphertext.codes:
        return ciphertext
    coded = cells_in(ciphertext.codes, len(ciphertext.ids))
    fixed = replace(ciphertext, ids=np.where(coded, ciphertext.ids, MARK))
    return replace(
        ciphertext,
        ids=np.where(coded, MARK, ciphertext.ids),
        template=fixed.read(reading.key.letters),
        clear=(*ciphertext.clear, *ciphertext.codes),
    )
