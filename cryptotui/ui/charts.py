"""Charts drawn in block characters."""

from collections.abc import Sequence

BLOCKS = " ▁▂▃▄▅▆▇█"


def area_chart(shares: Sequence[float], height: int) -> list[str]:
    """Values from 0 to 1 as columns, in lines of text from the top down."""
    steps = len(BLOCKS) - 1
    levels = [1 + round(min(max(share, 0), 1) * (height * steps - 1)) for share in shares]
    return [
        "".join(BLOCKS[min(max(level - line * steps, 0), steps)] for level in levels)
        for line in reversed(range(height))
    ]
