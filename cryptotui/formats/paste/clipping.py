"""One puzzle of a paste, under one hypothesis of how to read it; and the other hypotheses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

from cryptotui.errors import InputError
from cryptotui.formats.clues import with_options
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.paste import notations
from cryptotui.formats.paste.cells import Notation, likely_family
from cryptotui.formats.paste.encodings import refuse_encoded
from cryptotui.formats.paste.lines import Line, lines_of
from cryptotui.formats.paste.notes import Parts, parts_of
from cryptotui.formats.paste.page import Page
from cryptotui.formats.paste.remarks import Remark, read_remarks
from cryptotui.formats.paste.tokens import SEPARATED
from cryptotui.puzzle.ciphertext import WORD, Spacing
from cryptotui.puzzle.puzzle import Puzzle

_BACKWARDS = {
    "The text": "(?s).+",
    "Each line": ".+",
    "Each word": rf"(?:(?<!\S)[.,;:!?]+)?{WORD.pattern}",
}
_RIVAL_NOTATIONS, _RIVAL_REACH = 3, 40.0
"""How many other notations are worth a try, and by how many nats they may trail."""


@dataclass(frozen=True, eq=False)
class Clipping:
    """The lines of one puzzle, as ciphertext or notes, and the notation of the ciphertext."""

    lines: list[Line]
    options: ReadOptions
    page: Page | None = None
    """The same lines as they were pasted. None if the user has said which are ciphertext."""
    stands_alone: bool = False
    """Whether it is plainly a puzzle in its own right, whatever key its neighbours have."""
    chosen: Notation | None = None
    """By default the likeliest."""
    backwards: str = ""
    """What is written backwards, if anything."""

    @cached_property
    def parts(self) -> Parts:
        """Its title, its notes and its ciphertext as printed."""
        return parts_of(self.lines, titled=self.page is not None)

    @cached_property
    def notation(self) -> Notation:
        """How its ciphertext is taken as symbols."""
        return self.chosen or next(
            notations.in_order(self._body, self.options.spacing, self.options.script)
        )

    @cached_property
    def bare(self) -> Puzzle:
        """The puzzle with what the user has said of it, and nothing from its notes."""
        title, notes, _, _, clear = self.parts
        if self.page and self.options.script is None:
            refuse_encoded(self._body)
        clear = clear[:: -1 if self.backwards == "The text" else 1]
        ciphertext = self.notation.read(self._body, clear, keep_lines=True)
        notes += (f"{self.backwards} is written backwards.",) * bool(self.backwards)
        family = likely_family(ciphertext)
        puzzle = Puzzle(ciphertext, title, notes, was_reversed=bool(self.backwards), family=family)
        return with_options(puzzle, self.options)

    @cached_property
    def remarks(self) -> list[Remark]:
        """What its notes say of it."""
        return read_remarks(self.parts.prose) if self.page and self.parts.prose else []

    @cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle as it seems before it is solved, with each remark that can be true."""
        puzzle = self.bare
        for remark in filter(lambda remark: remark.credit, self.remarks):
            # A clue is turned round only on the solver's evidence.
            for claim in remark.claims[: 1 if remark.claims[0].clue else None]:
                with suppress(InputError):
                    puzzle = claim.added_to(puzzle)
                    break
            else:
                puzzle = remark.dropped_from(puzzle)
        return puzzle

    @property
    def is_whole(self) -> bool:
        """Whether all of it is taken for ciphertext."""
        return not (self.parts.prose or self.parts.clear)

    def in_other_notations(self) -> Iterator["Clipping"]:
        """Those that are nearly as likely, and plain words, which score badly if they repeat."""
        ranked = notations.ranked(self._body, self.options.spacing, self.options.script)
        for rank, (notation, score) in enumerate(ranked):
            is_near = rank <= _RIVAL_NOTATIONS and score > ranked[0][1] - _RIVAL_REACH
            is_plain = self.notation.symbol in SEPARATED and notation == Notation()
            if notation != self.notation and (is_near or is_plain):
                yield replace(self, chosen=notation)

    def rivals(self) -> Iterator["Clipping"]:
        """All the other ways to read it, for when no key explains this one."""
        notation, others = self.notation, list(self.in_other_notations())
        unspaced = replace(notation, spacing=self.options.spacing or Spacing.NONE)
        yield from others
        if unspaced not in (notation, *(other.notation for other in others)):
            yield replace(self, chosen=unspaced)
        applies = (
            True,
            "\n" in self._body,
            notation.spacing is Spacing.WORDS and not notation.is_token,
        )
        is_kept = notation.is_token or notation.spacing is Spacing.NONE
        for backwards in compress(_BACKWARDS, applies):
            yield replace(self, backwards=backwards, chosen=notation if is_kept else None)
        if self.page and not self.is_whole:
            other = Page(self.page.text, not self.page.signs)
            for page, clear in (self.page, []), (other, other.spans(other.is_clear)):
                yield replace(self, lines=lines_of(page, clear), page=page)

    @cached_property
    def _body(self) -> str:
        """The ciphertext as it is printed, turned round if need be."""
        if not self.backwards:
            return self.parts.body
        import regex

        unit = regex.compile(
            rf"{self.chosen.symbol}|\X" if self.chosen and self.chosen.is_token else r"\X"
        )
        return re.sub(
            _BACKWARDS[self.backwards],
            lambda run: "".join(unit.findall(run[0])[::-1]),
            self.parts.body,
        )
