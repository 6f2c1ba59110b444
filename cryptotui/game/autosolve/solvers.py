"""The engines and the model that a game is played with."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from cryptotui.engines import choose_engine, choose_judge, choose_model
from cryptotui.errors import InputError
from cryptotui.game.rules.game import Game
from cryptotui.language.alphabet import ENGLISH, LANGUAGES, Language
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.family import SIMPLE, Family
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.engine import Engine, Solving, Task
from cryptotui.solver.tempered import TemperedEngine

if TYPE_CHECKING:
    from cryptotui.solver.confidence.neural.judge import NeuralJudge


@dataclass(frozen=True)
class Solvers:
    """Hints come from the default engine whichever is watched: the classic is often wrong."""

    model: Model | None = None
    """None leaves the language to the puzzle, and then to the solver."""
    classic: bool = False
    """Whether autosolve runs the classic engine."""
    matrix: str | None = None
    """The classic engine's model, if not a shipped one."""
    seed: int = 0
    judge: "NeuralJudge | None" = None

    @classmethod
    def chosen(
        cls,
        engine: str,
        model: str | None,
        lang: str | None,
        seed: int,
        neural: bool = False,
        neural_model: str | None = None,
    ) -> "Solvers":
        """As the command line's options ask. Raises InputError if the model cannot be used."""
        choose_engine(engine, model, lang, neural, neural_model)
        if engine == "classic":
            return cls(choose_model(None, lang), True, model, seed)
        if judge := choose_judge(neural, neural_model):
            judge.prepare()  # A download cannot show its progress under the game.
        return cls(choose_model(model, lang), seed=seed, judge=judge)

    @property
    def adviser(self) -> TemperedEngine:
        """The engine behind hints and checks."""
        return TemperedEngine(self.model, judge=self.judge)

    def survey(self, task: Task) -> Solving:
        """The adviser's reading of a puzzle, or its diagnosis if no substitution fits."""
        from cryptotui.solver.other_ciphers import solved

        return solved(self.adviser, task)

    def watched(self, language: Language, classic: bool, family: Family = SIMPLE) -> Engine:
        """The engine for autosolve; the classic one if `classic` says so, whatever was chosen."""
        if (classic or self.classic) and family != SIMPLE:
            way = "Play without --engine classic." if self.classic else "! runs one that can."
            raise InputError(
                "The classic engine only swaps letters, so it cannot give one letter several"
                f" symbols, as this cipher does. {way}"
            )
        if classic or self.classic:
            return choose_engine("classic", self.matrix, None if self.matrix else language.code)
        return self.adviser

    def first_model(self, puzzle: Puzzle) -> Model:
        """The model to play with until the solver has read the puzzle."""
        named = puzzle.language if puzzle.language in LANGUAGES else None
        return self.model or load_model(named or ENGLISH.code)

    def autosolve_task(self, game: Game, run: int, afresh: bool) -> Task:
        """A recorded search that holds the locks and, unless `afresh`, starts from the guesses."""
        state = game.state
        fixed = {symbol: state.guesses[symbol] for symbol in state.locked - state.given}
        return Task(
            game.puzzle, fixed, {} if afresh else _latest(game), self.seed + run, record=True
        )


def _latest(game: Game) -> dict[int, str]:
    """The guesses, with each clash won by the newer one: on a full grid nearly any edit clashes."""
    state = game.state
    ages = {
        symbol: age
        for age, (before, after) in enumerate(pairwise(game.history))
        for symbol in state.clashes
        if before.guesses[symbol] != after.guesses[symbol]
    }
    ranked = sorted(state.clashes, key=lambda s: (s in state.locked, ages.get(s, 0)))
    holders = {state.guesses[symbol]: symbol for symbol in ranked}
    holders |= {letter: symbol for symbol, letter in state.sound.items() if letter in holders}
    return state.sound | {symbol: letter for letter, symbol in holders.items()}
