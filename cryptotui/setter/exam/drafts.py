"""What a coach writes down for each question: a row of a spreadsheet, or a line of a list."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from cryptotui.errors import InputError, blaming
from cryptotui.formats.clues import with_cribs
from cryptotui.formats.quotations.tables import Table
from cryptotui.formats.text import clean
from cryptotui.language.alphabet import LANGUAGES, Alphabet
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import MAX_POINTS, Bonus, Terms

T = TypeVar("T")

_YES_OR_NO = {
    **dict.fromkeys(["yes", "y", "true", "1", "x", "✓", "sí", "si"], True),
    **dict.fromkeys(["no", "n", "false", "0"], False),
}
_KEYINGS = {keying.value: keying for keying in Keying} | {"none": Keying.RANDOM}
_BONUSES = (
    {bonus.value: bonus for bonus in Bonus}
    | {word: Bonus.SPECIAL if is_yes else Bonus.NONE for word, is_yes in _YES_OR_NO.items()}
    | {"special bonus": Bonus.SPECIAL}
)
_LANGUAGES = {
    **{code: code for code in LANGUAGES},
    **{language.name.lower(): code for code, language in LANGUAGES.items()},
    "español": "es",
}
_CREDIT = re.compile(r"""(?<=[.!?"'»)]) *(?:--|[—―–~]| -) *((?:[^\W\d_]|[ .,'-]){3,50})$""")
"""A dash and a name, after the end of the last sentence."""
_LONGEST_NAME = 6
"""In words."""
_BLANKS = ("-", "–", "—", "n/a")
_NO_QUESTION = ("", "total", "grand total", "sum")
"""In the column of texts: a row that is yet to be written, or that adds up the points."""


@dataclass(frozen=True)
class Draft:
    """A plaintext, and how it is to be set. Nothing, or None, leaves a choice to the flags."""

    text: str = ""
    place: str = ""
    """Where it stands in its file, for a message."""
    title: str = ""
    notes: tuple[str, ...] = ()
    author: str = ""
    cribs: tuple[str, ...] = ()
    terms: Terms = field(default_factory=Terms)
    keying: Keying | None = None
    keyword: str = ""
    spaces: bool | None = None
    language: str | None = None
    given: str = ""

    def dressed(self, puzzle: Puzzle, alphabet: Alphabet) -> Puzzle:
        """`puzzle`, which was made of this text, with the draft's title, notes, cribs and terms."""
        for crib in self.cribs:
            if alphabet.only_letters(crib) not in alphabet.only_letters(clean(self.text)):
                raise InputError(f"the crib {crib!r} is not in the text")
        told = map(alphabet.only_letters, (self.title, self.author, *self.notes, *self.cribs))
        keyword = "".join(puzzle.keywords) if self.terms.asks_keyword else ""
        if keyword and any(keyword in words for words in told):
            raise InputError(f"the question tells its own answer, the keyword {keyword}")
        return replace(
            with_cribs(puzzle, map(alphabet.fold, self.cribs)),
            title=self.title,
            notes=(*self.notes, *puzzle.notes),
            author=self.author,
            terms=self.terms,
        )


def from_lines(text: str, flags: Draft, credit: bool) -> list[Draft]:
    """A draft of each line. With `credit`, a name after the last sentence's dash is its author."""
    drafts = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            continue
        draft = replace(flags, text=line, place=f"line {number}")
        found = _CREDIT.search(line) if credit else None
        if found and found[1][0].isupper() and len(found[1].split()) <= _LONGEST_NAME:
            draft = replace(draft, text=line[: found.start()], author=found[1])
        drafts.append(draft)
    return drafts


def with_sure_authors(table: Table) -> Table:
    """The table, without a guess that took a column such as `keyword` for the authors."""
    guessed = None if table.author in dict(_readers(table)) else table.author
    return replace(table, author=table.column("author") or guessed)


def from_table(table: Table, flags: Draft) -> list[Draft]:
    """A draft of each row. A blank cell leaves the choice to the flags."""
    drafts: list[Draft] = []
    for row in table.rows:
        cells = {name: " ".join(clean(cell).split()) for name, cell in row.items()}
        if cells[table.text].lower().rstrip("s:") in _NO_QUESTION:
            continue
        cells = {name: "" if cell.lower() in _BLANKS else cell for name, cell in cells.items()}
        author = cells.get(table.author or "") or flags.author
        draft = replace(
            flags, text=cells[table.text], place=f"question {len(drafts) + 1}", author=author
        )
        for column, read in _readers(table):
            with blaming(f"{draft.place}, column {clean(column)}"):
                draft = read(draft, cells[column]) if cells[column] else draft
        drafts.append(draft)
    if not drafts:
        raise InputError(f"column {clean(table.text)} has no texts")
    return drafts


def leaves_timing_open(table: Table) -> bool:
    """Whether nothing in the table speaks against timing its first question."""
    bonus = table.column("bonus")
    is_declined = bonus and table.rows[0][bonus].strip().lower() == Bonus.NONE.value
    return not (is_declined or table.column("timed"))


def unused_columns(table: Table) -> list[str]:
    """The columns with something in them that says nothing here. One may be misspelled."""
    used = {table.text, table.author, *(column for column, _ in _readers(table))}
    others = [name for name in table.columns if name not in used]
    return [clean(name) for name in others if any(row[name].strip() for row in table.rows)]


def _readers(table: Table) -> Iterator[tuple[str, Callable[[Draft, str], Draft]]]:
    for names, read in _COLUMNS.items():
        if (column := table.column(*names)) and column != table.text:
            yield column, read


def _chosen(cell: str, choices: Mapping[str, T], offered: str) -> T:
    if cell.lower() not in choices:
        raise InputError(f"write {offered}, not {cell!r}")
    return choices[cell.lower()]


def _is_yes(cell: str) -> bool:
    return _chosen(cell, _YES_OR_NO, "yes or no")


def _with_points(draft: Draft, cell: str) -> Draft:
    """From a cell such as `250`, `1,050`, `250.00` or `250 pts`."""
    found = re.fullmatch(
        r"([0-9](?:[, ]?[0-9]{3}|[0-9]{,2}))(?:[.,]00?)? ?(?:pts?|points)?", cell, re.I
    )
    if not found or not (points := int(re.sub("[, ]", "", found[1]))):
        raise InputError(f"write a whole number from 1 to {MAX_POINTS}, not {cell!r}")
    return replace(draft, terms=replace(draft.terms, points=points))


def _with_bonus(draft: Draft, bonus: Bonus) -> Draft:
    if bonus is Bonus.NONE:
        return draft
    if draft.terms.bonus not in (Bonus.NONE, bonus):
        raise InputError("a question cannot have both the timed bonus and the special one")
    return replace(draft, terms=replace(draft.terms, bonus=bonus))


def _with_asks(draft: Draft, cell: str) -> Draft:
    asks = _chosen(cell, _YES_OR_NO | {"text": False, "keyword": True}, "text or keyword")
    return replace(draft, terms=replace(draft.terms, asks_keyword=asks))


def _with_kind(draft: Draft, cell: str) -> Draft:
    """From a name such as `K1 Patristocrat`."""
    for word in re.findall(r"\w+", cell.lower()):
        if word in _KEYINGS:
            draft = replace(draft, keying=_KEYINGS[word])
        elif word in ("aristocrat", "patristocrat"):
            draft = replace(draft, spaces=word == "aristocrat")
        elif word == "xenocrypt":
            draft = replace(draft, language="es")
        elif word == "keyword":
            draft = _with_asks(draft, word)
        else:
            raise InputError(f"write aristocrat, patristocrat, xenocrypt or K1 to K4, not {cell!r}")
    return draft


_COLUMNS: dict[tuple[str, ...], Callable[[Draft, str], Draft]] = {
    ("cipher", "cipher type"): _with_kind,
    ("points", "pts", "point value"): _with_points,
    ("alphabet",): lambda draft, cell: replace(
        draft, keying=_chosen(cell, _KEYINGS, "random or K1 to K4")
    ),
    ("keyword", "key phrase"): lambda draft, cell: replace(draft, keyword=cell),
    ("asks", "ask", "ask keyword", "keyword question"): _with_asks,
    ("crib",): lambda draft, cell: replace(
        draft, cribs=tuple(filter(None, re.split(" ?[,;] ?", cell)))
    ),
    ("spaces",): lambda draft, cell: replace(draft, spaces=_is_yes(cell)),
    ("language", "lang"): lambda draft, cell: replace(
        draft, language=_chosen(cell, _LANGUAGES, f"one of {', '.join(LANGUAGES)}")
    ),
    ("bonus", "special bonus", "special"): lambda draft, cell: _with_bonus(
        draft, _chosen(cell, _BONUSES, "timed or special")
    ),
    ("timed",): lambda draft, cell: _with_bonus(draft, Bonus.TIMED) if _is_yes(cell) else draft,
    ("give", "given"): lambda draft, cell: replace(draft, given=cell.replace(" ", "")),
    ("title",): lambda draft, cell: replace(draft, title=cell),
    ("note", "hint"): lambda draft, cell: replace(draft, notes=(*draft.notes, cell)),
}
"""The names that a column may have, and what a cell of it does."""
