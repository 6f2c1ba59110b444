"""The word model's view of text that is already plain."""

import numpy as np

from cryptotui.language.model import Model
from cryptotui.language.tokens import mark_token
from cryptotui.puzzle.words import Role
from cryptotui.solver.search.constraints import Constraints
from cryptotui.solver.search.tempering import Tempering, Wording
from cryptotui.solver.search.word_text import Token, word_text

_NO_KEY = np.empty(0, np.uint8)


def read_plain(words: list[str], model: Model) -> tuple[float, Wording]:
    """The log-likelihood and the wording of some words and pauses: a cipher with no symbols."""
    tokens: list[Token] = [
        (tuple(word), Role.PROSE) if word[0].isalpha() else mark_token(word) for word in words
    ]
    text, constants = word_text(tokens, model, places=0)
    nothing = Constraints("", 0, np.ones((0, 0), np.bool_), {}, {})
    scorer = Tempering(text, nothing, text.letters, [1.0], np.random.default_rng(0), constants)
    return scorer.score(_NO_KEY), scorer.wording(_NO_KEY)
