"""What the lab runs: several of the classic engine's chains on one puzzle, in step."""

from collections.abc import Collection, Generator
from enum import Enum

import numpy as np

from cryptotui.language.transitions.matrix import Matrix
from cryptotui.mcmc.likelihood import likelihood_for
from cryptotui.solver.engine import Progress, Task
from cryptotui.ui.lab.track import Track, Verdict, verdicts

CHAINS = 6
LOOK_AHEAD = 10_000
"""How far to look for a kind of move, in proposals: a few milliseconds' worth."""
PATIENCE = 1000
"""A chain that has made no headway for this many proposals has tried nearly every swap."""
GAP = 0.1
"""In nats for each pair of the text. Keys whose scores differ by more read very differently."""


class Condition(Enum):
    """How a chain is doing. None of them is "solved": a chain cannot know that."""

    CLIMBING = "climbing"
    ROAMING = "roaming"
    """Far below its own best, as a hot chain is."""
    STUCK = "stuck"
    """On a peak far below another chain's."""
    PLATEAU = "plateau"


class Experiment:
    """Its chains are the runs that `solve --engine classic --restarts` makes with this seed."""

    def __init__(self, task: Task, matrix: Matrix) -> None:
        self.task = task
        self.likelihood = likelihood_for(task, matrix)
        self.watched = 0
        self.restart(task.seed)

    @property
    def track(self) -> Track:
        """The chain that is being watched."""
        return self.tracks[self.watched]

    @property
    def leader(self) -> Track:
        """The chain that has found the likeliest key."""
        return max(self.tracks, key=lambda track: track.chain.best_log_likelihood)

    @property
    def agreeing(self) -> int:
        """How many chains have found that key."""
        best = self.leader.chain.best
        return sum(track.chain.best == best for track in self.tracks)

    def restart(self, seed: int) -> None:
        """Give each chain a new random key."""
        from cryptotui.mcmc.sampler import Sampler

        self.seed = seed
        self.tracks = [Track(Sampler(self.likelihood, seed, number)) for number in range(CHAINS)]

    def switch_to(self, matrix: Matrix) -> None:
        """Go on from the current keys, under another reference text."""
        self.likelihood = likelihood_for(self.task, matrix)
        for track in self.tracks:
            track.chain.move_to(self.likelihood)
        self.tracks = [Track(track.chain, is_fresh=False) for track in self.tracks]

    def advance(self, proposals: int, temperature: float) -> None:
        """Let every chain make this many proposals."""
        for track in self.tracks:
            track.advance(proposals, temperature)

    def seek(self, wanted: Collection[Verdict], temperature: float) -> bool:
        """Advance to the watched chain's next such move. Returns whether one came in time."""
        ahead = self.track.chain.fork().advance(LOOK_AHEAD, temperature)
        found = np.flatnonzero(np.isin(verdicts(ahead), list(wanted)))
        self.advance(int(found[0]) + 1 if len(found) else LOOK_AHEAD, temperature)
        return len(found) > 0

    def condition(self, track: Track) -> Condition:
        """How one of the chains is doing."""
        chain, gap = track.chain, GAP * self.likelihood.pairs.sum()
        if chain.log_likelihood < chain.best_log_likelihood - gap:
            return Condition.ROAMING
        if chain.proposals - track.improved_at < PATIENCE:
            return Condition.CLIMBING
        if chain.best_log_likelihood < self.leader.chain.best_log_likelihood - gap:
            return Condition.STUCK
        return Condition.PLATEAU


def set_up(task: Task, matrix: Matrix) -> Generator[Progress, None, Experiment]:
    """An experiment that is ready to run. This loads Numba and may compile, so it is slow."""
    from cryptotui.mcmc.classic.pilot_runs import run_pilots

    experiment = Experiment((yield from run_pilots(task, matrix)), matrix)
    experiment.track.chain.warm_up()
    return experiment
