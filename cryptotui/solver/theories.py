"""Which theories of a puzzle are tried, and how the effort is shared between them."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeAlias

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

FOREIGN_NATS = 6.0
"""The evidence that another language needs beyond that of the expected one."""
# In a text without spaces, at most this many symbols are tried as the word break, and only
# with at least these log-odds.
_BREAK_THEORIES, _BREAK_ODDS = 3, -3.0
# The rounds that each theory gets before the best one gets the rest.
_GLANCE = 3

Contest: TypeAlias = Generator[Progress, None, list[tuple[float, Attempt]]]
"""Ends with the attempts made, each with its log-odds and prior, the best first."""


def contest(task: Task, model: Model | None) -> Contest:
    """Find the best theory of a task: in the language of `model`, or else in any shipped one."""
    ranked = yield from _race(_theories(task, model), _GLANCE)
    for crib in task.puzzle.cribs:
        odds, best = ranked[0]
        alphabet = best.model.alphabet
        reading = task.puzzle.ciphertext.read(best.best.key.letters)
        if letters_of(crib, alphabet) not in letters_of(reading, alphabet):
            ranked = yield from _race(_with_crib(best, crib, odds - best.log_odds), 1)
    return ranked


def _race(theories: Iterable[tuple[float, Callable[[], Attempt]]], glance: int) -> Contest:
    """Give each theory a few rounds until one convinces, and then finish the best."""
    entries: list[tuple[float, Attempt]] = []
    refusals = []
    for prior, begin in theories:
        try:
            attempt = begin()
        except InputError as refusal:
            refusals.append(refusal)
            continue
        entries.append((prior, attempt))
        while True:
            yield _advance(attempt)
            if attempt.convincing or attempt.rounds == glance or attempt.settled:
                break
        if attempt.convincing:
            break
    if not entries:
        raise refusals[0]
    # The expected theory is always seen through: it may only have been slow to start.
    while unsettled := [a for a in (_ranked(entries)[0][1], entries[0][1]) if not a.settled]:
        if _ranked(entries)[0][1].convincing and _ranked(entries)[0][1].settled:
            break
        yield _advance(unsettled[0])
    return _ranked(entries)


def _ranked(entries: list[tuple[float, Attempt]]) -> list[tuple[float, Attempt]]:
    return sorted(((prior + a.log_odds, a) for prior, a in entries), key=lambda entry: -entry[0])


def _advance(attempt: Attempt) -> Progress:
    attempt.advance()
    return Progress(attempt.tempering.steps, attempt.best.key, attempt.best.log_likelihood)


def _theories(task: Task, model: Model | None) -> Iterator[tuple[float, Callable[[], Attempt]]]:
    layouts = _layouts(task)
    models = [model] if model else map(load_model, _languages(task))
    for rank, chosen in enumerate(models):
        for layout in layouts:
            yield -FOREIGN_NATS * bool(rank), partial(_begin, layout, chosen)


def _with_crib(
    attempt: Attempt, crib: str, prior: float
) -> Iterator[tuple[float, Callable[[], Attempt]]]:
    for task in placements(attempt.task, crib, attempt.model.alphabet):
        yield prior, partial(_begin, task, attempt.model)


def _begin(task: Task, model: Model) -> Attempt:
    known = {**task.fixed, **task.puzzle.clues}
    space = next((symbol for symbol, letter in known.items() if letter == BREAK), None)
    if space is None and task.puzzle.ciphertext.spacing is not Spacing.WORDS:
        return UnspacedAttempt(task, model)
    return SpacedAttempt(task, model, space)


def _layouts(task: Task) -> list[Task]:
    """The task with each likely word break fixed, and then as it is."""
    ciphertext, known = task.puzzle.ciphertext, {**task.fixed, **task.puzzle.clues}
    if ciphertext.spacing is Spacing.WORDS or BREAK in known.values():
        return [task]
    enciphered = ciphertext.spacing is Spacing.ENCIPHERED
    spaces = [
        symbol
        for symbol, log_odds in break_candidates(ciphertext)
        if symbol not in known and (enciphered or log_odds > _BREAK_ODDS)
    ]
    fixed = [{**task.fixed, symbol: BREAK} for symbol in spaces[:_BREAK_THEORIES]]
    return [*(replace(task, fixed=letters) for letters in fixed), task]


def _languages(task: Task) -> list[str]:
    """The language that the puzzle names; or all, with first any whose own letters it shows."""
    puzzle = task.puzzle
    if puzzle.language in LANGUAGES:
        return [puzzle.language]
    shown = {*puzzle.ciphertext.symbols, *puzzle.clues.values(), *task.fixed.values()}
    foreign = shown - set(ENGLISH.alphabet.letters)
    return sorted(LANGUAGES, key=lambda code: foreign.isdisjoint(LANGUAGES[code].alphabet.letters))
