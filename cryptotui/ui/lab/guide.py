"""The lab's help."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Static

from cryptotui.ui.dialogs import Sheet

KEYS = (
    ("space", "run or pause", "↑ ↓", "hotter, colder"),
    ("→", "one proposal", "r", "restart from new keys"),
    ("a d", "next accepted, downhill move", "c", "watch the next chain"),
    ("+ -", "faster, slower", "b", "another reference book"),
    ("tab 0-4", "change the view", "z", "zoom the plot"),
)
GUIDE = "\n".join(
    [
        "A chain holds a key, and proposes swaps of two letters, all equally likely. "
        "If a swap changes the log-likelihood by Δ, it is accepted with probability "
        "min(1, exp(Δ / T)). The classic method keeps the temperature T at 1.",
        "",
        *(f"[b $accent]{a:9}[/]{b:31}[b $accent]{c:5}[/]{d}" for a, b, c, d in KEYS),
        "",
        "[b $primary]It is not hill climbing.[/] Press d: a worse key, taken on a lucky draw.",
        "[b $primary]False peaks.[/] In Chains, cool to 0.01, which is hill climbing, restart and "
        "run. Some chains stick. Heat them to 4 to free them, then cool them to 1.",
        "[b $primary]What it matches.[/] In Pairs, restart and run. The reading's pairs drain out "
        "of the places where the book's map is dark.",
        "[b $primary]The likeliest key is not the true one.[/] On Hamlet, chains score above the "
        "default engine's reading, the dashed line (zoom in). Engines shows the cost.",
        "[b $primary]A small book.[/] Press b. The chains go on from their keys under another "
        "matrix, and Engines solves the puzzle again with it.",
    ]
)


class GuideScreen(Sheet):
    """The keys, and some experiments."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1,backslash,q", "close")]

    def __init__(self) -> None:
        super().__init__("The lab", Static(GUIDE))
