"""Which spans of a pasted text are clear and which are cipher, as judged with no key."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from cryptotui.formats.paste.cells import PUNCTUATION
from cryptotui.formats.paste.jumbles import jumbles
from cryptotui.formats.paste.set_apart import (
    BOOK,
    LABEL,
    LEAST_CIPHER,
    LEAST_SIGNS,
    LETTER,
    SAMPLE,
    is_in_signs,
    questions,
    set_apart,
    strays,
)
from cryptotui.formats.paste.spans import Scores, SplitText, runs, viterbi, words_of
from cryptotui.formats.paste.tokens import MOST_NAMES, recur_as_homophones, recur_as_letters
from cryptotui.formats.readability import focused, odds_as_written, word_odds
from cryptotui.language.model import load_model

_LETTERED = re.compile(rf"{LETTER}(?:'?{LETTER})+")
_SIGNS = rf"(?<![^\s{PUNCTUATION}]){_LETTERED.pattern}(?![^\s{PUNCTUATION}=])|[^\s:=\"]+"
"""Where the cipher is not in Latin letters: a word that stands free, or else a run of signs."""
_BARE, _LONGEST_BARE = re.compile(r"""[A-ZÑ\d .,;:¿¡!?'"-]+|[a-zñ\d .,;¿¡!?'"-]+"""), 400
_CLOSING = re.compile(r""".*[\d.,;:!?"'»)\]}](?=\s)|[.,;:!?"'»)\]}]*""")
_OPENING = re.compile(r".*>|.*\s(?![\d\s])|.*(?=[{\"«])|.*")
"""Of the gap where ciphertext and clear words meet, these match what goes with the left side."""

_APART = 4.0
"""The log-odds of being clear for each word of a heading, a table or a clue."""
_SIGN_ODDS, _FLAG_ODDS = -0.5, -4.0
"""Of being clear: for each sign where signs are the cipher, and for each word inside a flag."""
_RARE_NAME = 3.0
"""The most, among named symbols, for a word that occurs once. It may be a rare letter's name."""
_LEAST_GROUPS, _UNGROUPED = 8, 2.5
"""Among so many groups of one length, a word of another length is so much likelier clear."""
_NEVER = 1e6


@dataclass(frozen=True, eq=False)
class Page:
    """A text that has ciphertext somewhere in it, in Latin letters or else in other `signs`."""

    text: str
    signs: bool = False

    @classmethod
    def of(cls, text: str) -> "Page":
        """The page of whichever kind has more of what looks like ciphertext."""
        if (page := cls(text)).jumbles:
            return page
        lines = text[:SAMPLE].split("\n")
        signs = sum(len(line) for line in lines if is_in_signs(line))
        if signs < LEAST_SIGNS:
            return page
        rest = cls("\n".join(line for line in lines if not is_in_signs(line)))
        return cls(text, rest.cipher_letters < min(LEAST_CIPHER, signs / 4))

    @cached_property
    def pieces(self) -> SplitText:
        """Its words, or runs of signs."""
        if self.signs:
            return SplitText(self.text, _SIGNS)
        return SplitText(focused(self.text, load_model(), readable=True), words_of(LETTER))

    @cached_property
    def jumbles(self) -> list[range]:
        """The characters that are ciphertext whatever they seem to say."""
        return jumbles(self.text)

    @cached_property
    def is_jumbled(self) -> NDArray[np.bool_]:
        """Which words lie among those."""
        inside = np.zeros(len(self.pieces.words), np.bool_)
        for span in self.jumbles:
            inside[self.pieces.within(span.start, span.stop)] = True
        return inside

    @cached_property
    def sizes(self) -> Scores:
        """The length of each word."""
        starts, ends = self.pieces.bounds
        return np.asarray(ends - starts, np.float64)

    @cached_property
    def odds(self) -> Scores:
        """The log-odds that each word is clear."""
        pieces = self.pieces
        has_words = not self.signs or _LETTERED.search(self.text)
        odds = np.zeros(len(pieces.words))
        if has_words:
            odds = pieces.scored(lambda distinct, alone: odds_as_written(distinct, alone)[0])
        if self.signs:
            lettered = np.array([bool(_LETTERED.fullmatch(w)) for w in pieces.words], np.bool_)
            odds = np.where(lettered, odds.clip(min=1), _SIGN_ODDS * self.sizes)
            odds = np.where(self._has_other_signs(), odds.clip(min=self.sizes), odds)
        elif (counts := self._counts_of_names()) is not None:
            odds = np.where(counts == 1, odds.clip(max=_RARE_NAME), 3.0 - 2 * counts.clip(max=3))
        for flag in re.finditer(r"\{[^\s{}]+\}", self.text):
            odds[pieces.within(*flag.span())] += _FLAG_ODDS
        odds[self.apart] = _APART + self.sizes[self.apart]
        odds[self.is_jumbled] = -_APART - self.sizes[self.is_jumbled]
        return odds

    @cached_property
    def is_clear(self) -> NDArray[np.bool_]:
        """For each word, judged with no key."""
        if not self.pieces.words or self.is_bare or self.odds.max() <= 0:
            return np.zeros(len(self.pieces.words), np.bool_)
        scores = np.array([self.odds, self.style])
        return np.asarray(viterbi(scores, self.switch_costs, (0.0, 0.0)) == 0)

    @property
    def cipher_letters(self) -> int:
        """The size of what looks like ciphertext, unless it is a mere name or two."""
        chosen = np.flatnonzero(~self.is_clear)
        size = int(self.sizes[chosen].sum())
        is_name = size < LEAST_CIPHER and all(self.pieces.words[at].istitle() for at in chosen)
        return 0 if is_name and self.is_clear.any() else size

    @cached_property
    def style(self) -> Scores:
        """A penalty on each word's being ciphertext, if its case or length is unlike the rest's."""
        words, style = self.pieces.words, np.zeros(len(self.odds))
        if self.signs or self.jumbles:
            return style
        gibberish, cancelled = (self.odds < 0) * self.sizes, self.odds.clip(max=0)
        capitals = np.array([word.isupper() for word in words])
        if gibberish @ capitals > 0.7 * gibberish.sum():
            names = np.array([word.istitle() for word in words])
            style[~capitals] = (cancelled * names - 1)[~capitals]
        usual = self.sizes == np.bincount(self.sizes.astype(np.intp), gibberish).argmax()
        if usual.sum() >= _LEAST_GROUPS and gibberish @ usual > 0.8 * gibberish.sum():
            style[~usual] = (cancelled - _UNGROUPED)[~usual]
        return style

    @cached_property
    def switch_costs(self) -> Scores:
        """What a new span costs at each word. It is cheap around a label, which may stand alone."""
        costs, gaps = self.pieces.switch_costs.copy(), self.pieces.gaps
        for label in (*LABEL.finditer(self.text, 0, BOOK), *questions(self.text)):
            words = self.pieces.within(*label.span())
            costs[words.start : words.stop + 1 : max(1, words.stop - words.start)] = 1
        if "{" in self.text:
            costs[[gap.startswith("{") for gap in gaps[:-1]]] = 0
        within = np.flatnonzero(self.apart & np.roll(self.apart, 1)).tolist()
        costs[[at for at in within if " " not in gaps[at] and "\n" not in gaps[at]]] = _NEVER
        return costs

    @cached_property
    def apart(self) -> NDArray[np.bool_]:
        """Which words belong to a heading, a table, a clue or the like."""
        apart = np.zeros(len(self.pieces.words), np.bool_)
        for start, stop in chain(set_apart(self.text), strays(self.text) if self.signs else ()):
            apart[self.pieces.within(start, stop)] = True
        return apart & ~self.is_jumbled

    @cached_property
    def is_bare(self) -> bool:
        """Whether it is one line of gibberish in one case, as most input is."""
        text = self.text.strip()
        if self.signs or len(text) > _LONGEST_BARE or not _BARE.fullmatch(text):
            return False
        return bool(word_odds(self.pieces.words, load_model(), alone=False).sum() < -len(text) / 3)

    def _has_other_signs(self) -> NDArray[np.bool_]:
        """Which words are mostly of characters that the lines of nothing but signs never use."""
        lines = [line for line in self.text[:BOOK].split("\n") if is_in_signs(line[:SAMPLE])]
        pure = "".join(line for line in lines if not re.search(LETTER, line))
        if 2 * len(pure) <= sum(map(len, lines)):  # Letters are among the symbols.
            return np.zeros(len(self.pieces.words), np.bool_)
        known = dict.fromkeys(map(ord, set(pure)))
        others = np.fromiter((len(word.translate(known)) for word in self.pieces.words), np.intp)
        return 2 * others > self.sizes

    def _counts_of_names(self) -> NDArray[np.intp] | None:
        """How often each word occurs, if the words are symbols' names, such as `wave leaf`."""
        start = [word.upper() for word in self.pieces.words[:1000]]
        counts = Counter(start)
        common = sum(count for _, count in counts.most_common(30))
        are_few = common >= 0.75 * len(start) >= 0.75 * LEAST_CIPHER and recur_as_letters(start)
        if not are_few and recur_as_homophones(self.pieces.words[:MOST_NAMES]):
            # Many a homophone occurs only once, so none counts as rare.
            counts = Counter(2 * [word.upper() for word in self.pieces.words])
        elif not are_few:
            return None
        return np.array([counts[word.upper()] or 1 for word in self.pieces.words])

    def spans(self, is_clear: NDArray[np.bool_]) -> list[range]:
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


def _share(gap: str, pattern: re.Pattern[str], line_end: int) -> int:
    found = pattern.match(gap)
    return line_end if line_end >= 0 or found is None else found.end()
