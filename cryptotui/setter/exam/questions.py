"""Puzzles as the questions of a test: what each is called, says and is worth."""

from collections.abc import Sequence
from dataclasses import replace

from cryptotui.errors import InputError
from cryptotui.language.alphabet import ENGLISH, LANGUAGES, Alphabet
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.family import SIMPLE
from cryptotui.puzzle.key_rows import stated_keying
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import Bonus
from cryptotui.setter.exam.rules import SPECIAL_BONUS

UNTITLED = "Cryptogram test"
"""What a test is called, on paper and on screen, if its pack has no title."""

# These land within the ranges that the event's own guidance gives to test writers.
_POINTS = {"easy": 200, "medium": 250, "hard": 350}
# What each of these adds to them.
_WITHOUT_SPACES, _WITH_CRIB, _FOREIGN, _FOR_KEYWORD = 350, -100, 200, 150
_HOMOPHONIC = 150
"""The event has no such question, so this is our own figure."""


def is_exam(puzzles: Sequence[Puzzle]) -> bool:
    """Whether the setter meant these as a test."""
    return any(p.terms.points or p.terms.bonus is not Bonus.NONE for p in puzzles)


def as_exam(puzzles: Sequence[Puzzle], time_first: bool) -> list[Puzzle]:
    """The puzzles, all with points.

    With `time_first`, the first becomes the timed question, if it is an aristocrat and none is.
    """
    priced = [
        replace(each, terms=replace(each.terms, points=each.terms.points or usual_points(each)))
        for each in puzzles
    ]
    first = priced[0]
    is_plain = first.terms.bonus is Bonus.NONE and not first.terms.asks_keyword
    is_wanted = time_first and not any(each.terms.bonus is Bonus.TIMED for each in priced)
    if is_wanted and is_plain and _cipher_name(first) == "Aristocrat":
        priced[0] = replace(first, terms=replace(first.terms, bonus=Bonus.TIMED))
    check_terms(priced)
    return priced


def check_terms(puzzles: Sequence[Puzzle]) -> None:
    """Refuse a test that could not be scored."""
    for bonus, most in ((Bonus.TIMED, 1), (Bonus.SPECIAL, len(SPECIAL_BONUS) - 1)):
        numbers = [str(n) for n, each in enumerate(puzzles, 1) if each.terms.bonus is bonus]
        if len(numbers) > most:
            raise InputError(
                f"only {most} of a test's questions may have the {bonus.value} bonus,"
                f" but {', '.join(numbers)} do"
            )
    for number, puzzle in enumerate(puzzles, 1):
        if puzzle.terms.asks_keyword and len(puzzle.keywords) != 1:
            raise InputError(
                f"question {number} asks for the keyword, so it needs a K1, K2 or K3 alphabet"
            )


def usual_points(puzzle: Puzzle) -> int:
    """What a question of this kind and difficulty is commonly worth."""
    points = _POINTS.get(puzzle.difficulty, _POINTS["medium"])
    if puzzle.ciphertext.spacing is not Spacing.WORDS:
        points += _WITHOUT_SPACES + _WITH_CRIB * bool(puzzle.cribs or puzzle.clues)
    points += _HOMOPHONIC * (puzzle.family != SIMPLE)
    return points + _FOREIGN * _is_foreign(puzzle) + _FOR_KEYWORD * puzzle.terms.asks_keyword


def kind_of(puzzle: Puzzle) -> str:
    """The name that competitors know it by, such as `K2 Patristocrat`."""
    keying = stated_keying(puzzle)
    name = _cipher_name(puzzle)
    if keying is not Keying.RANDOM:
        name = f"{keying.name} {name}"
    return f"{name}, keyword" if puzzle.terms.asks_keyword else name


def listed_as(puzzle: Puzzle) -> str:
    """Its kind and its bonus, for a list of the questions."""
    marks = {Bonus.NONE: "", Bonus.TIMED: ", timed", Bonus.SPECIAL: " ★"}
    return kind_of(puzzle) + marks[puzzle.terms.bonus]


def briefing(puzzle: Puzzle) -> list[str]:
    """What a solver is told of the author, the language and the keyword."""
    facts = []
    if puzzle.author and not _has_author_in_text(puzzle):
        facts.append(f"By {puzzle.author.removesuffix('.')}.")
    if _is_foreign(puzzle) and (language := LANGUAGES.get(puzzle.language or "")):
        facts.append(f"It is in {language.name}.")
    if puzzle.terms.asks_keyword and puzzle.keywords:
        facts.append(f"The answer is the keyword, which has {len(puzzle.keywords[0])} letters.")
    return facts


def alphabet_of(puzzle: Puzzle) -> Alphabet:
    """The letters of its plaintext's language."""
    return LANGUAGES.get(puzzle.language or "", ENGLISH).alphabet


def hidden_letters(puzzle: Puzzle) -> set[str]:
    """The keyword's letters that even a whole solution leaves out of the key."""
    plain = set(puzzle.answer.letters if puzzle.answer else "")
    cipher = set(puzzle.ciphertext.symbols)
    shown = {Keying.K1: plain, Keying.K2: cipher}.get(puzzle.keying, plain | cipher)
    return set("".join(puzzle.keywords)) - shown


def _cipher_name(puzzle: Puzzle) -> str:
    if puzzle.family != SIMPLE:
        return puzzle.family.name.capitalize()
    if puzzle.ciphertext.spacing is not Spacing.WORDS:
        return "Patristocrat"
    return "Xenocrypt" if _is_foreign(puzzle) else "Aristocrat"


def _is_foreign(puzzle: Puzzle) -> bool:
    return puzzle.language not in (None, ENGLISH.code)


def _has_author_in_text(puzzle: Puzzle) -> bool:
    """A name that was enciphered after the quotation is part of the answer."""
    if not (puzzle.answer and puzzle.ciphertext.names):
        return False
    letters = alphabet_of(puzzle).only_letters
    return letters(puzzle.author) in letters(puzzle.ciphertext.read(puzzle.answer.letters))
