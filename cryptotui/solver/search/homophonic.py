"""The search for a homophonic cipher, with or without word breaks."""

from collections.abc import Sequence
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.model import Model
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK, Assignment, Key
from cryptotui.puzzle.sampling import Sampling
from cryptotui.solver.engine import Task
from cryptotui.solver.kernels.beam import NEW_WORD, NO_PAUSE
from cryptotui.solver.replay import Replay, agreement
from cryptotui.solver.search.annealing import Values
from cryptotui.solver.search.evolution import Evolution, Restart
from cryptotui.solver.search.passage import Passage, prose_cells, spaced_passage, unspaced_passage
from cryptotui.solver.search.population import ALIKE
from cryptotui.solver.search.rivals import rivals
from cryptotui.solver.search.scoring import wording_at
from cryptotui.solver.search.search import Found, Search
from cryptotui.solver.search.tempering import Wording
from cryptotui.solver.search.whole_text import around_spans
from cryptotui.solver.search.word_beam import Candidate, WordBeam

# For each round: the runs from random keys, the sweeps in each, and the reheatings of keys that
# were found before. The last is repeated.
ROUNDS = (
    *((1, 120, 0), (1, 250, 0)),
    *((1, 200, 2), (1, 300, 4), (1, 400, 4), (1, 400, 6), (2, 400, 8), (2, 500, 12)),
    *((4, 500, 16),) * 3,
    (4, 600, 32),
)
FIRST_POLISH = 7
"""From this round on, every other one ends with the beam's polishing the best key."""
QUICK_ROUNDS = 2
"""These use 4-grams, whose table takes no time to make. Most long texts need no more."""
MOST_WORK, LEAST_CELLS = 200_000_000, 130
"""The budget in sweeps times cells, some three seconds. A shorter text's sweeps are no quicker."""
EASY, LEAST_EFFORT, BRIEF = 4.0, 0.3, 0.04
"""Over EASY cells a symbol, the budget shrinks, to LEAST_EFFORT. A brief task gets BRIEF."""
UNDECIDABLE = 1.7
"""With fewer cells a symbol, and no word breaks or cribs, some key spells almost any sentence."""
HEAD_START, OTHERS_SHARE = 0.08, 0.08
"""Shares of a budget: what the expected language spends first, and what each other then may."""
CONVINCING = 20.0
UNMATCHED = 0.55
"""Log-odds that are forgiven for each symbol, since the best key stands for many like it.
The best gibberish that is ever found still trails by twice as much."""
STEADY, LONG = 5, 1_200
"""A convincing reading is settled when so many rounds in a row have not bettered it.
Fewer will do as a text nears LONG cells."""
SLIPS_GAIN = 4.0
"""Allowing for slips must add so many nats to a reading, or the setter is taken to make none."""
SHOW_RUNS, SHOW_SWEEPS, NEAR_SHARE = 40, 150, 0.9
"""For a replay: up to so many more runs, until one reads this share of the solution by itself."""


class HomophonicSearch(Search):
    """The hypothesis that a letter may have any number of symbols."""

    first_look, glance = 10, 4

    def __init__(self, task: Task, model: Model, prior: float) -> None:
        super().__init__(task, model, prior)
        symbols = len(task.puzzle.ciphertext.symbols)
        self._marks = {symbol: c for symbol, c in task.known.items() if not c.isalpha()}
        self._whole = self._passage()
        opening = max(600, 8 * symbols)
        sampling = Sampling(opening, occurrences=5, context=7, whole=2 * opening)
        self._sample = self._whole.part(sampling.of_cells(self._whole.ids.astype(np.int16)))
        self._allowed = _allowed(task, model)
        self._evolution = Evolution(task, model, self._sample, self._allowed)
        self.length = len(self._sample.places)
        self._keys = symbols * float(np.log(len(model.alphabet)))
        self.baseline = self._evolution.beam.homophones.as_noise + self._shown() + self._keys
        self._steady = 0

    @property
    def steps(self) -> int:
        return self._evolution.sweeps * len(self._evolution.free)

    def advance(self) -> None:
        evolution = self._evolution
        before = evolution.population.best if self.rounds else None
        if before and self.convincing:
            self._finish()
        else:
            runs, sweeps, reheatings = ROUNDS[min(self.rounds, len(ROUNDS) - 1)]
            if self.rounds == QUICK_ROUNDS and not self.task.brief:
                evolution.use_order(5)
            evolution.start(runs, sweeps)
            evolution.reheat(reheatings)
            if self.rounds >= FIRST_POLISH and self.rounds % 2:
                evolution.polish(1)
        self._steady = self._steady + 1 if evolution.population.best is before else 0
        self.rounds += 1

    @property
    def best(self) -> Found:
        return self._found(self._evolution.population.best)

    @property
    def log_odds(self) -> float:
        # Cycles show which symbols go together even where the letters have been shuffled.
        best = self._evolution.population.best
        odds = best.score - best.cycles + self._keys - self.baseline
        return max(odds, min(odds + UNMATCHED * len(self._evolution.free), CONVINCING))

    @property
    def reads_well(self) -> bool:
        return self.log_odds > CONVINCING

    @property
    def too_short(self) -> bool:
        is_aided = self._sample.is_spaced or self.task.puzzle.cribs
        is_sparse = self.length < UNDECIDABLE * len(self._evolution.free)
        return super().too_short or (is_sparse and not is_aided)

    @property
    def agreeing(self) -> int:
        population = self._evolution.population
        reached = np.array([restart.reached for restart in self._evolution.restarts])
        return max(1, int((population.likeness(reached, population.best.values) > ALIKE).sum()))

    @property
    def runs(self) -> int:
        return len(self._evolution.restarts)

    @property
    def settled(self) -> bool:
        if not len(self._evolution.free):
            return True
        if self.convincing:
            return self._steady >= min(STEADY, 2 + LONG // self.length)
        return self._spent >= 1

    def gain_over(self, key: Key) -> float:
        evolution, alphabet = self._evolution, self.model.alphabet
        values = alphabet.encode(key.letters).clip(max=len(alphabet) - 1)
        theirs = evolution.beam.read(values, slips=evolution.slips)[0]
        ours = evolution.population.best
        # Only the words are compared: a simple key says nothing of how homophones are chosen.
        symbols = evolution.beam.homophones.log_probs
        return ours.score - symbols(ours.values)[0] - theirs.score + symbols(values)[0]

    def is_owed(self, expected: Search) -> bool:
        if not isinstance(expected, HomophonicSearch):
            return False
        return self._spent < min((expected._spent - HEAD_START) / 2, OTHERS_SHARE)

    @property
    def _spent(self) -> float:
        """The share of its budget that has gone."""
        sparseness = EASY * len(self._evolution.free) / self.length
        effort = min(max(sparseness**2, LEAST_EFFORT), 1)
        effort *= BRIEF if self.task.brief or self.too_short else 1
        return self._evolution.work * max(self.length, LEAST_CELLS) / (effort * MOST_WORK)

    def readings(self, guesses: Sequence[Key] = ()) -> list[Found]:
        near = rivals(self._evolution, self._sample.ids, is_believed=self.log_odds > 0)
        if self.length == len(self._whole.places):
            return list(map(self._found, near))
        reader = WordBeam(self._whole.cells, self._allowed, self.model)
        whole = reader.read(near[0].values, slips=self._evolution.slips)[0]
        breaks = self._breaks(self._whole.places[whole.starts])
        rest = whole.score - near[0].score + self._keys
        return [Found(each.score + rest, self._key(each.values), breaks) for each in near]

    def wording(self, found: Found) -> Wording:
        places, cells, _ = self._sample
        text = "".join([found.key.letters[symbol] for symbol in cells["symbol"].tolist()])
        is_start = (cells["ways"] == NEW_WORD) | np.isin(places, found.breaks)
        return wording_at(text, np.flatnonzero(is_start).tolist(), self.model)

    def replay(self, final: Key) -> Replay:
        evolution, letters = self._evolution, self.model.alphabet.letters

        def nearness(restart: Restart) -> float:
            return agreement(self._key(restart.reached), final, evolution.counts.tolist())

        for number in range(SHOW_RUNS):  # If it was reheating that got there, a run may yet.
            if max(map(nearness, evolution.restarts)) < NEAR_SHARE:
                evolution.start(1, SHOW_SWEEPS * (1 + number // 8))
        annealer, run, reached = max(evolution.restarts, key=nearness)
        target = self.model.alphabet.encode(final.letters)
        return Replay(
            self._key(run.start),
            annealer.score(run.start),
            annealer.record(run, letters),
            self._key(reached),
            final,
            annealer.score(np.where(target < len(letters), target, reached)),
            frozenset(self.task.known),
            family=self.task.puzzle.family,
        )

    def _finish(self) -> None:
        """Work on the best reading alone."""
        evolution = self._evolution
        evolution.reheat(max(2, LONG // self.length), only_best=True)
        evolution.polish(2)
        if not evolution.slips and self._steady == 1:
            best = evolution.population.best
            slipped = evolution.beam.read(best.values, slips=True)[0]
            if slipped.score > best.score + SLIPS_GAIN:
                evolution.slips = True
                evolution.offer(slipped)

    def _passage(self) -> Passage:
        ciphertext = self.task.puzzle.ciphertext
        if ciphertext.spacing is Spacing.WORDS or BREAK in self._marks.values():
            passage = spaced_passage(ciphertext, self.model.alphabet, self._marks)
        else:
            places = prose_cells(ciphertext)
            places = places[~np.isin(ciphertext.ids[places], list(self._marks))]
            passage = unspaced_passage(ciphertext, places)
        if not len(passage.places):
            raise InputError("the text has no letters or other symbols to solve")
        return passage

    def _shown(self) -> float:
        """The log-probability of what the text shows of its words, which is no evidence."""
        if not self._sample.is_spaced:
            return 0.0
        cells = self._sample.cells
        lengths = np.diff(np.flatnonzero(cells["ways"] == NEW_WORD), append=len(cells))
        pauses = self.model.dictionary.log_probs[cells["pause"][cells["pause"] != NO_PAUSE]]
        return sum(map(length_log_prob, lengths.tolist())) + float(pauses.sum())

    def _found(self, candidate: Candidate) -> Found:
        breaks = self._breaks(self._sample.places[candidate.starts])
        return Found(candidate.score + self._keys, self._key(candidate.values), breaks)

    def _breaks(self, starts: NDArray[np.intp]) -> tuple[int, ...]:
        ciphertext = self.task.puzzle.ciphertext
        return () if self._whole.is_spaced else around_spans(set(starts[1:].tolist()), ciphertext)

    def _key(self, values: Values) -> Key:
        letters = Key(self.model.alphabet.decode(values))
        return letters.after(starmap(Assignment, self._marks.items()))


def _allowed(task: Task, model: Model) -> NDArray[np.bool_]:
    """By symbol and letter: whether the clues and the puzzle's rules allow it."""
    symbols, alphabet = task.puzzle.ciphertext.symbols, model.alphabet
    allowed = np.ones((len(symbols), len(alphabet)), np.bool_)
    if task.puzzle.no_self:
        allowed = np.array(symbols)[:, None] != np.array(list(alphabet.letters))
    for symbol, given in task.known.items():
        if given.isalpha():
            allowed[symbol] = [letter == alphabet.fold(given) for letter in alphabet.letters]
            if not allowed[symbol].any():
                clue = f"{symbols[symbol]}={given}"
                raise InputError(f"the clue {clue} is no letter of {model.language.name}")
    return allowed
