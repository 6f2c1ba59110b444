"""The search for a text without spaces.

Tempering on letter n-grams finds the rough key, and a beam over the dictionary settles the rarer
symbols and the word breaks. Under about 60 letters the best key by letters is seldom right, so
each round also sends a wider beam through the text with no key to start from.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, takewhile

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.words import without_clear
from cryptotui.solver.confidence.baseline import baseline
from cryptotui.solver.engine import Task
from cryptotui.solver.kernels.beam import BeamText, read_beam, word_starts
from cryptotui.solver.kernels.frontier import new_frontier
from cryptotui.solver.kernels.letters import LetterText
from cryptotui.solver.kernels.lookup import new_memo
from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.search.constraints import constrain
from cryptotui.solver.search.scoring import read_plain
from cryptotui.solver.search.search import Found, Search
from cryptotui.solver.search.tempering import Tempering, Wording

STEPS = 5_000
WIDTHS = (400, 1_500, 5_000, 15_000, 50_000)
"""Of the beam with no key to start from, round by round."""
POLISH_WIDTH, BREAKS_WIDTH, _WHOLE_WIDTH = 200, 8, 4
AMPLE_LETTERS = 90
"""A longer text that the narrower beams cannot read is not worth the widest."""
SAMPLE_LETTERS = 200
# A long text's sample has each symbol this often, with this many letters on either side.
_OCCURRENCES, _CONTEXT = 4, 9
_MOST_READINGS = 48
_HEURISTIC_WEIGHT = np.float32(0.75)
"""Letter trigrams are only a rough guide to how the rest will read as words."""
Values = NDArray[np.uint8]


class UnspacedSearch(Search):
    """The theory that every symbol is a letter, and that nothing shows where words end."""

    def __init__(self, task: Task, model: Model, prior: float) -> None:
        super().__init__(task, model, prior)
        ciphertext = task.puzzle.ciphertext
        self._constraints = constrain(task, model.language, Spacing.NONE)
        self._letters = len(model.alphabet)
        self._positions = np.flatnonzero(ciphertext.ids != MARK)
        self._whole = ciphertext.ids[self._positions].astype(np.uint8)
        self._cells = cells = _sample(self._whole)
        self._memo = new_memo()
        self._counts = np.bincount(cells, minlength=len(ciphertext.symbols))
        self.baseline = baseline(self._counts, ciphertext.symbols, model)
        self.length = len(cells)

        costs = model.letter_costs[min(len(model.letter_costs), len(cells)) - 1]
        room = np.empty((2, len(cells)), np.uint32)
        run = LetterText(cells, costs.ravel(), costs.ndim, self._letters, room[0], room[1])
        temperatures = [max(len(cells), 40) / divisor for divisor in (60, 36, 24, 17)]
        self.tempering = Tempering(
            run, self._constraints, self._letters, temperatures, task.generator()
        )
        self._found: dict[Key, Found] = {}
        self._peaks: list[float] = []

    def advance(self) -> None:
        self.tempering.run(STEPS * (1 + self.rounds))
        shortlist = self.tempering.shortlist
        rough = shortlist.keys[shortlist.totals.argmax(), : len(self._counts)]
        self._divide(rough)
        self._peaks.append(self._polish(rough, self._counts))
        self._peaks.append(self._search(rough, np.arange(len(rough)), WIDTHS[self.rounds]))
        for _ in range(2):
            best = self._constraints.values(self.best.key)[: len(rough)]
            self._polish(best, self._counts * self.tempering.rng.random(len(rough)) ** 2)
        self.rounds += 1

    @property
    def best(self) -> Found:
        return max(self._found.values(), key=lambda found: found.log_likelihood)

    @property
    def agreeing(self) -> int:
        peaks = np.reshape(self._peaks, (-1, 2)).max(axis=1)
        return max(1, int((peaks >= self.best.log_likelihood - 0.5).sum()))

    @property
    def settled(self) -> bool:
        sightings = sum(peak >= self.best.log_likelihood - 0.5 for peak in self._peaks)
        sure = sightings >= (2 if self.convincing else 4) and self.log_odds > 10
        return sure or self.rounds == len(WIDTHS) - (self.length > AMPLE_LETTERS)

    def readings(self, guesses: Sequence[Key] = ()) -> list[Found]:
        for guess in guesses:
            self._divide(self._constraints.values(guess)[: len(self._counts)])
        least = self.best.log_likelihood - WINDOW
        ranked = sorted(self._found.values(), key=lambda found: -found.log_likelihood)
        ranked = [found for found in ranked if found.log_likelihood > least or found.key in guesses]
        if self._cells is self._whole:
            return ranked
        key = self._constraints.values(ranked[0].key)[: len(self._counts)]
        whole = self._read(self._whole, key, _WHOLE_WIDTH)[0]
        rest = whole.log_likelihood - ranked[0].log_likelihood
        return [Found(found.log_likelihood + rest, found.key, whole.breaks) for found in ranked]

    def wording(self, found: Found) -> Wording:
        ciphertext = without_clear(self.task.puzzle.ciphertext)
        text = ciphertext.read(found.key.letters)[: 2 * SAMPLE_LETTERS]
        starts = [0, *takewhile(lambda start: start < len(text), found.breaks)]
        words = [self.model.alphabet.only_letters(text[a:b]) for a, b in pairwise([*starts, None])]
        _, wording = read_plain([*map(self._restored, words), "."], self.model)
        return wording._replace(starts=[-1, *starts, len(text)])

    def _restored(self, word: str) -> str:
        """A word with any apostrophe that it lost, as the beam read it."""
        forms = [word, *(f"{word[:cut]}'{word[cut:]}" for cut in range(len(word) + 1)[-3:])]
        return max(forms, key=lambda form: self.model.lexicon.log_prob(form) or -np.inf)

    def _divide(self, key: Values) -> None:
        self._search(key, np.arange(0), BREAKS_WIDTH)

    def _polish(self, key: Values, firmness: NDArray[np.number]) -> float:
        """Choose again for the less firm symbols of a key."""
        return self._search(
            key, np.argsort(firmness, kind="stable")[: round(0.6 * len(key))], POLISH_WIDTH
        )

    def _search(self, key: Values, reopened: NDArray[np.intp], width: int) -> float:
        """Let the beam choose these symbols' letters, and return the best log-likelihood."""
        key = key.copy()
        key[reopened] = self._letters
        for symbol, value in self._constraints.fixed.items():
            key[symbol] = value
        readings = self._read(self._cells, key, width)
        for found in readings:
            if found.log_likelihood > self._found.get(found.key, (-np.inf,))[0]:
                self._found[found.key] = found
        return readings[0].log_likelihood if readings else -np.inf

    def _read(self, cells: Values, key: Values, width: int) -> list[Found]:
        model = self.model
        line = BeamText(
            cells,
            self._constraints.allowed,
            _heuristic(model),
            model.dictionary,
            model.contexts,
            model.spelling_costs.ravel(),
            self._letters,
            self._memo,
            np.empty(len(cells), np.int32),
        )
        front = new_frontier(key, self._letters, len(cells), width)
        scores = front.readings["score"][: read_beam(line, front)]
        found: dict[Key, Found] = {}
        starts = np.empty(len(cells), np.bool_)
        for row in np.argsort(-scores, kind="stable").tolist():
            if not scores[row] > scores.max() - WINDOW or len(found) == _MOST_READINGS:
                break
            if (letters := self._constraints.key(front.keys[len(cells) % 2, row])) not in found:
                word_starts(front.trail, row, starts)
                breaks = self._positions[np.flatnonzero(starts)[1:]]
                found[letters] = Found(float(scores[row]), letters, tuple(breaks.tolist()))
        return list(found.values())


def _sample(cells: Values) -> Values:
    """A long text's opening, and stretches from the rest around the symbols that are rare there."""
    if len(cells) <= 2 * SAMPLE_LETTERS:
        return cells
    chosen = np.arange(len(cells)) < SAMPLE_LETTERS
    for symbol in range(int(cells.max()) + 1):
        for place in np.flatnonzero(cells == symbol)[:_OCCURRENCES].tolist():
            if place >= SAMPLE_LETTERS:
                chosen[place - _CONTEXT : place + _CONTEXT] = True
    return cells[chosen]


@cache
def _heuristic(model: Model) -> NDArray[np.float32]:
    """Letter trigrams against the average letter, with shorter ones where a symbol is open."""
    single, pair, triple = (model.letter_log_probs(order) for order in (1, 2, 3))
    average = np.exp(single) @ single
    heuristic = np.zeros((len(single) + 1,) * 3, np.float32)
    heuristic[:, -1, :-1] = single - average
    heuristic[-1, :-1, :-1] = pair - average
    heuristic[:-1, :-1, :-1] = triple - average
    return _HEURISTIC_WEIGHT * heuristic
