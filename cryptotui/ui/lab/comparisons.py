"""The panels that compare: chain with chain, and engine with engine."""

from textual.content import Content, Span

from cryptotui.errors import InputError
from cryptotui.mcmc.trace import preview
from cryptotui.solver.solution import Solution, percent
from cryptotui.ui.lab.experiment import Condition
from cryptotui.ui.lab.panel import Panel, Scene
from cryptotui.ui.theme import MUTED

CONDITION_STYLES = {
    Condition.CLIMBING: "$primary",
    Condition.ROAMING: "$accent",
    Condition.STUCK: "bold reverse $error",
    Condition.PLATEAU: "$foreground",
}
METHODS = {"classic": "letter pairs, one chain", "default": "words, tempered chains"}


class ChainsPanel(Panel):
    """Each chain's score and reading."""

    def draw(self, scene: Scene) -> None:
        experiment = scene.experiment
        digits = max(len(f"{track.chain.log_likelihood:.1f}") for track in experiment.tracks)
        digits = max(digits, 7)
        lines = [Content.styled(f"   {'now':>{digits}} {'best':>{digits}}", MUTED)]
        for track in experiment.tracks:
            chain, condition = track.chain, experiment.condition(track)
            number, watched = chain.number + 1, track is experiment.track
            scores = f"{chain.log_likelihood:{digits}.1f} {chain.best_log_likelihood:{digits}.1f} "
            lines.append(
                Content.assemble(
                    (f"▸{number} ", "bold $accent") if watched else f" {number} ",
                    scores,
                    (condition.value, CONDITION_STYLES[condition]),
                    " " * (9 - len(condition.value)),
                    preview(experiment.task.puzzle.ciphertext, chain.key)[: self.size.width],
                )
            )
        self.put(*lines)
        self.label(
            "Chains",
            f"{experiment.agreeing} of {len(experiment.tracks)} found the best key so far, "
            "which may still be wrong",
        )


class EnginesPanel(Panel):
    """Each engine's reading of the puzzle, and why they differ."""

    def draw(self, scene: Scene) -> None:
        width, height = self.size
        solved = [result for result in scene.results.values() if isinstance(result, Solution)]
        lesson = Content.styled(_lesson(scene), "italic").wrap(width) if len(solved) == 2 else []
        gap = [""] if height > 10 else []
        room = max((height - len(lesson)) // 2 - 1 - len(gap), 1)
        lines: list[Content | str] = []
        for name, method in METHODS.items():
            result = scene.results.get(name)
            heading = Content.assemble((name.title(), "bold"), (f" ({method})", MUTED))
            if isinstance(result, Solution):
                sureness = f"  {result.steps:,} steps, confidence {percent(result.confidence)}"
                heading += Content.styled(sureness, "$primary")
                body = _compared(result, solved, width * room)
            else:
                body = Content(str(result) if isinstance(result, InputError) else "Working…")
            lines += [heading, *body.wrap(width)[:room], *gap]
        self.put(*lines, *lesson)
        self.label("Two engines", "where they differ is marked" if len(solved) == 2 else "")


def _compared(solution: Solution, solved: list[Solution], length: int) -> Content:
    """The start of a solution's reading, marked wherever another one has another letter."""
    texts = [preview(each.puzzle.ciphertext, each.best.key)[:length] for each in solved]
    differing = (at for at, cells in enumerate(zip(*texts, strict=True)) if len(set(cells)) > 1)
    text = preview(solution.puzzle.ciphertext, solution.best.key)[:length]
    return Content(text, [Span(at, at + 1, "bold reverse $accent") for at in differing])


def _lesson(scene: Scene) -> str:
    classic, default, theirs = scene.results["classic"], scene.results["default"], scene.yardstick
    assert isinstance(classic, Solution)
    assert isinstance(default, Solution)
    if classic.best.key == default.best.key:
        return "The engines agree."
    if theirs is None:
        return "The default engine is not sure either, so neither reading can judge the other."
    scores = f"Letter pairs score these {classic.log_likelihood:,.1f} and {theirs:,.1f}"
    if classic.log_likelihood > theirs:
        return f"{scores}. They prefer the classic reading, so searching longer cannot mend it."
    return f"{scores}. They prefer the other reading too: the classic chain never reached it."
