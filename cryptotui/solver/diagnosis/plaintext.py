"""The keys of a Vigenère or a Beaufort, judged by the words that they give."""

import re
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from cryptotui.formats.paste.cells import Notation
from cryptotui.formats.paste.names import with_names_and_codes, without_codes
from cryptotui.formats.paste.spans import SplitText, runs, viterbi, words_of
from cryptotui.formats.paste.tokens import in_groups
from cryptotui.formats.readability import odds_as_written, word_odds
from cryptotui.language.alphabet import code_points
from cryptotui.language.model import Model
from cryptotui.puzzle.breaks import length_log_prob
from cryptotui.puzzle.ciphertext import WORD, Spacing
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import CLEAR
from cryptotui.solver.confidence.coverage import unexplained
from cryptotui.solver.diagnosis.flags import with_flags
from cryptotui.solver.diagnosis.specimen import SAMPLE, Specimen, located
from cryptotui.solver.diagnosis.urns import earlier
from cryptotui.solver.diagnosis.vigenere import ORDER, Keyed
from cryptotui.solver.engine import Task
from cryptotui.solver.search.constraints import constrain
from cryptotui.solver.search.passage import prose_cells
from cryptotui.solver.search.scoring import score_plain, tokens_in
from cryptotui.solver.search.segmenter import Segmenter
from cryptotui.solver.search.whole_text import WholeText
from cryptotui.solver.solution import Reading, Solution

_WITHIN, _MOST_RIVALS = 14.0, 24
"""The nats by 4-grams within which a key is worth judging by words, and how many are."""
_OF_ALL_RIVALS = 6_000
"""The most letters that are judged by words, over all the rivals together."""
_DEAREST_SWITCH, _CLEAR_TOLL, _LONGEST_LABELLED = 4.0, 2.0, 50_000
"""Costs so low that one long word, or two short ones, can be found clear; and how far to look."""
_LOOSENING, _FIRM, _LOOSE, _ODD = 4.0, 4.5, 2.3, 3.1
"""A logistic fit to 950 generated texts, with 3 to 11 letters for each of the key's."""
_HEADING, _HEADING_LETTERS = 0.8, 20
"""A line that is no part of the ciphertext is shorter than this share of the longest, and than
so many letters. Longer gibberish may be a message under another key, and must not be dropped."""


class Worded(NamedTuple):
    """A key, with its reading as words."""

    keyed: Keyed
    spacing: Spacing
    log_likelihood: float
    """Of the letters that the key's scheme scores."""

    @property
    def evidence(self) -> float:
        """Its log-odds against random letters, with the key paid for."""
        scheme = self.keyed.scheme
        random = -scheme.is_prose.sum() * np.log(len(scheme.letters))
        return float(self.keyed.prior + self.log_likelihood - random)


def by_words(found: list[Keyed], specimen: Specimen) -> list[Worded]:
    """The best keys and their neighbours, the likeliest first. No two read alike."""
    best = found[0]
    near = sorted([*found, *best.neighbours(_WITHIN)], key=lambda keyed: -keyed.evidence)
    texts: dict[str, Keyed] = {}
    for keyed in near[: 4 * _MOST_RIVALS]:
        if keyed.evidence > best.evidence - _WITHIN:
            texts.setdefault(_scored_text(keyed, specimen), keyed)
    most = min(_MOST_RIVALS, _OF_ALL_RIVALS // len(best.scheme.ids))
    spacing = _spacing(next(iter(texts)), best.scheme.model)
    worded = [
        Worded(keyed, spacing, _log_likelihood(text, spacing, keyed.scheme.model))
        for text, keyed in list(texts.items())[:most]
    ]
    return sorted(worded, key=lambda each: -each.evidence)


def plain_solution(worded: Worded, specimen: Specimen) -> Solution:
    """The whole plaintext, as the solution of a puzzle in which each letter stands for itself."""
    model, (text, sureness, flags) = worded.keyed.scheme.model, with_flags(worded.keyed, specimen)
    puzzle, key = _as_puzzle(text, model, worded.spacing)
    breaks: tuple[int, ...] = ()
    if worded.spacing is Spacing.NONE:
        breaks = WholeText(_segmenter(puzzle, model), key).readings([], [])[0].breaks
    reading = Reading(key, worded.log_likelihood, 1.0, breaks)
    gibberish = unexplained(puzzle.ciphertext, key, model)
    for flag in flags:
        cells = _cells(text, flag, puzzle)
        if not any(cells.start < span.stop and span.start < cells.stop for span in gibberish):
            gibberish = tuple(sorted([*gibberish, cells], key=lambda span: span.start))
    found = Solution(puzzle, model.language, (reading,), sureness, unexplained=gibberish)
    words = dict.fromkeys(tokens_in(without_codes(found.plaintext[:SAMPLE]), model))
    whole = list(words)[: -1 if len(found.plaintext) > SAMPLE else None]
    odd = tuple(word for word in whole if word[0].isalpha() and model.lexicon.is_odd(word))
    return replace(found, odd_words=odd)


def key_probability(keyed: Keyed, odd_words: int) -> float:
    """The probability that no letter of a key is wrong, where several may be wrong together.

    Its neighbours alone cannot show that. But such a key has many that read nearly as well, and
    it leaves odd words.
    """
    scheme = keyed.scheme
    gains = np.array([scheme.gains(keyed.key, phase) for phase in range(scheme.period)], float)
    gains[np.arange(scheme.period), keyed.key] = -inf
    looseness = np.logaddexp.reduce(gains.ravel() / _LOOSENING)
    log_odds = _FIRM - _LOOSE * looseness - _ODD * np.log1p(odd_words)
    return float(np.exp(-np.logaddexp(0, -log_odds)))


def clear_spans(keyed: Keyed, specimen: Specimen) -> list[range]:
    """The words that read far better as they stand than under the key."""
    printed = specimen.printed[:_LONGEST_LABELLED]
    ours, theirs = (
        SplitText(text, words_of(r"[^\W\d_]")) for text in (printed, keyed.deciphered(printed))
    )
    if keyed.scheme.is_reversed or not np.array_equal(ours.bounds, theirs.bounds):
        return []
    scores = [
        theirs.scored(lambda words, alone: word_odds(words, keyed.scheme.model, alone)),
        ours.scored(lambda words, alone: odds_as_written(words, alone)[0]),
        np.zeros(len(ours.words)),  # Or they are neither.
    ]
    costs = ours.switch_costs.clip(max=_DEAREST_SWITCH)
    spans = runs(viterbi(np.array(scores), costs, (0.0, _CLEAR_TOLL, 0.0)) == 1)
    return [range(ours.bounds[0, span.start], ours.bounds[1, span.stop - 1]) for span in spans]


def enciphered_lines(keyed: Keyed, specimen: Specimen) -> tuple[int, int]:
    """The first line that the key reads, and the end: a heading can look like ciphertext."""
    scheme, count = keyed.scheme, specimen.printed.count("\n") + 1
    at = located(specimen.opening, scheme.letters)[0][: len(scheme.ids)]
    lines = (code_points(specimen.opening) == ord("\n")).cumsum()[at]
    odds = np.bincount(lines, scheme.odds_along(keyed.key) * (earlier(lines) >= ORDER - 1), count)
    sizes = np.bincount(lines, minlength=count)
    is_aside = (odds <= 0) & (sizes > 0) & (sizes < min(_HEADING * sizes.max(), _HEADING_LETTERS))
    kept = np.flatnonzero(~is_aside & (sizes > 0))
    if not len(kept):
        return 0, count
    start = int(kept[0]) if is_aside[: kept[0]].any() else 0
    # A short last line may be nulls, or a name. It is the ciphertext's unless it stands apart.
    is_apart = is_aside[kept[-1] :].any() and not sizes[kept[-1] + 1]
    return start, int(kept[-1]) + 1 if is_apart and len(specimen.ids) < SAMPLE else count


def _scored_text(keyed: Keyed, specimen: Specimen) -> str:
    """The opening, as far as its letters were scored, and without any flag."""
    scheme = keyed.scheme
    text = keyed.deciphered(specimen.opening)
    at, _ = located(text, scheme.letters)
    chars = list(text[: at[len(scheme.ids)]] if len(at) > len(scheme.ids) else text)
    for place in at[np.flatnonzero(~scheme.is_prose)].tolist():
        chars[place] = ""
    return re.sub(f"[{{}}_{CLEAR}]+", " ", "".join(chars[:: -1 if scheme.is_reversed else 1]))


def _cells(text: str, span: range, puzzle: Puzzle) -> range:
    """The cells of some characters of its text, of which it may have dropped spaces."""
    template = puzzle.ciphertext.template
    kept = [at for at, char in enumerate(template) if not char.isspace()]
    first, last = (len("".join(text[:at].split())) for at in (span.start, span.stop - 1))
    return range(kept[min(first, len(kept) - 1)], kept[min(last, len(kept) - 1)] + 1)


def _spacing(text: str, model: Model) -> Spacing:
    """Printed spaces are believed if most of what they enclose is words."""
    words = [word for word in tokens_in(text, model) if word[0].isalpha()]
    known = sum(len(word) for word in words if model.lexicon.log_prob(word) is not None)
    are_words = 2 * known > sum(map(len, words)) and not in_groups(text.split())
    return Spacing.WORDS if are_words else Spacing.NONE


def _log_likelihood(text: str, spacing: Spacing, model: Model) -> float:
    """Of the letters alone: printed spaces are given, under this hypothesis as under any."""
    if spacing is Spacing.WORDS:
        lengths = sum(length_log_prob(len(word)) for word in WORD.findall(text))
        return score_plain(text, model) - lengths
    puzzle, key = _as_puzzle(text, model, spacing)
    found = _segmenter(puzzle, model).read(prose_cells(puzzle.ciphertext), key)
    return found[0].log_likelihood if found else -inf


def _as_puzzle(text: str, model: Model, spacing: Spacing) -> tuple[Puzzle, Key]:
    letters = model.alphabet.letters
    tokens = Notation().tokens(text)
    cells = Notation(f"[{letters}{letters.lower()}]", spacing).cells(tokens, keep_lines=True)
    return Puzzle(with_names_and_codes(cells, tokens.text, True)), Key("".join(cells.symbols))


def _segmenter(puzzle: Puzzle, model: Model) -> Segmenter:
    task = Task(puzzle, fixed=dict(enumerate(puzzle.ciphertext.symbols)))
    return Segmenter(puzzle.ciphertext, model, constrain(task, model.language, Spacing.NONE))
