"""Which spans of a text a key does not explain. A search sees a sample; this reads every word."""

import numpy as np

from cryptotui.formats.paste.spans import Scores, SplitText, runs, viterbi, words_of
from cryptotui.formats.readability import focused, odds_as_written, word_odds
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.words import cells_in, without_clear

_DEAREST_SWITCH, _TOLLS = 6.0, (0.0, 6.0)
"""At these costs, gibberish takes some four words in a row. Fewer are misprints, or odd words."""
_BY_CHANCE, _BEYOND_DOUBT = 0.35, 45.0
"""No key can be made to give gibberish such log-odds a letter, and so many more."""


def unexplained(ciphertext: Ciphertext, key: Key, model: Model) -> tuple[range, ...]:
    """The cells that read as no language under `key`, and are no name or code either."""
    pieces, _, spans = _gibberish(ciphertext, key, model)
    starts, ends = pieces.bounds
    return tuple(range(starts[span.start], ends[span.stop - 1]) for span in spans)


def explains_only_a_part(ciphertext: Ciphertext, key: Key, model: Model) -> bool:
    """Whether `key` reads one span beyond doubt, and leaves another as gibberish."""
    pieces, odds, spans = _gibberish(ciphertext, key, model)
    odds = odds - _BY_CHANCE * np.diff(pieces.bounds, axis=0)[0]
    edges = [edge for span in spans for edge in (span.start, span.stop)]
    return bool(spans) and max(part.sum() for part in np.split(odds, edges)[::2]) > _BEYOND_DOUBT


def _gibberish(
    ciphertext: Ciphertext, key: Key, model: Model
) -> tuple[SplitText, Scores, list[range]]:
    """The words of the reading, the log-odds of each, and the runs of them that are gibberish."""
    reading = without_clear(ciphertext).read(key.letters)
    pieces = SplitText(focused(reading, model, readable=False), words_of(r"[^\W\d_]"))
    exempt = cells_in((*ciphertext.names, *ciphertext.codes), len(ciphertext.ids))
    judged = ~exempt[pieces.bounds[0]]

    def spans_of(odds: Scores) -> list[range]:
        if odds.clip(max=0) @ judged > -_TOLLS[1]:
            return []
        scores = np.array([odds * judged, np.zeros(len(odds))])
        return runs(viterbi(scores, pieces.switch_costs.clip(max=_DEAREST_SWITCH), _TOLLS) == 1)

    odds = pieces.scored(lambda words, alone: word_odds(words, model, alone))
    if spans := spans_of(odds):  # It may be a quotation in another language.
        foreign = pieces.scored(lambda words, alone: odds_as_written(words, alone)[0])
        spans = spans_of(np.maximum(odds, foreign - 1))
    return pieces, odds, spans
