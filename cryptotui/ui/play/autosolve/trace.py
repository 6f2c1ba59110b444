"""The chain's score so far, on a scale from its lowest up to that of the solver's result."""

from textual.content import Content

from cryptotui.game.autosolve.narration import DOWN
from cryptotui.game.autosolve.playback import Playback
from cryptotui.ui.charts import area_chart
from cryptotui.ui.theme import MUTED

Cell = tuple[str, str]
_TARGET, _SKY, _FLOOR, _FALL = ("‾", "$success"), (" ", ""), ("_", MUTED), (DOWN, "$error")
_TALL = 5
"""From so many lines, the target has one to itself."""


def trace(playback: Playback, width: int, height: int) -> list[Content]:
    """A column that is lower than the one before it is tinted, and has a mark above it."""
    target = playback.replay.target
    low = min(playback.lowest, target)
    labels = [f"result {target:.0f}", *[""] * (height - 2), f"{low:.0f}"]
    if (replicas := playback.replay.replicas) and height > 2:
        labels[height // 2] = f"chain {replicas.followed} →"
    margin = max(map(len, labels))
    points = max(width - margin - 2, 1)
    scores = playback.trace(points)
    seen = len(scores)
    spare = int(height >= _TALL)
    blocks = area_chart([(score - low) / (target - low or 1) for score in scores], height - spare)
    empty = [("_", "$success") if spare else _TARGET, *[_SKY] * (height - 2), _FLOOR]
    drawn = []
    for at, column in enumerate(zip(*blocks, strict=True)):
        fell = at > 0 and scores[at] < scores[at - 1]
        tint = "$accent" if at == seen - 1 else "$error 70%" if fell else "$primary 70%"
        drawn.append(_column(" " * spare + "".join(column), tint, fell, empty))
    rows = zip(*drawn, *[empty] * (points - seen), strict=False)
    return [
        Content.assemble(
            (f"{label:>{margin}}", MUTED if line else "$success"), (" │", MUTED), *row
        ).simplify()
        for line, (label, row) in enumerate(zip(labels, rows, strict=False))
    ]


def _column(blocks: str, tint: str, fell: bool, empty: list[Cell]) -> list[Cell]:
    above = blocks.count(" ")
    cells = [*empty[:above], *((block, tint) for block in blocks[above:])]
    if fell and above:
        cells[above - 1] = _FALL
    return cells
