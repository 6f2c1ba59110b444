"""The search for a text with word breaks: parallel tempering, until independent runs agree."""

import numpy as np

from cryptotui.language.model import Model
from cryptotui.language.tokens import mark_token, tokenizer
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.solver.attempt import Attempt, Found
from cryptotui.solver.constraints import Constraints, constrain
from cryptotui.solver.engine import Task
from cryptotui.solver.evidence import baseline
from cryptotui.solver.kernels.neighbours import explore
from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.ladder import Tempering
from cryptotui.solver.passage import build_passage, cipher_tokens, is_word, sample, symbols_of

TEMPERATURES = (1.8, 3.0, 4.5, 7.0)
# Steps a replica: the first run solves most newspaper puzzles, and each next one is longer.
FIRST_STEPS, GROWTH, MOST_ROUNDS = 320, 1.25, 18
SAME_PEAK = 2.5
"""A run that comes within this many nats of the best reading has found it, or its like."""
MARKS = 6
"""Where the space is enciphered, this many other symbols may be digits or punctuation."""


class SpacedAttempt(Attempt):
    """The theory that words are divided by printed spaces, or by the symbol `space`."""

    def __init__(self, task: Task, model: Model, space: int | None = None) -> None:
        self.task, self.model = task, model
        ciphertext = task.puzzle.ciphertext
        if space is None:
            constraints = constrain(task, model.language, Spacing.WORDS)
        else:
            constraints = constrain(task, model.language, Spacing.ENCIPHERED, MARKS)
        self._tokens = cipher_tokens(ciphertext, model.alphabet, space)
        self._sample = sample(self._tokens)
        self.tempering = self._tempering(self._sample, constraints)

        words = [word for word in self._sample if is_word(word)]
        counts = np.bincount(symbols_of("".join(words)), minlength=len(ciphertext.symbols))
        if space is not None:
            counts[space] = len(words)
        pauses = model.dictionary.log_probs
        lengths = map(len, words) if space is None else ()
        self.baseline = baseline(counts, ciphertext.symbols, model, lengths)
        self.baseline += sum(float(pauses[mark_token(t)]) for t in self._sample if not is_word(t))
        self.length = sum(map(len, set(words)))

    def advance(self) -> None:
        tempering = self.tempering
        tempering.climb(int(FIRST_STEPS * GROWTH**self.rounds))
        chains = tempering.chains(tempering.climbs[-1].keys[:1])
        explore(tempering.text, tempering.rules, chains, tempering.shortlist)
        self.rounds += 1
        self._best = self._found(int(tempering.shortlist.totals.argmax()))

    @property
    def best(self) -> Found:
        return self._best

    @property
    def agreeing(self) -> int:
        least = self.best.log_likelihood - SAME_PEAK
        return sum(climb.peak >= least for climb in self.tempering.climbs)

    @property
    def settled(self) -> bool:
        needed = 2 if self.convincing and self.log_odds > 30 else 4 if self.log_odds > 10 else 6
        return self.agreeing >= needed or self.rounds >= MOST_ROUNDS

    def readings(self) -> list[Found]:
        totals = self.tempering.shortlist.totals
        rows = np.argsort(-totals, kind="stable")[: (totals > totals.max() - WINDOW).sum()]
        rest = 0.0
        if self._sample is not self._tokens:
            whole = self._tempering(self._tokens, self.tempering.constraints)
            rest = whole.score(self.tempering.shortlist.keys[rows[0]]) - totals.max()
        return [self._found(row, rest) for row in rows.tolist()]

    def _found(self, row: int, rest: float = 0.0) -> Found:
        shortlist = self.tempering.shortlist
        key = self.tempering.constraints.key(shortlist.keys[row])
        return Found(float(shortlist.totals[row] + rest), key)

    def _tempering(self, tokens: list[str], constraints: Constraints) -> Tempering:
        passage, constants = build_passage(tokens, self.model, len(constraints.meanings))
        rng = self.task.generator()
        return Tempering(passage, constraints, passage.letters, TEMPERATURES, rng, constants)


def score_plaintext(text: str, model: Model) -> float:
    """The log-likelihood of a text whose letters stand for themselves."""
    tokens = tokenizer(model.alphabet).findall(model.alphabet.fold(text))
    passage, constants = build_passage(tokens, model, places=0)
    nothing = Constraints("", 0, np.ones((0, 0), np.bool_), {}, {})
    rng = np.random.default_rng(0)
    tempering = Tempering(passage, nothing, passage.letters, TEMPERATURES, rng, constants)
    return tempering.score(np.empty(0, np.uint8))
