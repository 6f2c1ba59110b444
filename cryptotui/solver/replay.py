"""The record of a search: one chain's proposals, the replicas beside it, and the beam after it."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol, overload

import numpy as np
from numpy.typing import NDArray

from cryptotui.puzzle.family import SIMPLE, Family
from cryptotui.puzzle.key import Assignment, Key


class MoveKind(Enum):
    """What a proposal tries."""

    SWAP = "swap"
    """Exchange two letters of the key."""
    WORD = "word"
    """Make one cipher word read as a dictionary word, by as many swaps as that takes."""
    GIBBS = "gibbs"
    """Draw one symbol's letter from all, by their odds. It is accepted unless it is the same."""


class Proposal(NamedTuple):
    """One step of a chain."""

    step: int
    chain: int
    kind: MoveKind
    move: tuple[Assignment, ...]
    """Empty where it would change no letter of the text."""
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
    odds: Mapping[str, float] | None = None
    """For a Gibbs move, which has no `draw`: the probability that each letter had."""

    @property
    def is_legal(self) -> bool:
        """False if it would break a rule of the puzzle, or is a word move that changes nothing."""
        return self.change > -math.inf

    @property
    def probability(self) -> float:
        """The Metropolis acceptance probability, min(1, exp(change / temperature))."""
        return math.exp(min(0.0, self.change / self.temperature))


class Rounds(NamedTuple):
    """A whole Gibbs chain, which draws a letter for each of some symbols in turn, over and over."""

    symbols: NDArray[np.uint32]
    counts: NDArray[np.intp]
    """How often the text has each of them."""
    letters: str
    drawn: NDArray[np.uint8]
    """By round and turn: a place in `letters`."""
    changed: NDArray[np.bool_]
    """By step."""
    scores: NDArray[np.float64]
    """Likewise."""


class Recording(Sequence[Proposal]):
    """Every proposal of a chain, by step. Most are rejected, so each is described on demand."""

    rounds: Rounds | None = None
    """Only a Gibbs chain has them."""

    @abstractmethod
    def at_step(self, step: int) -> Proposal:
        """The proposal of a step. The first is 1."""

    @abstractmethod
    def accepted(self) -> Iterator[Proposal]:
        """The accepted proposals, without the cost of describing the rest."""

    @overload
    def __getitem__(self, index: int) -> Proposal: ...
    @overload
    def __getitem__(self, index: slice) -> list[Proposal]: ...
    def __getitem__(self, index: int | slice) -> Proposal | list[Proposal]:
        steps = range(1, len(self) + 1)[index]
        return self.at_step(steps) if isinstance(steps, int) else list(map(self.at_step, steps))


class Replica(NamedTuple):
    """One of several chains, as it stands after some step."""

    chain: int
    temperature: float
    log_likelihood: float
    key: Key


class Replicas(Protocol):
    """The chains of a run of parallel tempering."""

    @property
    def followed(self) -> int:
        """The number of the chain whose proposals are recorded."""

    def trades(self) -> Sequence[int]:
        """The steps after which that chain traded temperatures with another."""

    def at(self, step: int, traded: bool = False) -> list[Replica]:
        """All of them after a step, the hottest first; if `traded`, after its trades too."""


class Partial(NamedTuple):
    """A reading that the beam has taken part of the way through a text."""

    letters: tuple[str, ...]
    """By symbol, and empty for one that it has yet to choose a letter for."""
    breaks: tuple[int, ...]
    """The cells that begin a new word."""
    behind: float
    """How many nats less promising it is than the best."""


@dataclass(frozen=True)
class Sweep:
    """One pass of the beam through a text without spaces."""

    cells: Sequence[int]
    """Those that it read, in order."""
    leaders: Sequence[Sequence[Partial]]
    """After each of those cells: its best few readings, the best first."""
    width: int
    """How many readings it keeps."""
    reopened: frozenset[int]
    """The symbols that it chooses letters for. It takes the rest from the chain's key."""
    key: Key
    """That of its best reading at the end."""
    alone: bool = False
    """Whether the chain's key was of no use to it."""


@dataclass(frozen=True)
class Replay:
    """The accepted moves of `proposals` lead from `start` to `reached`. A sweep may follow."""

    start: Key
    log_likelihood: float
    """That of `start`."""
    proposals: Recording
    """One for each step of the chain that found the best key, rejected ones too."""
    reached: Key
    """The key at which the chain ends."""
    final: Key
    """The solution's key, which is chosen from among the best that the search met."""
    target: float
    """The log-likelihood of `final`, by the chain's own measure."""
    held: frozenset[int] = frozenset()
    """The symbols whose letters the search may not change."""
    replicas: Replicas | None = None
    sweep: Sweep | None = None
    family: Family = SIMPLE

    @property
    def searched(self) -> Key:
        """The key at which the recorded search ends, before the choice of `final`."""
        return self.sweep.key if self.sweep else self.reached


def agreement(key: Key, other: Key, counts: Sequence[int]) -> float:
    """The share of a text's letters that two keys read alike, given the count of each symbol."""
    return 1 - sum(counts[symbol] for symbol, _ in key.move_to(other)) / max(sum(counts), 1)
