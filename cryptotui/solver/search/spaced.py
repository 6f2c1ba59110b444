"""The search for a text with word breaks: parallel tempering, until independent runs agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK, Key
from cryptotui.puzzle.sampling import Sampling
from cryptotui.puzzle.words import Role, find_words
from cryptotui.solver.confidence.baseline import baseline
from cryptotui.solver.engine import Task
from cryptotui.solver.kernels.words import WordText
from cryptotui.solver.replay import Replay
from cryptotui.solver.search.addresses import opening_letters
from cryptotui.solver.search.constraints import Constraints, constrain
from cryptotui.solver.search.scoring import best_rows, word_tempering
from cryptotui.solver.search.search import Found, Search
from cryptotui.solver.search.tempering import SAME_PEAK, Tempering, Wording
from cryptotui.solver.search.word_text import STRICT, WEIGHTS, Token, tokens_of

SAMPLING = Sampling(opening=64, occurrences=6, context=1, whole=128)
"""A key is plain from so many words, but for its rare symbols."""
TEMPERATURES = (1.8, 3.0, 4.5, 7.0)
# Steps a replica: the first run solves most newspaper puzzles, and each next one is longer.
FIRST_STEPS, GROWTH, MOST_ROUNDS = 320, 1.25, 18
SHOW_STEPS, SHOW_RUNS = 2_000, 12
"""For a replay, if it was the neighbours of a run's best key that led to the solution."""
STRANGE = -15.0
"""A word with a lower log-probability than this is in few dictionaries."""
STRANGE_SHARE = 0.15
CAREFUL = STRICT._replace(misprint=6.5, noise=11.0)
SLOPPY = CAREFUL._replace(escape=4.0, misprint=2.5)
"""For a text with at least SLOPPY_WORDS strange words, which also gets a run of its own."""
SLOPPY_WORDS, FORGIVING_STEPS = 2, 1_000
HOPELESS = -50.0
"""Log-odds that no allowance for misprints could redeem."""
USUAL_REPEAT = 5.0
"""The nats that a word's second use costs, on average."""
USUAL_LETTER = 2.7
"""The nats that a letter of an address costs, on average, before its weight."""
MOST_MARKS = 6
"""Where the space is enciphered, this many other symbols may be digits or punctuation."""


class SpacedSearch(Search):
    """The hypothesis that words are divided by printed spaces, or by the symbol `space`."""

    tempering: Tempering[WordText]

    def __init__(self, task: Task, model: Model, prior: float, space: int | None) -> None:
        super().__init__(task, model, prior)
        marks = {} if space is None else {space: BREAK}
        found = find_words(task.puzzle.ciphertext, model.alphabet, marks)
        aided = replace(task, fixed={**task.fixed, **opening_letters(found, task)})
        spacing = Spacing.WORDS if space is None else Spacing.ENCIPHERED
        constraints = constrain(aided, model.language, spacing, MOST_MARKS)
        self._sample = self._tokens = tokens_of(found)
        if not (taken := SAMPLING.of_words(found.spellings)).all():
            self._sample = tokens_of(found, taken)
        self.tempering = self._tempering(self._sample, constraints)

        self.baseline, self.length = self._baseline(space)

    def advance(self) -> None:
        self.tempering.run(int(FIRST_STEPS * GROWTH**self.rounds))
        self.rounds += 1
        self._best = self._found(self.tempering, int(self.tempering.shortlist.totals.argmax()))
        key = self.tempering.constraints.values(self._best.key)
        weights = self.tempering.text.words["weight"]
        scores = self.tempering.word_scores(key)[: len(weights)][weights == 1]
        self._strange, self._words = int((scores < STRANGE).sum()), len(scores)

    @property
    def convincing(self) -> bool:
        # French that is rich in shared words reads well as English, but for its small words.
        return self.reads_well and self._strange <= STRANGE_SHARE * self._words

    @property
    def forgiving_log_odds(self) -> float:
        return float(self._final.shortlist.totals.max()) - self.baseline

    @property
    def is_clean(self) -> bool:
        return self._strange < SLOPPY_WORDS

    @property
    def best(self) -> Found:
        return self._best

    @property
    def agreeing(self) -> int:
        least = self.tempering.shortlist.totals.max() - SAME_PEAK
        return max(1, sum(run.peak >= least for run in self.tempering.runs))

    @property
    def settled(self) -> bool:
        needed = 2 if self.convincing and self.log_odds > 30 else 4 if self.log_odds > 10 else 6
        return self.agreeing >= needed or self.rounds >= MOST_ROUNDS

    def readings(self, guesses: Sequence[Key] = ()) -> list[Found]:
        final, rows, rest = self._final, best_rows(self._final), 0.0
        if self._sample is not self._tokens:
            whole = self._tempering(self._tokens, self.tempering.constraints)
            rest = whole.score(final.shortlist.keys[rows[0]]) - final.shortlist.totals.max()
        self._best = self._found(final, rows[0])
        found = [self._found(final, row, rest) for row in rows]
        unlisted = [key for key in guesses if key not in {reading.key for reading in found}]
        return found + [Found(final.score(final.constraints.values(k)) + rest, k) for k in unlisted]

    def wording(self, found: Found) -> Wording:
        return self._final.wording(self._final.constraints.values(found.key))

    def _baseline(self, space: int | None) -> tuple[float, int]:
        """The sample's log-likelihood as mere letters, and how many letters its words have."""
        model, puzzle = self.model, self.task.puzzle
        uses = Counter(token for token in self._sample if not isinstance(token, int))
        words = [spelling for spelling, role in uses if role <= Role.NAME]
        ids = [cell for word in words for cell in word if isinstance(cell, int)]
        counts = np.bincount(ids, minlength=len(puzzle.ciphertext.symbols))
        if space is not None:
            counts[space] = len(words)
        letters = baseline(counts, puzzle, model, map(len, words) if space is None else ())
        # Pauses, repeats and codes are no evidence for a substitution, so they cost both alike.
        pauses = model.dictionary.log_probs[[t for t in self._sample if isinstance(t, int)]].sum()
        repeats = sum(count - 1 for (_, role), count in uses.items() if role != Role.CODE)
        coded = sum(WEIGHTS[role] * len(word) for word, role in uses if role > Role.NAME)
        shared = float(pauses) - USUAL_REPEAT * repeats - USUAL_LETTER * coded
        return letters + shared, sum(map(len, words))

    def replay(self, final: Key) -> Replay:
        self.tempering.catch_up(final, SHOW_STEPS, SHOW_RUNS)
        return self.tempering.replay(final)

    @cached_property
    def _final(self) -> Tempering[WordText]:
        """The search; or, if it leaves strange words, a further one that allows for misprints."""
        strict, keys = self.tempering, self.tempering.shortlist.keys[best_rows(self.tempering)]
        if not self._strange or self.log_odds < HOPELESS:
            return strict
        is_sloppy = self._strange >= SLOPPY_WORDS
        start = dict(enumerate(keys[0, : strict.constraints.symbols].tolist()))
        forgiving = replace(
            strict,
            text=strict.text._replace(tolerance=SLOPPY if is_sloppy else CAREFUL),
            constraints=replace(strict.constraints, start=start),
        )
        for key in keys[:8]:
            forgiving.score(key)
        forgiving.run(FORGIVING_STEPS if is_sloppy else 0)
        return forgiving

    def _found(self, tempering: Tempering[WordText], row: int, rest: float = 0.0) -> Found:
        key = tempering.constraints.key(tempering.shortlist.keys[row])
        return Found(float(tempering.shortlist.totals[row] + rest), key)

    def _tempering(self, tokens: list[Token], constraints: Constraints) -> Tempering[WordText]:
        return word_tempering(tokens, self.model, constraints, TEMPERATURES, self.task.generator())
