"""Where the words of the solution begin, and the hint about a break that is not one of those."""

from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate
from math import exp, prod

import numpy as np

from cryptotui.language.model import Model
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.pieces import Pieces
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.tutor.odds import Floats
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import UNLISTED_WORDS
from cryptotui.tutor.step import Step, Technique, Telling
from cryptotui.tutor.tiling import surroundings
from cryptotui.tutor.usage import common_among, usage_of
from cryptotui.tutor.wording import GAP

WRONG = 0.0002
"""The probability below which a break is called wrong. SOME THING is above it."""
WORTH_READING = 0.2
"""The probability from which a piece is read as one word."""
STRIDE, MARGIN = 100, 30
"""A long text is divided so many cells at a time, with so many more read on either side."""
LONGEST = 18
"""The longest word that is looked for."""
FLANK = 4
"""The cells that are quoted on each side of a break."""


class TrueBreaks:
    """The solution's word breaks: as its wording has them, or else as the dictionary finds them."""

    def __init__(self, puzzle: Puzzle, model: Model, key: Key) -> None:
        self._puzzle, self._model = puzzle, model
        self._plain = puzzle.ciphertext.read(key.letters).upper()
        self._worded = self._from_wording()
        self._chances = lru_cache(maxsize=64)(self._from_dictionary)

    def chance(self, cell: int) -> float:
        """The probability that a word begins at `cell`."""
        if not (0 < cell < len(self._plain) and self._plain[cell - 1 : cell + 1].isalpha()):
            return 1.0
        if self._worded:
            return float(cell in self._worded)
        start = max(cell // STRIDE * STRIDE - MARGIN, 0)
        return float(self._chances(start)[cell - start])

    def wrong(self, breaks: Collection[int]) -> list[int]:
        """Those of these breaks that cut a word in two."""
        return [cell for cell in sorted(breaks) if self.chance(cell) < WRONG]

    def words(self, breaks: Collection[int]) -> tuple[range, ...]:
        """The pieces that look like one word. As with guesses, the solution only vetoes."""
        pieces = Pieces(self._puzzle.ciphertext, breaks)
        likely = (span for span in pieces.spans if pieces.word_chance(span) >= WORTH_READING)
        return tuple(span for span in likely if all(self.chance(c) < 1 / 2 for c in span[1:]))

    def correction(self, position: Position, breaks: Collection[int], cell: int) -> Step:
        """The step that takes back the wrong break before `cell`."""
        ids, pieces = position.text.ids, Pieces(position.text, breaks)
        sides = pieces.at(cell - 1), pieces.at(cell)
        near = sides[0][-FLANK:], sides[1][:FLANK]
        before, after = (position.shown(tuple(ids[side].tolist())) for side in near)
        nudge = f"Look at your break between {before} and {after}. Does a word end there?"
        reason = "Nothing on the board refutes this break yet, but it cuts a word of the solution."
        for side in sides:
            run = tuple(ids[side].tolist())
            if pieces.word_chance(side) >= 1 / 2 and not self._fits(position, run):
                reason = f"This break leaves {position.shown(run)}, and no common word fits that."
        start = next(at for at in range(cell, -1, -1) if self.chance(at) >= 1 / 2)
        stop = next(at for at in range(cell, len(ids) + 1) if self.chance(at) >= 1 / 2)
        if GAP not in (word := position.read(ids[start:stop].tolist())):
            reason = f"The letters on both sides of this break read {word}, which is one word."
        told = Telling(frozenset([*near[0], *near[1]]), nudge, reason)
        return Step(Technique.WRONG_BREAK, {}, 1 - self.chance(cell), lambda: told, cell=cell)

    def _fits(self, position: Position, run: tuple[int, ...]) -> bool:
        matches = self._puzzle.family.matching(run, self._model.lexicon)
        return bool(common_among(position.agreeing(run, matches).probabilities, len(run)))

    def _from_wording(self) -> frozenset[int]:
        """Empty unless the wording has the solution's very letters."""
        folded = self._model.alphabet.fold(self._puzzle.wording).replace("'", "")
        words = "".join(char if char.isalpha() else " " for char in folded).split()
        cells = [cell for cell, char in enumerate(self._plain) if char.isalpha()]
        if len(words) < 2 or "".join(words) != "".join(self._plain[cell] for cell in cells):
            return frozenset()
        return frozenset(cells[at] for at in accumulate(map(len, words[:-1])))

    def _from_dictionary(self, first: int) -> Floats:
        """For some cells from `first` on, the probability that a word begins at each."""
        text = self._plain[first : first + STRIDE + 2 * MARGIN]
        mass = np.zeros((LONGEST, len(text)))
        for size in range(1, LONGEST + 1):
            for start in range(len(text) - size + 1):
                mass[size - 1, start] = self._weight(text[start : start + size])
        return np.asarray((mass * surroundings(mass)).sum(axis=0))

    def _weight(self, word: str) -> float:
        """A word's probability against random letters, which keeps the sums within range."""
        letters, shares = self._model.alphabet.letters, usage_of(self._model).letters
        if not set(word) <= set(letters):
            return float(len(word) == 1)
        spelling = prod(map(shares.item, map(letters.index, word)))
        unlisted = UNLISTED_WORDS * exp(length_log_prob(len(word))) * spelling
        log_prob = self._model.lexicon.log_prob(word)
        return float((unlisted + (exp(log_prob) if log_prob else 0.0)) * len(letters) ** len(word))
