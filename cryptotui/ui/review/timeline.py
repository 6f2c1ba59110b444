"""The steps of a review, each with the time that the player spent on it."""

from collections.abc import Sequence

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from cryptotui.game.coach.review import Stage
from cryptotui.game.progress.share import clock_face
from cryptotui.ui.charts import area_chart
from cryptotui.ui.theme import MUTED

NAME, BAR = 21, 10
LABEL = "Your time "
WIDEST_COLUMN = 6


class Timeline(Widget):
    """A column for each step, or in a `wide` screen a line. A click goes to that step."""

    DEFAULT_CSS = "Timeline { text-wrap: nowrap; padding: 0 1; }"
    auto_links = False

    def __init__(self, stages: Sequence[Stage], upright: bool) -> None:
        super().__init__(classes="upright" if upright else "flat")
        self._stages, self._upright, self._current = stages, upright, 0
        self._longest = max(stage.seconds for stage in stages)

    def show(self, current: int) -> None:
        """Mark the step at this place."""
        self._current = current
        self.refresh()

    def render(self) -> Content:
        return self._lines() if self._upright else self._columns()

    def _lines(self) -> Content:
        first = max(self._current + 1 - self.size.height, 0)
        lines = []
        for at, stage in list(enumerate(self._stages))[first:]:
            line = f"{at + 1:>2} {stage.step.technique.capitalize():<{NAME}}"
            if self._longest:
                bar = "━" * round(BAR * stage.seconds / self._longest)
                line += f"{clock_face(round(stage.seconds))} {bar}"
            lines.append(self._item(line, at))
        return Content("\n").join(lines)

    def _columns(self) -> Content:
        width = min(max((self.size.width - len(LABEL)) // len(self._stages), 1), WIDEST_COLUMN)
        bars, numbers = [Content.styled(LABEL, MUTED)], [Content.styled("Step      ", MUTED)]
        (blocks,) = area_chart([stage.seconds / (self._longest or 1) for stage in self._stages], 1)
        for at, block in enumerate(blocks):
            bars.append(self._item((block * max(width - 1, 1)).ljust(width), at))
            numbers.append(self._item(f"{at + 1:^{width}}"[-width:], at))
        rows = [bars] * bool(self._longest) + [numbers]
        return Content("\n").join(Content().join(row) for row in rows)

    def _item(self, text: str, at: int) -> Content:
        item = Content.styled(text, "bold $accent" if at == self._current else MUTED)
        return item.stylize(Style.from_meta({"@click": f"screen.go({at})"}))
