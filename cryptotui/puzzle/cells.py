"""From printed ciphertext to cells."""

import re

import numpy as np

from cryptotui.errors import InputError
from cryptotui.puzzle.ciphertext import LOWER, MARK, UPPER, Ciphertext, Spacing
from cryptotui.puzzle.options import Script


def read_ciphertext(
    text: str, spacing: Spacing | None = None, script: Script | None = None
) -> Ciphertext:
    """The cells of `text`, all of which is ciphertext. What is not given is worked out."""
    import regex

    text = " ".join(text.split())
    if spacing is None:
        groups = text.split()[:-1]
        spacing = Spacing.NONE if all(len(group) == 5 for group in groups) else Spacing.WORDS
    if spacing is Spacing.NONE:
        text = text.replace(" ", "")
    lettered = re.search(r"[^\W\d_]", text)
    cells = regex.findall(r"\X", text)
    chosen = [c.isalpha() if lettered else c not in " .,;:!?'\"-" for c in cells]
    if spacing is Spacing.ENCIPHERED:
        chosen = [c or cell == " " for c, cell in zip(chosen, cells, strict=True)]
    symbols = sorted({cell.upper() for cell, c in zip(cells, chosen, strict=True) if c})
    if not symbols:
        raise InputError("the text has no letters or other symbols to solve")
    pairs = list(zip(cells, chosen, strict=True))
    ids = [symbols.index(cell.upper()) if c else MARK for cell, c in pairs]
    template = "".join((LOWER if cell.islower() else UPPER) if c else cell[0] for cell, c in pairs)
    return Ciphertext(tuple(symbols), np.array(ids, dtype=np.int16), template, spacing)
