"""Picking an engine and its model by name."""

from os import fspath
from os.path import expanduser
from pathlib import Path
from typing import TYPE_CHECKING

from cryptotui.errors import InputError
from cryptotui.language.model import Model, load_model
from cryptotui.solver.engine import Engine
from cryptotui.solver.tempered import TemperedEngine

if TYPE_CHECKING:
    from cryptotui.solver.confidence.neural.judge import NeuralJudge

ENGINES = ("tempered", "classic")


def choose_engine(
    engine: str = "tempered",
    model: str | Path | None = None,
    lang: str | None = None,
    neural: bool = False,
    neural_model: str | Path | None = None,
) -> Engine:
    """One of ENGINES, with the model at a path, or else that of a shipped language."""
    if model and lang:
        raise InputError("a model has its own language, so give --model or --lang, not both")
    if engine == "classic":
        if neural or neural_model:
            raise InputError("the neural judge works with the default engine, not the classic")
        from cryptotui.language.transitions.matrix import load_matrix
        from cryptotui.mcmc.classic.engine import ClassicEngine

        return ClassicEngine(load_matrix(model, lang))
    return TemperedEngine(choose_model(model, lang), judge=choose_judge(neural, neural_model))


def choose_judge(neural: bool, model: str | Path | None) -> "NeuralJudge | None":
    """The neural judge, if it is asked for or its model is named."""
    if not (neural or model):
        return None
    from cryptotui.solver.confidence.neural.judge import neural_judge

    return neural_judge(fspath(model) if model else None)


def choose_model(model: str | Path | None, lang: str | None = None) -> Model | None:
    """The default engine's model at a path, or else that of a language, if either is given."""
    source = Path(expanduser(model)) if model else lang  # noqa: PTH111
    return load_model(source) if source else None
