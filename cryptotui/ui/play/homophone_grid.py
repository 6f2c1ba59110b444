"""A homophonic key, with the symbols gathered under each letter. Cipher order is as for any key."""

from math import ceil, exp

from rich.cells import cell_len
from rich.segment import Segment
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.rules.homophone_editor import HomophoneEditor
from cryptotui.game.rules.key_editor import Column, KeyEditor
from cryptotui.game.rules.state import BLANK
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.printing import visible
from cryptotui.tutor.wording import times
from cryptotui.ui.play.key_grid import BORDERS, KeyGrid
from cryptotui.ui.play.look import Look
from cryptotui.ui.play.stacks import TRAY, Label, Spot, Stacks

FEWEST_LINES = 4
"""The letters, two symbols under each, and the tray."""
RESTING, OPEN = 0.22, 0.44
"""The most of the screen's lines that it takes, and the most while it has the cursor."""
_PACKING = 0.6
"""About how much of the grid's area symbols can fill, since stacks are uneven."""


class HomophoneGrid(KeyGrid):
    """Its height goes by the number of symbols and not by the guesses, so the text stays put."""

    def __init__(self, ciphertext: Ciphertext, look: Look) -> None:
        super().__init__(ciphertext, look)
        self._tallies: list[int] = ciphertext.counts.tolist()
        self._widths = [cell_len(symbol) + 1 for symbol in self.symbols]
        self._tray_widths = [
            w + len(n) + 2 for w, n in zip(self._widths, self._counts, strict=True)
        ]
        self._groups: dict[str, list[int]] = {}
        self._stacks: Stacks | None = None
        """None in cipher order, and until the grid has a size."""
        self._language, self._shares = "", dict[str, float]()

    def compare_with(self, analysis: Analysis) -> None:
        """Take the language whose letters' shares are set beside the text's."""
        model = analysis.model
        if model.language.name != self._language:
            shares = map(exp, model.letter_log_probs(1).tolist())
            self._language = model.language.name
            self._shares = dict(zip(model.alphabet.letters, shares, strict=True))

    def show(self, look: Look, key: KeyEditor) -> None:
        assert isinstance(key, HomophoneEditor)
        if not key.plain_order:
            self._groups, self._stacks = {}, None
            super().show(look, key)
            return
        before, self.look = self.look, look
        self._plain_order, self._columns = True, []
        if (groups := key.groups(look.state.guesses)) != self._groups:
            self._groups = groups
            self._arrange()
        elif look.symbol != before.symbol:
            self._follow_cursor()
        self._describe()
        self.refresh()

    def symbol_beside(self, symbol: int, across: int, down: int) -> int | None:
        """The symbol that an arrow leads to. None from the top or the bottom."""
        return self._stacks.beside(symbol, across, down) if self._stacks else None

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.call_later(self._arrange)

    def render_line(self, y: int) -> Strip:
        if not self._stacks:
            return super().render_line(y)
        line, segments, reached = self._line_at(y, self._stacks), [], 0
        items = self._stacks.lines[line] if line < len(self._stacks.lines) else []
        for item in items:
            drawn = self._label(item) if isinstance(item, Label) else self._spot(item)
            segments += [Segment(" " * (item.left - reached), self.ink()), *drawn]
            reached = item.left + sum(segment.cell_length for segment in drawn)
        return Strip(Segment.simplify(segments)).adjust_cell_length(self.size.width, self.ink())

    def _line_at(self, y: int, stacks: Stacks) -> int:
        return y + self.scroll_offset.y if y else stacks.pinned(self.scroll_offset.y)

    def _label(self, label: Label) -> list[Segment]:
        letter, look = label.letter, self.look
        inks = ["guess" if self._groups.get(letter) else "blank"]
        if look.symbol is not None and letter == (look.state.guesses[look.symbol] or TRAY):
            inks.append("copy")
        rule = Segment("─" * (label.width - 2), self.ink("blank"))
        return [Segment(visible(letter), self.ink(*inks)), rule]

    def _spot(self, spot: Spot) -> list[Segment]:
        """A symbol looks as its guess does in the text, with the same sign after it."""
        _, (firmness, *inks), glyph = self.guess_face(spot.symbol)
        if spot.symbol == self.look.symbol and self.has_focus:
            inks.append("cursor")
        own = firmness if firmness in ("locked", "pencil") else "symbol"
        after = Segment(glyph, self.ink(*inks[:1]))
        if firmness == "blank":
            after = Segment(f"·{self._counts[spot.symbol]}", self.ink("blank"))
        return [Segment(self.symbols[spot.symbol], self.ink(own, *inks)), after]

    def _describe(self) -> None:
        unplaced, look = len(self._groups[BLANK]), self.look
        title = f"Key by letter · {len(self.symbols):,} symbols"
        if unplaced:
            title += f", {unplaced:,} unplaced"
        facts = []
        if look.symbol is not None:
            facts.append(f"{self.symbols[look.symbol]} comes {times(self._tallies[look.symbol])}")
            if (letter := look.state.guesses[look.symbol]) in self._shares:
                share = sum(self._tallies[s] for s in self._groups[letter]) / sum(self._tallies)
                usual = f"{self._shares[letter]:.1%} of {self._language}"
                facts.append(f"{letter} is {share:.1%} of the text, and {usual}")
        if (captions := (title, " · ".join(facts))) != self._captions:
            self._captions = captions
            self.border_title = Content(title)
            self.border_subtitle = Content(captions[1]) if facts else None

    def _column_at(self, offset: Offset) -> Column | None:
        if not self._stacks:
            return super()._column_at(offset)
        symbol = self._stacks.symbol_at(offset.x, self._line_at(offset.y, self._stacks))
        return None if symbol is None else Column(symbol)

    def _arrange(self) -> None:
        room = self.outer_size.width - BORDERS - 1  # The last column is the scrollbar's.
        if not self._groups or room <= 0:
            self.styles.overflow_y = "auto"
            super()._arrange()
            return
        self.remove_class("flush")
        wanted = FEWEST_LINES - 2 + max(ceil(sum(self._widths) / _PACKING / room), 2)
        most = int(self.screen.size.height * (OPEN if self.has_focus else RESTING))
        lines = min(wanted, max(most, FEWEST_LINES - 1))
        depth = lines - 1 - (wanted == lines and bool(self._groups[BLANK]))
        self._stacks = Stacks(self._groups, self._widths, self._tray_widths, room, depth)
        self.virtual_size = Size(room, len(self._stacks.lines))
        self.styles.height = lines + BORDERS
        self.styles.overflow_y = "auto" if len(self._stacks.lines) > lines else "hidden"
        if len(self._stacks.lines) <= lines:
            self.scroll_home(animate=False, immediate=True, force=True)
        self.call_after_refresh(self._follow_cursor)
        self.refresh()

    def _follow_cursor(self) -> None:
        if not self._stacks:
            super()._follow_cursor()
        elif self.look.symbol is not None:
            band = self._stacks.band_of(self.look.symbol)
            # A player who is reading the text wants the letters in view more than the tray.
            if self.has_focus or self.look.state.guesses[self.look.symbol]:
                region = Region(0, band.start, 1, len(band))
                self.scroll_to_region(region, animate=False, immediate=True)
