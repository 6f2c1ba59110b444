"""Which of the symbols that are no letters are the full stop, the comma and the apostrophe."""

import re
from dataclasses import replace
from itertools import permutations

from cryptotui.language.model import Model
from cryptotui.puzzle.key import UNKNOWN, Assignment, Key
from cryptotui.solver.search.scoring import score_plain
from cryptotui.solver.solution import Solution

_SAMPLE = 3_000
_USUAL = 0.8
"""A mark stands where its kind does at least this often."""
_ENDS_TEXT = 3.0
"""The log-odds that the mark which ends a text is a stop."""
_ASKED = "\0"


def punctuated(solution: Solution, model: Model) -> Solution:
    """The solution with those three marks in its readings, as far as the text shows them."""
    ciphertext, best = solution.puzzle.ciphertext, solution.best.key
    marks = [symbol for symbol, letter in enumerate(best.letters) if letter == UNKNOWN]
    if not marks:
        return solution
    marks.sort(key=lambda symbol: -ciphertext.counts[symbol])

    def read(*move: Assignment) -> str:
        return model.alphabet.fold(ciphertext.read(best.after(move).letters)[:_SAMPLE])

    def score(move: tuple[Assignment, ...]) -> float:
        text = read(*move)
        return score_plain(text, model) + _ENDS_TEXT * text.endswith(".")

    shown = {symbol: read(Assignment(symbol, _ASKED)) for symbol in marks}
    inside = [Assignment(s, "'") for s in marks if _is_apostrophe(shown[s], model)][:1]
    pauses = [symbol for symbol in marks if _is_pause(shown[symbol])][:2]
    moves = [tuple(map(Assignment, pauses, order)) for order in permutations(".,", len(pauses))]
    found = (*inside, *max(moves, key=score))

    def marked(key: Key) -> Key:
        return key.after(step for step in found if key.letters[step.symbol] == UNKNOWN)

    readings = (replace(reading, key=marked(reading.key)) for reading in solution.readings)
    return replace(solution, readings=tuple(readings))


def _is_pause(text: str) -> bool:
    """Whether the mark follows words, and a space follows it."""
    before = re.findall(rf"(\S){_ASKED}(?={UNKNOWN}?(?:\s|$))", text)
    after_letters = sum(map(str.isalpha, before))
    return len(before) >= _USUAL * text.count(_ASKED) and 2 * after_letters >= len(before) > 0


def _is_apostrophe(text: str, model: Model) -> bool:
    """Whether the words that the mark stands in are words with an apostrophe there."""
    pairs = re.findall(rf"(\w+){_ASKED}(\w+)", text)
    listed = sum(
        after == "S"
        or model.lexicon.log_prob(f"{before}'" + ("" if model.alphabet.elides else after))
        is not None
        for before, after in pairs
    )
    return listed >= _USUAL * text.count(_ASKED) > 0
