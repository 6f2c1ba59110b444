"""From the readings that a search found to probabilities, a confidence and any warning."""

from dataclasses import replace
from math import exp

from cryptotui.language.model import Model
from cryptotui.language.tokens import tokenizer
from cryptotui.solver.attempt import Attempt, Found
from cryptotui.solver.cribs import letters_of
from cryptotui.solver.rerank import rerank
from cryptotui.solver.solution import Reading, Solution

SHORTEST = 20
"""With fewer letters than this, many sentences fit that the search cannot tell apart."""
_ODD_WORDS_WITHIN = 5_000


def verdict(ranked: list[Attempt]) -> Solution:
    """The solution of the first attempt, which did better than the others."""
    attempt = ranked[0]
    puzzle, language = attempt.task.puzzle, attempt.model.language
    found = _with_cribs(attempt.readings(), attempt)
    shares = rerank(found, attempt).tolist()
    weighed = sorted(zip(found, shares, strict=True), key=lambda pair: -pair[1])
    readings = tuple(Reading(f.key, f.log_likelihood, share, f.breaks) for f, share in weighed)
    rivals = [0.0, *(rival.prior + rival.log_odds for rival in ranked[1:])]
    log_odds = attempt.prior + attempt.log_odds
    theory = 1 / (1 + sum(exp(min((odds - log_odds) / 2, 50)) for odds in rivals))
    confidence, warning = readings[0].probability * theory, ""
    if attempt.length < SHORTEST:
        confidence *= 0.5 * attempt.length / SHORTEST
        warning = "The text is too short to decide: many readings fit it."
    elif theory < 0.5:
        warning = f"This does not look like a simple substitution of {language.name}."
    solution = Solution(
        puzzle,
        language,
        readings,
        confidence,
        warning,
        steps=sum(other.tempering.steps for other in ranked),
        runs=attempt.rounds,
        agreeing=attempt.agreeing,
    )
    return replace(solution, odd_words=_odd_words(solution, attempt.model))


def _odd_words(solution: Solution, model: Model) -> tuple[str, ...]:
    """The words that may be misprints, but for those in flags and addresses."""
    text = solution.plaintext[:_ODD_WORDS_WITHIN]
    for code in solution.puzzle.ciphertext.codes:
        text = text[: code.start] + " " * len(code) + text[code.stop :]
    words = dict.fromkeys(tokenizer(model.alphabet).findall(model.alphabet.fold(text)))
    if len(solution.plaintext) > _ODD_WORDS_WITHIN and words:
        words.popitem()  # It may have been cut short.
    return tuple(w for w in words if w[0].isalpha() and model.lexicon.is_odd(w))


def _with_cribs(found: list[Found], attempt: Attempt) -> list[Found]:
    """The readings that have every crib."""
    puzzle, alphabet = attempt.task.puzzle, attempt.model.alphabet
    for crib in puzzle.cribs:
        wanted = letters_of(crib, alphabet)
        texts = (letters_of(puzzle.ciphertext.read(f.key.letters), alphabet) for f in found)
        found = [f for f, text in zip(found, texts, strict=True) if wanted in text] or found
    return found
