"""Whether a puzzle has one good reading, and it is the setter's."""

from collections import defaultdict
from dataclasses import dataclass, replace

from cryptotui.puzzle.ciphertext import WORD
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.encipher import giving
from cryptotui.solver.engine import Engine, Task, finish
from cryptotui.solver.solution import DOUBT, Reading, Solution

FAIR = 0.9
"""The confidence with which the solver must reach the answer."""
# With more letters than this in doubt, the trouble is the whole text and not a word of it.
_MAX_DOUBTFUL = 4
_SHOWN = 3


@dataclass(frozen=True)
class Review:
    """What the solver made of a puzzle, beside what the setter meant."""

    answer: Key
    solution: Solution

    @property
    def confidence(self) -> float:
        """The solver's confidence, or zero if it read any letter wrongly."""
        return self.solution.confidence if self.solution.best.key == self.answer else 0.0

    @property
    def fair(self) -> bool:
        """Whether a solver can be expected to reach exactly the answer."""
        return self.confidence >= FAIR

    @property
    def doubtful(self) -> str:
        """The letters of the answer that some rival reading has otherwise."""
        pairs = (zip(self.answer.letters, r.key.letters, strict=True) for r in self._rivals())
        return "".join(sorted({meant for pair in pairs for meant, read in pair if meant != read}))

    @property
    def complaint(self) -> str:
        """Why the puzzle is not fair, and what would mend it."""
        if 0 < len(self.doubtful) <= _MAX_DOUBTFUL and not self.solution.warning:
            return (
                f"there is a second good reading: {self._differences(self._rivals())}."
                f" Reword it, or add --give {self.doubtful}"
            )
        return (
            "the solver cannot be sure of this text, so it may have other readings."
            " Use a longer one with plainer words, or --give some letters"
        )

    def _rivals(self) -> list[Reading]:
        readings = self.solution.readings
        return [r for r in readings if r.key != self.answer and r.probability >= DOUBT]

    def _differences(self, rivals: list[Reading]) -> str:
        others: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for rival in rivals:
            meant = WORD.findall(self.solution.text_of(replace(rival, key=self.answer)))
            read = WORD.findall(self.solution.text_of(rival))
            for word, other in zip(meant, read, strict=False):
                if word != other:
                    others[word][other] = None
        changes = [f"{word} could be {' or '.join(list(others[word])[:_SHOWN])}" for word in others]
        return ", ".join(changes[:_SHOWN])


def review(puzzle: Puzzle, engine: Engine) -> Review:
    """Solve `puzzle` from its ciphertext and clues alone, as if it had been copied onto paper."""
    if puzzle.answer is None:
        raise ValueError("only a puzzle with an answer can be reviewed")
    unseen = replace(puzzle, answer=None, no_self=False)
    return Review(puzzle.answer, finish(engine.search(Task(unseen))))


def made_fair(puzzle: Puzzle, engine: Engine, most_clues: int = 1) -> Puzzle | None:
    """`puzzle` if it is fair, with clues added if so few letters are all that is in doubt."""
    found = review(puzzle, engine)
    for left in range(most_clues, 0, -1):
        # A clue often settles a second letter too, but the last clue is counted on for one only.
        if found.fair or not 0 < len(found.doubtful) < 2 * left:
            break
        puzzle = giving(puzzle, found.doubtful[0])
        found = review(puzzle, engine)
    return puzzle if found.fair else None
