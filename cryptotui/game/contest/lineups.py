"""Fresh rounds from the bank, each with a code that deals it again anywhere."""

import secrets
from collections.abc import Iterator, MutableSequence, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple, TypeVar

from cryptotui.errors import InputError
from cryptotui.game.contest import codes
from cryptotui.game.contest.exam import Exam
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.puzzle.keying import Keying
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import Bonus, Terms
from cryptotui.setter import bank
from cryptotui.setter.dealing import deal, in_dealing_order, suitable
from cryptotui.setter.encipher import Cipher, encipher, giving
from cryptotui.setter.exam.questions import hidden_letters, usual_points
from cryptotui.setter.exam.rules import MINUTES
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety

T = TypeVar("T")

_LINEUP_BITS, _SEED_BITS = 3, 23
_CHECK_BITS = codes.BITS - _LINEUP_BITS - _SEED_BITS
_MISSPELLING_POINTS = 150
_MOST_TRIES = 1000
_FEWEST_SYMBOLS = 21
"""With more gaps in the key, a K3 alphabet is hard to chain together."""
_SHORTEST_ASKED = 6
"""With a shorter keyword, a wrong answer would keep some of its points."""


class QuestionPlan(NamedTuple):
    """One question of a lineup."""

    variety: Variety
    difficulty: Difficulty
    keying: Keying | None = None
    """For a variety that has no keyword of its own."""
    bonus: Bonus = Bonus.NONE
    asks_keyword: bool = False


class Lineup(NamedTuple):
    """A kind of round."""

    name: str
    title: str
    description: str
    minutes: int
    plans: tuple[QuestionPlan, ...]


_EASY, _MEDIUM, _HARD = Difficulty
_TIMED = QuestionPlan(Variety.PLAIN, _EASY, bonus=Bonus.TIMED)
LINEUPS = (
    Lineup("sprint", "Sprint", "The timed question alone", 10, (_TIMED,)),
    Lineup(
        "short",
        "Short round",
        "3 aristocrats and a patristocrat",
        20,
        (
            _TIMED,
            QuestionPlan(Variety.K1, _EASY),
            QuestionPlan(Variety.PLAIN, _MEDIUM),
            QuestionPlan(Variety.NO_SPACES, _EASY, Keying.K1),
        ),
    ),
    Lineup(
        "b",
        "Division B",
        "Random and K1 keys, and Spanish",
        MINUTES,
        (
            _TIMED,
            QuestionPlan(Variety.PLAIN, _EASY),
            QuestionPlan(Variety.K1, _EASY),
            QuestionPlan(Variety.PLAIN, _MEDIUM),
            QuestionPlan(Variety.K1, _MEDIUM),
            QuestionPlan(Variety.PLAIN, _HARD),
            QuestionPlan(Variety.MISSPELLED, _EASY),
            QuestionPlan(Variety.NO_SPACES, _EASY, Keying.K1),
            QuestionPlan(Variety.NO_SPACES, _MEDIUM, Keying.K1, Bonus.SPECIAL),
            QuestionPlan(Variety.SPANISH, _EASY, Keying.K1, Bonus.SPECIAL),
        ),
    ),
    Lineup(
        "c",
        "Division C",
        "K2, K3 and keyword questions too",
        MINUTES,
        (
            _TIMED,
            QuestionPlan(Variety.K1, _MEDIUM),
            QuestionPlan(Variety.K2, _MEDIUM),
            QuestionPlan(Variety.PLAIN, _MEDIUM),
            QuestionPlan(Variety.PLAIN, _HARD),
            QuestionPlan(Variety.MISSPELLED, _MEDIUM),
            QuestionPlan(Variety.K2, _EASY, asks_keyword=True),
            QuestionPlan(Variety.K3, _MEDIUM, bonus=Bonus.SPECIAL, asks_keyword=True),
            QuestionPlan(Variety.NO_SPACES, _MEDIUM, Keying.K1),
            QuestionPlan(Variety.NO_SPACES, _HARD, Keying.K2, Bonus.SPECIAL),
            QuestionPlan(Variety.SPANISH, _EASY, Keying.K1),
            QuestionPlan(Variety.SPANISH, _MEDIUM, Keying.K2, Bonus.SPECIAL),
        ),
    ),
)
"""A code holds its lineup's index here, so a new lineup goes at the end."""


class SteadyRandom(Random):
    """Python promises the same `random()` in every version, but not the same choices from it."""

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = self.sample(x, len(x))

    def sample(self, population: Sequence[T], k: int) -> list[T]:  # type: ignore[override]
        return sorted(population, key=lambda _: self.random())[:k]


def deal_exam(lineup: Lineup, seed: int | None = None) -> Exam:
    """A round of this kind. No text comes twice."""
    seed = secrets.randbits(_SEED_BITS) if seed is None else seed % 2**_SEED_BITS
    number = LINEUPS.index(lineup) << _SEED_BITS | seed
    rng, used = SteadyRandom(number), set[str]()
    questions = [_question(plan, used, rng) for plan in lineup.plans]
    code = codes.write_code(number << _CHECK_BITS | _checksum(questions, lineup.minutes))
    texts = used.difference(*(question.keywords for question in questions))
    return Exam(lineup.title, questions, lineup.minutes, code, tuple(sorted(texts)))


def exam_of_code(typed: str) -> Exam:
    """The round that a code stands for. The code holds a checksum of the questions themselves."""
    number = codes.read_code(typed)
    place, seed = divmod(number >> _CHECK_BITS, 2**_SEED_BITS)
    exam = deal_exam(LINEUPS[place], seed) if place < len(LINEUPS) else None
    if exam is None or exam.code != codes.write_code(number):
        raise InputError(
            "that code is from a release of cryptotui with other texts: both update,"
            " or send the round as a file, with `cryptotui contest CODE -o FILE`"
        )
    return exam


def _question(plan: QuestionPlan, used: set[str], rng: Random) -> Puzzle:
    """A question whose text and keywords are not in `used`, to which they are then added."""
    for name, puzzle in _candidates(plan, used, rng):
        if used.isdisjoint(puzzle.keywords) and (not plan.asks_keyword or _shows_keyword(puzzle)):
            used.update([name, *puzzle.keywords])
            puzzle = replace(puzzle, title="", terms=Terms(0, plan.bonus, plan.asks_keyword))
            extra = _MISSPELLING_POINTS * (plan.variety is Variety.MISSPELLED)
            return replace(puzzle, terms=replace(puzzle.terms, points=usual_points(puzzle) + extra))
    raise InputError(f"the bank has too few texts for a {plan.variety.label} question")


def _shows_keyword(puzzle: Puzzle) -> bool:
    """Whether the solved key gives enough of the keyword away for it to be asked for."""
    is_full = len(puzzle.ciphertext.symbols) >= _FEWEST_SYMBOLS
    return is_full and len(puzzle.keywords[0]) >= _SHORTEST_ASKED and not hidden_letters(puzzle)


def _candidates(plan: QuestionPlan, used: set[str], rng: Random) -> Iterator[tuple[str, Puzzle]]:
    """Texts by name, each under a new key. They come round again, since few keys may do."""
    texts = in_dealing_order(suitable(plan.variety), plan.difficulty, {}, rng)
    for text in islice(cycle(texts), _MOST_TRIES):
        if text.name not in used:
            puzzle = deal(text, plan.variety, rng)
            yield text.name, _rekeyed(puzzle, text.text, plan, rng)


def _rekeyed(puzzle: Puzzle, text: str, plan: QuestionPlan, rng: Random) -> Puzzle:
    """The puzzle in the plan's keyword alphabet, as the event sets patristocrats and xenocrypts."""
    if plan.keying is None:
        return puzzle
    code, spaces = plan.variety.language, plan.variety is not Variety.NO_SPACES
    cipher = Cipher(plan.keying, (rng.choice(bank.keywords(code)),), spaces=spaces)
    keyed = giving(encipher(text, LANGUAGES[code], cipher, rng), "".join(puzzle.clues.values()))
    return replace(
        keyed, cribs=puzzle.cribs, difficulty=puzzle.difficulty, afterword=puzzle.afterword
    )


def _checksum(questions: Sequence[Puzzle], minutes: int) -> int:
    """A hash of all that a player is shown, short enough to fit in a code."""
    parts = [str(minutes)]
    for each in questions:
        shown = each.ciphertext.read(each.ciphertext.symbols)
        parts += [shown, str(each.terms.points), *each.cribs, *sorted(each.clues.values())]
    digest = blake2b("\n".join(parts).encode(), digest_size=4).digest()
    return int.from_bytes(digest) % (1 << _CHECK_BITS)
