"""What the words around a ciphertext may say of it: clues, cribs, its language and its rules.

None of this binds. A remark is evidence, which the solver weighs against the text.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.clues import Clue, with_clues, with_cribs
from cryptotui.formats.paste import aca
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.ciphertext import MARK, WORD, Spacing
from cryptotui.puzzle.puzzle import Puzzle

_STATEMENT_END = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)\s+|\n\n|\n(?=[^\n:]{1,30}:)|\s(?=today)|\n(?=clue|hint)", re.I
)
_CREDIT, _ONLY_IS = 12.0, -14.0
"""The log-odds that what is stated is so; and what is added if the verb is no more than `is`."""
_CUES = {
    r"clues?|hints?|given|told|stuck|help|pista|indice|hinweis": 10.0,
    r"maybe|perhaps|think|guess\w*|tried|wrong": -_CREDIT,
    r"if|might|could": -14.0,
    r"examples?|sample|instance|e\.g|suppose|yesterday|previous|last week"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day's|(?:answer|solution)(?= ?:| to)": -30.0,
}
"""What these words in a statement add to its credit. With none, it waits for the solver."""

_LINK = re.compile(
    r"(?i:=>?|(?<!-)-+>|→"
    r"|\b(?:(?:is|are|been) )?(?:equal|stand|represent|mean|replac|map|translat|used"
    r"|correspond|written|(?:de|en)(?:cod|crypt|cipher)|es igual|égale|steht)\w*|\b(?:is|are)\b)"
    r"(?: (?:(?i:to|for|as|by|with|für|letters?|(?:plain|cipher)(?: ?text)?)\b(?= )"
    r"|(?:be|the|words?|an?)(?= )))*"
)
"""The verb or sign in a clue, with the small words after it: `stands for the letter`."""
_PLAIN_FIRST = re.compile(r" (?:by|with)\b|\ben(?:cod|crypt|cipher)|written| cipher", re.I)
_ITEM = r"""(?:[^\s=,;:"'()a-z.!?]+(?:'[A-Z]+)?|[a-z])(?![\w'])"""
_ITEMS = rf"(?<![\w']){_ITEM}(?:(?:,? (?:and|AND) |, ?| ){_ITEM})*"
_LEFT = re.compile(rf"""(?:{_ITEMS}|\w+(?=["']| ?$(?<! )))(?=["'),]* ?(?:has )?$)""")
_RIGHT = re.compile(rf"""[ :"'(]*({_ITEMS}|\w+)""")
"""The symbols or letters that end just before a link, and those that start just after it."""

_QUOTED = r"""(?:["']([^"]{2,40}?)["'](?!\w)|((?:[AI] )?[A-ZÑ]{2,}(?:[' ][A-ZÑ]+)*\b))"""
_AT_EDGE = r"(?P<start>[Ss]tarts?|[Bb]egins?|[Oo]pens?)(?: out| off)? with|(?P<end>[Ee]nds?) with"
_CRIB = re.compile(
    rf"\b(?:(?:{_AT_EDGE})(?: the (?:words?|letters))?|[Cc]ontains?|[Ii]ncludes?|[Cc]rib(?: is)?"
    r"|[Tt]he (?:(?!key|code)\w+ )?(?:word|phrase)s?(?: is)?|[Kk]nown word"
    rf"|[Ll]a palabra|[Ll]e mot|[Dd]as Wort):? {_QUOTED}"
    r"|(?i:\b(?:contains?|includes?|has) the word:?|\bcrib:|^tip:(?= \w+\.?$)) (\w{2,})\b"
    r"|[Tt]he word (\w{2,}) (?:appears|occurs|is in)"
)
_ANOTHER_CRIB = re.compile(rf"(?:,? and |, ){_QUOTED}")
_MEANS = re.compile(r"\W? (?:means|stands|dec|=)")
_NEAR = 80
"""So many characters before a clue or a crib can bear on it."""
_DENIAL = re.compile(r"(?:\bnot|\bnever|n't)(?: \w+)? $")
_ONLY_A_PART = re.compile(r"\b(?:\w*words?|key|name|author|sentence|line)\b[^,]{0,20}$", re.I)
_NO_SELF = re.compile(
    r"\b(?:no letter\b|letters?\b[^.]{0,20}(?:never|not|n't)\b)[^.]{0,40}\b(?:itself|themselves)"
    r"|[\[(]\d+ (?:points|pts)[\])]|istocrat|xenocrypt",
    re.I,
)
"""The rule itself; or a competition's words, for both the ACA and Codebusters keep it."""
_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()}
_LANGUAGE = re.compile(
    r"(?:\bin |language: |^)({0})(?= *(?:[^\w\s]|$|and|with|using|by))"
    r"|\b({0})\.? (?:K\d|xenocrypt|[ap]\w+crat|crypto|cipher|quot|text|phrase|proverb)".format(
        "|".join(_CODES)
    ),
    re.I,
)


class Claim(NamedTuple):
    """One thing that a remark may mean."""

    clue: Clue | None = None
    crib: str = ""
    edge: int | None = None
    """0 if the text starts with the crib, and -1 if it ends with it."""
    language: str | None = None
    no_self: bool = False

    def __str__(self) -> str:
        if self.clue:
            return f"the clue {self.clue}"
        if self.language:
            return f"the mention of {LANGUAGES[self.language].name}"
        return f"the crib {self.crib.upper()}" if self.crib else "the rule that no letter is itself"

    @property
    def letters(self) -> int:
        """How many it gives."""
        return len(self.clue.plain if self.clue else self.crib)

    def added_to(self, puzzle: Puzzle) -> Puzzle:
        """`puzzle` with this as a fact. Raises InputError if it cannot be one."""
        puzzle = replace(
            puzzle,
            language=self.language or puzzle.language,
            no_self=self.no_self or puzzle.no_self,
        )
        clues = [self.clue] if self.clue else []
        if self.edge is not None:
            text, count = puzzle.ciphertext, sum(map(str.isalpha, self.crib))
            if text.spacing is Spacing.ENCIPHERED or (self.edge and text.names):
                raise InputError("the place of the crib is not known")
            ids = text.ids[text.ids != MARK].tolist()
            cells = ids[-count:] if self.edge else ids[:count]
            clues.append(Clue(" ".join(text.symbols[symbol] for symbol in cells), self.crib))
        return with_cribs(with_clues(puzzle, clues), filter(None, [self.crib]))


class Remark(NamedTuple):
    """What a statement may mean, the likeliest first, and the log-odds that one of those is so."""

    claims: tuple[Claim, ...]
    credit: float

    def dropped_from(self, puzzle: Puzzle) -> Puzzle:
        """`puzzle` with a note that this is not used."""
        note = f"This text does not bear out {self.claims[0]}, so that is not used."
        return replace(puzzle, notes=(*puzzle.notes, note))


def read_remarks(prose: str) -> list[Remark]:
    """All that `prose` seems to say of this puzzle, and not of an example or of yesterday's."""
    remarks: list[Remark] = []
    language = "en"
    for part in _STATEMENT_END.split(prose):
        statement = " ".join(part.split())
        # A crib in capitals may itself be IF or YESTERDAY.
        wording = statement if statement.isupper() else re.sub(r"\b[A-Z]+\b(?![':])", "", statement)
        cues = (worth for cue, worth in _CUES.items() if re.search(rf"(?i)\b(?:{cue})\b", wording))
        credit = _CREDIT + sum(cues)
        if named := _LANGUAGE.search(statement):
            language = _CODES[(named[1] or named[2]).lower()]
            remarks.append(Remark((Claim(language=language),), credit))
        if _NO_SELF.search(statement):
            remarks.append(Remark((Claim(no_self=True),), _CREDIT))
        remarks += [*_clues(statement, credit), *_cribs(statement, credit)]
    for heading in filter(aca.is_heading, prose.split("\n")):
        remarks.append(Remark((Claim(no_self=True),), _CREDIT))
        for shifts in aca.tips(heading, language):
            remarks.append(Remark(tuple(Claim(crib=tip) for tip in shifts), _CREDIT))
    return [remark for remark in dict.fromkeys(remarks) if remark.credit >= 0]


def _clues(statement: str, credit: float) -> Iterator[Remark]:
    """Symbols and as many letters, on the two sides of a verb or a sign. Either may come first."""
    done = 0
    for link in _LINK.finditer(statement):
        near = max(done, link.start() - _NEAR)
        left = _LEFT.search(statement, near, link.start())
        right = _RIGHT.match(statement, link.end())
        is_sign = not link[0][0].isalpha()
        if is_sign and not left:
            left = re.compile(r"\b\w+(?= $)").search(statement, near, link.start())
        if not (left and right) or not (is_sign or len(right[1]) == 1 or not right[1].islower()):
            continue
        if pair := _of_one_size(left[0], right[1]):
            done = right.start(1) + len(pair[1])
            before = statement[max(0, left.start() - _NEAR) : left.start()]
            named = re.search(r"(?i)plain\w* (?:letter )?$", before)
            sides = pair[::-1] if named or _PLAIN_FIRST.search(link[0]) else pair
            claims = [
                Clue(*(re.sub(",? (?:and|AND) |,", " ", s) for s in order))
                for order in (sides, sides[::-1])
            ]
            meant = tuple(
                Claim(clue) for clue in claims if not re.search(r"[^\w' ]|\d", clue.plain)
            )
            is_weak = link[0].lower().split()[0] in ("is", "are") and not re.search(
                r"\w{4}", link[0]
            )
            if meant:
                yield Remark(meant, credit + _ONLY_IS * is_weak)


def _of_one_size(left: str, right: str) -> tuple[str, str] | None:
    """The longest end of `left` that has as many symbols as some start of `right`."""

    def size(text: str) -> int:
        return len(re.findall(r"\d+|[^\s,'\ufe0f-]", re.sub(" (?:and|AND) ", " ", text)))

    starts = [right[: item.end()] for item in re.finditer(r"[^\s,]+", right)]
    for item in re.finditer(r"[^\s,]+", left):
        end = left[item.start() :]
        if start := next((start for start in starts if size(start) == size(end)), None):
            return end, start
    return (left.split()[-1], starts[0]) if not left.isascii() else None


def _cribs(statement: str, credit: float) -> Iterator[Remark]:
    for first in _CRIB.finditer(statement):
        before = statement[max(0, first.start() - _NEAR) : first.start()]
        found = None if _DENIAL.search(before) else first
        is_placed = (first["start"] or first["end"]) and not _ONLY_A_PART.search(before)
        while found:
            crib = next(filter(None, reversed(found.groups())))
            placed = (
                [Claim(crib=crib, edge=-bool(first["end"]))] if is_placed and found is first else []
            )
            # A word that is said to stand for something is part of a clue.
            if WORD.search(crib) and not _MEANS.match(statement, found.end()):
                yield Remark((*placed, Claim(crib=crib)), credit)
            found = _ANOTHER_CRIB.match(statement, found.end())
