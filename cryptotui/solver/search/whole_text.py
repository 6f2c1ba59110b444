"""From a key that was found on a sample without spaces to readings of the whole text.

The sample was cut blindly, in mid-word, and a string that is no word can hide in such a cut.
Once a key shows the words, each rare symbol is chosen again, among whole words that hold it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.sampling import Sampling
from cryptotui.solver.search.codes import with_prefix
from cryptotui.solver.search.passage import prose_cells
from cryptotui.solver.search.search import Found
from cryptotui.solver.search.segmenter import NO_SYMBOLS, Segmenter

RARE_SYMBOLS = 10
_AROUND_RARE = Sampling(opening=40, occurrences=16, context=2, whole=100)
_SETTLING_WIDTH, _WHOLE_WIDTH = 60, 4
_LONGEST_PIECE, _AROUND_SEAM = 250_000, 100
# No space is put after the first of these, or before the second.
_OPEN, _CLOSED = " \n([<«¿¡", " \n)]>».,;:!?{"


class WholeText:
    """A text as one key divides it."""

    def __init__(self, segmenter: Segmenter, key: Key) -> None:
        self._segmenter = segmenter
        self.ciphertext = text = segmenter.ciphertext
        """With the prefix of each flag, which only a reading shows, among its codes."""
        self._divided = self._divide(key)
        lexicon = segmenter.model.lexicon
        codes = tuple(with_prefix(code, text, self._divided, lexicon) for code in text.codes)
        if codes != text.codes:
            self.ciphertext = replace(text, codes=codes)
            self._divided = self._divide(key)
        prose = prose_cells(self.ciphertext)
        counts = np.bincount(text.ids[prose], minlength=len(text.symbols))
        self.outside = np.flatnonzero(counts == 0)
        """The symbols that only codes have."""
        self._rare = np.argsort(counts, kind="stable")[: RARE_SYMBOLS + len(self.outside)]
        self.sample = self._whole_words(prose)
        """The cells by which readings are compared."""

    def readings(self, rivals: Iterable[Key], guesses: Sequence[Key]) -> list[Found]:
        """The best choices for the rare symbols, and then the readings of these other keys."""
        read, key, rare = self._segmenter.read, self._divided.key, set(self._rare.tolist())
        found = read(self.sample, key, self._rare, _SETTLING_WIDTH)
        for rival in rivals:
            if rival == key or any(symbol not in rare for symbol, _ in key.move_to(rival)):
                found += read(self.sample, rival, self.outside)
        found += [reading for guess in guesses for reading in read(self.sample, guess)]
        best, *_ = found = sorted(found, key=lambda reading: -reading.log_likelihood)
        same = all(symbol in self.outside for symbol, _ in key.move_to(best.key))
        whole = self._divided if same else self._divide(best.key)
        distinct: dict[Key, Found] = {}
        for reading in found:
            distinct.setdefault(reading.key, reading)
        return [self._extended(reading, best, whole) for reading in distinct.values()]

    def _divide(self, key: Key) -> Found:
        """The prose under `key`, read afresh after each code and each span of clear text."""
        text, prose = self.ciphertext, prose_cells(self.ciphertext)
        cuts = prose.searchsorted(sorted(span.start for span in (*text.codes, *text.clear)))
        seams = self._seams(prose, key)
        runs = [run for run in np.split(prose, sorted([*cuts, *seams])) if len(run)]

        def read(run: NDArray[np.intp]) -> Found:
            # Threads cannot share a memo.
            segmenter = self._segmenter.afresh() if seams else self._segmenter
            return segmenter.read(run, key, NO_SYMBOLS, _WHOLE_WIDTH)[0]

        parts = _side_by_side(read, runs) if seams else [*map(read, runs)]
        breaks = around_spans(set(prose[seams].tolist()).union(*(p.breaks for p in parts)), text)
        return Found(sum(part.log_likelihood for part in parts), key, breaks)

    def _seams(self, prose: NDArray[np.intp], key: Key) -> list[int]:
        """Word breaks that part a very long text into equal pieces, whatever the machine."""
        seams: list[int] = []
        if len(prose) > _LONGEST_PIECE:
            pieces = 2 * -(-len(prose) // (2 * _LONGEST_PIECE))
            for place in range(1, pieces):
                middle = len(prose) * place // pieces
                window = prose[middle - _AROUND_SEAM : middle + _AROUND_SEAM]
                breaks = self._segmenter.read(window, key)[0].breaks
                seams += prose.searchsorted(breaks[len(breaks) // 2 :][:1]).tolist()
        return seams

    def _whole_words(self, prose: NDArray[np.intp]) -> NDArray[np.intp]:
        ids = tuple(self.ciphertext.ids[prose].tolist())
        is_edge = np.zeros(len(prose) + 1, np.bool_)
        is_edge[[0, -1]] = is_edge[prose.searchsorted(self._divided.breaks)] = True
        edges = np.flatnonzero(is_edge)
        words = [ids[start:stop] for start, stop in pairwise(edges.tolist())]
        return prose[_AROUND_RARE.of_words(words, self._rare.tolist()).repeat(np.diff(edges))]

    def _extended(self, found: Found, best: Found, whole: Found) -> Found:
        """A reading of the sample as one of the whole text, by how it differs from the best."""
        ours, theirs, breaks = set(found.breaks), set(best.breaks), whole.breaks
        if ours != theirs:
            breaks = around_spans({*breaks} - (theirs - ours) | (ours - theirs), self.ciphertext)
        behind = best.log_likelihood - found.log_likelihood
        return Found(whole.log_likelihood - behind, found.key, breaks)


def _side_by_side(
    read: Callable[[NDArray[np.intp]], Found], runs: Sequence[NDArray[np.intp]]
) -> list[Found]:
    """The beam releases the interpreter, so each core can take a run."""
    from multiprocessing.pool import ThreadPool

    with ThreadPool() as pool:
        return pool.map(read, runs)


def around_spans(breaks: set[int], text: Ciphertext) -> tuple[int, ...]:
    """These breaks, with one on either side of each code or clear span, and none inside it."""
    for span in (*text.codes, *text.clear):
        breaks.difference_update(range(span.start, span.stop + 1))
        breaks.update(at for at in (span.start, span.stop) if _wants_space(text.template, at))
    return tuple(sorted(breaks))


def _wants_space(template: str, at: int) -> bool:
    """Whether a space belongs before this cell, where a span meets the text around it."""
    return 0 < at < len(template) and template[at - 1] not in _OPEN and template[at] not in _CLOSED
