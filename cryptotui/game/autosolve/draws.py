"""The show of a Gibbs chain, which redraws every symbol in each round.

That is too many draws to see, so the show follows the commonest symbol: a frame is the whole key
just after one of its draws, and its odds can be seen to sharpen as the rest comes right.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

import numpy as np

from cryptotui.game.autosolve.frames import Attempt, Frame, Standing, Start
from cryptotui.game.autosolve.stops import Idea, placed
from cryptotui.puzzle.key import Assignment, Key
from cryptotui.solver.replay import Proposal, Replay, Rounds

MOST_FRAMES = 120
"""The rounds that are shown, of a run that may have thousands."""
PROGRESS_SHARE = 0.6
"""The share of the show for the rounds that gain ground. A chain mostly wanders, or rests."""
OPEN, SURE, LONG_ODDS = 0.7, 0.85, 0.5
"""A draw is open if no letter has the first chance, and settled if one has the second. A letter
with less than the third, as a share of the favourite's chance, is an outsider."""


def drawn_frames(replay: Replay, rounds: Rounds) -> tuple[list[Frame], list[float]]:
    """The chain's frames, from its first key to its last, and each one's share of the time."""
    first = Standing(0, replay.log_likelihood, replay.log_likelihood)
    frames = [Frame(Start(), tuple(replay.start.letters), first)]
    if not rounds.drawn.size:
        return frames, [1.0]
    count, size = rounds.drawn.shape
    progress = np.maximum.accumulate((rounds.drawn == rounds.drawn[-1]) @ rounds.counts)
    gains = np.diff(progress, prepend=progress[0])
    clock = np.cumsum(PROGRESS_SHARE * gains / max(gains.sum(), 1) + (1 - PROGRESS_SHARE) / count)
    shown = np.unique(
        clock.searchsorted(np.linspace(0, clock[-1], MOST_FRAMES)).clip(max=count - 1)
    )
    steps = (shown * size + rounds.counts.argmax() + 1).tolist()
    shares = [1 / MOST_FRAMES, *np.diff(clock[shown], prepend=0.0).tolist()]
    if steps[-1] < rounds.drawn.size:
        steps, shares = [*steps, rounds.drawn.size], [*shares, 1 / MOST_FRAMES]
    best, changed = np.maximum.accumulate(rounds.scores), rounds.changed.cumsum()
    for step in steps:
        proposal, before = replay.proposals.at_step(step), key_at(replay, rounds, step - 1)
        highest = max(first.best, best.item(step - 1))
        standing = Standing(step, proposal.log_likelihood, highest, changed.item(step - 1))
        frames.append(
            Frame(Attempt(proposal, before), tuple(before.after(proposal.move).letters), standing)
        )
    return frames, shares


def key_at(replay: Replay, rounds: Rounds, step: int) -> Key:
    """The chain's key after so many draws."""
    size, drawn = len(rounds.symbols), rounds.drawn.ravel()
    return replay.start.after(
        Assignment(rounds.symbols.item(at % size), rounds.letters[drawn.item(at)])
        for at in range(max(step - size, 0), step)
    )


def draw_stops(frames: Sequence[Frame], seconds: Sequence[float]) -> dict[int, Idea]:
    """A real example of each idea, where the run has one."""
    draws = {at: f.event.proposal for at, f in enumerate(frames) if isinstance(f.event, Attempt)}
    coolest = min((draw.temperature for draw in list(draws.values())[:-1]), default=0.0)
    followed = draws[1].move[0].symbol if draws else None

    def is_right(at: int) -> bool:
        ((symbol, letter),) = draws[at].move
        return frames[-1].guesses[symbol] == letter

    def test(holds: Callable[[int], bool]) -> Callable[[int], bool]:
        return lambda at: at in draws and draws[at].move[0].symbol == followed and holds(at)

    tests = {
        Idea.ODDS: test(lambda at: max(odds_of(draws[at]).values()) < OPEN),
        Idea.OUTSIDER: test(
            lambda at: chance_of(draws[at]) < LONG_ODDS * max(odds_of(draws[at]).values())
        ),
        Idea.SHARPENING: test(lambda at: chance_of(draws[at]) > SURE and is_right(at)),
        Idea.COOLING: test(lambda at: draws[at].temperature == coolest),
    }
    stops = placed(tests, list(accumulate(seconds)))
    # The odds are explained before anything that speaks of them.
    if (early := min(stops.keys() - {0}, default=0)) and stops[early] is not Idea.ODDS:
        stops = {at: idea for at, idea in stops.items() if idea is not Idea.ODDS}
        stops[1] = Idea.ODDS
    return stops


def odds_of(draw: Proposal) -> Mapping[str, float]:
    """The chance that each letter had, the likeliest first."""
    return dict(sorted((draw.odds or {}).items(), key=lambda pair: -pair[1]))


def chance_of(draw: Proposal) -> float:
    """That of the letter that was drawn."""
    return (draw.odds or {})[draw.move[0].letter]
