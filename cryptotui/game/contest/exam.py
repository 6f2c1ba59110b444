"""What a round is played on: its questions, and the time allowed."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.progress.records import fingerprint
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.terms import Bonus
from cryptotui.setter.exam.questions import UNTITLED, as_exam, is_exam
from cryptotui.setter.exam.rules import MINUTES

MAX_QUESTIONS, MAX_LETTERS = 40, 1000
"""Well over what real tests have, in all and in a question."""


@dataclass(frozen=True, eq=False)
class Exam:
    """A test to be played. Every question has points and an answer."""

    title: str
    questions: Sequence[Puzzle]
    minutes: int
    code: str = ""
    """What deals it again, if it was dealt."""
    texts: tuple[str, ...] = ()
    """The names of the bank's texts in it, which endless play should then pass over."""

    @classmethod
    def of(cls, pack: Pack, indexes: Sequence[int] | None = None) -> "Exam":
        """A pack as a test. One that has no points is given the usual ones."""
        indexes = range(len(pack)) if indexes is None else indexes
        if pack.daily or pack.story:
            spoiled = "daily puzzles" if pack.daily else "story"
            raise InputError(f"a contest would spoil the {spoiled}: leave out FILE to deal one")
        if len(indexes) > MAX_QUESTIONS:
            raise InputError(
                f"a round has at most {MAX_QUESTIONS} questions, not {len(indexes)}:"
                " choose some, as with --puzzle 1-10"
            )
        for index in indexes:
            if pack[index].ciphertext.counts.sum() > MAX_LETTERS:
                raise InputError(f"puzzle {index + 1} has over {MAX_LETTERS:,} letters: too long")
            if pack[index].answer is None:
                raise InputError(
                    f"puzzle {index + 1} has no stored answer to be marked by:"
                    " `cryptotui encode --test` makes a pack that has"
                )
        puzzles = [pack[index] for index in dict.fromkeys(indexes)]
        questions = as_exam(puzzles, time_first=not is_exam(puzzles))
        return cls(pack.title or UNTITLED, questions, pack.minutes or MINUTES)

    @property
    def points(self) -> int:
        """What the questions are worth, without any bonus."""
        return sum(question.terms.points for question in self.questions)

    @property
    def timed(self) -> int | None:
        """The index of the timed question."""
        bonuses = [question.terms.bonus for question in self.questions]
        return bonuses.index(Bonus.TIMED) if Bonus.TIMED in bonuses else None

    @property
    def fingerprint(self) -> str:
        """A name that depends on the ciphertexts alone."""
        names = " ".join(fingerprint(question.ciphertext) for question in self.questions)
        return blake2b(names.encode(), digest_size=16).hexdigest()
