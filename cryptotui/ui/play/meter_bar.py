"""The log-likelihood meter."""

from textual.content import Content
from textual.widget import Widget

from cryptotui.ui.charts import area_chart
from cryptotui.ui.theme import MUTED

HISTORY = 24
"""The most moves that the meter's history shows."""
GIBBERISH = -0.35
"""Where the meter's scale starts, as a share of what the right key is expected to score."""
_LABELLED, _BOTH_ENDS = 56, 100
"""The widths from which the bar has room for its name, and for a word at each end."""


class MeterBar(Widget):
    """The log-likelihood of the guesses: a bar on a fixed scale, the last change, and history."""

    DEFAULT_CSS = "MeterBar { height: 1; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self) -> None:
        super().__init__()
        self.scores = [0.0]
        self._expected, self._language = 1.0, ""

    def show(self, scores: list[float], expected: float, language: str) -> None:
        """Draw the last of `scores`, on a scale that ends at `expected`."""
        if (scores, expected, language) != (self.scores, self._expected, self._language):
            self.scores, self._expected, self._language = scores, expected, language
            self.refresh()

    def render(self) -> Content:
        width, score = self.size.width, self.scores[-1]
        change = score - self.scores[-2] if len(self.scores) > 1 else 0.0
        arrow, colour = ("▲", "$success") if change > 0 else ("▼", "$error")
        shares = [(s / self._expected - GIBBERISH) / (1 - GIBBERISH) for s in self.scores]
        kept = min(HISTORY, max(width // 5 - 6, 1))
        figures = Content.assemble(
            (f" {score:+7.1f} ", "bold"),
            (f"{arrow}{abs(change):<5.1f} " if abs(change) >= 0.05 else " " * 7, colour),
            (area_chart(shares[-kept:], 1)[0].ljust(kept), "$primary"),
        )
        left = right = ""
        if width >= _LABELLED:
            left = "Log-likelihood   gibberish " if width >= _BOTH_ENDS else "Log-likelihood "
            right = f" {self._language}"
        length = max(width - len(left) - len(right) - figures.cell_length, 2)
        filled = round(min(max(shares[-1], 0), 1) * length)
        tint = "$error" if score < 0 else "$success" if shares[-1] > 0.8 else "$primary"
        return Content.assemble(
            (left, MUTED),
            ("━" * filled, tint),
            ("─" * (length - filled), "$foreground 25%"),
            (right, MUTED),
            figures,
        )
