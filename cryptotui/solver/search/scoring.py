"""The word model's scores: for a text under keys, and for one that is already plain."""

from collections.abc import Sequence

import numpy as np

from cryptotui.language.model import Model
from cryptotui.language.tokens import mark_token
from cryptotui.puzzle.words import Role
from cryptotui.solver.kernels.shortlist import WINDOW
from cryptotui.solver.kernels.words import WordText
from cryptotui.solver.search.constraints import Constraints
from cryptotui.solver.search.tempering import Tempering, Wording
from cryptotui.solver.search.word_text import Token, word_text

_NO_KEY = np.empty(0, np.uint8)


def word_tempering(
    tokens: Sequence[Token],
    model: Model,
    constraints: Constraints,
    temperatures: Sequence[float],
    rng: np.random.Generator,
) -> Tempering[WordText]:
    """Replicas on a text of these words and pauses."""
    text, constants = word_text(tokens, model, len(constraints.meanings))
    return Tempering(text, constraints, text.letters, temperatures, rng, constants)


def best_rows(tempering: Tempering[WordText]) -> list[int]:
    """The rows of the shortlist that are worth keeping, the best first."""
    totals = tempering.shortlist.totals
    rows = np.argsort(-totals, kind="stable")[: (totals > totals.max() - WINDOW).sum()]
    return list(rows.tolist())


def read_plain(words: list[str], model: Model) -> tuple[float, Wording]:
    """The log-likelihood and the wording of some words and pauses: a cipher with no symbols."""
    tokens: list[Token] = [
        (tuple(word), Role.PROSE) if word[0].isalpha() else mark_token(word) for word in words
    ]
    nothing = Constraints("", 0, np.ones((0, 0), np.bool_), {}, {})
    scorer = word_tempering(tokens, model, nothing, [1.0], np.random.default_rng(0))
    return scorer.score(_NO_KEY), scorer.wording(_NO_KEY)


def with_apostrophe(word: str, model: Model) -> str:
    """A word with any apostrophe that it lost, as the beam reads it."""
    forms = [word, *(f"{word[:cut]}'{word[cut:]}" for cut in range(len(word) + 1)[-3:])]
    return max(forms, key=lambda form: model.lexicon.log_prob(form) or -np.inf)
