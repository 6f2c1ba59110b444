"""The headings inside the panel."""

from textual.content import Content

from cryptotui.game.autosolve.playback import Playback


def rule(left: str, right: str, width: int) -> Content:
    """A line across `width`, with a title at each end."""
    left, right = f"{left} " if left else "", f" {right}" if right else ""
    line = "─" * (width - len(left) - len(right))
    ruled = Content.assemble((left, "$accent"), (line, "$accent 50%"), (right, "$accent"))
    return ruled.truncate(width)


def pace(playback: Playback) -> str:
    """How the show is running."""
    return "paused" if playback.paused else f"×{playback.speed:g}"
