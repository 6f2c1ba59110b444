"""Where a show stops to explain an idea: each time on a real example of it, from this run."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from itertools import accumulate

from cryptotui.game.autosolve.frames import Attempt, Frame, Trade
from cryptotui.solver.replay import MoveKind, Replay

PLAIN_CHANGE = 1.0
"""The fewest nats of change that make a good example."""
_SPACING = 1 / 7
"""The share of the climb that passes between two stops, so that a caption can be read out."""


class Idea(Enum):
    """What there is to know about the sampler, in the order in which it is told."""

    SCORE = auto()
    UPHILL = auto()
    REJECTION = auto()
    DOWNHILL = auto()
    TRADE = auto()
    # Those of a Gibbs chain, after the score.
    ODDS = auto()
    OUTSIDER = auto()
    SHARPENING = auto()
    COOLING = auto()


def with_stops(
    frames: Sequence[Frame], seconds: Sequence[float], replay: Replay
) -> tuple[list[Frame], dict[int, Idea]]:
    """The chain's frames with one rejected proposal among them, and the idea for some of them."""
    tests: dict[Idea, Callable[[int], bool]] = {
        Idea.UPHILL: lambda at: _change(frames[at]) >= PLAIN_CHANGE,
        Idea.REJECTION: lambda at: _precedes_rejection(frames, at, replay),
        Idea.DOWNHILL: lambda at: _change(frames[at]) <= -PLAIN_CHANGE,
        Idea.TRADE: lambda at: _is_earned(frames[at]),
    }
    stops = placed(tests, list(accumulate(seconds)))
    shown, before = list(frames), next((at for at in stops if stops[at] is Idea.REJECTION), None)
    if before is None:
        return shown, stops
    step = frames[before].standing.step + 1
    shown.insert(before + 1, frames[before].after(replay.proposals.at_step(step)))
    return shown, {at + (at >= before): idea for at, idea in stops.items()}


def placed(tests: Mapping[Idea, Callable[[int], bool]], times: Sequence[float]) -> dict[int, Idea]:
    """For each idea a frame that passes its test, well spaced. `times` are when the frames end."""
    stops = {0: Idea.SCORE}
    for idea, is_example in tests.items():
        due = times[max(stops)] + _SPACING * times[-1]
        free = [at for at in range(len(times)) if at not in stops]
        # The first example once the last caption has had its time; or else the latest before.
        by_preference = sorted(free, key=lambda at: (times[at] < due, abs(times[at] - due)))
        if (example := next(filter(is_example, by_preference), None)) is not None:
            stops[example] = idea
    return stops


def _change(frame: Frame) -> float:
    event = frame.event
    return event.proposal.change if isinstance(event, Attempt) and event.is_done else 0.0


def _precedes_rejection(frames: Sequence[Frame], at: int, replay: Replay) -> bool:
    step = frames[at].standing.step + 1
    if at + 1 == len(frames) or frames[at + 1].standing.step < step:
        return False
    proposal = replay.proposals.at_step(step)
    return not proposal.accepted and proposal.is_legal and proposal.kind is MoveKind.SWAP


def _is_earned(frame: Frame) -> bool:
    """Whether this is a trade in which the better key moves to the colder place."""
    return isinstance(frame.event, Trade) and frame.event.lead > 0
