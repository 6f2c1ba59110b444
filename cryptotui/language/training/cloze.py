"""Training the cloze network to tell the word in a gap from random ones (noise-contrastively)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.cloze import OFFSETS, REACH, Cloze, Floats, features, topic_weights
from cryptotui.language.tables import FIRST_WORD, RARE, STOP
from cryptotui.language.training.backoff import TINY
from cryptotui.language.training.descent import DenseLayer, Embeddings

_SENTENCES, _LONGEST_SENTENCE, _NOISE_WORDS = 256, 60, 256
"""A batch's sentences, the tokens kept of each, and the random words that it is contrasted with."""
_COMMON = 4e-4
"""A word with a larger share of the text than this is made a gap only some of the time."""
_BLANKED = 0.06
"""The share of words that are hidden, as what lies beyond a fragment's ends will be."""
_MOST_PASSES = 5
"""More would only learn a small text by heart."""
_WARM_UP = 200_000
"""The gaps over which the learning rate rises to its full size."""


class Shape(NamedTuple):
    """The size of a network, and how many gaps it learns from."""

    words: int
    width: int
    hidden: int
    gaps: int


class Sentences(NamedTuple):
    """Sentences end to end."""

    tokens: NDArray[np.uint16]
    sentences: NDArray[np.intp]
    """By token: which sentence it is in."""
    gaps: NDArray[np.intp]


class Trainer:
    """A network in training."""

    def __init__(self, shape: Shape, targets: NDArray[np.float64], rng: np.random.Generator):
        self._rng = rng
        self._inputs = Embeddings(0.1 * rng.standard_normal((shape.words, shape.width), np.float32))
        self._outputs = Embeddings(np.zeros((shape.words, shape.width + 1), np.float32))
        self._hidden = DenseLayer(rng, (len(OFFSETS) + 1) * shape.width + 1, shape.hidden)
        self._output = DenseLayer(rng, shape.hidden, shape.width)
        noise = targets**0.75 / (targets**0.75).sum()
        self._noise = noise.cumsum()
        # With these added to the logits, what is left for the network to learn is the lift.
        self._offsets = np.log((targets + TINY) / (_NOISE_WORDS * noise + TINY), dtype=np.float32)

    def learn(self, batch: Sentences, pace: float) -> None:
        """One step of gradient descent. Each `to_x` is the slope of the loss in `x`."""
        tokens, sentences, gaps = batch
        shown = (self._rng.random((len(tokens), 1)) > _BLANKED).astype(np.float32)
        vectors = self._inputs.vectors[tokens] * shown
        members = (sentences == np.arange(sentences[-1] + 1)[:, None]).astype(np.float32)
        weights = topic_weights(np.bincount(sentences)[sentences[gaps]])
        topics = ((members @ vectors)[sentences[gaps]] - vectors[gaps]) * weights
        seen = features(vectors[gaps[:, None] + OFFSETS], topics)
        active = np.maximum(seen @ self._hidden.weights, 0)

        to_wanted = self._contrast(active @ self._output.weights + topics, tokens[gaps], pace)
        to_active = (to_wanted @ self._output.weights.T) * (active > 0)
        to_seen = to_active @ self._hidden.weights[:-1].T
        *to_neighbours, to_topics = np.split(to_seen, len(OFFSETS) + 1, axis=1)
        to_topics = (to_topics + to_wanted) * weights
        to_vectors = (members[:, gaps] @ to_topics)[sentences]
        to_vectors[gaps] -= to_topics
        for offset, slopes in zip(OFFSETS, to_neighbours, strict=True):
            to_vectors[gaps + offset] += slopes

        self._hidden.descend(seen.T @ to_active, pace)
        self._output.descend(active.T @ to_wanted, pace)
        self._inputs.descend(tokens, to_vectors * shown, pace)

    def finished(self) -> Cloze:
        """The network, rounded so that it compresses."""
        inputs, input_scales = _as_bytes(self._inputs.vectors)
        outputs, output_scales = _as_bytes(self._outputs.vectors[:, :-1])
        scales = np.column_stack([input_scales, output_scales, self._outputs.vectors[:, -1]])
        floats = scales, self._hidden.weights, self._output.weights
        return Cloze(inputs, outputs, *(f.astype(np.float16).astype(np.float32) for f in floats))

    def _contrast(self, wanted: Floats, right: NDArray[np.uint16], pace: float) -> Floats:
        """Draw the right words toward what is wanted and push noise away; return its own slope."""
        wanted = np.column_stack([wanted, np.ones(len(wanted), np.float32)])
        wrong = self._noise.searchsorted(self._rng.random(_NOISE_WORDS) * self._noise[-1])
        rights, wrongs = self._outputs.vectors[right], self._outputs.vectors[wrong]
        missed = _sigmoid(np.vecdot(wanted, rights) + self._offsets[right])[:, None] - 1
        fooled = _sigmoid(wanted @ wrongs.T + self._offsets[wrong])
        slopes = np.concatenate([missed * wanted, fooled.T @ wanted])
        self._outputs.descend(np.concatenate([right, wrong]), slopes, pace)
        return np.asarray(missed * rights + fooled @ wrongs)[:, :-1]


def train_cloze(text: NDArray[np.uint16], shape: Shape, report: Callable[[float], None]) -> Cloze:
    """Learn from a text of tokens. `report` hears what share of the work is done."""
    rng = np.random.default_rng(0)
    text = np.where(text < shape.words, text, RARE)
    counts = np.bincount(text, minlength=shape.words)
    chances = np.minimum(1, np.sqrt(_COMMON * len(text) / counts.clip(min=1)))
    chances[RARE + 1 : FIRST_WORD] = 0
    trainer = Trainer(shape, counts * chances / (counts @ chances), rng)
    done, total = 0, min(shape.gaps, _MOST_PASSES * (counts @ chances))
    for batch in _batches(text, chances, rng):
        trainer.learn(batch, pace=min(1.0, 0.01 + done / _WARM_UP, 2 * float(1 - done / total)))
        done += len(batch.gaps)
        if done >= total:
            break
        report(done / total)
    return trainer.finished()


def _batches(
    text: NDArray[np.uint16], chances: NDArray[np.float64], rng: np.random.Generator
) -> Iterator[Sentences]:
    """The sentences in random order, for ever."""
    starts = np.append(np.flatnonzero(text == STOP), len(text))
    lengths = np.diff(starts).clip(max=_LONGEST_SENTENCE)
    while True:
        for chosen in np.array_split(rng.permutation(len(lengths)), len(lengths) // _SENTENCES + 1):
            sentences = np.repeat(np.arange(len(chosen)), lengths[chosen])
            shifts = starts[chosen] - (lengths[chosen].cumsum() - lengths[chosen])
            tokens = text[shifts[sentences] + np.arange(len(sentences))]
            inner = tokens[REACH:-REACH]
            yield Sentences(
                tokens, sentences, REACH + np.flatnonzero(rng.random(len(inner)) < chances[inner])
            )


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))


def _as_bytes(vectors: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Each row as small whole numbers, and their scale. Five bits are plenty."""
    scales = np.abs(vectors).max(axis=1).clip(min=TINY) / 15
    return np.rint(vectors / scales[:, None]).astype(np.int8), scales
