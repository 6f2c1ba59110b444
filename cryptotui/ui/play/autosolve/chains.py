"""The panel while a chain has the board: the replicas from hot to cold, and the score so far."""

import math

from textual.content import Content

from cryptotui.game.autosolve.frames import Trade
from cryptotui.game.autosolve.narration import TRADED, degrees
from cryptotui.game.autosolve.playback import Playback
from cryptotui.mcmc.trace import preview
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.solver.replay import Replica
from cryptotui.solver.solution import percent
from cryptotui.ui.play.autosolve.odds import draw_odds
from cryptotui.ui.play.autosolve.rule import pace, rule
from cryptotui.ui.play.autosolve.trace import trace
from cryptotui.ui.theme import MUTED

EXAMPLE_LOSS = 5
"""A temperature is explained by how often it keeps a move that loses so many nats."""
CHAIN_TINTS = ("$success", "$primary", "$secondary", "$foreground")
# In columns: the ladder when it is beside the trace, the least trace that is worth drawing, and
# the widths from which the ladder has room for longer labels, and for an example of each heat.
_BESIDE, _LEAST_TRACE, _ROOMY, _WIDE = 41, 24, 76, 110


def draw_chains(
    playback: Playback, ciphertext: Ciphertext, width: int, height: int
) -> list[Content]:
    """The ladder over the trace if there is height for both, and otherwise beside it."""
    replicas = playback.replicas
    if playback.replay.proposals.rounds:
        left = min(max(width // 2, _BESIDE), _ROOMY) if width >= _BESIDE + _LEAST_TRACE else width
        odds, rest = draw_odds(playback, ciphertext, left, height), max(width - left - 2, 1)
        right = [
            rule("Score", _figures(playback, rest - 8), rest),
            *trace(playback, rest, height - 1),
        ]
        return [(a + "  " + b).truncate(width) for a, b in zip(odds, right, strict=False)]
    if not replicas:
        proposals = playback.replay.proposals
        title = (
            f"Score, at temperature {degrees(proposals[0].temperature)}" if proposals else "Score"
        )
        return [
            rule(title, _figures(playback, width - len(title) - 7), width),
            *trace(playback, width, height - 1),
        ]
    if height > 2 * len(replicas) + 1:
        ladder = _ladder(playback, replicas, ciphertext, width)
        title = "Score" + (" (log-likelihood, in nats)" if width >= _ROOMY else "")
        heading = rule(title, _figures(playback, width - len(title) - 7), width)
        return [*ladder, heading, *trace(playback, width, height - len(ladder) - 1)]
    if width < _BESIDE + _LEAST_TRACE:
        heading = rule("temperature", _figures(playback, width - 14), width)
        return [heading, *_ladder(playback, replicas, ciphertext, width)[1:]]
    rest = width - _BESIDE - 1
    right = [rule("", _figures(playback, rest), rest), *trace(playback, rest, height - 1)]
    ladder = _ladder(playback, replicas, ciphertext, _BESIDE)
    return [left + " " + line for left, line in zip(ladder, right, strict=False)]


def _figures(playback: Playback, room: int) -> str:
    """As many of the run's figures as fit."""
    standing = playback.frame.standing
    kept = f"{standing.accepted / max(standing.step, 1):.0%} kept"
    parts = [f"step {standing.step:,}", kept, f"best {standing.best:.0f}"]
    if playback.replay.proposals.rounds:
        parts = [f"draw {standing.step:,}", parts[-1]]
    if playback.replay.replicas is None:
        parts.insert(-1, f"now {standing.log_likelihood:.0f}")
    choices = ("  ".join([*parts[:count], pace(playback)]) for count in range(len(parts), 0, -1))
    return next((text for text in choices if len(text) <= room), "")


def _ladder(
    playback: Playback, replicas: list[Replica], ciphertext: Ciphertext, width: int
) -> list[Content]:
    assert playback.replay.replicas
    followed, event = playback.replay.replicas.followed, playback.frame.event
    trading = (event.ours.chain, event.theirs.chain) if isinstance(event, Trade) else ()
    roomy = width >= _ROOMY
    title = f"temperature of {len(replicas)} chains"
    if width >= _WIDE:
        title += f", and how often each keeps a key that is worse by {EXAMPLE_LOSS}"
    lines = [rule(title, ("▶ is on the board   " if roomy else "") + "score", width)]
    for end, replica in zip(("hot", *[""] * (len(replicas) - 2), "cold"), replicas, strict=True):
        ours, tint = replica.chain == followed, CHAIN_TINTS[replica.chain % len(CHAIN_TINTS)]
        chance = percent(math.exp(-EXAMPLE_LOSS / replica.temperature))
        left = Content.assemble(
            (f"{end:<4} {degrees(replica.temperature):>3} ", MUTED),
            (f"{chance:>4} " if width >= _WIDE else "", MUTED),
            (TRADED if replica.chain in trading else " ", "bold $accent"),
            ("▶" if ours else " ", "bold $accent"),
            (f"chain {replica.chain}" if roomy else str(replica.chain), f"bold {tint}"),
            "  " if roomy else " ",
        )
        score = Content.styled(f" {replica.log_likelihood:>5.0f}", "bold" if ours else MUTED)
        reading = preview(ciphertext, replica.key)[:width]
        room = max(width - left.cell_length - score.cell_length, 0)
        text = Content.styled(reading, f"bold {tint}" if ours else f"{tint} 75%")
        lines.append(left + text.truncate(room, pad=True) + score)
    return lines
