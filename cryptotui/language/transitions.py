"""The classic engine's model of a language: how often each letter follows each other one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language import store
from cryptotui.language.alphabet import ENGLISH, Alphabet, Language
from cryptotui.language.training.arpa import is_arpa

KIND = "classic"
SHIPPED = ("war-and-peace", "alice")
"""The names of the matrices that come with the program, the default first."""
BOUNDARY = "_"
"""How the class of everything that is not a letter is labelled."""
# With fewer, the one that is added to each count outweighs the counts themselves.
MIN_LETTERS = 1000


@dataclass(frozen=True, eq=False)
class Matrix:
    """Transitions between classes: the letters, then one boundary class for everything else."""

    language: Language
    title: str
    """What the reference text is called."""
    counts: NDArray[np.int64]
    """How often the reference has the column's class straight after the row's."""

    @property
    def labels(self) -> str:
        """A character for each class."""
        return self.language.alphabet.letters + BOUNDARY

    @property
    def letters(self) -> int:
        """How many letters the reference text has."""
        return int(self.counts[:-1].sum())

    @cached_property
    def probabilities(self) -> NDArray[np.float64]:
        """P(column | row): one is added to each count, and then each row is normalised."""
        return shares(self.counts + 1)

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        """What each transition adds to a log-likelihood. A run of boundaries counts once."""
        scores = np.log(self.probabilities)
        scores[-1, -1] = 0.0
        return scores

    @property
    def entropy(self) -> float:
        """What a transition of the reference text itself costs on average, in nats."""
        return float(-(self.counts * self.scores).sum() / max(self.counts.sum(), 1))

    def log_likelihood(self, text: str) -> float:
        """The sum of the log transition probabilities, with a boundary before and after."""
        return float((count_transitions(text, self.language.alphabet) * self.scores).sum())

    def save(self, path: Path) -> None:
        """Write the matrix as a model folder."""
        header = {"title": self.title, **store.language_header(self.language)}
        store.write_folder(path, KIND, header, {"counts": self.counts})


def classes_of(text: str, alphabet: Alphabet) -> NDArray[np.uint8]:
    """The class of each character of `text`, once it is folded into the alphabet."""
    return np.minimum(alphabet.encode(alphabet.fold(text)), len(alphabet))


def count_pairs(sequence: NDArray[np.integer], size: int) -> NDArray[np.int64]:
    """How often each number below `size` follows each other one."""
    pairs = sequence[:-1].astype(np.intp) * size + sequence[1:]
    return np.bincount(pairs, minlength=size * size).astype(np.int64).reshape(size, size)


def count_transitions(text: str, alphabet: Alphabet) -> NDArray[np.int64]:
    """The transitions of `text`, with a boundary before and after it."""
    counts = count_pairs(classes_of(f" {text} ", alphabet), len(alphabet) + 1)
    counts[-1, -1] = 0
    return counts


def shares(counts: NDArray[np.number]) -> NDArray[np.float64]:
    """Each count as a share of its row. An empty row stays empty."""
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), np.float64)


def train_matrix(texts: Iterable[str], language: Language, title: str) -> Matrix:
    """The matrix of some reference texts, each with a boundary before and after it."""
    counts = count_transitions("", language.alphabet)
    for text in texts:
        if is_arpa(text):
            raise InputError("a transition matrix is counted from running text, not an ARPA file")
        counts += count_transitions(text, language.alphabet)
    matrix = Matrix(language, title, counts)
    if matrix.letters < MIN_LETTERS:
        raise InputError(
            f"the text is too small to learn from: it has {matrix.letters:,} letters of "
            f"{language.name}, and a transition matrix needs at least {MIN_LETTERS:,}"
        )
    return matrix


def load_matrix(source: str | Path | None = None, language: str | None = None) -> Matrix:
    """A shipped matrix by name, or the one in a folder. By default, that of War and Peace."""
    if source is None and language not in (None, ENGLISH.code):
        raise InputError(
            f"the classic engine comes with English matrices only: make one for {language} with "
            "`cryptotui train --engine classic`, and give it as --model"
        )
    source = source or SHIPPED[0]
    path = store.DATA / source if str(source) in SHIPPED else Path(source)
    header, arrays = store.read_folder(path, KIND)
    try:
        matrix = Matrix(store.language_of(header), str(header["title"]), arrays["counts"])
        size = len(matrix.labels)
    except (KeyError, TypeError, AttributeError) as error:
        raise store.damaged(path, f"{store.HEADER} has no valid {error}") from error
    counts = matrix.counts
    if counts.shape != (size, size) or counts.dtype != np.int64 or counts.min() < 0:
        raise store.damaged(path, "its counts do not fit its alphabet")
    return matrix
