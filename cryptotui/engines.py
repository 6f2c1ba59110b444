"""Picking an engine and its model by name."""

from pathlib import Path

from cryptotui.errors import InputError
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.model import Model, load_model
from cryptotui.solver.engine import Engine
from cryptotui.solver.tempered import TemperedEngine

ENGINES = ("tempered", "classic")


def choose_engine(
    engine: str = "tempered", model: str | Path | None = None, lang: str | None = None
) -> Engine:
    """The engine of this name, with the model at a path, or else that of a language."""
    if engine not in ENGINES:
        raise InputError(f"there is no engine {engine!r}: choose {' or '.join(ENGINES)}")
    if model and lang:
        raise InputError("a model has its own language, so give --model or --lang, not both")
    if lang is not None and lang not in LANGUAGES:
        raise InputError(f"no model of {lang!r} is shipped: choose from {', '.join(LANGUAGES)}")
    if engine == "classic":
        from cryptotui.language.transitions import load_matrix
        from cryptotui.mcmc.engine import ClassicEngine

        return ClassicEngine(load_matrix(model, lang))
    return TemperedEngine(choose_model(model, lang))


def choose_model(model: str | Path | None, lang: str | None = None) -> Model | None:
    """The default engine's model at a path, or else that of a language, if either is given."""
    source = Path(model) if model else lang
    return load_model(source) if source else None
