"""One puzzle of a paste, under one hypothesis of how to read it; and the other hypotheses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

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
from cryptotui.formats.paste.reversal import (
    Reversal,
    reversal_note,
    reversals,
    seems_reversed,
    turned,
)
from cryptotui.formats.paste.tokens import SEPARATED
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.puzzle import Puzzle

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
    chosen_reversal: Reversal | None = None
    """Likewise."""

    @cached_property
    def parts(self) -> Parts:
        """Its title, its notes and its ciphertext as printed."""
        return parts_of(self.lines, titled=self.page is not None)

    @cached_property
    def reversal(self) -> Reversal:
        """What is written backwards, if anything."""
        if self.chosen_reversal is not None:
            return self.chosen_reversal
        return reversals(self.parts.body)[0] if seems_reversed(self.parts.body) else Reversal.NONE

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
        if self.reversal is Reversal.TEXT:
            clear = clear[::-1]
        ciphertext = self.notation.read(self._body, clear, keep_lines=True)
        if self.reversal:
            notes += (reversal_note(self.parts.body, self.reversal),)
        family = likely_family(ciphertext)
        puzzle = Puzzle(ciphertext, title, notes, was_reversed=bool(self.reversal), family=family)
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

    def in_other_orders(self) -> Iterator["Clipping"]:
        """The other ways in which it may be written backwards."""
        notation = self.notation
        has_words = notation.spacing is Spacing.WORDS and not notation.is_token
        # Words that face the wrong way may have made a wrong notation look best.
        chosen = None if has_words and not self.reversal else notation
        for reversal in reversals(self.parts.body):
            if reversal is not self.reversal and (has_words or reversal is not Reversal.WORDS):
                yield replace(self, chosen_reversal=reversal, chosen=chosen)

    def rivals(self) -> Iterator["Clipping"]:
        """All the other ways to read it, for when no key explains this one."""
        notation, others = self.notation, list(self.in_other_notations())
        unspaced = replace(notation, spacing=self.options.spacing or Spacing.NONE)
        yield from others
        if unspaced not in (notation, *(other.notation for other in others)):
            yield replace(self, chosen=unspaced)
        if self.reversal:
            yield replace(self, chosen_reversal=Reversal.NONE)
        else:
            yield from self.in_other_orders()
        if self.page and not self.is_whole:
            other = Page(self.page.text, not self.page.signs)
            for page, clear in (self.page, []), (other, other.spans(other.is_clear)):
                yield replace(self, lines=lines_of(page, clear), page=page)

    @cached_property
    def _body(self) -> str:
        """The ciphertext as it is printed, turned round if need be."""
        token = self.chosen.symbol if self.chosen and self.chosen.is_token else None
        return turned(self.parts.body, self.reversal, token)
