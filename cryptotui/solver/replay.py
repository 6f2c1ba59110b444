"""The record of one chain's proposals, from its first key to the solution."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from cryptotui.puzzle.family import SIMPLE, Family
from cryptotui.puzzle.key import Assignment, Key


class MoveKind(Enum):
    """What a proposal tries."""

    SWAP = "swap"
    """Exchange two letters of the key."""
    WORD = "word"
    """Make one cipher word read as a dictionary word, by as many swaps as that takes."""
    RERANK = "rerank"
    """Not a step of the chain: the final choice among the readings that the search found."""


class Proposal(NamedTuple):
    """One step of a chain."""

    step: int
    chain: int
    kind: MoveKind
    move: tuple[Assignment, ...]
    """Empty where two letters that the text does not use changed places."""
    word: str
    """The word that a word move tries, and otherwise empty."""
    change: float
    """What the proposal would add to the log-likelihood."""
    log_likelihood: float
    """The chain's log-likelihood after the verdict."""
    temperature: float
    draw: float
    """The uniform random number that was compared with `probability`."""
    accepted: bool

    @classmethod
    def rerank(
        cls, step: int, chain: int, move: tuple[Assignment, ...], before: float, after: float
    ) -> "Proposal":
        """The final jump to the reading that was chosen, between two log-likelihoods."""
        return cls(step, chain, MoveKind.RERANK, move, "", after - before, after, 1.0, 0.0, True)

    @property
    def probability(self) -> float:
        """The Metropolis acceptance probability, min(1, exp(change / temperature))."""
        return math.exp(min(0.0, self.change / self.temperature))


@dataclass(frozen=True)
class Replay:
    """The accepted moves of `proposals`, applied in order to `start`, give the solution's key."""

    start: Key
    log_likelihood: float
    """That of `start`."""
    proposals: Sequence[Proposal]
    """Every proposal of the chain that found the best key, rejected ones too."""
    family: Family = SIMPLE

    def accepted(self) -> Iterator[tuple[int, Proposal]]:
        """The accepted proposals, each with its place among them all."""
        return ((place, made) for place, made in enumerate(self.proposals) if made.accepted)
