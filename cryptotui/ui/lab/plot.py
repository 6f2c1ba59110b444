"""The trace plot: log-likelihood against proposals."""

import math

from textual.app import ComposeResult
from textual.color import Color
from textual_plotext import PlotextPlot

from cryptotui.ui.lab.controls import Panels
from cryptotui.ui.lab.panel import Panel, Scene
from cryptotui.ui.lab.track import Track

SMALLEST = (16, 5)
"""Columns and rows, under which there is no room for axes."""
# The random start lies so far down that it would flatten the rest of a long run. So after SETTLING
# proposals, the first 1 / BURN_IN of the run may go off the bottom of the plot.
SETTLING = 1000
BURN_IN = 12
NEARBY = 20
"""Nats. From further off, the default engine's line would undo the zoom."""


def ticks(low: float, high: float, most: int) -> list[float]:
    """Up to about `most` round numbers between `low` and `high`."""
    power = 10 ** math.floor(math.log10(max((high - low) / most, 1)))
    step = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= most)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _short(number: float, span: float) -> str:
    """1,500,000 as 1.5M, on an axis long enough for that to tell its ticks apart."""
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if span >= 2 * size and number:
            return f"{number / size:g}{suffix}"
    return f"{number:,.0f}"


class TracePanel(Panel):
    """The watched chain as a line and, in the views that are about them, the others as dots."""

    DEFAULT_CSS = "TracePanel { padding: 0; }"

    def __init__(self) -> None:
        super().__init__()
        self._canvas = PlotextPlot()
        self._canvas.theme = "clear"

    def compose(self) -> ComposeResult:
        yield self._canvas

    def draw(self, scene: Scene) -> None:
        experiment, controls = scene.experiment, scene.controls
        width, height = self.size
        self._canvas.display = width >= SMALLEST[0] and height >= SMALLEST[1]
        others = [] if controls.view is Panels.STEPS else experiment.tracks
        self._canvas.plt.clear_data()
        self._draw_lines(scene, [track for track in others if track is not experiment.track])
        self._canvas.refresh()
        self.label(
            "Log-likelihood by proposal" + (", zoomed" if controls.zoomed else ""),
            "" if scene.yardstick is None else f"╌╌ default engine {scene.yardstick:,.1f}",
        )

    def _draw_lines(self, scene: Scene, others: list[Track]) -> None:
        plot, zoomed = self._canvas.plt, scene.controls.zoomed
        steps, scores = scene.experiment.track.trace(zoomed)
        dotted = [track.trace(zoomed)[1] for track in others]
        yardstick = [] if scene.yardstick is None else [scene.yardstick]
        if zoomed:
            yardstick = [level for level in yardstick if abs(level - scores[-1]) < NEARBY]
        left, right = steps[0], max(steps[-1], steps[0] + 20)
        skipped = len(steps) // BURN_IN if steps[-1] > SETTLING and not zoomed else 0
        low = min(*yardstick, *(min(line[skipped:]) for line in (scores, *dotted)), math.inf) - 1
        high = max(*yardstick, *(max(line) for line in (scores, *dotted)), -math.inf) + 1

        for line in dotted:
            plot.scatter(steps[::2], line[::2], marker="·", color=self._ink("primary"))
        if yardstick:
            plot.plot([left, right], yardstick * 2, marker="╌", color=self._ink("success"))
        shown = max((at + 1 for at in range(skipped) if scores[at] < low), default=0)
        plot.plot(steps[shown:], scores[shown:], marker="braille", color=self._ink("accent"))
        for track in others:
            number, end = str(track.chain.number + 1), track.chain.log_likelihood
            plot.scatter(steps[-1:], [end], marker=number, color=self._ink("primary"))

        across = ticks(left, right, max(self.size.width // 12, 2))
        up = ticks(low, high, max(self.size.height // 3, 3))
        plot.xlim(left, right)
        plot.ylim(low, high)
        plot.xticks(across, [_short(tick, right - left) for tick in across])
        plot.yticks(up, [_short(tick, high - low) for tick in up])

    def _ink(self, name: str) -> tuple[int, int, int]:
        return Color.parse(self.app.theme_variables[name]).rgb
