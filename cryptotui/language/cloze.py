"""A small network that judges how well a word fills a gap, from both sides and the whole sentence.

Trigrams cannot tell HOPE from HOME by a clue four words away. This can, a little, and it is
asked only about the words on which the best readings disagree.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.language.tables import RARE

Floats = NDArray[np.float32]
REACH = 3
"""The network sees this many tokens on either side in order, and the rest only as a topic."""
OFFSETS = np.array([offset for offset in range(-REACH, REACH + 1) if offset])
TOPIC_REACH = 15
"""The tokens on either side that make up the topic."""


class Cloze(NamedTuple):
    """The weights. A token beyond the tables counts as RARE."""

    word_inputs: NDArray[np.int8]
    word_outputs: NDArray[np.int8]
    word_scales: Floats
    """By token: what each of its two rows of bytes is multiplied by, and then its bias."""
    hidden_weights: Floats
    output_weights: Floats

    def lifts(self, gaps: Sequence[tuple[Sequence[int], int]]) -> Floats:
        """log P(token | the others) - log P(token), for each text of tokens and place in it."""
        windows = np.full((len(gaps), 2 * TOPIC_REACH + 1), -1)
        for row, (text, place) in zip(windows, gaps, strict=True):
            nearby = text[max(place - TOPIC_REACH, 0) : place + TOPIC_REACH + 1]
            start = max(TOPIC_REACH - place, 0)
            row[start : start + len(nearby)] = nearby
        windows[windows >= len(self.word_scales)] = RARE
        shown = windows >= 0
        shown[:, TOPIC_REACH] = False
        vectors = self.word_inputs[windows] * (self.word_scales[windows, 0] * shown)[..., None]
        topics = vectors.sum(axis=1) * topic_weights(shown.sum(axis=1) + 1)
        seen = features(vectors[:, TOPIC_REACH + OFFSETS], topics)
        wanted = np.maximum(seen @ self.hidden_weights, 0) @ self.output_weights + topics
        words = windows[:, TOPIC_REACH]
        fits = (wanted * self.word_outputs[words]).sum(axis=1) * self.word_scales[words, 1]
        return np.asarray(fits + self.word_scales[words, 2])


def topic_weights(lengths: NDArray[np.intp]) -> Floats:
    """A column of what each word's vector counts for in the topic, by the sentence's length."""
    return (2 / np.sqrt(lengths)).astype(np.float32)[:, None]


def features(neighbours: Floats, topics: Floats) -> Floats:
    """The input for each gap: its neighbours' vectors in order, its topic, and a one."""
    ones = np.ones((len(topics), 1), np.float32)
    return np.concatenate([neighbours.reshape(len(topics), -1), topics, ones], axis=1)
