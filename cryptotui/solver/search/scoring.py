"""The word model's view of text that is already plain."""

import numpy as np

from cryptotui.language.model import Model
from cryptotui.solver.search.constraints import Constraints
from cryptotui.solver.search.passage import build_passage
from cryptotui.solver.search.tempering import Tempering, Wording

_NO_KEY = np.empty(0, np.uint8)


def read_plain(tokens: list[str], model: Model) -> tuple[float, Wording]:
    """The log-likelihood and the wording of some words and pauses: a cipher with no symbols."""
    passage, constants = build_passage(tokens, model, places=0)
    nothing = Constraints("", 0, np.ones((0, 0), np.bool_), {}, {})
    scorer = Tempering(
        passage, nothing, passage.letters, [1.0], np.random.default_rng(0), constants
    )
    return scorer.score(_NO_KEY), scorer.wording(_NO_KEY)
