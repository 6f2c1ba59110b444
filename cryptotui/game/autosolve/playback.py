"""A place in a show, and the ways to move on from it."""

from bisect import bisect_right
from itertools import accumulate, islice

from cryptotui.game.autosolve.frames import Attempt, FinalChoice, Frame, Trade
from cryptotui.game.autosolve.pacing import schedule
from cryptotui.game.autosolve.stops import Idea
from cryptotui.solver.replay import Replay, Replica

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
BLUR = 25
"""At more frames a second than this, no move could be read, so they are counted and not told."""


class Playback:
    """Playing passes over the proposals that change nothing. Stepping stops at every one."""

    def __init__(self, replay: Replay, guided: bool = True) -> None:
        self.replay = replay
        self.frames, seconds, self._stops, climb = schedule(replay, guided)
        self._ends = list(accumulate(seconds))
        self._chain_frames, self._climb_starts = len(climb), list(accumulate(climb, initial=0.0))
        self.lowest = min(frame.standing.log_likelihood for frame in self.frames)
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
    def finished(self) -> bool:
        """Whether the last frame has had its time."""
        return self._time >= self.seconds

    @property
    def idea(self) -> Idea | None:
        """That of the latest stop."""
        passed = [at for at in self._stops if at <= self._index]
        return self._stops[max(passed)] if passed else None

    @property
    def at_stop(self) -> bool:
        """Whether this frame is the example of its idea."""
        return self._index in self._stops and self.frame is self.frames[self._index]

    @property
    def is_blur(self) -> bool:
        """Whether the chain's moves are passing too quickly to be told one by one."""
        quick = self._chain_frames * self.speed > BLUR * self._climb_starts[-1]
        quick |= bool(self.replay.proposals.rounds)  # Its frames are a round or more apart.
        return quick and not (self.paused or self.at_stop)

    @property
    def replicas(self) -> list[Replica]:
        """All the chains, the hottest first, with the one on the board as the board has it."""
        frame, replicas = self.frame, self.replay.replicas
        if replicas is None:
            return []
        return [
            replica._replace(key=frame.key, log_likelihood=frame.standing.log_likelihood)
            if replica.chain == replicas.followed
            else replica
            for replica in replicas.at(frame.standing.step, isinstance(frame.event, Trade))
        ]

    def changed_since(self, earlier: Frame) -> frozenset[int]:
        """The symbols that have a new letter. At a stop, or a draw, only that move's."""
        if self.replay.proposals.rounds and isinstance(event := self.frame.event, Attempt):
            return frozenset(symbol for symbol, _ in event.proposal.move if event.proposal.accepted)
        if self.at_stop:
            earlier = self.frames[max(self._index - 1, 0)]
        pairs = enumerate(zip(earlier.guesses, self.frame.guesses, strict=True))
        return frozenset(symbol for symbol, (old, new) in pairs if new and new != old)

    def trace(self, points: int) -> list[float]:
        """The log-likelihood at those of so many even times through the climb that have passed."""
        starts, index = self._climb_starts, min(self._index, self._chain_frames - 1)
        times = (starts[-2] * point / max(points - 1, 1) for point in range(points))
        places = [bisect_right(starts, time + 1e-9) - 1 for time in times]
        passed = [self.frames[place] for place in places if place <= index]
        return [frame.standing.log_likelihood for frame in (*passed[:-1], self.frame)]

    def latest(self, most: int) -> list[Frame]:
        """The last finished attempts and trades, the newest first."""
        newest = min(self._index, self._chain_frames - 1)
        frames = [self.frame] if self.frame is not self.frames[self._index] else []
        frames += islice(filter(_is_news, map(self.frames.__getitem__, range(newest, 0, -1))), most)
        return frames[:most]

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
        """Pause, and show the next frame, or else the next proposal if that comes first."""
        self.paused = True
        if self.frame.standing.step < self._quiet_until():
            step = self.frame.standing.step + 1
            self.frame = self.frame.after(self.replay.proposals.at_step(step))
        else:
            self._go_to(self._ends[self._index])

    def _quiet_until(self) -> int:
        """The chain's last step before the next frame. The steps up to it changed nothing."""
        if self.frame.swept or isinstance(self.frame.event, FinalChoice):
            return 0
        for coming in self.frames[self._index + 1 : self._index + 2]:
            if isinstance(coming.event, Attempt | Trade):
                return coming.standing.step - isinstance(coming.event, Attempt)
        return len(self.replay.proposals)

    def _go_to(self, time: float) -> None:
        self._time = min(time, self.seconds)
        index = min(bisect_right(self._ends, time), len(self.frames) - 1)
        if index != self._index:
            self._index, self.frame = index, self.frames[index]


def _is_news(frame: Frame) -> bool:
    event = frame.event
    return isinstance(event, Trade) or (isinstance(event, Attempt) and event.is_done)
