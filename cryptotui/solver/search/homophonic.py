"""The search for a homophonic cipher, with or without word breaks.

Gibbs sampling on letter n-grams finds rough keys quickly, but in a short text some gibberish
always has better n-grams than the truth. So the word model judges every run, and mends the best.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, starmap
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.grams import letter_rows, word_rows
from cryptotui.language.model import Model
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK, Assignment, Key
from cryptotui.puzzle.sampling import Sampling
from cryptotui.solver.confidence.homophones import log_shares
from cryptotui.solver.engine import Task
from cryptotui.solver.kernels.beam import NEW_WORD, NO_PAUSE
from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.replay import Replay, agreement
from cryptotui.solver.search.annealing import Annealer, Run, Values
from cryptotui.solver.search.passage import prose_cells, spaced_passage, unspaced_passage
from cryptotui.solver.search.rewording import Candidate, Rewording
from cryptotui.solver.search.scoring import read_plain, with_apostrophe
from cryptotui.solver.search.search import Found, Search
from cryptotui.solver.search.tempering import Wording
from cryptotui.solver.search.whole_text import around_spans

Job = TypeVar("Job")
Result = TypeVar("Result")

FIRST_SWEEPS, GROWTH, MOST_SWEEPS, MOST_RUNS = 150, 1.4, 1000, 16
QUICK_ROUNDS = 5
MOST_CELL_SWEEPS = 100_000_000
HEAT = {4: (0.68, 0.55), 5: (0.9, 0.76)}
SPACED_HEAT = (0.68, 0.5)
KEY_PRIOR, RARITY = 0.93, 0.11
ALIKE = 0.6
WIDTH = 60


@dataclass
class Lead:
    """The best reading of some kind so far, and how often the beam has since failed to mend it."""

    candidate: Candidate
    failures: int = 0
    sightings: int = 1


class HomophonicSearch(Search):
    """The hypothesis that a letter may have any number of symbols."""

    first_look, glance, share = 8, 4, 0.06

    def __init__(self, task: Task, model: Model, prior: float) -> None:
        super().__init__(task, model, prior)
        ciphertext, alphabet = task.puzzle.ciphertext, model.alphabet
        self._marks = {s: c for s, c in task.known.items() if not c.isalpha()}
        self._is_spaced = ciphertext.spacing is Spacing.WORDS or BREAK in self._marks.values()
        if self._is_spaced:
            self._whole = spaced_passage(ciphertext, alphabet, self._marks)
        else:
            places = prose_cells(ciphertext)
            places = places[~np.isin(ciphertext.ids[places], list(self._marks))]
            self._whole = unspaced_passage(ciphertext, places)
        if not len(self._whole.places):
            raise InputError("the text has no letters or other symbols to solve")
        opening = max(600, 8 * len(ciphertext.symbols))
        sampling = Sampling(opening, occurrences=5, context=7, whole=2 * opening)
        self._sample = self._whole.part(
            sampling.of_cells(self._whole.cells["symbol"].view(np.int16))
        )
        self._allowed = _allowed(task, model)
        self._rewording = Rewording(self._sample.cells, self._allowed, model)
        self._counts = self._rewording.homophones.counts
        self._free = np.flatnonzero((self._allowed.sum(axis=1) > 1) & (self._counts > 0))
        self.length = len(self._sample.places)
        self._keys = len(self._counts) * np.log(len(alphabet))
        self.baseline = self._rewording.homophones.as_noise + self._shown() + self._keys
        self._rng = task.generator()
        self._annealers: dict[int, Annealer] = {}
        self._runs: list[tuple[Annealer, Run, Values]] = []
        self._leads: list[Lead] = []
        self._sweeps = 0

    @property
    def steps(self) -> int:
        return self._sweeps * len(self._free)

    def advance(self) -> None:
        if not (self._leads and self.convincing):
            self._explore()
        if self.rounds:
            self._mend()
        self.rounds += 1

    def _explore(self) -> None:
        total = int(FIRST_SWEEPS * GROWTH ** min(self.rounds, 20))
        count = min(1 + total // MOST_SWEEPS, MOST_RUNS)
        order = (
            4
            if self.rounds < QUICK_ROUNDS or self._is_spaced
            else min(5, len(self.model.letter_costs))
        )
        annealer = self._annealer(order)
        runs = [self._new_run(order, min(total // count, MOST_SWEEPS)) for _ in range(count)]

        def make(run: Run) -> Candidate:
            return self._rewording.read(annealer.run(run))[0]

        for run, candidate in zip(runs, self._each(make, runs), strict=True):
            self._sweeps += len(run.temperatures)
            self._runs.append((annealer, run, candidate.values))
            self._offer(candidate)

    def _mend(self) -> None:
        count = 2 if self.convincing else min(max(self.rounds - 3, 0), 12)
        ranked = sorted(self._leads, key=lambda lead: 6 * lead.failures - lead.candidate.score)
        leads = self._leads[:1] * count if self.convincing else ranked[:count]
        jobs = [(lead.candidate.values, self._loosened()) for lead in leads]
        results = self._each(lambda job: self._rewording.read(*job, WIDTH)[0], jobs)
        for lead, candidate in zip(leads, results, strict=True):
            lead.failures += 1
            self._offer(candidate, 0)

    def _loosened(self) -> NDArray[np.intp]:
        firmness = self._counts[self._free] * self._rng.random(len(self._free))
        return self._free[firmness.argsort()[: len(self._free) // 2 + 1]]

    def _offer(self, candidate: Candidate, sightings: int = 1) -> None:
        keys = np.array([lead.candidate.values for lead in self._leads]).reshape(
            -1, len(self._counts)
        )
        shared = (keys == candidate.values) @ self._counts / self.length
        if shared.max(initial=0) > ALIKE:
            lead = self._leads[shared.argmax()]
            lead.sightings += sightings
            if candidate.score > lead.candidate.score + 0.01:
                lead.candidate, lead.failures = candidate, 0
        else:
            self._leads.append(Lead(candidate))
        self._leads.sort(key=lambda lead: -lead.candidate.score)

    def _new_run(self, order: int, sweeps: int) -> Run:
        start = (
            (self._rng.random(self._allowed.shape) + self._allowed).argmax(axis=1).astype(np.uint8)
        )
        for symbol, letter in self.task.start.items() if len(self._runs) % 2 == 0 else ():
            value = self.model.alphabet.letters.find(letter)
            if letter and value >= 0 and self._allowed[symbol, value]:
                start[symbol] = value
        hot, cold = SPACED_HEAT if self._is_spaced else HEAT[order]
        temperatures = np.append(np.linspace(hot, cold, sweeps), np.linspace(cold, 0.2, 20))
        seed = int(self._rng.integers(2**63))
        return Run(start, self._free.astype(np.uint32), temperatures.astype(np.float32), seed)

    def _annealer(self, order: int) -> Annealer:
        if order not in self._annealers:
            ids = self._sample.ids
            if self._is_spaced:
                starts = np.flatnonzero(self._sample.cells["ways"] == NEW_WORD)
                ids = np.insert(ids, [*starts, len(ids)], len(self._counts))
            grams = word_rows(self.model) if self._is_spaced else letter_rows(self.model, order)
            rarity = RARITY * np.outer(self._counts, self.model.letter_log_probs(1))
            costs = np.where(self._allowed, rarity - KEY_PRIOR * log_shares(self.model), np.inf)
            self._annealers[order] = Annealer(ids, grams, costs)
        return self._annealers[order]

    def _each(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        if self.task.workers == 1 or len(jobs) < 2:
            return list(map(work, jobs))
        return list(_threads(self.task.workers).map(work, jobs))

    def _shown(self) -> float:
        """The log-probability of what the text shows of its words, which is no evidence."""
        if not self._is_spaced:
            return 0.0
        cells = self._sample.cells
        lengths = np.diff(np.flatnonzero(cells["ways"] == NEW_WORD), append=len(cells))
        pauses = self.model.dictionary.log_probs[cells["pause"][cells["pause"] != NO_PAUSE]]
        return sum(map(length_log_prob, lengths.tolist())) + float(pauses.sum())

    @property
    def best(self) -> Found:
        return self._found(self._leads[0].candidate)

    @property
    def log_odds(self) -> float:
        return float(self._leads[0].candidate.score + self._keys - self.baseline)

    @property
    def convincing(self) -> bool:
        return self.log_odds > 15

    @property
    def agreeing(self) -> int:
        return self._leads[0].sightings

    @property
    def settled(self) -> bool:
        if self.convincing or not len(self._free):
            return self._leads[0].failures >= 4 or not len(self._free)
        effort = np.clip((4 * len(self._free) / self.length) ** 2, 0.2, 1)
        effort *= 0.05 if self.task.brief else 1
        return bool(self._sweeps * max(self.length, 100) > effort * MOST_CELL_SWEEPS)

    def readings(self, guesses: Sequence[Key] = ()) -> list[Found]:
        pool = {lead.candidate.values.tobytes(): lead.candidate for lead in self._leads}
        best = self._leads[0].candidate
        _, firsts = np.unique(self._sample.ids, return_index=True)
        order = self._sample.ids[np.sort(firsts)]
        order = order[np.isin(order, self._free)]
        for group in np.array_split(order, 1 + len(order) // 12):
            for candidate in self._rewording.read(best.values, group, 48, 24):
                pool[candidate.values.tobytes()] = candidate
                best = max(best, candidate, key=lambda each: each.score)
        ranked = sorted(pool.values(), key=lambda each: -each.score)
        self._offer(ranked[0], 0)
        near = [each for each in ranked if each.score > ranked[0].score - WINDOW]
        if len(self._sample.places) == len(self._whole.places):
            return list(map(self._found, near))
        whole = Rewording(self._whole.cells, self._allowed, self.model).read(near[0].values)[0]
        breaks = self._breaks(self._whole.places[whole.starts])
        rest = whole.score - near[0].score
        return [
            Found(each.score + rest + self._keys, self._key(each.values), breaks) for each in near
        ]

    def wording(self, found: Found) -> Wording:
        places, cells = self._sample
        text = "".join([found.key.letters[symbol] for symbol in cells["symbol"].tolist()])
        is_start = (cells["ways"] == NEW_WORD) | np.isin(places, found.breaks)
        starts = np.flatnonzero(is_start).tolist()
        words = [with_apostrophe(text[a:b], self.model) for a, b in pairwise([*starts, len(text)])]
        return read_plain([*words, "."], self.model)[1]._replace(starts=[-1, *starts, len(text)])

    def replay(self, final: Key) -> Replay:
        letters, counts = self.model.alphabet.letters, self._counts.tolist()
        annealer, run, reached = max(
            self._runs, key=lambda made: agreement(self._key(made[2]), final, counts)
        )
        target = self.model.alphabet.encode(final.letters).clip(max=len(letters) - 1)
        return Replay(
            self._key(run.start),
            annealer.score(run.start),
            annealer.record(run, letters),
            self._key(reached),
            final,
            annealer.score(np.where(self._counts > 0, target, reached)),
            frozenset(self.task.known),
            family=self.task.puzzle.family,
        )

    def _found(self, candidate: Candidate) -> Found:
        breaks = self._breaks(self._sample.places[candidate.starts])
        return Found(candidate.score + self._keys, self._key(candidate.values), breaks)

    def _breaks(self, starts: NDArray[np.intp]) -> tuple[int, ...]:
        ciphertext = self.task.puzzle.ciphertext
        return () if self._is_spaced else around_spans(set(starts[1:].tolist()), ciphertext)

    def _key(self, values: Values) -> Key:
        return Key(self.model.alphabet.decode(values)).after(
            starmap(Assignment, self._marks.items())
        )


def _allowed(task: Task, model: Model) -> NDArray[np.bool_]:
    """By symbol and letter."""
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


@cache
def _threads(workers: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(workers)
