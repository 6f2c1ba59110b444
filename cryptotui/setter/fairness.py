"""Whether a puzzle has one good reading, and it is the setter's."""

from dataclasses import dataclass, replace

from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Engine, Task, finish
from cryptotui.solver.solution import Reading, Solution

FAIR = 0.9
"""The confidence with which the solver must reach the answer."""
_MAX_WORDS_SHOWN = 3
_MAX_LETTERS_SUGGESTED = 3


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
    def complaint(self) -> str:
        """Why the puzzle is not fair, and what would mend it."""
        rival = next((r for r in self.solution.readings if r.key != self.answer), None)
        if rival and not self.solution.warning:
            pairs = zip(self.answer.letters, rival.key.letters, strict=True)
            doubtful = "".join(sorted(meant for meant, read in pairs if meant != read))
            if len(doubtful) <= _MAX_LETTERS_SUGGESTED:
                return (
                    f"there is a second good reading: {self._differences(rival)}."
                    f" Reword it, or add --give {doubtful}"
                )
        return (
            "the solver cannot be sure of this text, so it may have other readings."
            " Use a longer one with plainer words, or --give some letters"
        )

    def _differences(self, rival: Reading) -> str:
        meant = self.solution.text_of(replace(rival, key=self.answer)).split()
        read = self.solution.text_of(rival).split()
        pairs = zip(meant, read, strict=True)
        changes = dict.fromkeys(
            " could be ".join(word.strip('.,;:!?"') for word in pair)
            for pair in pairs
            if pair[0] != pair[1]
        )
        return ", ".join(list(changes)[:_MAX_WORDS_SHOWN])


def review(puzzle: Puzzle, engine: Engine) -> Review:
    """Solve `puzzle` from its ciphertext and clues alone, as if it had been copied onto paper."""
    if puzzle.answer is None:
        raise ValueError("only a puzzle with an answer can be reviewed")
    unseen = replace(puzzle, answer=None, no_self=False)
    return Review(puzzle.answer, finish(engine.search(Task(unseen))))
