"""The default engine: parallel tempering under a model of words."""

from dataclasses import dataclass, replace
from time import perf_counter

from cryptotui.language.model import Model, load_model
from cryptotui.language.tokens import tokenizer
from cryptotui.solver.engine import Solving, Task


@dataclass(frozen=True)
class TemperedEngine:
    """Solves in the language of `model`, or works the language out if there is none."""

    model: Model | None = None

    def search(self, task: Task) -> Solving:
        """Start on `task`. The first step loads the kernels, and the first ever compiles them."""
        from cryptotui.solver.confidence.trust import doubting_clues, verdict
        from cryptotui.solver.hypotheses import contest
        from cryptotui.solver.kernels.jit import loading_seconds

        began = perf_counter() - loading_seconds()
        ranked = yield from contest(task, self.model)
        solution = verdict(ranked)
        if task.puzzle.clues and len(solution.odd_words) >= 2:
            bare = replace(task, puzzle=replace(task.puzzle, clues={}))
            unaided = yield from contest(bare, ranked[0].model)
            solution = doubting_clues(solution, ranked[0], unaided[0])
        replay = ranked[0].tempering.replay(solution.best.key) if task.record else None
        seconds = perf_counter() - loading_seconds() - began
        return replace(solution, replay=replay, seconds=seconds)

    def score(self, text: str) -> float:
        """The log-likelihood of a text as it stands."""
        from cryptotui.solver.search.scoring import read_plain

        model = self.model or load_model()
        return read_plain(tokenizer(model.alphabet).findall(model.alphabet.fold(text)), model)[0]
