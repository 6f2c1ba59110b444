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
"""The columns for a technique's name, and for the longest time."""
LABEL = "Your time "
NARROWEST_COLUMN, WIDEST_COLUMN = 3, 6
"""Steps that do not fit at the narrowest, which holds a number and a space, are paged."""


class Timeline(Widget):
    """A column for each step or, if `upright`, a line. A click goes to that step."""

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
        room = self.size.width - len(LABEL)
        width = min(max(room // len(self._stages), NARROWEST_COLUMN), WIDEST_COLUMN)
        page = max(room // width, 1)
        bars, numbers = [Content.styled(LABEL, MUTED)], [Content.styled("Step      ", MUTED)]
        (blocks,) = area_chart([stage.seconds / (self._longest or 1) for stage in self._stages], 1)
        for at in range(len(blocks))[self._current // page * page :][:page]:
            bars.append(self._item(blocks[at] * (width - 1) + " ", at))
            numbers.append(self._item(f"{at + 1:^{width}}"[-width:], at))
        rows = [bars, numbers] if self._longest else [numbers]
        return Content("\n").join(Content().join(row) for row in rows)

    def _item(self, text: str, at: int) -> Content:
        item = Content.styled(text, "bold $accent" if at == self._current else MUTED)
        return item.stylize(Style.from_meta({"@click": f"screen.go({at})"}))
