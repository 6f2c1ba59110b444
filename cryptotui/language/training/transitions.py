"""Counting a transition matrix for `cryptotui train`, which refuses what would make a poor one."""

from collections.abc import Iterable

from cryptotui.errors import InputError
from cryptotui.language.alphabet import Language
from cryptotui.language.training.arpa import is_arpa
from cryptotui.language.transitions.matrix import Matrix, count_matrix

# With fewer, the one that is added to each count outweighs the counts themselves.
MIN_LETTERS = 1000


def train_matrix(
    texts: Iterable[str], language: Language, title: str, alphabet: str | None = None
) -> Matrix:
    """As `count_matrix`, given enough running text."""

    def running(text: str) -> str:
        if is_arpa(text):
            raise InputError("a transition matrix is counted from running text, not an ARPA file")
        return text

    matrix = count_matrix(map(running, texts), language, title, alphabet)
    if (letters := matrix.reference_letters or 0) < MIN_LETTERS:
        raise InputError(
            f"the text is too small to learn from: it has {letters:,} letters of "
            f"{language.name}, and a transition matrix needs at least {MIN_LETTERS:,}"
        )
    return matrix
