"""One puzzle of a paste, under one hypothesis of how to read it; and the other hypotheses."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.clues import with_options
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.paste import aca, notations
from cryptotui.formats.paste.cells import Notation
from cryptotui.formats.paste.encodings import refuse_encoded
from cryptotui.formats.paste.layout import is_numbered
from cryptotui.formats.paste.lines import NUMBERING, Line, Purpose, lines_of
from cryptotui.formats.paste.page import Page
from cryptotui.formats.paste.remarks import Claim, Remark, read_remarks
from cryptotui.formats.paste.tokens import TOKEN, characters
from cryptotui.formats.paste.wrapping import ends_sentence
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import WORD, Spacing
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.spoilers import has_pattern_of
from cryptotui.puzzle.words import CLEAR

LONGEST_TITLE = 60
_LONGEST_PROSE = 20_000
_RIVAL_NOTATIONS, _RIVAL_REACH = 3, 40.0
"""How many other notations are worth a try, and by how many nats they may trail."""


class Direction(Enum):
    """What, if anything, is written backwards."""

    FORWARDS = ""
    TEXT = "The text is written backwards."
    LINES = "Each line is written backwards."
    WORDS = "Each word is written backwards."


class _Parts(NamedTuple):
    before: list[Line]
    body: str
    clear: list[str]
    after: list[Line]


@dataclass(frozen=True, eq=False)
class Clipping:
    """The lines of one puzzle, each with a role, and the notation that its ciphertext is in."""

    lines: list[Line]
    options: ReadOptions
    page: Page | None = None
    """The same lines as they were pasted. None if the user has said which are ciphertext."""
    chosen: Notation | None = None
    """By default the likeliest."""
    direction: Direction = Direction.FORWARDS
    stands_alone: bool = False
    """Whether it is plainly a puzzle in its own right, whatever key its neighbours have."""

    @cached_property
    def bare(self) -> Puzzle:
        """The puzzle with what the user has said of it, and nothing from its notes."""
        before, _, clear, after = self._parts
        if self.page and self.options.script is None:
            refuse_encoded(self._body)
        backwards = clear[:: -1 if self.direction is Direction.TEXT else 1]
        ciphertext = self.notation.read(self._body, backwards, keep_lines=True)
        notes = (f"{note} ".removeprefix(f"{self._heading} ").strip() for note in notes_of(before))
        shown = tuple(filter(None, [*notes, *notes_of(after), self.direction.value]))
        backward = self.direction is not Direction.FORWARDS
        puzzle = Puzzle(ciphertext, self.title, shown, was_reversed=backward)
        return with_options(puzzle, self.options)

    @cached_property
    def remarks(self) -> list[Remark]:
        """What its notes say of it."""
        before, _, _, after = self._parts
        lines = [*before, Line(0, "", Purpose.BLANK), *after] if self.page else []
        prose = "\n".join(line.text for line in lines if line.purpose is not Purpose.TABLE)
        return read_remarks(prose[:_LONGEST_PROSE]) if prose.strip() else []

    @cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle as it seems before it is solved, with each remark that can be true."""
        puzzle = self.bare
        for remark in self.remarks:
            # A clue is turned round only on the solver's evidence.
            claims = remark.claims[:1] if remark.claims[0].clue else remark.claims
            for claim in claims:
                with suppress(InputError):
                    puzzle = claim.added_to(puzzle)
                    break
            else:
                puzzle = without(puzzle, claims[0])
        return puzzle

    @cached_property
    def notation(self) -> Notation:
        """How its ciphertext is taken as symbols."""
        return self.chosen or notations.likeliest(
            self._body, self.options.spacing, self.options.script
        )

    @property
    def title(self) -> str:
        """Its heading, with a word before it if that is only a number."""
        return re.sub(r"^\W?(\d{1,3})\W?$", r"Puzzle \1", self._heading)

    @property
    def is_divisible(self) -> bool:
        """Whether it may have several keys. The user has said not, or has given a part of one."""
        return self.page is not None and not self.options.clues

    @property
    def is_whole(self) -> bool:
        """Whether all of it is taken for ciphertext."""
        return all(
            line.purpose is Purpose.CIPHER and not line.clear for line in self.lines if line.text
        )

    def close_rivals(self) -> Iterator["Clipping"]:
        """The same words with other characters for symbols, where that is nearly as likely."""
        for rival in () if notations.is_ordinary(self._body) else self._in_other_notations():
            with suppress(InputError):
                ours, theirs = self.bare.ciphertext, rival.bare.ciphertext
                is_alike = (ours.spacing is Spacing.NONE) == (theirs.spacing is Spacing.NONE)
                has_signs = not "".join(ours.symbols + theirs.symbols).replace(" ", "").isalpha()
                if is_alike and (has_signs or rival.notation.cased != self.notation.cased):
                    yield rival

    def rivals(self) -> Iterator["Clipping"]:
        """Other ways to read it, for when no key explains this one."""
        others = list(self._in_other_notations())
        unspaced = replace(self.notation, spacing=self.options.spacing or Spacing.NONE)
        yield from others
        if unspaced not in (self.notation, *(other.notation for other in others)):
            yield replace(self, chosen=unspaced)
        has_words = self.notation.spacing is Spacing.WORDS and not self.notation.is_token
        for direction in (
            Direction.TEXT,
            *[Direction.LINES] * ("\n" in self._body),
            *[Direction.WORDS] * has_words,
        ):
            yield replace(
                self, direction=direction, chosen=self.notation if self.notation.is_token else None
            )
        if self.page and not self.is_whole:
            other = Page(self.page.text, not self.page.signs)
            for page, clear in (self.page, []), (other, other.clear_spans()):
                yield replace(self, lines=lines_of(page, clear), page=page)

    def given(self, key: Mapping[str, str], model: Model) -> "Clipping":
        """The clipping with each word clear or ciphertext, as it reads best given a key."""
        is_lettered = self.notation.is_lettered and self.notation.spacing is not Spacing.ENCIPHERED
        if not (self.page and is_lettered) or self.page.signs or self.direction.value:
            return self
        lines = lines_of(self.page, self.page.clear_spans_given(key, model))
        anew = replace(self, lines=lines, chosen=self.notation)
        is_new = (
            any(line.purpose is Purpose.CIPHER for line in lines)
            and anew._parts[1:3] != self._parts[1:3]
        )
        return anew if is_new else self

    def _in_other_notations(self) -> Iterator["Clipping"]:
        ranked = notations.ranked(self._body, self.options.spacing, self.options.script)
        for notation, score in ranked[: 1 + _RIVAL_NOTATIONS]:
            if notation != self.notation and score > ranked[0][1] - _RIVAL_REACH:
                yield replace(self, chosen=notation)

    @cached_property
    def _parts(self) -> _Parts:
        """Notes that stand inside the ciphertext stay there, unless they are about it."""
        lines = self.lines
        ciphers = [at for at, line in enumerate(lines) if line.purpose is Purpose.CIPHER]
        if not ciphers:
            raise InputError("the text has no letters or other symbols to solve")
        start, stop = ciphers[0], ciphers[-1] + 1
        is_list = any(map(is_numbered, lines[start:stop]))
        start -= is_list and start > 0 and lines[start - 1].number == lines[start].number
        body, clear, aside = list[str](), list[str](), []
        last, blank, wraps = lines[start], False, False
        for line in lines[start:stop]:
            if line.purpose is Purpose.BLANK:
                blank = True
            elif line.purpose is not Purpose.CIPHER and _is_about(line, last):
                aside.append(line)
            else:
                # Blank lines in mid-sentence are double spacing, or room for the answer.
                is_paragraph = blank and (wraps or ends_sentence(last.text))
                body.append(" " if line.number == last.number else "\n" * (1 + is_paragraph))
                body.append(line.text if line.purpose is Purpose.CIPHER else CLEAR)
                clear += line.clear if line.purpose is Purpose.CIPHER else [line.text]
                last, blank, wraps = line, False, line.number == last.number + 1
        return _Parts(lines[:start], "".join(body[1:]), clear, aside + lines[stop:])

    @cached_property
    def _body(self) -> str:
        """The ciphertext as it is printed, turned round if need be."""
        body = self._parts.body

        def backwards(text: str) -> str:
            if self.chosen and self.chosen.is_token:
                return "".join(re.split(f"({self.chosen.symbol})", text)[::-1])
            cells, long = characters(text, signs=True)
            return "".join([long.pop() if cell == TOKEN else cell for cell in cells[::-1]])

        if self.direction is Direction.WORDS:
            return WORD.sub(lambda word: word[0][::-1], body)
        if self.direction is Direction.LINES:
            return "\n".join(map(backwards, body.split("\n")))
        return backwards(body) if self.direction is Direction.TEXT else body

    @cached_property
    def _heading(self) -> str:
        """An ACA heading, or the number, or else a short first line that is not a sentence."""
        lines = [
            line for line in self._parts.before if line.purpose in (Purpose.HEADING, Purpose.NOTE)
        ]
        for line in reversed(lines if self.page else []):
            if line.purpose is Purpose.HEADING:
                return aca.title_of(line.text)
            if numbering := NUMBERING.match(line.text):
                return line.text if len(line.text) <= LONGEST_TITLE / 2 else numbering[0].strip()
        first = notes_of(lines)[0] if lines and self.page else ""
        is_prose = re.search(r"[.:]$|[a-z]{4}\. |=|^\W*(?i:clue|hint)", first)
        is_answer = has_pattern_of(first, self._parts.body[:200].partition("\n")[0])
        return "" if is_prose or is_answer or len(first) > LONGEST_TITLE else first


def without(puzzle: Puzzle, claim: Claim) -> Puzzle:
    """`puzzle` with a note that a remark has been dropped."""
    note = f"This text does not bear out {claim}, so that is not used."
    return replace(puzzle, notes=(*puzzle.notes, note))


def notes_of(lines: list[Line]) -> list[str]:
    """The lines that are set aside, with each wrapped sentence on one line again."""
    notes: list[str] = []
    for role, group in groupby(lines, lambda line: line.purpose):
        wraps = False
        for line in group if role is not Purpose.BLANK else ():
            if wraps and not re.match("[^:]{1,30}:", line.text):
                notes[-1] += " " + line.text
            else:
                notes.append(line.text)
            wraps = role is Purpose.NOTE and len(line.text) > 24 and not ends_sentence(line.text)
    return notes


def _is_about(note: Line, cipher: Line) -> bool:
    """Whether a line amid the ciphertext is a table, a remark or the answer to the line above."""
    is_answer = has_pattern_of(note.text, cipher.text)
    return note.purpose is not Purpose.NOTE or is_answer or bool(read_remarks(note.text))
