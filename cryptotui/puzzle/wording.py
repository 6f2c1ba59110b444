"""A solved puzzle's sentence, as it would be printed."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import pairwise

from cryptotui.language.alphabet import Language
from cryptotui.language.casing import sentence_case
from cryptotui.puzzle.ciphertext import LOWER, UPPER, Ciphertext
from cryptotui.puzzle.words import without_clear

LONGEST = 1000
"""The characters of a text that the end of a game has any room for."""


def wording_of(
    ciphertext: Ciphertext,
    letters: Sequence[str],
    language: Language,
    breaks: Sequence[int] = (),
    corrections: Mapping[int, str] | None = None,
    mid_sentence: bool = False,
) -> str:
    """The start of a reading, with its breaks. It keeps the ciphertext's case, if that has any."""
    cells = list(ciphertext.read(letters)[:LONGEST])
    for cell, letter in (corrections or {}).items():
        if cell < len(cells):
            cells[cell] = letter.lower() if cells[cell].islower() else letter
    cuts = [cell for cell in breaks if cell < len(cells) and " " not in cells[cell - 1 : cell + 1]]
    text = " ".join("".join(cells[start:end]) for start, end in pairwise([0, *cuts, len(cells)]))
    if not {UPPER, LOWER} <= set(without_clear(ciphertext).template):

        def places(spans: Sequence[range]) -> set[int]:
            return {c + bisect(cuts, c) for span in spans for c in span[:LONGEST] if c < len(cells)}

        kept = places([*ciphertext.clear, *ciphertext.codes])
        text = sentence_case(text, language, places(ciphertext.names), kept, mid_sentence)
    return " ".join(text.split()) + ("…" if len(ciphertext.ids) > LONGEST else "")
