"""The search for a text without spaces.

Tempering on letter n-grams finds the rough key, and a beam over the dictionary settles the rarer
symbols and the word breaks. Under about 60 letters the best key by letters is seldom right, so
each round also sends a wider beam through the text with no key to start from.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.sampling import Sampling
from cryptotui.solver.confidence.baseline import baseline
from cryptotui.solver.engine import Task
from cryptotui.solver.kernels.letters import LetterText
from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.replay import Replay, Sweep, agreement
from cryptotui.solver.search.codes import weigh_codes
from cryptotui.solver.search.constraints import constrain
from cryptotui.solver.search.passage import prose_cells
from cryptotui.solver.search.scoring import wording_at, words_at
from cryptotui.solver.search.search import Found, Search
from cryptotui.solver.search.segmenter import DIVIDING_WIDTH, NO_SYMBOLS, Segmenter
from cryptotui.solver.search.tempering import Tempering, Wording
from cryptotui.solver.search.whole_text import WholeText

STEPS = 5_000
WIDTHS = (400, 1_500, 5_000, 15_000, 50_000)
"""Of the beam with no key to start from, round by round."""
POLISH_WIDTH, POLISHES = 200, 2
"""A round ends when so many beams in a row, each over part of the best key, gain nothing."""
SAME_READING = 0.5
"""Nats. A beam that comes so near the best reading has found it again."""
PLAIN, PLAIN_A_LETTER = 25.0, 0.35
"""The log-odds of a reading that need not be found twice: the first, and the second a letter."""
AMPLE_LETTERS = 90
"""A longer text is not worth the widest beam, nor is a brief task. One of twice the length is not
worth the next either: tempering finds its key, if it has one."""
NARROW_ROUNDS, HOPELESS = 3, -0.7
"""Noise is worth neither. After these rounds, a true text that is still unread has
better log-odds a letter than this."""
SAMPLING = Sampling(opening=200, occurrences=2, context=9, whole=400)
SHOW_STEPS, SHOW_RUNS = 20_000, 20
"""For a replay, if the beam got there first: tempering seldom needs three such runs to follow."""
ROUGH_SHARE, RARE_COUNT = 0.8, 2
"""A chain's key that reads this much is worth polishing, first in symbols as rare as this."""
NEAR_SHARE = 0.9
"""A pass of the beam that reads less than this of the solution leaves others to be tried."""


class UnspacedSearch(Search):
    """The hypothesis that every symbol is a letter, and that nothing shows where words end."""

    def __init__(self, task: Task, model: Model, prior: float) -> None:
        super().__init__(task, model, prior)
        ciphertext, letters = task.puzzle.ciphertext, len(model.alphabet)
        self._constraints = constrain(task, model.language, Spacing.NONE)
        self._segmenter = Segmenter(ciphertext, model, self._constraints)
        prose = prose_cells(ciphertext)
        self._compared = self._sample = prose[SAMPLING.of_cells(ciphertext.ids[prose])]
        ids = ciphertext.ids[self._sample].astype(np.uint8)
        self._counts = np.bincount(ids, minlength=len(ciphertext.symbols))
        self.baseline = baseline(self._counts, task.puzzle, model)
        self.length = len(ids)

        costs = model.letter_costs[min(len(model.letter_costs), len(ids)) - 1]
        room = np.empty((2, len(ids)), np.uint32)
        text = LetterText(ids, costs.ravel(), costs.ndim, letters, room[0], room[1])
        temperatures = [max(len(ids), 40) / divisor for divisor in (60, 36, 24, 17)]
        self.tempering = Tempering(text, self._constraints, letters, temperatures, task.generator())
        self._found: dict[Key, Found] = {}
        self._peaks: list[float] = []

    def advance(self) -> None:
        self.tempering.run(STEPS * (1 + self.rounds))
        shortlist = self.tempering.shortlist
        rough = self._constraints.key(shortlist.keys[shortlist.totals.argmax()])
        self._search(rough, np.flatnonzero(self._counts == 0), DIVIDING_WIDTH)
        peaks = [self._polish(rough, self._counts), -np.inf]
        if not self._is_plain:
            peaks[1] = self._search(rough, np.arange(len(self._counts)), WIDTHS[self.rounds])
        self._peaks += peaks
        in_vain = 0
        while in_vain < POLISHES:
            before, luck = self.best, self.tempering.rng.random(len(self._counts)) ** 2
            self._polish(before.key, self._counts * luck)
            has_gained = self.best.log_likelihood > before.log_likelihood + SAME_READING
            in_vain = 0 if has_gained and self.convincing else in_vain + 1
        self.rounds += 1

    @property
    def best(self) -> Found:
        return max(self._found.values(), key=lambda found: found.log_likelihood)

    @property
    def agreeing(self) -> int:
        peaks = np.reshape(self._peaks, (-1, 2)).max(axis=1)
        return max(1, int((peaks >= self.best.log_likelihood - SAME_READING).sum()))

    @property
    def settled(self) -> bool:
        sightings = sum(peak >= self.best.log_likelihood - SAME_READING for peak in self._peaks)
        sure = sightings >= (2 if self.convincing else 4) and self.log_odds > 10
        is_noise = self.rounds >= NARROW_ROUNDS and self.log_odds < HOPELESS * self.length
        is_ample = self.length > AMPLE_LETTERS
        spared = (is_ample or self.task.brief) + (self.length > 2 * AMPLE_LETTERS)
        return sure or is_noise or self.rounds == len(WIDTHS) - spared or self._is_plain

    def readings(self, guesses: Sequence[Key] = ()) -> list[Found]:
        ciphertext = self.task.puzzle.ciphertext
        if ciphertext.clear or ciphertext.codes or self.length < (ciphertext.ids != MARK).sum():
            return self._of_whole_text(guesses)
        for guess in guesses:
            self._search(guess, NO_SYMBOLS, DIVIDING_WIDTH)
        return self._ranked(guesses)

    def wording(self, found: Found) -> Wording:
        return wording_at(*self._spelled(found, self._compared), self.model)

    def replay(self, final: Key) -> Replay:
        self.tempering.catch_up(final, SHOW_STEPS, SHOW_RUNS)
        replay = self.tempering.replay(final)

        def nearness(sweep: Sweep) -> float:
            return agreement(sweep.key, final, self._counts.tolist())

        rough, sweeps = replay.reached, []
        groups = [self._polishing(rough), self._from_nothing(rough)]
        if agreement(rough, final, self._counts.tolist()) < ROUGH_SHARE:
            groups.reverse()
        for group in groups:
            for sweep in group:
                sweeps.append(sweep)
                if nearness(sweep) == 1 or sweep.key == self.best.key:
                    break
            if any(nearness(sweep) >= NEAR_SHARE for sweep in sweeps):
                break
        return replace(replay, sweep=max(sweeps, key=nearness, default=None))

    @property
    def _is_plain(self) -> bool:
        """Whether the best reading is so good, and so free of odd words, as to need no second."""
        if self.log_odds < PLAIN + PLAIN_A_LETTER * self.length:
            return False
        opening = self._sample[: SAMPLING.opening]  # The rest of a sample is in scraps.
        words = words_at(*self._spelled(self.best, opening), self.model)
        return not any(map(self.model.lexicon.is_odd, words[:-1]))  # The last may be cut short.

    def _spelled(self, found: Found, cells: NDArray[np.intp]) -> tuple[str, list[int]]:
        """The letters that a reading gives these cells, and where among them its words begin."""
        ids = self.task.puzzle.ciphertext.ids[cells].tolist()
        starts = np.flatnonzero(np.isin(cells[1:], found.breaks)) + 1
        return "".join([found.key.letters[symbol] for symbol in ids]), [0, *starts.tolist()]

    def _polishing(self, rough: Key) -> Iterator[Sweep]:
        """Passes of the beam that choose again for more and more of a chain's key."""
        for reopened, width in (
            (np.flatnonzero(self._counts == 0), DIVIDING_WIDTH),
            (np.flatnonzero(self._counts <= RARE_COUNT), POLISH_WIDTH),
            (_least_firm(self._counts), POLISH_WIDTH),
        ):
            if sweep := self._segmenter.sweep(self._sample, rough, reopened, width):
                yield sweep

    def _from_nothing(self, key: Key) -> Iterator[Sweep]:
        """Wider and wider passes that keep only a key's fixed letters."""
        for width in WIDTHS[: self.rounds + 1]:
            every = np.arange(len(self._counts))
            if sweep := self._segmenter.sweep(self._sample, key, every, width):
                yield replace(sweep, alone=True)

    def _ranked(self, guesses: Sequence[Key] = ()) -> list[Found]:
        least = self.best.log_likelihood - WINDOW
        ranked = sorted(self._found.values(), key=lambda found: -found.log_likelihood)
        return [found for found in ranked if found.log_likelihood > least or found.key in guesses]

    def _of_whole_text(self, guesses: Sequence[Key]) -> list[Found]:
        whole = WholeText(self._segmenter, self.best.key)
        self._compared = whole.sample
        found = whole.readings([reading.key for reading in self._ranked()], guesses)
        if not whole.ciphertext.codes:
            return found
        task = replace(self.task, puzzle=replace(self.task.puzzle, ciphertext=whole.ciphertext))
        return weigh_codes(found, whole.outside, task, self.model)

    def _polish(self, key: Key, firmness: NDArray[np.number]) -> float:
        """Choose again for the less firm symbols of a key."""
        return self._search(key, _least_firm(firmness), POLISH_WIDTH)

    def _search(self, key: Key, reopened: NDArray[np.intp], width: int) -> float:
        """Let the beam choose these symbols' letters, and return the best log-likelihood."""
        readings = self._segmenter.read(self._sample, key, reopened, width)
        for found in readings:
            if found.log_likelihood > self._found.get(found.key, (-np.inf,))[0]:
                self._found[found.key] = found
        return readings[0].log_likelihood if readings else -np.inf


def _least_firm(firmness: NDArray[np.number]) -> NDArray[np.intp]:
    return np.argsort(firmness, kind="stable")[: round(0.6 * len(firmness))]
