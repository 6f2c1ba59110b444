"""`cryptotui.solve()`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from cryptotui.engines import choose_engine
from cryptotui.errors import InputError
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.reader import read_puzzle
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.solution import Alternative, Solution

__all__ = ["Alternative", "InputError", "Solution", "solve"]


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
        text: One puzzle, in any layout that `cryptotui solve` reads.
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
    task = Task(read_puzzle(text, options), seed=seed)
    return finish(choose_engine(engine, model, lang).search(task))
