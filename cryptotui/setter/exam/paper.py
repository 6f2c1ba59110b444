"""A test on paper: its cover, its questions, and the key from which it is marked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import Bonus
from cryptotui.setter import worksheet
from cryptotui.setter.exam import rules
from cryptotui.setter.exam.questions import alphabet_of, kind_of, listed_as
from cryptotui.setter.worksheet import SheetSection, SheetTable

Numbered = Sequence[tuple[Puzzle, int]]

_COVER_LINES = ("Team", "School", "Names")
_BONUS_NAMES = {Bonus.NONE: "", Bonus.TIMED: " · Timed", Bonus.SPECIAL: " · ★ Special bonus"}


def questions(numbered: Numbered, minutes: int) -> list[SheetSection]:
    """A cover that can lie face up before the start, and then the questions."""
    terms = [puzzle.terms for puzzle, _ in numbered]
    is_timed = any(each.bonus is Bonus.TIMED for each in terms)
    languages = {puzzle.language or ENGLISH.code for puzzle, _ in numbered}
    cover = SheetSection(
        "",
        [
            f"You have {minutes} minutes. The questions may be done in any order.",
            *rules.in_words(terms),
            "The frequency tables are for your own use, and are not marked.",
        ],
        lines=(*_COVER_LINES, "Timed question passed at") if is_timed else _COVER_LINES,
        tables=[_letter_shares(code) for code in LANGUAGES if code in languages],
        score_table=_score_table(numbered),
        is_cover=True,
    )
    return [cover, *(_question(puzzle, number) for puzzle, number in numbered)]


def answers(numbered: Numbered, model: Model | None) -> list[SheetSection]:
    """How to mark the test, and then each answer with its key."""
    terms = [puzzle.terms for puzzle, _ in numbered]
    order = ", ".join(str(numbered[index][1]) for index in rules.tie_break_order(terms))
    is_timed = any(each.bonus is Bonus.TIMED for each in terms)
    notes = [*rules.in_words(terms), "No question scores below zero, and a blank one scores zero."]
    if is_timed:
        notes.append(
            "When a team asks for a check, note the time and say only whether the answer passes,"
            " which it does if it would earn full points."
        )
    notes.append(
        f"Break a tie by comparing questions in the order {order}: at the first that differs,"
        " the higher score wins, and then the fewer errors."
    )
    marking = SheetSection("Marking", notes, tables=[_bonus_table()] if is_timed else [])
    return [
        marking,
        *(replace(worksheet.answer(p, n, model), heading=_heading(p, n)) for p, n in numbered),
    ]


def _question(puzzle: Puzzle, number: int) -> SheetSection:
    section, letters = worksheet.question(puzzle, number), list(alphabet_of(puzzle).letters)
    if puzzle.keying in (Keying.K2, Keying.K4):  # The keyword shows only in plain order.
        section.tables.append(SheetTable("", {"Plain": letters, "Cipher": [""] * len(letters)}))
    return replace(section, heading=_heading(puzzle, number))


def _heading(puzzle: Puzzle, number: int) -> str:
    name = " · ".join(filter(None, [puzzle.title, kind_of(puzzle)]))
    return f"{number}. {name} [{puzzle.terms.points} points]{_BONUS_NAMES[puzzle.terms.bonus]}"


def _score_table(numbered: Numbered) -> list[list[str]]:
    rows = [["Question", "Points", "Errors", "Score"]]
    rows += [[f"{n}. {listed_as(p)}", str(p.terms.points), "", ""] for p, n in numbered]
    bonuses = {puzzle.terms.bonus for puzzle, _ in numbered}
    if Bonus.TIMED in bonuses:
        formula = f"{rules.BONUS_A_SECOND} × ({rules.BONUS_SECONDS} − seconds)"
        rows.append([f"Timed bonus: {formula}", "", "", ""])
    if Bonus.SPECIAL in bonuses:
        rows.append(["★ Special bonus", "", "", ""])
    return [*rows, ["Total", str(sum(puzzle.terms.points for puzzle, _ in numbered)), "", ""]]


def _letter_shares(code: str) -> SheetTable:
    model = load_model(code)
    shares = np.exp(model.letter_log_probs(1)).ravel().tolist()
    ranked = sorted(zip(shares, model.alphabet.letters, strict=True), reverse=True)
    return SheetTable(
        f"Of 100 letters of {model.language.name}",
        {
            "Letter": [letter for _, letter in ranked],
            "Count": [str(round(100 * share) or "·") for share, _ in ranked],
        },
    )


def _bonus_table() -> SheetTable:
    starts = range(0, rules.BONUS_SECONDS, 60)
    return SheetTable(
        f"Timed bonus: take off {rules.BONUS_A_SECOND} for each second past the minute",
        {
            "Time": [f"{start // 60}:00" for start in starts],
            "Bonus": [str(rules.timed_bonus(start)) for start in starts],
        },
    )
