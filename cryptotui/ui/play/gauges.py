"""The lines around the pane: the heading, the meter, and what the game has to say."""

import textwrap
from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from cryptotui.game.coach.advice import Advice, Tone
from cryptotui.ui.theme import MUTED

BLOCKS = " ▁▂▃▄▅▆▇█"
HISTORY = 24
"""The most moves that the meter's history shows."""
GIBBERISH = -0.35
"""Where the meter's scale starts, as a share of what the right key is expected to score."""
MORE = " … F4 shows all"
TONES = {
    Tone.PLAIN: ("", "$foreground"),
    Tone.HINT: ("? ", "$accent"),
    Tone.GOOD: ("✓ ", "$success"),
    Tone.WARNING: ("! ", "$warning"),
}


def columns(shares: Sequence[float], height: int) -> list[str]:
    """An area chart of values from 0 to 1, as lines of text from the top down."""
    steps = len(BLOCKS) - 1
    levels = [1 + round(min(max(share, 0), 1) * (height * steps - 1)) for share in shares]
    return [
        "".join(BLOCKS[min(max(level - line * steps, 0), steps)] for level in levels)
        for line in reversed(range(height))
    ]


def voiced(advice: Advice) -> Content:
    """Advice in the colour of its tone, with that tone's sign."""
    glyph, colour = TONES[advice.tone]
    text = Content.styled(advice.text, colour)
    for span in advice.ciphertext:
        text = text.stylize("bold $primary", span.start, span.stop)
    return Content.assemble((glyph, f"bold {colour}"), text)


class Heading(Widget):
    """What the puzzle is called, and on the right how the game stands."""

    DEFAULT_CSS = "Heading { height: 1; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self, parts: Sequence[str]) -> None:
        super().__init__()
        first, *rest = parts
        self._name_line = Content.assemble(
            (first, "bold $accent"), *((f" · {part}", MUTED) for part in rest)
        )
        self.status = ""

    def show(self, status: str) -> None:
        """Put `status` on the right."""
        if status != self.status:
            self.status = status
            self.refresh()

    def render(self) -> Content:
        room = max(self.size.width - len(self.status) - 2, 1)
        return self._name_line.truncate(room, ellipsis=True, pad=True) + f"  {self.status}"


class Notes(Widget):
    """The text that came with the puzzle. A click, or F4, shows what does not fit."""

    DEFAULT_CSS = "Notes { height: auto; max-height: 3; padding: 0 1; color: $foreground 70%; }"

    def __init__(self, notes: Sequence[str]) -> None:
        super().__init__()
        self._text = "  ·  ".join(notes)[:2000]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(textwrap.wrap(self._text, max(width, len(MORE))))

    def render(self) -> Content:
        width, height = max(self.size.width, len(MORE)), self.size.height
        return Content(textwrap.fill(self._text, width, max_lines=height, placeholder=MORE))

    async def on_click(self) -> None:
        await self.run_action("screen.notes")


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
            (columns(shares[-kept:], 1)[0].ljust(kept), "$primary"),
        )
        left = "Log-likelihood " + "  gibberish " * (width >= 100) if width >= 56 else ""
        right = f" {self._language}" * bool(left)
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


class Speech(Widget):
    """What the game has to say. It grows for a long message, and otherwise keeps still."""

    DEFAULT_CSS = "Speech { height: 2; max-height: 25%; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.content = Content()

    def say(self, advice: Advice, aside: str = "") -> None:
        """Show `advice`, with `aside` more quietly under it."""
        lines = [voiced(advice)] * bool(advice.text) + [Content.styled(aside, MUTED)] * bool(aside)
        self.show(Content("\n").join(lines))

    def show(self, content: Content) -> None:
        """Show text that is already styled."""
        if not content.is_same(self.content):
            self.content = content
            self.on_resize()
            self.refresh()

    def show_lines(self, lines: Sequence[Content]) -> None:
        """Show these lines, cut short if need be, so that the height does not change."""
        width = self.size.width or None
        self.show(
            Content("\n").join(
                line.truncate(width, ellipsis=True) if width else line for line in lines
            )
        )

    def on_resize(self) -> None:
        if self.size.width:
            self.styles.height = max(self.content.get_height({}, self.size.width), 2)

    def render(self) -> Content:
        return self.content
