"""The textbook model of a language: how likely each symbol is after each other one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from os.path import exists, expanduser, isfile
from pathlib import Path
from typing import Any, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cryptotui.arguments import expect, one_of
from cryptotui.errors import InputError, blaming
from cryptotui.language import store
from cryptotui.language.alphabet import ENGLISH, Language, code_points, from_code_points
from cryptotui.language.transitions.classes import Classes, Ends
from cryptotui.language.transitions.folder import read_matrix, write_matrix
from cryptotui.language.transitions.symbols import SPACE, checked_symbols, labels_of, language_for
from cryptotui.language.transitions.table import read_table, table_of
from cryptotui.language.transitions.values import Numbers, interpreted, smoothed, stationary

FilePath: TypeAlias = str | PathLike[str]

SHIPPED = ("war-and-peace", "alice")
"""The names of the matrices that come with the program, the default first."""


@dataclass(frozen=True, eq=False, repr=False)
class Matrix:
    """A transition matrix. Make one with `from_text`, `from_array`, `from_csv` or `load`."""

    alphabet: str
    """The symbol of each row, and of each column."""
    probabilities: Numbers
    """How likely the column's symbol is, straight after the row's. Each row sums to 1."""
    counts: NDArray[np.int64] | None
    """The pairs that were counted, before smoothing, if they are known."""
    language: Language
    title: str = ""
    """What the reference text is called."""
    merges_spaces: bool = False
    """Whether a run of spaces scores as one, as it does where the space means any non-letter."""

    def __post_init__(self) -> None:
        self.probabilities.flags.writeable = False  # Scores are worked out from them only once.

    @classmethod
    def from_text(
        cls,
        text: str,
        alphabet: Iterable[str] | None = None,
        *,
        smoothing: float = 1.0,
        title: str = "",
    ) -> "Matrix":
        """Count the pairs in a text, as `clean` leaves it, and add `smoothing` to each count.

        The default alphabet is the text's letters without their accents (all of A to Z for a text
        in Latin letters), and a space that stands for any run of other characters.
        """
        expect("text", text, str, "the text itself, a str")
        if isfile(text):  # noqa: PTH113 (Path raises on long names)
            raise InputError(f"text must be the text itself: read the file {text!r} first")
        if alphabet is None:
            from cryptotui.language.training.sources import alphabet_of

            letters, latin = alphabet_of([text]).letters, ENGLISH.alphabet.letters
            language = ENGLISH if set(letters) <= set(latin) else language_for(letters)
            return count_matrix([text], language, title, smoothing=smoothing)
        symbols = checked_symbols(alphabet)
        return count_matrix([text], language_for(symbols), title, symbols, smoothing)

    @classmethod
    def from_array(
        cls,
        values: ArrayLike,
        alphabet: Iterable[str] | None = None,
        *,
        smoothing: float = 1.0,
        transposed: bool | None = None,
        title: str = "",
    ) -> "Matrix":
        """A matrix from counts, probabilities or their logs, in an array or a DataFrame.

        `smoothing` is added to counts alone. `transposed` means that the column comes first, and
        then the row; by default the numbers decide.
        """
        table = table_of(values)
        symbols, numbers = table.labelled(None if alphabet is None else checked_symbols(alphabet))
        probabilities, counts = interpreted(numbers, symbols, smoothing, transposed)
        merges = table.has_boundary and symbols.replace(SPACE, "").isalpha()
        return cls(symbols, probabilities, counts, language_for(symbols), title, merges)

    @classmethod
    def from_csv(
        cls,
        path: FilePath,
        alphabet: Iterable[str] | None = None,
        *,
        smoothing: float = 1.0,
        transposed: bool | None = None,
    ) -> "Matrix":
        """As `from_array`, from a table in a text file, with labels or without."""
        file = _path("path", path)
        table = read_table(file)
        with blaming(str(file)):
            return cls.from_array(
                table, alphabet, smoothing=smoothing, transposed=transposed, title=file.name
            )

    @classmethod
    def load(cls, source: FilePath = SHIPPED[0]) -> "Matrix":
        """`war-and-peace`, `alice`, a folder from `save` or `cryptotui train`, or a CSV file."""
        path = _path("source", source)
        if str(source) in SHIPPED:
            path = store.DATA / path
        elif not exists(path):  # noqa: PTH110
            shipped = " and ".join(SHIPPED)
            raise InputError(f"there is no file or folder {path}, and only {shipped} are shipped")
        return cls.from_csv(path) if path.is_file() else cls(**read_matrix(path))

    def save(self, path: FilePath) -> None:
        """Write a model folder, for `load` or for `--model`."""
        write_matrix(_path("path", path), self)

    @property
    def letters(self) -> str:
        """The alphabet's letters."""
        return "".join(filter(str.isalpha, self.alphabet))

    @property
    def marks(self) -> str:
        """Its digits and punctuation."""
        return "".join(c for c in self.alphabet if not c.isalpha() and c != SPACE)

    @property
    def labels(self) -> str:
        """The alphabet as it is drawn, with a space that can be seen."""
        return labels_of(self.alphabet)

    @property
    def reference_letters(self) -> int | None:
        """How many letters were counted, if that is known."""
        is_letter = [symbol.isalpha() for symbol in self.alphabet]
        return None if self.counts is None else int(self.counts[is_letter].sum())

    @cached_property
    def stationary(self) -> Numbers:
        """Each symbol's share of a long text that the matrix would write."""
        return stationary(self.probabilities)

    @cached_property
    def pairs(self) -> Numbers:
        """Each pair's share of all the pairs in the reference text."""
        if self.counts is None or not self.counts.any():
            return self.stationary[:, None] * self.probabilities
        return np.asarray(self.counts / self.counts.sum())

    @property
    def entropy(self) -> float:
        """What a transition of the reference text costs on average, in nats."""
        return float(-(self.pairs * self.scores()[:-2, :-2]).sum())

    def clean(self, text: str) -> str:
        """`text` in the alphabet alone. Any run of spaces and other characters becomes one space,
        or nothing if the alphabet has none."""
        expect("text", text, str, "a str")
        cleaned = code_points(self.alphabet)[self.classes.merged(text)]
        return from_code_points(cleaned).strip(SPACE)

    def score(self, text: str, *, ends: Ends = "spaces") -> float:
        """The log-likelihood of a text: the sum of the natural logs of its pairs' probabilities.

        With `ends="spaces"` a space is counted before it and after it, and with `"none"` nothing
        is. `"stationary"` adds only the log of the first symbol's stationary probability.
        """
        expect("text", text, str, "a str")
        scores, classes = self.scores(ends), self.classes
        cells = classes.of(text)
        is_gap = cells == classes.gap
        native = np.count_nonzero(~is_gap & (cells != classes.space))
        # Foreign letters cost nothing, so a text of them would get a perfect score.
        if 2 * native < len(text) and sum(map(str.isalpha, text)) > 2 * native:
            raise InputError(f"most of the text's letters are not those of {self.language.name}")
        cells = np.concatenate([[classes.end], cells[classes.counted(is_gap, ends)], [classes.end]])
        return float(scores[cells[:-1], cells[1:]].sum())

    @cached_property
    def classes(self) -> Classes:
        """Turns a text into rows of this matrix."""
        return Classes(self.alphabet, self.language.alphabet)

    def scores(self, ends: Ends = "spaces") -> Numbers:
        """What each pair of classes adds to a log-likelihood."""
        one_of("ends", ends, get_args(Ends))
        if ends not in self._scores:
            self._scores[ends] = self.classes.scores(self.probabilities, self.merges_spaces, ends)
        return self._scores[ends]

    def __getitem__(self, pair: str | tuple[str, str]) -> float:
        """`matrix["QU"]` or `matrix["Q", "U"]`: the probability of the second after the first."""
        written = "".join(map(str, pair)) if isinstance(pair, tuple) else str(pair)
        classes = self.classes.of(written.translate(str.maketrans(self.labels, self.alphabet)))
        if len(classes) != 2 or self.classes.gap in classes:
            raise InputError(f"pair must be two symbols of {self.alphabet!r}, not {pair!r}")
        return float(self.probabilities[classes[0], classes[1]])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.probabilities, dtype, copy=copy)

    def __repr__(self) -> str:
        title = f" from {self.title!r}" if self.title else ""
        return f"<Matrix of {len(self.alphabet)} symbols {self.alphabet!r}{title}>"

    def _repr_svg_(self) -> str:
        from cryptotui.language.transitions.heat import heat_map

        return heat_map(self.probabilities, self.labels, self.title)

    @cached_property
    def _scores(self) -> dict[str, Numbers]:
        """The results of `scores` so far, by `ends`."""
        return {}


def count_pairs(sequence: NDArray[np.integer], size: int) -> NDArray[np.int64]:
    """How often each number below `size` follows each other one."""
    pairs = sequence[:-1].astype(np.intp) * size + sequence[1:]
    return np.bincount(pairs, minlength=size * size).astype(np.int64).reshape(size, size)


def count_matrix(
    texts: Iterable[str],
    language: Language,
    title: str,
    alphabet: str | None = None,
    smoothing: float = 1.0,
) -> Matrix:
    """The matrix of some texts: by default over the language's letters and a boundary."""
    symbols = alphabet or language.alphabet.letters + SPACE
    counts = np.zeros((len(symbols), len(symbols)), np.int64)
    classes = Classes(symbols, language.alphabet)
    for text in texts:
        counts += count_pairs(classes.merged(f" {text} "), len(symbols))
    if not counts.any():
        raise InputError(f"text has no pair of symbols from the alphabet {symbols!r}")
    return Matrix(symbols, smoothed(counts, smoothing), counts, language, title, alphabet is None)


def load_matrix(source: str | Path | None = None, language: str | None = None) -> Matrix:
    """The matrix that `--model` and `--lang` name. By default, that of War and Peace."""
    if source is None and language not in (None, ENGLISH.code):
        raise InputError(
            f"the classic engine comes with English matrices only: make one for {language} with "
            "`cryptotui train --engine classic`, and give it as --model"
        )
    return Matrix.load(source or SHIPPED[0])


def _path(name: str, path: FilePath) -> Path:
    expect(name, path, str | PathLike, "a path")
    return Path(expanduser(path))  # noqa: PTH111 (Path raises on an unknown ~name)
