"""From the readings that a search found to probabilities, a confidence and any warning."""

from dataclasses import replace
from itertools import pairwise
from math import exp

from cryptotui.language.model import Model
from cryptotui.language.tokens import tokenizer
from cryptotui.puzzle.cribs import crib_warning, presence
from cryptotui.solver.confidence.key_priors import keyword_log_odds, shifts
from cryptotui.solver.confidence.rerank import patterned_keys, rerank
from cryptotui.solver.search.search import SHORTEST, Found, Search
from cryptotui.solver.solution import Reading, Solution

# A reading with at least this many unknown words, and this share, may be a sister language.
FOREIGN_WORDS, FOREIGN_SHARE = 5, 0.35
WRONG_CLUE = 25.0
"""The nats that a clue must cost a reading before it is doubted."""
_ODD_WORDS_WITHIN = 5_000
_NEGLIGIBLE = 1e-7


def verdict(ranked: list[Search]) -> Solution:
    """The solution of the first search, which did better than the others."""
    search, model = ranked[0], ranked[0].model
    found = _with_cribs(search.readings(patterned_keys(search)), search)
    weighed = sorted(zip(found, rerank(found, search).tolist(), strict=True), key=lambda p: -p[1])
    solution = Solution(
        search.task.puzzle,
        model.language,
        tuple(Reading(f.key, f.log_likelihood, p, f.breaks) for f, p in weighed if p > _NEGLIGIBLE),
        confidence=weighed[0][1],
        steps=sum(other.tempering.steps for other in ranked),
        runs=search.rounds,
        agreeing=search.agreeing,
    )
    words = _words(solution, model)
    odd = tuple(filter(model.lexicon.is_odd, words))
    trust, warning = _trust(ranked, solution, len(odd), len(words))
    return replace(solution, confidence=solution.confidence * trust, warning=warning, odd_words=odd)


def doubting_clues(solution: Solution, clued: Search, unaided: Search) -> Solution:
    """The solution with a warning, if the text reads far better without its clues."""
    symbols, letters = solution.puzzle.ciphertext.symbols, unaided.best.key.letters
    wrong = [f"{symbols[s]}={c}" for s, c in solution.puzzle.clues.items() if letters[s] != c]
    if not (wrong and unaided.convincing and unaided.log_odds > clued.log_odds + WRONG_CLUE):
        return solution
    warning = f"The text reads far better without the clue {' '.join(wrong)}."
    return replace(solution, confidence=0.0, warning=warning)


def _trust(ranked: list[Search], solution: Solution, odd: int, words: int) -> tuple[float, str]:
    """The probability of the first search's theory, and a sentence if that is low."""
    search, name, alphabet = ranked[0], solution.language.name, solution.language.alphabet
    ours, *rivals = (each.prior + each.log_odds for each in ranked)
    key, symbols = solution.best.key, solution.puzzle.ciphertext.symbols
    if key in shifts(symbols, alphabet.letters):  # There are few of those to choose from.
        likeliest = max(reading.log_likelihood for reading in solution.readings)
        ours += keyword_log_odds(key, symbols, alphabet.letters)
        ours += solution.log_likelihood - likeliest
    # The odds are halved, since unrelated letters are only a sketch of what else a text can be.
    trust = 1 / (1 + sum(exp(min((odds - ours) / 2, 50)) for odds in (0.0, *rivals)))
    if search.too_short:
        share = 0.5 * search.length / SHORTEST
        return trust * share, "The text is too short to decide: many readings fit it."
    if trust < 0.5:
        given = search.task.known or search.task.puzzle.cribs
        causes = "Check the clues" if given else "It may be another cipher, or another language"
        return trust, f"This does not look like a simple substitution of {name}. {causes}."
    if warning := crib_warning(solution.puzzle, key, alphabet):
        return trust / 2, warning
    if odd >= max(FOREIGN_WORDS, FOREIGN_SHARE * words):
        return trust / 2, f"Many words are not {name}. It may be misspelled, or another language."
    return trust, ""


def _words(solution: Solution, model: Model) -> list[str]:
    """The different words of the best reading, but for flags, addresses and clear text."""
    ciphertext, best = solution.puzzle.ciphertext, solution.best
    cells = list(ciphertext.read(best.key.letters)[:_ODD_WORDS_WITHIN])
    for span in (*ciphertext.codes, *ciphertext.clear):
        cells[span.start : span.stop] = " " * len(cells[span.start : span.stop])
    text = " ".join("".join(cells[a:b]) for a, b in pairwise((0, *best.breaks, len(cells))))
    words = dict.fromkeys(tokenizer(model.alphabet).findall(model.alphabet.fold(text)))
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
