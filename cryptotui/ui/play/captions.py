"""The lines of text around a puzzle: its heading, its notes, and what the game has to say."""

import textwrap
from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from cryptotui.game.coach.advice import Advice, Tone
from cryptotui.ui.theme import MUTED

MORE = " … F4 shows all"
TONES = {
    Tone.PLAIN: ("", "$foreground"),
    Tone.HINT: ("? ", "$accent"),
    Tone.GOOD: ("✓ ", "$success"),
    Tone.WARNING: ("! ", "$warning"),
}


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


class Speech(Widget):
    """What the game has to say. It grows for a long message, and otherwise keeps still."""

    DEFAULT_CSS = "Speech { height: 2; max-height: 25%; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.content = Content()

    def say(self, advice: Advice, aside: str = "") -> None:
        """Show `advice`, with `aside` more quietly under it."""
        lines = [voiced(advice)] if advice.text else []
        if aside:
            lines.append(Content.styled(aside, MUTED))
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
