"""The word model's scores: for a text under keys, and for one that is already plain."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from cryptotui.language.model import Model
from cryptotui.language.tokens import mark_token, tokenizer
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


def score_plain(text: str, model: Model) -> float:
    """The log-likelihood of a text as it stands."""
    return _plain_scorer(tokens_in(text, model), model).score(_NO_KEY)


def tokens_in(text: str, model: Model) -> list[str]:
    """Its words, numbers and pauses, in the model's capitals."""
    return tokenizer(model.alphabet).findall(model.alphabet.fold(text))


def words_at(letters: str, starts: Sequence[int], model: Model) -> list[str]:
    """Some letters as the words that begin at `starts`, each with any apostrophe that it lost."""
    return [with_apostrophe(letters[a:b], model) for a, b in pairwise([*starts, len(letters)])]


def wording_at(letters: str, starts: Sequence[int], model: Model) -> Wording:
    """The same words as the model's tokens, between two pauses."""
    scorer = _plain_scorer([*words_at(letters, starts, model), "."], model)
    return scorer.wording(_NO_KEY)._replace(starts=[-1, *starts, len(letters)])


def _plain_scorer(words: list[str], model: Model) -> Tempering[WordText]:
    """Plain words and pauses are scored as a cipher that has no symbols."""
    tokens: list[Token] = [
        (tuple(word), Role.PROSE) if word[0].isalpha() else mark_token(word) for word in words
    ]
    nothing = Constraints("", 0, np.ones((0, 0), np.bool_), {}, {})
    return word_tempering(tokens, model, nothing, [1.0], np.random.default_rng(0))


def with_apostrophe(word: str, model: Model) -> str:
    """A word with any apostrophe that it lost, as the beam reads it."""
    forms = [word, *(f"{word[:cut]}'{word[cut:]}" for cut in range(len(word) + 1)[-3:])]
    return max(forms, key=lambda form: model.lexicon.log_prob(form) or -np.inf)
