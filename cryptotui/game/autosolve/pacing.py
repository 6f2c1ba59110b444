"""How long each frame stays on the screen."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cryptotui.game.autosolve.draws import draw_stops, drawn_frames
from cryptotui.game.autosolve.frames import FinalChoice, Frame, Sweeping, final_choice, frames_of
from cryptotui.game.autosolve.stops import Idea, with_stops
from cryptotui.solver.replay import Replay, Rounds

# In seconds: a whole show with its stops and without, and the parts of one.
GUIDED, UNGUIDED = 19.8, 14.0
FIRST_STOP, STOP, LAST_BEAT, CHOICE = 3.8, 2.0, 0.8, 2.0
"""A stop outlasts the reading of its caption, at four words a second."""
FIRST_DRAW_STOP, DRAW_STOP = 2.8, 2.4
"""For a Gibbs chain. Its opening has fewer words, and a draw has its odds to be looked at too."""
DIVIDING, POLISHING = 2.0, 3.0
"""For the beam after a chain: if it only finds the word breaks, and if it chooses letters too."""
LONGEST_BEAT = 0.8
"""A search that needed very few moves makes a shorter show, not a slower one."""
RECORD_SHARE = 0.6
"""The least share of the time that goes to moves which set a new best. Long chains mostly idle."""
SUSPENSE = 2.0
"""How much longer a frame lasts at the top of the climb, where the text begins to read."""


class Schedule(NamedTuple):
    """The frames of a show, with the seconds that each lasts at normal speed."""

    frames: list[Frame]
    seconds: list[float]
    stops: dict[int, Idea]
    """By place among the frames."""
    climb: list[float]
    """The seconds of the chain's frames, were there no stops."""


def schedule(replay: Replay, guided: bool) -> Schedule:
    """A show of a replay. If `guided`, it stops to explain."""
    if rounds := replay.proposals.rounds:
        return _of_draws(replay, rounds, guided)
    frames = frames_of(replay)
    ending = [frames.pop()] if isinstance(frames[-1].event, FinalChoice) else []
    sweep = [frame for frame in frames if isinstance(frame.event, Sweeping)]
    chain = frames[: len(frames) - len(sweep)]
    sweeping = 0.0
    if replay.sweep:
        sweeping = UNGUIDED if not chain else POLISHING if replay.sweep.reopened else DIVIDING
    left = (GUIDED if guided else UNGUIDED) - sweeping - (CHOICE if ending else LAST_BEAT)
    stops: dict[int, Idea] = {}
    if chain and guided:
        chain, stops = with_stops(chain, _climb(chain, left), replay)
    held = {at: STOP if at else FIRST_STOP for at in stops}
    climb = _climb(chain, left - sum(held.values())) if chain else []
    seconds = [held.get(at, flowing) for at, flowing in enumerate(climb)]
    seconds += [min(sweeping / len(sweep), LONGEST_BEAT) for _ in sweep] + [0.0] * len(ending)
    seconds[-1] = max(seconds[-1], CHOICE if ending else LAST_BEAT)
    return Schedule([*chain, *sweep, *ending], seconds, stops, climb)


def _of_draws(replay: Replay, rounds: Rounds, guided: bool) -> Schedule:
    chain, shares = drawn_frames(replay, rounds)
    ending = final_choice(replay, chain[-1])
    stops = draw_stops(chain, shares) if guided else {}
    held = {at: DRAW_STOP if at else FIRST_DRAW_STOP for at in stops}
    last = CHOICE if ending else LAST_BEAT
    left = (GUIDED if guided else UNGUIDED) - last - sum(held.values())
    climb = [min(left * share / sum(shares), LONGEST_BEAT) for share in shares]
    seconds = [held.get(at, flowing) for at, flowing in enumerate(climb)] + [0.0] * len(ending)
    seconds[-1] = max(seconds[-1], last)
    return Schedule([*chain, *ending], seconds, stops, climb)


def _climb(frames: Sequence[Frame], seconds: float) -> list[float]:
    """Share out the time among a chain's frames: most to new bests, and more to higher scores."""
    standings = [frame.standing for frame in frames]
    records = {0} | {now.step for before, now in pairwise(standings) if now.best > before.best}
    notable = [standing.step in records for standing in standings]
    count, rest = sum(notable), len(frames) - sum(notable)
    slow = min(LONGEST_BEAT, seconds * max(RECORD_SHARE / count, 1 / len(frames)))
    quick = min(slow, (seconds - slow * count) / max(rest, 1))
    even = [slow if is_notable else quick for is_notable in notable]
    low, high = min(standing.log_likelihood for standing in standings), standings[-1].best
    leaning = [
        share * (1 + SUSPENSE * (standing.log_likelihood - low) / (high - low or 1))
        for share, standing in zip(even, standings, strict=True)
    ]
    scale = sum(even) / sum(leaning)
    return [share * scale for share in leaning]
