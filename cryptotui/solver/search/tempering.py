"""Runs of parallel tempering, and the replay of the replica that did best in one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cryptotui.puzzle.key import Key
from cryptotui.solver.kernels.chains import EVERY_PLACE, TRIAL, Chains, Rules
from cryptotui.solver.kernels.letters import LetterText, score_letters
from cryptotui.solver.kernels.replicas import Ladder, Log, new_log, temper_letters, temper_words
from cryptotui.solver.kernels.shortlist import Shortlist, new_shortlist, offer
from cryptotui.solver.kernels.words import WordText, score_words
from cryptotui.solver.replay import Replay
from cryptotui.solver.search.constraints import Constraints
from cryptotui.solver.search.run_record import ReplicaRecord, RunRecord

SAME_PEAK = 2.5
"""A run that comes within this many nats of a reading has found it, or its like."""
Text = TypeVar("Text", bound=WordText | LetterText)
_TEMPER: dict[type, Callable[..., None]] = {WordText: temper_words, LetterText: temper_letters}
_SCORE: dict[type, Callable[..., float]] = {WordText: score_words, LetterText: score_letters}


class Run(NamedTuple):
    """One run: what it takes to repeat it, and how its best replica did."""

    keys: NDArray[np.uint8]
    seed: int
    peak: float
    row: int
    step: int


class Wording(NamedTuple):
    """A reading as the word model's tokens."""

    starts: Sequence[int]
    """Where each begins, by any measure that rival readings share."""
    tokens: list[int]
    context: float
    """The part of the log-likelihood that comes from the words' contexts."""


@dataclass
class Tempering(Generic[Text]):
    """Independent runs on one text, which share a shortlist."""

    text: Text
    constraints: Constraints
    letters: int
    temperatures: Sequence[float]
    rng: np.random.Generator
    constants: bytes = b""
    """Values that follow the key's own, for cells that are not enciphered."""

    def __post_init__(self) -> None:
        free, symbols = self.constraints.free, self.constraints.symbols
        movable = int((free < symbols).sum()) if len(free) > 1 else 0
        self.rules = Rules(free, movable, symbols, self.letters, self.constraints.allowed)
        self._size = len(self.constraints.meanings)
        self.shortlist = new_shortlist(self._size + len(self.constants))
        self.runs: list[Run] = []
        self.steps = 0
        self._no_log = new_log(0, 0, 0)

    def run(self, steps: int) -> None:
        """Make a run from fresh keys. Only every other one starts from the task's letters."""
        start = replace(self.constraints, start={}) if len(self.runs) % 2 else self.constraints
        keys = np.array([start.first_key(self.rng) for _ in self.temperatures])
        seed = int(self.rng.integers(2**63))
        steps = steps if self.rules.free_symbols else 0
        ladder = self._run(self.chains(keys), seed, steps, self.shortlist, self._no_log)
        row = int(np.lexsort((ladder.peak_steps, -ladder.peaks.round(3)))[0])  # The first there.
        self.runs.append(Run(keys, seed, ladder.peaks[row], row, ladder.peak_steps[row]))
        self.steps += steps * len(keys)

    def score(self, key: NDArray[np.uint8]) -> float:
        """The log-likelihood of one key, which is also offered to the shortlist."""
        return float(self._scored(key).totals[TRIAL])

    def word_scores(self, key: NDArray[np.uint8]) -> NDArray[np.float32]:
        """The log-probability of each distinct word under one key."""
        return np.asarray(self._scored(key).scores[TRIAL])

    def wording(self, key: NDArray[np.uint8]) -> Wording:
        """The text under one key, after the pause that opens it."""
        assert isinstance(self.text, WordText)
        chains, order = self._scored(key), self.text.order[1:]
        scores = chains.scores[TRIAL, order[1:]]
        again = np.ones(len(scores), np.bool_)
        again[np.unique(order[1:], return_index=True)[1]] = False
        scores[again] = scores[again].clip(min=-self.text.tolerance.repeat)
        context = chains.totals[TRIAL] - scores.sum()
        return Wording(range(len(order)), chains.tokens[TRIAL, order].tolist(), float(context))

    def chains(self, keys: NDArray[np.uint8]) -> Chains:
        """Replicas at these keys, not yet scored."""
        rows = len(keys) + 1
        whole = np.empty((rows, self.shortlist.keys.shape[1]), np.uint8)
        whole[TRIAL + 1 :, : self._size] = keys
        whole[:, self._size :] = np.frombuffer(self.constants, np.uint8)
        tokens, scores = np.zeros((rows, 0), np.int32), np.zeros((rows, 0), np.float32)
        if isinstance(self.text, WordText):
            tokens, scores = self.text.blank_words(rows)
        return Chains(whole, np.zeros(rows), tokens, scores)

    def catch_up(self, key: Key, steps: int, runs: int) -> None:
        """Make up to so many more runs, until one gets about as high as `key` by its own moves."""
        least = self.score(self.constraints.values(key)) - SAME_PEAK
        for _ in range(runs):
            if self._best_run.peak >= least:
                return
            self.run(steps)

    def replay(self, final: Key) -> Replay:
        """Repeat the best run as far as its peak, following the replica that reached it."""
        run, places = self._best_run, self.shortlist.keys.shape[1]
        log = new_log(run.step + 1, len(run.keys) + 1, places)
        self._run(self.chains(run.keys), run.seed, run.step, new_shortlist(places), log)
        words = self.text if isinstance(self.text, WordText) else None
        record = RunRecord(log, run.row, self.constraints)
        return Replay(
            record.key_at(0, run.row),
            record.log_likelihood_at(0, run.row),
            ReplicaRecord(record, words, self.score),
            record.key_at(run.step, run.row),
            final,
            self.score(self.constraints.values(final)),
            frozenset(self.constraints.fixed),
            replicas=record,
        )

    @property
    def _best_run(self) -> Run:
        return max(self.runs, key=lambda run: round(run.peak, 3))

    def _scored(self, key: NDArray[np.uint8]) -> Chains:
        chains = self.chains(key[None, : self._size])
        chains.keys[TRIAL] = chains.keys[-1]
        total = _SCORE[type(self.text)](self.text, chains, TRIAL + 1, EVERY_PLACE, -np.inf)
        chains.totals[TRIAL] = total
        if total > self.shortlist.bar[0]:
            offer(self.shortlist, self.rules, chains)
        return chains

    def _run(self, chains: Chains, seed: int, steps: int, shortlist: Shortlist, log: Log) -> Ladder:
        rows = len(chains.keys)
        ladder = Ladder(
            np.array(self.temperatures),
            np.arange(TRIAL + 1, rows),
            np.full(rows, -np.inf),
            np.zeros(rows, np.intp),
            np.array([seed], np.uint64),
        )
        temper = _TEMPER[type(self.text)]
        temper(self.text, self.rules, chains, ladder, shortlist, log, int(steps))
        return ladder
