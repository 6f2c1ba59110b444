"""The default engine: parallel tempering under a model of words."""

from dataclasses import dataclass, replace
from time import perf_counter
from typing import TYPE_CHECKING

from cryptotui.formats.pack.pack import Source, puzzle_of
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Solving, Task
from cryptotui.solver.solution import Solution

if TYPE_CHECKING:
    from cryptotui.solver.confidence.neural.judge import NeuralJudge


@dataclass(frozen=True)
class TemperedEngine:
    """Solves in the language of `model`, or works the language out if there is none."""

    model: Model | None = None
    workers: int = 1
    """How many cores one hard cipher may use."""
    judge: "NeuralJudge | None" = None

    def read(self, source: Source) -> Puzzle:
        """The reader's first hypothesis."""
        return puzzle_of(source)

    def search(self, task: Task) -> Solving:
        """Start on `task`. The first step loads the kernels, and the first ever compiles them."""
        from cryptotui.solver.confidence.punctuation import punctuated
        from cryptotui.solver.confidence.trust import doubting_clues, verdict
        from cryptotui.solver.hypotheses import best_hypothesis
        from cryptotui.solver.kernels.jit import loading_seconds

        def clock() -> float:
            waited = self.judge.loading_seconds if self.judge else 0.0
            return perf_counter() - loading_seconds() - waited

        began = clock()
        task = replace(task, workers=self.workers)
        ranked = yield from best_hypothesis(task, self.model)
        solution = verdict(ranked, self.judge)
        if solution.puzzle.clues and len(solution.odd_words) >= 2:
            bare = replace(task, puzzle=replace(solution.puzzle, clues={}), rivals=None)
            unaided = yield from best_hypothesis(bare, ranked[0].model)
            solution = doubting_clues(solution, ranked[0], unaided[0])
        replay = ranked[0].replay(solution.best.key) if task.record else None
        solution = punctuated(solution, ranked[0].model)
        return replace(solution, replay=replay, seconds=clock() - began)

    def model_of(self, solution: Solution) -> Model:
        """The model that one of its solutions was found with."""
        return self.model or load_model(solution.language.code)

    def score(self, text: str) -> float:
        """The log-likelihood of a text as it stands."""
        from cryptotui.solver.search.scoring import score_plain

        return score_plain(text, self.model or load_model())
