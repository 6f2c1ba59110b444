"""A recorded chain, played back at a pace for watching. Nothing is added and nothing reordered."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from cryptotui.puzzle.key import Key
from cryptotui.solver.replay import MoveKind, Proposal, Replay

SHOW_SECONDS = 14.0
LONGEST_BEAT = 0.8
"""A chain that needed very few moves makes a shorter show, not a slower one."""
RECORD_SHARE = 0.6
"""The least share of the time that goes to moves which set a new best. Long chains mostly idle."""
SUSPENSE = 2.0
"""How much longer a frame lasts at the top of the climb, where the text begins to read."""
LAST_BEAT = 1.2
SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


class Frame(NamedTuple):
    """One picture of the chain."""

    position: tuple[int, int]
    """The proposal's place in the replay, and how many of its swaps have been shown."""
    key: Key
    log_likelihood: float
    best: float
    accepted: int
    """How many proposals have been accepted so far."""
    proposal: Proposal | None = None
    """None for the starting key."""
    before: Key | None = None
    """The key to which the proposal was made."""

    @property
    def acceptance(self) -> float:
        """The share of the proposals so far that were accepted."""
        return self.accepted / (self.position[0] + 1) if self.proposal else 0.0


def visible_frames(replay: Replay) -> Iterator[Frame]:
    """The starting key, and then each swap of each accepted proposal that changes the text."""
    key, score, accepted = replay.start, replay.log_likelihood, 0
    best = score
    yield Frame((-1, 0), key, score, best, accepted)
    for place, proposal in replay.accepted():
        accepted += proposal.kind is not MoveKind.RERANK
        before, path = key, list(replay.family.path(key, key.after(proposal.move)))
        if path and proposal.kind is not MoveKind.SWAP:
            yield Frame((place, 0), key, score, best, accepted, proposal, before)
        for made, key in enumerate(path, 1):
            if made == len(path):
                score = proposal.log_likelihood
                best = max(best, score)
            yield Frame((place, made), key, score, best, accepted, proposal, before)


def durations(frames: list[Frame]) -> list[float]:
    """How many seconds each frame stays on the screen at normal speed."""
    records = {frame.position[0] for before, frame in pairwise(frames) if frame.best > before.best}
    notable = [frame.position[0] in records or frame.proposal is None for frame in frames]
    count, rest = sum(notable), len(frames) - sum(notable)
    slow = min(LONGEST_BEAT, SHOW_SECONDS * max(RECORD_SHARE / count, 1 / len(frames)))
    quick = min(slow, (SHOW_SECONDS - slow * count) / max(rest, 1))
    even = [slow if is_notable else quick for is_notable in notable]
    low, high = min(frame.log_likelihood for frame in frames), frames[-1].best
    leaning = [
        seconds * (1 + SUSPENSE * (frame.log_likelihood - low) / (high - low or 1))
        for seconds, frame in zip(even, frames, strict=True)
    ]
    scale = sum(even) / sum(leaning)
    return [*(seconds * scale for seconds in leaning[:-1]), LAST_BEAT]


class Playback:
    """A place in a replay. Playing passes over the proposals that change nothing; stepping stops
    at every one."""

    def __init__(self, replay: Replay) -> None:
        self._proposals = replay.proposals
        self.frames = list(visible_frames(replay))
        self._ends = list(accumulate(durations(self.frames)))
        self.frame = self.frames[0]
        self.paused = False
        self.speed = 1.0
        self._index = 0
        self._time = 0.0

    @property
    def seconds(self) -> float:
        """The length of the whole show at normal speed."""
        return self._ends[-1]

    @property
    def progress(self) -> float:
        """The share of the show that has been seen."""
        return self._time / self.seconds

    @property
    def finished(self) -> bool:
        """Whether the last frame has had its time."""
        return self._time >= self.seconds

    def trace(self, points: int) -> list[float]:
        """The log-likelihood at `points` even times through the whole show."""
        times = (self.seconds * point / max(points - 1, 1) for point in range(points))
        return [self.frames[self._index_at(time)].log_likelihood for time in times]

    def latest(self, most: int) -> list[Proposal]:
        """The last proposals that changed the text, the newest first."""
        frames = (self.frames[index] for index in range(self._index, 0, -1))
        return list(islice((f.proposal for f in frames if f.proposal and f.position[1] == 1), most))

    def advance(self, seconds: float) -> None:
        """Let time pass."""
        if not self.paused:
            self._go_to(self._time + seconds * self.speed)

    def skip(self) -> None:
        """Go to the end."""
        self._go_to(self.seconds)

    def change_speed(self, notches: int) -> None:
        """Go faster (1) or slower (-1)."""
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def step(self) -> None:
        """Pause, and show the next swap of this proposal or else the next proposal."""
        self.paused = True
        place = self.frame.position[0] + 1
        coming = self.frames[self._index + 1 : self._index + 2]
        if coming and coming[0].position[0] <= place:
            self._go_to(self._ends[self._index])
        elif place < len(self._proposals):
            proposal = self._proposals[place]
            accepted = self.frame.accepted + proposal.accepted
            self.frame = self.frame._replace(
                position=(place, 0), accepted=accepted, proposal=proposal, before=self.frame.key
            )
        else:
            self.skip()

    def _go_to(self, time: float) -> None:
        self._time = min(time, self.seconds)
        if (index := self._index_at(self._time)) != self._index:
            self._index, self.frame = index, self.frames[index]

    def _index_at(self, time: float) -> int:
        return min(bisect_right(self._ends, time), len(self.frames) - 1)
