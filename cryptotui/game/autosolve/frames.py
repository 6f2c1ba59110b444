"""A replay as pictures of the board. Nothing is added and nothing reordered."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from typing import NamedTuple

from cryptotui.puzzle.key import Assignment, Key
from cryptotui.solver.replay import Proposal, Replay, Replica, Replicas


@dataclass(frozen=True)
class Start:
    """The chain is at its first key."""


@dataclass(frozen=True)
class Attempt:
    """A proposal is made to the key `before`. A word move takes a frame for each of its swaps."""

    proposal: Proposal
    before: Key
    is_done: bool = True


@dataclass(frozen=True)
class Trade:
    """The chain trades temperatures with another. Both are as they stood before."""

    ours: Replica
    theirs: Replica

    @property
    def cools(self) -> bool:
        """Whether our chain is the one that gets colder."""
        return self.theirs.temperature < self.ours.temperature

    @property
    def lead(self) -> float:
        """How much better the key that gets colder is. Unless it is worse, the trade is certain."""
        ours = self.ours.log_likelihood - self.theirs.log_likelihood
        return ours if self.cools else -ours


@dataclass(frozen=True)
class Sweeping:
    """The beam reads one more cell."""


@dataclass(frozen=True)
class FinalChoice:
    """The solver moves to the reading that it chose from all that it met."""

    move: tuple[Assignment, ...]


class Standing(NamedTuple):
    """How far the chain has come."""

    step: int
    log_likelihood: float
    best: float
    accepted: int = 0
    downhill: int = 0
    """How many of the accepted proposals lowered the log-likelihood."""

    def after(self, proposal: Proposal) -> "Standing":
        """With one more verdict counted, and any proposals that were skipped as rejected."""
        return Standing(
            proposal.step,
            proposal.log_likelihood,
            max(self.best, proposal.log_likelihood),
            self.accepted + proposal.accepted,
            self.downhill + (proposal.accepted and proposal.change < 0),
        )


@dataclass(frozen=True)
class Frame:
    """One picture."""

    event: Start | Attempt | Trade | Sweeping | FinalChoice
    guesses: tuple[str, ...]
    standing: Standing
    swept: int = 0
    """How many cells the beam has read. It is 0 for as long as the chain has the board."""

    @property
    def key(self) -> Key:
        """The guesses as a key. Only the beam leaves any blank."""
        return Key("".join(self.guesses))

    def after(self, proposal: Proposal) -> "Frame":
        """The next frame, for a proposal that playing would pass over."""
        key = self.key.after(proposal.move) if proposal.accepted else self.key
        return Frame(Attempt(proposal, self.key), tuple(key.letters), self.standing.after(proposal))


def frames_of(replay: Replay) -> list[Frame]:
    """The chain's moves and trades, then the beam's pass, then the final choice."""
    first = Standing(0, replay.log_likelihood, replay.log_likelihood)
    start, sweep = Frame(Start(), tuple(replay.start.letters), first), replay.sweep
    frames = [] if sweep and sweep.alone else [start, *_chain(replay, start)]
    standing = (frames[-1].standing if frames else first)._replace(step=len(replay.proposals))
    for swept, leaders in enumerate(sweep.leaders if sweep else (), start=1):
        frames.append(Frame(Sweeping(), leaders[0].letters, standing, swept))
    return frames + final_choice(replay, frames[-1])


def final_choice(replay: Replay, last: Frame) -> list[Frame]:
    """A frame for the solver's own key, unless the search ended on it."""
    if last.guesses == tuple(replay.final.letters):
        return []
    choice, best = replay.searched.move_to(replay.final), max(last.standing.best, replay.target)
    standing = last.standing._replace(
        step=len(replay.proposals), log_likelihood=replay.target, best=best
    )
    return [Frame(FinalChoice(choice), tuple(replay.final.letters), standing, last.swept)]


def _chain(replay: Replay, frame: Frame) -> Iterator[Frame]:
    """A frame for each swap that changes the text, and for each trade."""
    key, standing, replicas = replay.start, frame.standing, replay.replicas
    moves = ((proposal.step, proposal) for proposal in replay.proposals.accepted())
    trades = ((step, None) for step in (replicas.trades() if replicas else ()))
    for step, proposal in merge(moves, trades, key=lambda happening: happening[0]):
        if proposal:
            before, meanwhile = key, standing._replace(step=step)
            standing, goal = standing.after(proposal), key.after(proposal.move)
            for key in replay.family.path(before, goal):
                attempt = Attempt(proposal, before, key == goal)
                yield Frame(attempt, tuple(key.letters), standing if key == goal else meanwhile)
        elif replicas:
            yield Frame(_trade(replicas, step), tuple(key.letters), standing._replace(step=step))


def _trade(replicas: Replicas, step: int) -> Trade:
    before, after = replicas.at(step), replicas.at(step, traded=True)
    was, now = ([r.chain for r in ladder].index(replicas.followed) for ladder in (before, after))
    return Trade(before[was], before[now])
