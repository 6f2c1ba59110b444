"""Asking a pretrained language model which of the best readings makes sense."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from threading import Lock
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError, JudgeError
from cryptotui.solver.confidence.neural.conversion import is_converted
from cryptotui.solver.confidence.neural.files import DEFAULT_MODEL, model_files
from cryptotui.solver.confidence.neural.tree import TokenTree

if TYPE_CHECKING:
    from cryptotui.solver.confidence.neural.network import Network
    from cryptotui.solver.search.search import Found, Search

Floats = NDArray[np.float64]

WEIGHTS = (0.64, 0.58, 0.09)
"""Of the other judges' score, of the model's, and of the model's where the text is misspelt.
`tests/benchmarks/neural.py` fits them."""
DOUBT = 0.01
"""The model is asked only if the rivals have this much of the probability between them."""
_MOST_ASKED = 24
"""Readings, the leader among them."""
_REACH = 8.0
"""A rival that is more nats than this behind the leader is not asked about."""
_ENOUGH_TOKENS = 160
"""No further rival is added once the model has so many tokens to compute."""
_MOST_TOKENS = 1_000
"""A rival that would add more than this by itself is passed over."""
_GIBBERISH = -6.0
"""Below these log-odds a text is no substitution, whichever reading is taken."""
_MISSPELT = 2
"""So many odd words show that a text is misspelt, and the model would only want to correct it."""
_EXTRA = ("filelock", "huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_HOW_TO_GET = "the neural judge is an extra: in cryptotui's folder, run pip install '.[neural]'"


class Opinion(NamedTuple):
    """What the model made of some readings, before it is weighed against the other judges."""

    rows: list[int]
    """The readings' places among those found, the leader first."""
    features: Floats
    """For each of those, a score for each of WEIGHTS, less the leader's."""


class NeuralJudge:
    """A model by name or folder. It is fetched and loaded when a puzzle first needs it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.weights = np.array(WEIGHTS)
        self.loading_seconds = 0.0
        self._network: Network | None = None
        self._lock = Lock()

    def rescored(self, scores: Floats, found: "list[Found]", search: "Search") -> Floats:
        """The readings' log-probabilities. Those asked about keep their total, newly divided."""
        if (opinion := self.opinion(scores, found, search)) is None:
            return scores
        judged, scores = opinion.features @ self.weights, scores.copy()
        total = np.logaddexp.reduce(scores[opinion.rows])
        scores[opinion.rows] = judged - np.logaddexp.reduce(judged) + total
        return scores

    def opinion(self, scores: Floats, found: "list[Found]", search: "Search") -> Opinion | None:
        """None if there is no real doubt, or none that a model of English could settle."""
        from cryptotui.solver.confidence.neural.passages import Passages

        leader, *rivals = np.argsort(-scores, kind="stable")[:_MOST_ASKED].tolist()
        behind = scores - scores[leader]
        is_sure = 1 / np.exp(behind).sum() > 1 - DOUBT
        if is_sure or search.model.language.code != "en" or search.log_odds < _GIBBERISH:
            return None
        passages = Passages(search.task.puzzle.ciphertext, found[leader], search.model)
        tree, tokens = TokenTree(), dict[str, list[int]]()
        asked = {}  # By row: the passages in which that rival differs from the leader.
        for row in rivals:
            if behind[row] < -_REACH or len(tree) >= _ENOUGH_TOKENS:
                break
            if (contrasts := passages.contrasts(found[row])) is None:
                continue
            texts = [text for contrast in contrasts for side in contrast for text in side]
            new = {text: self.network().tokens(text) for text in texts if text not in tokens}
            if sum(map(len, new.values())) <= _MOST_TOKENS:
                asked[row], tokens = contrasts, tokens | new
                tree.extend(new.values())
        if not tokens:
            return None
        log_probs = dict(zip(tokens, self.network().log_probs(tree), strict=True))

        def any_of(casings: list[str]) -> float:
            return float(np.logaddexp.reduce([log_probs[text] for text in casings]))

        gains = [0.0, *(sum(any_of(b) - any_of(a) for a, b in each) for each in asked.values())]
        seen = " ".join(contrast.leader[0] for each in asked.values() for contrast in each)
        rows, features = [leader, *asked], np.zeros((len(gains), len(WEIGHTS)))
        features[:, 0] = behind[rows]
        features[:, 2 if len(passages.odd_words(seen)) >= _MISSPELT else 1] = gains
        return Opinion(rows, features)

    def prepare(self) -> None:
        """Download and convert the model now, if that is yet to be done. Raises JudgeError."""
        with _blaming(self.name):
            is_ready = is_converted(model_files(self.name))
        if not is_ready:
            self.network()

    def network(self) -> "Network":
        """The model, loaded."""
        with self._lock:
            if self._network is None:
                began = perf_counter()
                with _blaming(self.name):
                    from cryptotui.solver.confidence.neural.network import Network

                    self._network = Network(model_files(self.name))
                self.loading_seconds = perf_counter() - began
            return self._network


@cache
def neural_judge(name: str | None = None) -> NeuralJudge:
    """The one judge with this model. Any but the default is checked at once."""
    if not all(map(find_spec, _EXTRA)):
        raise JudgeError(_HOW_TO_GET)
    judge = NeuralJudge(name or DEFAULT_MODEL)
    if judge.name != DEFAULT_MODEL:
        judge.prepare()
    return judge


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise JudgeError(f"cannot use the neural model {name}: {error}") from error.__cause__
