"""Which spans of a text a key does not explain. A search sees a sample; this reads every word."""

import numpy as np

from cryptotui.formats.paste.spans import Pieces, Scores, runs, viterbi, words_of
from cryptotui.formats.readability import odds_as_written, word_odds
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.words import cells_in, without_clear

_DEAREST_SWITCH, _TOLLS = 6.0, (0.0, 6.0)
"""So it takes some four words of gibberish in a row. Fewer are misprints, or odd words."""


def unexplained(ciphertext: Ciphertext, key: Key, model: Model) -> tuple[range, ...]:
    """The cells that read as no language under `key`, and are no name or code either."""
    pieces = Pieces(without_clear(ciphertext).read(key.letters), words_of(r"[^\W\d_]"))
    if not pieces.words:
        return ()
    starts, ends = pieces.bounds
    judged = ~cells_in((*ciphertext.names, *ciphertext.codes), len(ciphertext.ids))[starts]

    def gibberish(odds: Scores) -> list[range]:
        if odds.clip(max=0) @ judged > -_TOLLS[1]:
            return []
        scores = np.array([odds * judged, np.zeros(len(odds))])
        return runs(viterbi(scores, pieces.switch_costs.clip(max=_DEAREST_SWITCH), _TOLLS) == 1)

    odds = pieces.scored(lambda words, alone: word_odds(words, model, alone))
    if spans := gibberish(odds):  # It may be a quotation in another language.
        foreign = pieces.scored(lambda words, alone: odds_as_written(words, alone)[0])
        spans = gibberish(np.maximum(odds, foreign - 1))
    return tuple(range(starts[span.start], ends[span.stop - 1]) for span in spans)
