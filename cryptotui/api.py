"""`cryptotui.solve()`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from cryptotui.engines import choose_engine
from cryptotui.errors import InputError
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_pack
from cryptotui.solver.engine import finish
from cryptotui.solver.solution import Alternative, Solution
from cryptotui.solver.weighing import is_open, weigh_all

__all__ = ["Alternative", "InputError", "Solution", "solve"]

_MOST_PARTS = 100


def solve(
    text: str,
    *,
    clues: Mapping[str, str] | None = None,
    cribs: Iterable[str] = (),
    no_self: bool = False,
    lang: str | None = None,
    engine: Literal["tempered", "classic"] = "tempered",
    model: str | Path | None = None,
    seed: int = 0,
    as_is: bool = False,
) -> Solution:
    """Solve a simple substitution cipher.

    >>> solve("DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE.").plaintext
    'THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM.'

    Args:
        text: One puzzle, in any layout that `cryptotui solve` reads. If its key changes, the
            solution has `parts`.
        clues: Known letters or words, by their ciphertext: `{"X": "E", "QVW": "THE"}`.
        cribs: Words that the plaintext has somewhere.
        no_self: Whether it is known that no letter stands for itself.
        lang: `en`, `es`, `fr` or `de`. By default it is worked out from the text.
        engine: `classic` is the textbook method, and far less accurate.
        model: The folder of a model made by `cryptotui train`.
        seed: One seed always gives one answer.
        as_is: Take all of `text` as ciphertext, even what reads as a title or as plain language.

    Raises:
        InputError: The text, a clue or the model cannot be used. The message says why.
    """
    options = ReadOptions(
        clues=tuple(f"{cipher}={plain}" for cipher, plain in (clues or {}).items()),
        cribs=(cribs,) if isinstance(cribs, str) else tuple(cribs),
        no_self=no_self,
        as_is=as_is,
    )
    pack = read_pack(text, options)
    sources = [pack.source(index) for index in range(min(len(pack), _MOST_PARTS + 1))]
    if len(pack) > _MOST_PARTS or (len(pack) > 1 and not all(map(is_open, sources))):
        raise InputError(f"the text holds {len(pack)} puzzles, not one")
    return Solution.of_parts(finish(weigh_all(sources, choose_engine(engine, model, lang), seed)))
