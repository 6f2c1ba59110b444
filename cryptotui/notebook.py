"""What the displays in a notebook share. They need no library, and take the notebook's colours."""

from collections.abc import Iterable
from html import escape

LONGEST = 2000
"""Characters of a reading that are shown."""
ACCENT = "#b5367a"


def brief(text: str, most: int = 60) -> str:
    """The start of `text`, on one line."""
    start = " ".join(text[: 4 * most].split())
    return start if len(start) <= most and len(text) <= 4 * most else start[: most - 1] + "…"


def passage(pieces: Iterable[tuple[str, str]]) -> str:
    """A reading, in pieces. One that comes with a note is underlined, and shows it on hover."""
    marked = f"text-decoration:underline dotted {ACCENT} 2px;text-underline-offset:3px"
    spans = "".join(
        f'<span title="{escape(note)}" style="{marked}">{escape(text)}</span>'
        if note
        else escape(text)
        for text, note in pieces
    )
    style = "font:1.1em/1.5 monospace;white-space:pre-wrap;overflow-wrap:anywhere;margin:0 0 .5em"
    return f'<div style="{style}">{spans}</div>'


def facts(rows: Iterable[tuple[str, str]]) -> str:
    """Lines of plain text, each after its label."""
    cells = "".join(
        f'<div style="opacity:.6">{escape(label)}</div>'
        f'<div style="white-space:pre-wrap;overflow-wrap:anywhere">{escape(text)}</div>'
        for label, text in rows
    )
    return f'<div style="display:grid;grid-template-columns:auto 1fr;gap:.2em 1em">{cells}</div>'


def card(*parts: str) -> str:
    """Pieces of HTML as one display. The classes keep MathJax off any dollar signs."""
    style = f"border-left:3px solid {ACCENT};padding:.3em 1em;max-width:52em"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'
