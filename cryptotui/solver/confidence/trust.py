"""From the readings that a search found to probabilities, a confidence and any warning."""

from bisect import bisect
from dataclasses import replace
from itertools import pairwise
from math import exp
from typing import TYPE_CHECKING

import numpy as np

from cryptotui.language.model import Model
from cryptotui.phrasing import counted, shortened
from cryptotui.puzzle.ciphertext import Ciphertext
from cryptotui.puzzle.cribs import crib_warning, presence
from cryptotui.puzzle.family import SIMPLE
from cryptotui.solver.confidence.coverage import unexplained
from cryptotui.solver.confidence.key_priors import keyword_log_odds, shift_name
from cryptotui.solver.confidence.rerank import patterned_keys, rerank
from cryptotui.solver.search.scoring import tokens_in
from cryptotui.solver.search.search import SHORTEST, Found, Search
from cryptotui.solver.solution import Reading, Solution

if TYPE_CHECKING:
    from cryptotui.solver.confidence.neural.judge import NeuralJudge

# A reading with at least this many unknown words, and this share, may be a sister language.
FOREIGN_WORDS, FOREIGN_SHARE = 5, 0.35
WRONG_CLUE = 25.0
"""The nats that a clue must cost a reading before it is doubted."""
_ODD_WORDS_WITHIN = 5_000
_NEGLIGIBLE = 1e-7
_BEYOND_PRIORS = 70.0
"""No pattern in a key makes up for so many nats."""
_WITH_GIBBERISH, _A_CHAPTER = 0.02, 20_000
"""The chance that a plaintext really has a span of gibberish, which grows with its length."""
_BY_CHANCE = 150
"""The cells that some key may seem to explain in any text."""
_UNFORESEEN, _RARE_SYMBOL = 0.88, 4
"""Homophones that come so seldom can spell anything, so each odd word scales down the trust."""
_UNICITY = 2.0
"""With fewer letters for each symbol, a key costs more than the language can repay."""
_REPEAT = 4
"""A letter is a mere repeat if it has followed the same so many letters before."""
_QUOTED = 30


def verdict(ranked: list[Search], judge: "NeuralJudge | None" = None) -> Solution:
    """The solution of the first search, which did better than the others."""
    search, model = ranked[0], ranked[0].model
    found = _with_cribs(search.readings(patterned_keys(search)), search)
    found = [f for f in found if f.log_likelihood > found[0].log_likelihood - _BEYOND_PRIORS]
    shares = rerank(found, search, judge).tolist()
    weighed = sorted(zip(found, shares, strict=True), key=lambda p: -p[1])
    solution = Solution(
        search.task.puzzle,
        model.language,
        tuple(Reading(f.key, f.log_likelihood, p, f.breaks) for f, p in weighed if p > _NEGLIGIBLE),
        confidence=weighed[0][1],
        steps=sum(other.steps for other in ranked),
        runs=search.runs,
        agreeing=search.agreeing,
    )
    solution = replace(solution, log_odds=search.log_odds + _shift_odds(solution))
    words = _words(solution, model)
    odd = tuple(filter(model.lexicon.is_odd, words))
    if odd or solution.best.breaks or len(solution.puzzle.ciphertext.ids) > _ODD_WORDS_WITHIN:
        gibberish = unexplained(solution.puzzle.ciphertext, solution.best.key, model)
        solution = replace(solution, unexplained=gibberish)
    trust, warning = _trust(ranked, solution, len(odd), len(words))
    if solution.puzzle.family != SIMPLE:
        rare = int((solution.puzzle.ciphertext.counts <= _RARE_SYMBOL).sum())
        trust *= _UNFORESEEN ** min(0.25 + len(odd), rare / _RARE_SYMBOL)
    return replace(solution, confidence=solution.confidence * trust, warning=warning, odd_words=odd)


def is_sparse(ciphertext: Ciphertext) -> bool:
    """Whether its symbols recur too seldom to bear out a homophonic key."""
    return bool(ciphertext.counts.sum() < _UNICITY * len(ciphertext.counts))


def doubting_clues(solution: Solution, clued: Search, unaided: Search) -> Solution:
    """The solution with a warning, if the text reads far better without its clues."""
    symbols, letters = solution.puzzle.ciphertext.symbols, unaided.best.key.letters
    wrong = [f"{symbols[s]}={c}" for s, c in solution.puzzle.clues.items() if letters[s] != c]
    if not (wrong and unaided.convincing and unaided.log_odds > clued.log_odds + WRONG_CLUE):
        return solution
    warning = f"The text reads far better without the clue {' '.join(wrong)}."
    return replace(solution, confidence=0.0, warning=warning)


def _trust(ranked: list[Search], solution: Solution, odd: int, words: int) -> tuple[float, str]:
    """The probability of the first search's hypothesis, and a sentence if that is low."""
    search, name, alphabet = ranked[0], solution.language.name, solution.language.alphabet
    same = (each for each in ranked if each.task.puzzle.ciphertext is solution.puzzle.ciphertext)
    ours, *rivals = (each.prior + each.log_odds for each in same)
    key = solution.best.key
    ours += solution.log_odds - search.log_odds
    # The odds are halved, since unrelated letters are only a sketch of what else a text can be.
    trust = 1 / (1 + sum(exp(min((odds - ours) / 2, 50)) for odds in (0.0, *rivals)))
    if (length := min(search.length, _telling_letters(solution))) < SHORTEST:
        return (
            trust * 0.5 * length / SHORTEST,
            "The text is too short to decide: many readings fit it.",
        )
    explained = len(solution.puzzle.ciphertext.ids) - sum(map(len, solution.unexplained))
    if solution.unexplained and explained > (SHORTEST if trust > 0.5 else _BY_CHANCE):
        chance = _WITH_GIBBERISH * (1 + explained / _A_CHAPTER / len(solution.unexplained))
        return trust * min(chance, 0.5), gibberish_warning(solution)
    if trust < 0.5 or solution.unexplained:
        given = solution.puzzle.clues or solution.puzzle.cribs
        causes = "Check the clues" if given else "It may be another cipher, or another language"
        sentence = f"This does not look like a simple substitution of {name}. {causes}."
        if solution.puzzle.family != SIMPLE:
            sentence = f"No homophonic key was found that reads as {name}. {causes}."
            if is_sparse(solution.puzzle.ciphertext):
                sentence = "The text is too short for so many symbols: many readings fit it."
        return trust * (_WITH_GIBBERISH if solution.unexplained else 1), sentence
    if warning := crib_warning(solution.puzzle, key, alphabet):
        return trust / 2, warning
    if odd >= max(FOREIGN_WORDS, FOREIGN_SHARE * words):
        return trust / 2, f"Many words are not {name}. It may be misspelled, or another language."
    return trust, ""


def _shift_odds(solution: Solution) -> float:
    """What it adds to the evidence if the key is a shift, as there are few to choose from."""
    keyed = (
        solution.best.key,
        solution.puzzle.ciphertext.symbols,
        solution.language.alphabet.letters,
    )
    if solution.puzzle.family != SIMPLE or not shift_name(*keyed):
        return 0.0
    likeliest = max(reading.log_likelihood for reading in solution.readings)
    return keyword_log_odds(*keyed) + solution.log_likelihood - likeliest


def _telling_letters(solution: Solution) -> int:
    """How many letters the reading has, up to a few dozen. A repeat tells nothing new."""
    text = solution.puzzle.ciphertext
    cells = text.ids[:_ODD_WORDS_WITHIN]
    is_letter = np.array([*map(str.isalpha, solution.best.key.letters), False])
    letters = cells[is_letter[cells]].tolist()
    seen: set[tuple[int, ...]] = set()
    for at in range(len(letters)):
        seen.add(tuple(letters[max(0, at - _REPEAT) : at + 1]))
        if len(seen) == SHORTEST:
            break
    return len(seen)


def gibberish_warning(solution: Solution) -> str:
    """Where the first span is that no key explains, and how many more there are."""
    first, *others = solution.gibberish
    quoted = " ".join(solution.plaintext[first.start : first.stop].split())
    quoted = shortened(quoted, _QUOTED)
    more = f", nor {counted(len(others), 'more span')}" if others else ""
    return f"No key explains characters {first.start + 1:,} to {first.stop:,} ({quoted}){more}."


def _words(solution: Solution, model: Model) -> list[str]:
    """The different words of the best reading, but for flags, addresses and clear text."""
    ciphertext, best = solution.puzzle.ciphertext, solution.best
    cells = list(ciphertext.read(best.key.letters)[:_ODD_WORDS_WITHIN])
    for span in (*ciphertext.codes, *ciphertext.clear):
        # Without spaces, only the reading shows where the prefix before a flag's brace begins.
        has_prefix = best.breaks and ciphertext.template[span.start] == "{"
        start = (0, *best.breaks)[bisect(best.breaks, span.start)] if has_prefix else span.start
        cells[start : span.stop] = " " * len(cells[start : span.stop])
    edges = (0, *best.breaks[: bisect(best.breaks, len(cells))], len(cells))
    text = " ".join("".join(cells[a:b]) for a, b in pairwise(edges))
    words = dict.fromkeys(tokens_in(text, model))
    if len(ciphertext.ids) > _ODD_WORDS_WITHIN and words:
        words.popitem()  # It may have been cut short.
    return [word for word in words if word[0].isalpha()]


def _with_cribs(found: list[Found], search: Search) -> list[Found]:
    """The readings that have each crib as fully as any does."""
    puzzle, alphabet = search.task.puzzle, search.model.alphabet
    for crib in puzzle.cribs:
        hows = [presence(crib, puzzle, f.key, alphabet) for f in found]
        found = [f for f, how in zip(found, hows, strict=True) if how == max(hows)]
    return found
