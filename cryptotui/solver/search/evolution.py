"""A population of many-to-one keys: Gibbs sampling varies them, and the word model selects.

In a short text some gibberish always has better letter n-grams than the truth, and a chain drifts
off as soon as it comes near. Words tell the two apart, but are too rugged a score to climb by.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.grams import letter_rows, longest_order, word_rows
from cryptotui.language.model import Model
from cryptotui.solver.confidence.homophones import log_shares
from cryptotui.solver.engine import Task
from cryptotui.solver.kernels.beam import NEW_WORD
from cryptotui.solver.search.annealing import Annealer, GibbsRun, Values
from cryptotui.solver.search.passage import Passage
from cryptotui.solver.search.placed_cribs import CribPlaces
from cryptotui.solver.search.population import Population
from cryptotui.solver.search.word_beam import CYCLED, Candidate, WordBeam

Job = TypeVar("Job")
Result = TypeVar("Result")

WORDS = 0
"""In place of an n-gram order, for a text with word breaks: 4-grams with the space as a letter."""
HEATS = {WORDS: (0.84, 0.7, 0.68), 4: (0.7, 0.57, 0.55), 5: (0.88, 0.74, 0.72)}
"""By order: the temperatures at which a fresh run begins and ends, and that of a reheating."""
SPARSE, COOLING, COOLEST = 2.3, 0.3, {WORDS: 1.0, 4: 0.9, 5: 0.68}
"""HEATS suit SPARSE cells a symbol. More scale them down, by the power COOLING, to COOLEST."""
QUENCH_SWEEPS, QUENCHED, REHEAT_SWEEPS = 10, 0.3, 60
"""Every run ends by cooling quickly to QUENCHED, so that it stops at a local optimum."""
KEY_PRIOR, RARITY = 0.93, 0.11
"""Weights in a chain's costs: of a letter's share of symbols, and of its rarity."""
LETTERS_SAY = 0.5
"""The weight of the chain's own score in a key's fitness. It gives credit for near misses."""
CROSSOVER, GRAFT = 0.6, 24
"""The chance that a child takes the letters of GRAFT cells in a row from a second parent."""
AIDED, CYCLING_HEAT = 0.75, 1.15
"""The share of runs that rely on cribs, or on cycles; and how much hotter cycles let them be."""
POLISHING_WIDTH = 48
JUDGING_SWEEPS, POLISHING_SWEEPS = 110, 900
"""What the beam's work costs, in sweeps of a chain: to judge a key, and to polish one."""


class Restart(NamedTuple):
    """A run from a random key, and where it ended."""

    annealer: Annealer
    run: GibbsRun
    reached: Values


class Evolution:
    """Breeds keys for one passage. The same task gets the same ones, on any number of cores."""

    def __init__(self, task: Task, model: Model, passage: Passage, allowed: NDArray[np.bool_]):
        self._task, self._model, self._passage, self._allowed = task, model, passage, allowed
        self.beam = WordBeam(passage.cells, allowed, model)
        self.counts = self.beam.homophones.counts
        self.free = np.flatnonzero((allowed.sum(axis=1) > 1) & (self.counts > 0))
        """The symbols whose letters are to be found."""
        self._cribs = [
            CribPlaces(word, task, model.alphabet, passage.is_spaced) for word in task.puzzle.cribs
        ]
        self._rng = task.generator()
        self.population = Population(self.counts)
        self.restarts: list[Restart] = []
        self.sweeps = self.work = 0
        """The chains' sweeps; and all the effort so far, the beam's too, counted in sweeps."""
        self.slips = False
        """Whether a word may be read with a wrong letter in it."""
        self._order = -1
        self.use_order(4)

    def use_order(self, order: int) -> None:
        """From now on, search with n-grams that are this long, if there are any."""
        passage, model, ids = self._passage, self._model, self._passage.ids
        order = WORDS if passage.is_spaced else min(order, longest_order(model))
        if order == self._order:
            return
        if passage.is_spaced:
            starts = np.flatnonzero(passage.cells["ways"] == NEW_WORD)
            ids = np.insert(ids, np.append(starts, len(ids)), len(self.counts))
        costs = RARITY * np.outer(self.counts, model.letter_log_probs(1))
        costs = np.where(self._allowed, costs - KEY_PRIOR * log_shares(model), np.inf)
        grams = word_rows(model) if passage.is_spaced else letter_rows(model, order)
        depth = self.counts.sum() / np.count_nonzero(self.counts)
        scale = min(max((SPARSE / depth) ** COOLING, COOLEST[order]), 1)
        self._hot, self._cold, self._reheat = (round(scale * heat, 2) for heat in HEATS[order])
        homophones = self.beam.homophones
        self._order, self._annealer = order, Annealer(ids, grams, costs)
        self._cycling = None
        if homophones.may_cycle:
            self._cycling = Annealer(ids, grams, costs, homophones.affinities)
        if self.restarts:  # Fitness has a new measure.
            best, self.population = self.population.best, Population(self.counts)
            self.offer(best)

    def credit(self, key: Values) -> float:
        """The nats that a key is allowed for the cribs that it has."""
        return sum(crib.credit(key) for crib in self._cribs)

    def offer(self, candidate: Candidate) -> None:
        """Let a candidate compete."""
        self.population.offer(candidate, self._fitness(candidate))

    def start(self, runs: int, sweeps: int) -> None:
        """Make runs from random keys. Every other one keeps the task's starting letters."""
        made = []
        for number in range(len(self.restarts), len(self.restarts) + runs):
            key = (self._rng.random(self._allowed.shape) + self._allowed).argmax(axis=1)
            for symbol, letter in self._task.start.items() if number % 2 == 0 else ():
                value = self._model.alphabet.letters.find(letter or "?")
                key[symbol] = value if value >= 0 and self._allowed[symbol, value] else key[symbol]
            made.append(
                self._run(key.astype(np.uint8), (self._hot, self._cold), sweeps, number > 0)
            )
        reached = self._make(made)
        self.restarts += [Restart(*job, key) for job, key in zip(made, reached, strict=True)]

    def reheat(self, runs: int, only_best: bool = False) -> None:
        """Make short runs from keys of the population, favouring the better ones."""
        parents, donors, crossings, places = self._rng.random((4, runs))
        keys, others = self.population.draw(parents), self.population.draw(donors, wears=False)
        if only_best:
            keys[:] = self.population.best.values
            if self.population.best.cycles <= CYCLED:
                self._cycling = None
        heat, ids = self._reheat, self._passage.cells["symbol"]
        for row in np.flatnonzero(crossings < CROSSOVER).tolist():
            start = int(places[row] * (len(ids) + GRAFT)) - GRAFT
            grafted = ids[max(start, 0) : start + GRAFT]
            keys[row, grafted] = others[row, grafted]
        self._make([self._run(key, (heat, heat), REHEAT_SWEEPS) for key in keys])

    def polish(self, passes: int) -> None:
        """Let the beam choose again for half the symbols of the best key, mostly rare ones."""
        jobs = []
        for _ in range(passes):
            key, free = self._with_cribs(self.population.best.values.copy())
            firmness = self.counts[free] * self._rng.random(len(free))
            jobs.append((key, free[firmness.argsort()[: len(free) // 2 + 1]]))

        def polished(job: tuple[Values, NDArray[np.intp]]) -> Candidate:
            return self.beam.read(*job, POLISHING_WIDTH, slips=self.slips)[0]

        for candidate in self.each(polished, jobs):
            self.offer(candidate)
        self.work += POLISHING_SWEEPS * len(jobs)

    def each(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        """The result of each job, from as many cores as the task allows."""
        if self._task.workers == 1 or len(jobs) < 2:
            return list(map(work, jobs))
        return list(_threads(self._task.workers).map(work, jobs))

    def _run(
        self, key: Values, heats: tuple[float, float], sweeps: int, aided: bool = True
    ) -> tuple[Annealer, GibbsRun]:
        """Most runs count on the cribs and the cycles. The rest do not, in case those mislead."""
        annealer, free, (hot, cold) = self._annealer, self.free, heats
        if self._cribs and aided and self._rng.random() < AIDED:
            key, free = self._with_cribs(key)
        if self._cycling and aided and self._rng.random() < AIDED:
            annealer, hot, cold = self._cycling, CYCLING_HEAT * hot, CYCLING_HEAT * cold
        seed = self._rng.bit_generator.random_raw()
        return annealer, GibbsRun(key, free.astype(np.uint32), _schedule(hot, cold, sweeps), seed)

    def _with_cribs(self, key: Values) -> tuple[Values, NDArray[np.intp]]:
        """The key with each crib put in, and the symbols that are still free."""
        held: dict[int, int] = {}
        for crib in self._cribs:
            held |= crib.place(key, self._rng)
            key[list(held)] = list(held.values())
        return key, np.setdiff1d(self.free, list(held)) if held else self.free

    def _make(self, runs: list[tuple[Annealer, GibbsRun]]) -> list[Values]:
        def judged(job: tuple[Annealer, GibbsRun]) -> tuple[Candidate, float]:
            candidate = self.beam.read(Annealer.run(*job), slips=self.slips)[0]
            return candidate, self._fitness(candidate)

        results = self.each(judged, runs)
        for candidate, fitness in results:
            self.population.offer(candidate, fitness)
        sweeps = sum(len(run.temperatures) for _, run in runs)
        self.sweeps += sweeps
        self.work += sweeps + JUDGING_SWEEPS * len(runs)
        return [candidate.values for candidate, _ in results]

    def _fitness(self, candidate: Candidate) -> float:
        letters = LETTERS_SAY * self._annealer.score(candidate.values)
        return candidate.score + letters + self.credit(candidate.values)


@cache
def _schedule(hot: float, cold: float, sweeps: int) -> NDArray[np.float32]:
    cooling = np.linspace(hot, cold, sweeps), np.linspace(cold, QUENCHED, QUENCH_SWEEPS)
    return np.concatenate(cooling, dtype=np.float32)


@cache
def _threads(workers: int) -> ThreadPoolExecutor:
    """Threads will do: most of a run is spent in kernels, which release the GIL."""
    return ThreadPoolExecutor(workers)
