"""The one way in which the text and the key grid draw a guess over its symbol."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.message import Message
from textual.scroll_view import ScrollView

from cryptotui.game.rules.key_editor import Column
from cryptotui.game.rules.state import Symbol
from cryptotui.puzzle.printing import visible
from cryptotui.ui.play.look import Look

EMPTY = "_"
# Every state that matters has a glyph as well as a colour.
GLYPHS = {"clash": "!", "wrong": "×", "doubtful": "?", "corrected": "*"}
PENCILLED = "°"
"""Pencil is in lower case, and has this glyph where case cannot tell it from ink."""


class Face(NamedTuple):
    """One line of a tile: its text, the inks that it is drawn in, and a glyph after it."""

    text: str
    inks: tuple[str, ...]
    glyph: str = ""


class Tiles(ScrollView, can_focus=True, inherit_bindings=False):
    """A view that draws guesses over their symbols, a line at a time."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {
        *("blank", "guess", "pencil", "locked", "lit", "symbol", "faint", "pointer", "stripe"),
        *("copy", "copy-symbol", "cursor", "flash", *GLYPHS),
    }
    DEFAULT_CSS = """
    Tiles {
        background: $background;
        border: round $foreground 25%;
        border-title-color: $text-muted;
        border-subtitle-color: $text-muted;
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        &:focus { border: round $primary; border-title-color: $primary; }
        &.solved { border: round $success; border-title-color: $success; }
        &.guessed { border: dashed $warning; border-title-color: $warning; }
        & > .blank { color: $foreground 55%; }
        & > .guess { color: $foreground; text-style: bold; }
        & > .pencil { color: $foreground 75%; text-style: italic; }
        & > .locked { color: $secondary; text-style: bold underline; }
        & > .lit { color: $success; text-style: bold; }
        & > .symbol { color: $primary; }
        & > .faint { color: $foreground 62%; }
        & > .stripe { background: $foreground 7%; }
        & > .pointer { color: $accent; }
        & > .copy { background: $primary 25%; }
        & > .copy-symbol { background: $primary 25%; text-style: bold underline; }
        & > .cursor { color: $primary; background: $background; text-style: bold reverse; }
        & > .flash { color: $accent; background: $background; text-style: bold reverse; }
        & > .clash, & > .wrong { color: $error; text-style: bold; }
        & > .doubtful, & > .corrected { color: $warning; text-style: bold; }
    }
    """

    @dataclass
    class Picked(Message):
        """The player clicked on a cell of the text, or on a column of the grid."""

        cell: int | None = None
        column: Column | None = None

    def __init__(self, symbols: tuple[str, ...], look: Look) -> None:
        super().__init__()
        self.symbols = [visible(symbol) for symbol in symbols]
        self.look = look
        self.mixed_case = False
        self._inks: dict[tuple[str, ...], Style] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks.clear()

    def ink(self, *names: str) -> Style:
        """The component styles with these names, each laid over the last."""
        if names not in self._inks:
            self._inks[names] = Style.chain(self.rich_style, *map(self._layer, names))
        return self._inks[names]

    def guess_face(self, symbol: Symbol, cell: int | None = None) -> Face:
        """The upper line of a tile, in the text at `cell` or else in the grid."""
        look, state = self.look, self.look.state
        guess, pencilled = state.entries.get(symbol, ""), symbol in state.pencilled
        mark = look.marks.get(symbol, "") if isinstance(symbol, int) else ""
        if cell is not None and cell in state.corrections:
            guess, mark, pencilled = state.corrections[cell], "corrected", False
        elif symbol in state.contested:
            mark = "clash"
        firm = "locked" if symbol in state.locked else "guess"
        inks = ["blank" if not guess else "pencil" if pencilled else firm]
        if mark:
            inks.append(mark)
        elif cell is not None and cell in look.lit:
            inks.append("lit")
        if symbol in look.flashing:
            inks.append("flash")
        elif symbol == look.symbol:
            inks.append("cursor" if self._has_cursor(cell) else "copy")
        text, glyph = visible(guess or EMPTY), GLYPHS.get(mark, "")
        if pencilled:
            small = text.lower()[: len(text)]
            if not glyph and (self.mixed_case or small == text):
                glyph = PENCILLED
            text = small
        return Face(text, tuple(inks), glyph)

    def symbol_face(self, symbol: int) -> Face:
        """The lower line of a tile."""
        inks = ("symbol", "copy-symbol") if symbol == self.look.symbol else ("symbol",)
        return Face(self.symbols[symbol], inks)

    def tile(self, face: Face, pitch: int, width: int) -> list[Segment]:
        """`face` in `pitch` columns, in a row of tiles whose texts are up to `width` wide."""
        padded = pitch - width >= 2
        text = " " * (padded + width - cell_len(face.text)) + face.text
        after = face.glyph or " " * padded
        segments = [Segment(text + after, self.ink(*face.inks))]
        if (gap := pitch - padded - width - len(after)) > 0:
            segments.append(Segment(" " * gap, self.ink()))
        return segments

    def _layer(self, name: str) -> Style:
        """Only what a component's rules set. Textual's partial styles would lose their opacity."""
        rules, blended = self.get_component_styles(name), self.get_component_rich_style(name)
        return rules.text_style + Style(
            color=blended.color if rules.has_rule("color") else None,
            bgcolor=blended.bgcolor if rules.has_rule("background") else None,
        )

    def _has_cursor(self, cell: int | None) -> bool:
        return self.has_focus and cell == self.look.cell
