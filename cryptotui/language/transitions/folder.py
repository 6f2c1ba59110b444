"""A transition matrix as a model folder.

Format 1 has counts over the letters and a boundary. Any other matrix is of format 2, which adds
its whole alphabet and its probabilities, and may lack counts.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from cryptotui.errors import InputError
from cryptotui.language import store
from cryptotui.language.transitions.symbols import SPACE, checked_symbols
from cryptotui.language.transitions.values import smoothed

if TYPE_CHECKING:
    from cryptotui.language.transitions.matrix import Matrix

KIND = "classic"


def write_matrix(path: Path, matrix: Matrix) -> None:
    """Write `matrix` in the oldest format that can hold it."""
    header = {"title": matrix.title, **store.language_header(matrix.language)}
    arrays: store.Arrays = {} if matrix.counts is None else {"counts": matrix.counts}
    if not (
        matrix.counts is not None
        and matrix.merges_spaces
        and matrix.alphabet == matrix.language.alphabet.letters + SPACE
        and np.array_equal(matrix.probabilities, smoothed(matrix.counts, 1))
    ):
        header |= {"format": 2, "alphabet": matrix.alphabet, "merges_spaces": matrix.merges_spaces}
        arrays["probabilities"] = matrix.probabilities
    store.write_folder(path, KIND, header, arrays)


def read_matrix(path: Path) -> dict[str, Any]:
    """The fields of the matrix in a folder."""
    header, arrays = store.read_folder(path, KIND)
    # Copies, so that the folder can be replaced while the matrix is in use.
    arrays = {name: np.array(array) for name, array in arrays.items()}
    try:
        language, is_first = store.language_of(header), header["format"] == 1
        alphabet = language.alphabet.letters + SPACE if is_first else header["alphabet"]
        fields = {
            "alphabet": checked_symbols(alphabet),
            "language": language,
            "title": str(header["title"]),
            "merges_spaces": is_first or bool(header["merges_spaces"]),
        }
        counts, given = arrays.get("counts"), arrays["counts" if is_first else "probabilities"]
    except (KeyError, TypeError, AttributeError, InputError) as error:
        raise store.damaged(path, f"{store.HEADER} has no valid {error}") from error
    for name, array in arrays.items():
        kind = np.int64 if name == "counts" else np.float64
        fits = array.shape == (len(alphabet), len(alphabet)) and array.dtype == kind
        if not (fits and np.isfinite(array).all() and array.min() >= 0):
            raise store.damaged(path, f"its {name} do not fit its alphabet")
    return fields | {"counts": counts, "probabilities": smoothed(given, 1) if is_first else given}
