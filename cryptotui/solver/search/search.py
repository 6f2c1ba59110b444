"""One hypothesis of a puzzle, such as Spanish without spaces, and the search that tests it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from cryptotui.language.model import Model
from cryptotui.puzzle.key import Key
from cryptotui.solver.engine import Task
from cryptotui.solver.replay import Replay
from cryptotui.solver.search.tempering import Tempering, Wording

SHORTEST = 20
"""With fewer letters than this, many sentences fit that the search cannot tell apart."""
_WELL, _WELL_A_LETTER = 8.0, 0.35
"""The log-odds of a text that reads well: at least the first, and the second for each letter."""
PART_OF_A_WORD = 7.0
"""The nats that a crib loses for lying inside a longer word."""


def crib_credit(crib: str) -> float:
    """The most nats that a true crib costs a reading: as many as random letters would."""
    return 15.0 + 3.3 * len(crib)


class Found(NamedTuple):
    """A reading, before it is weighed against the others."""

    log_likelihood: float
    key: Key
    breaks: tuple[int, ...] = ()


class Search(ABC):
    """A search that goes a round at a time, so that rival hypotheses can share the effort."""

    tempering: Tempering[Any]
    length: int
    """The number of letters that the search sees, a repeated word's only once."""
    baseline: float
    """What the same letters would score if they were no substitution."""
    first_look, glance = 3, 2
    """The rounds that it gets before others are tried: if it is the expected one, and if not."""

    def __init__(self, task: Task, model: Model, prior: float) -> None:
        self.task, self.model = task, model
        self.prior = prior
        """The log of this hypothesis's weight before any search."""
        self.rounds = 0

    @property
    def steps(self) -> int:
        """How many moves have been tried."""
        return self.tempering.steps

    @property
    def runs(self) -> int:
        """How many times it has begun afresh."""
        return self.rounds

    def gain_over(self, _key: Key) -> float:
        """The nats by which its best reading beats another search's, if it can judge that one."""
        return 0.0

    def is_owed(self, _expected: "Search") -> bool:
        """Whether it should have a round before the expected hypothesis has another."""
        return False

    @abstractmethod
    def advance(self) -> None:
        """Search for one more round. Later rounds are longer."""

    @property
    @abstractmethod
    def best(self) -> Found:
        """The best reading so far."""

    @property
    @abstractmethod
    def agreeing(self) -> int:
        """How many rounds have reached the best reading."""

    @property
    @abstractmethod
    def settled(self) -> bool:
        """Whether more rounds are unlikely to find a better reading."""

    @abstractmethod
    def readings(self, guesses: Sequence[Key] = ()) -> list[Found]:
        """The good readings of the whole text, the best first, and then those of any other keys."""

    @abstractmethod
    def wording(self, found: Found) -> Wording:
        """One of those readings as tokens, as far as the search saw it."""

    @abstractmethod
    def replay(self, final: Key) -> Replay:
        """A record of the search that leads to `final`, or nearest to it. This may search on."""

    @property
    def log_odds(self) -> float:
        """The evidence for this hypothesis, against the text's being no substitution."""
        return self.best.log_likelihood - self.baseline

    @property
    def forgiving_log_odds(self) -> float:
        """The same if words may be misprinted. This is slow, and for when the search is over."""
        return self.log_odds

    @property
    def is_clean(self) -> bool:
        """Whether the best reading is known to have hardly a strange word."""
        return False

    @property
    def too_short(self) -> bool:
        """Whether there is too little text to decide on."""
        return self.length < SHORTEST

    @property
    def reads_well(self) -> bool:
        """Whether the best reading is far better than a key could make of anything else."""
        return self.log_odds > _WELL + _WELL_A_LETTER * self.length

    @property
    def convincing(self) -> bool:
        """Whether the best reading is so good that no other language or layout need be tried."""
        return self.reads_well
