"""A search as a series of ever better readings."""

from collections.abc import Generator, Iterator
from contextlib import closing
from math import inf

from cryptotui.solver.engine import Progress
from cryptotui.solver.solution import Reading, Solution

UNJUDGED = "The search has not finished, so this reading has not been judged."


def better_readings(search: Generator[Progress, None, list[Solution]]) -> Iterator[Solution]:
    """Each reading that is likelier than all before it, and then the search's answer."""
    record, size, shown = -inf, 0, ""
    with closing(search):
        while True:
            try:
                progress = next(search)
            except StopIteration as end:
                yield Solution.of_parts(end.value)
                return
            if progress.puzzle is None or progress.language is None:
                continue
            # A part of the text is likelier than the whole, and no better for that.
            letters = int(progress.puzzle.ciphertext.counts.sum())
            size = size or letters
            if letters < size or progress.log_likelihood <= record:
                continue
            record = progress.log_likelihood
            readings = (Reading(progress.best, record, 1.0, progress.breaks),)
            draft = Solution(
                progress.puzzle, progress.language, readings, 0.0, UNJUDGED, steps=progress.steps
            )
            if draft.plaintext != shown:
                shown = draft.plaintext
                yield draft
