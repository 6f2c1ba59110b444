"""Counts and quotations, as messages write them."""


def inflected(noun: str, count: float) -> str:
    """`hint` for one, or a part of one, and otherwise `hints`."""
    return noun if 0 < count <= 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    """`1 hint`, `2,000 hints`."""
    return f"{count:,} {inflected(noun, count)}"


def shortened(text: str, most: int) -> str:
    """The first `most` characters of `text`, with an ellipsis if there were more."""
    return text if len(text) <= most else f"{text[:most]}…"
