"""Which theories of a puzzle are tried, and how the effort is shared between them."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from cryptotui.errors import InputError
from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.breaks import break_candidates
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK
from cryptotui.solver.attempt import Attempt
from cryptotui.solver.cribs import letters_of, placements
from cryptotui.solver.engine import Progress, Task
from cryptotui.solver.spaced import SpacedAttempt
from cryptotui.solver.unspaced import UnspacedAttempt

# The evidence, in nats, that an unexpected language or layout needs beyond the expected one's.
FOREIGN, OTHER_LAYOUT = 6.0, 3.0
# In a text without spaces, at most this many symbols are tried as the word break, and only
# with at least these log-odds.
_BREAK_THEORIES, _BREAK_ODDS = 3, -3.0
# The rounds that the expected theory gets before others are tried, and that each of those gets.
_FIRST_LOOK, _GLANCE = 3, 2


class Theory(NamedTuple):
    """A task with its layout fixed, a model to try it with, and the log of their prior weight."""

    task: Task
    model: Model
    prior: float


Contest: TypeAlias = Generator[Progress, None, list[Attempt]]
"""Ends with the attempts that were made, the best first."""


def contest(task: Task, model: Model | None) -> Contest:
    """Find the best theory of a task: in the language of `model`, or else in any shipped one."""
    ranked = yield from _race(_theories(task, model))
    for crib in task.puzzle.cribs:
        best, alphabet = ranked[0], ranked[0].model.alphabet
        reading = task.puzzle.ciphertext.read(best.best.key.letters)
        if letters_of(crib, alphabet) not in letters_of(reading, alphabet):
            placed = placements(best.task, crib, alphabet)
            ranked = yield from _race(Theory(each, best.model, -OTHER_LAYOUT) for each in placed)
    return ranked


def _race(theories: Iterable[Theory]) -> Contest:
    """Give each theory a few rounds until one convinces, and then finish the best."""
    attempts: list[Attempt] = []
    refusals = []
    for theory in theories:
        try:
            attempts.append(attempt := _begin(theory))
        except InputError as refusal:
            refusals.append(refusal)
            continue
        for _ in range(_GLANCE if theory.prior else _FIRST_LOOK):
            yield _advance(attempt)
            if attempt.convincing or attempt.settled:
                break
        if attempt.convincing:
            break
    if not attempts:
        raise refusals[0]
    expected = max(attempts, key=lambda attempt: attempt.prior)
    while True:
        attempts.sort(key=lambda attempt: -attempt.prior - attempt.log_odds)
        leader = attempts[0]
        # Unless another convinces, the expected theory may only have been slow to start.
        rivals = [leader] if leader.convincing else [expected, leader]
        if (unsettled := next((rival for rival in rivals if not rival.settled), None)) is None:
            return attempts
        yield _advance(unsettled)


def _advance(attempt: Attempt) -> Progress:
    attempt.advance()
    return Progress(attempt.tempering.steps, attempt.best.key, attempt.best.log_likelihood)


def _theories(task: Task, model: Model | None) -> Iterator[Theory]:
    layouts = _layouts(task)
    models = [model] if model else map(load_model, _languages(task))
    for rank, chosen in enumerate(models):
        for layout, prior in layouts:
            yield Theory(layout, chosen, prior - FOREIGN * bool(rank))


def _begin(theory: Theory) -> Attempt:
    task, model, prior = theory
    space = next((symbol for symbol, letter in task.known.items() if letter == BREAK), None)
    if space is None and task.puzzle.ciphertext.spacing is not Spacing.WORDS:
        return UnspacedAttempt(task, model, prior)
    return SpacedAttempt(task, model, prior, space)


def _layouts(task: Task) -> list[tuple[Task, float]]:
    """The task with each likely word break fixed, and then as it is, each with its prior."""
    ciphertext = task.puzzle.ciphertext
    if ciphertext.spacing is Spacing.WORDS or BREAK in task.known.values():
        return [(task, 0.0)]
    enciphered = ciphertext.spacing is Spacing.ENCIPHERED
    layouts = [
        replace(task, fixed={**task.fixed, symbol: BREAK})
        for symbol, log_odds in break_candidates(ciphertext)
        if symbol not in task.known and (enciphered or log_odds > _BREAK_ODDS)
    ]
    layouts[_BREAK_THEORIES:] = [task]
    expected = layouts[0 if enciphered else -1]
    return [(layout, 0.0 if layout is expected else -OTHER_LAYOUT) for layout in layouts]


def _languages(task: Task) -> list[str]:
    """The language that the puzzle names; or all, with first any whose own letters it shows."""
    puzzle = task.puzzle
    if puzzle.language in LANGUAGES:
        return [puzzle.language]
    shown = {*puzzle.ciphertext.symbols, *task.known.values()}
    foreign = shown - set(ENGLISH.alphabet.letters)
    return sorted(LANGUAGES, key=lambda code: foreign.isdisjoint(LANGUAGES[code].alphabet.letters))
