"""Sharing the effort between hypotheses: a glance at each, and then a full search of the best."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from cryptotui.errors import InputError
from cryptotui.language.alphabet import LARGEST_ALPHABET
from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE, Family
from cryptotui.puzzle.key import BREAK
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.confidence.coverage import explains_only_a_part
from cryptotui.solver.engine import DIVISIBLE, Progress, Task
from cryptotui.solver.search.search import Search
from cryptotui.solver.search.spaced import SpacedSearch
from cryptotui.solver.search.unspaced import UnspacedSearch

_IN_THE_RUNNING = 6.0
"""A layout that trails the leader by fewer nats is searched to the end too."""
_FAIR_TRY = 8
"""The rounds after which the expected hypothesis gives way to any other that reads well."""


class Hypothesis(NamedTuple):
    """A task with its layout fixed, a model to try it with, and the log of their prior weight."""

    task: Task
    model: Model
    prior: float


Race: TypeAlias = Generator[Progress, None, list[Search]]
"""Ends with the searches that were made, the best first."""


def in_family(task: Task, family: Family) -> Task:
    return replace(task, puzzle=replace(task.puzzle, family=family))


def is_divided(search: Search) -> bool:
    """Whether its key reads one part of the text and not the rest, which may have another key."""
    puzzle = search.task.puzzle
    may_be = search.task.divisible and puzzle.family == SIMPLE and search.length >= DIVISIBLE
    if not may_be or search.convincing:
        return False
    return explains_only_a_part(puzzle.ciphertext, search.best.key, search.model)


def glance(
    hypotheses: Iterable[Hypothesis], refusals: list[InputError], exhaustive: bool = False
) -> Race:
    """Give each hypothesis a few rounds, by default only until one convinces."""
    searches: list[Search] = []
    for hypothesis in hypotheses:
        try:
            searches.append(search := _begin(hypothesis))
        except InputError as refusal:
            refusals.append(refusal)
            continue
        is_expected = hypothesis.prior >= 0
        for _ in range(1 if exhaustive else search.first_look if is_expected else search.glance):
            yield _advance(search)
            if search.convincing or search.settled:
                break
        # A few letters fit something in every language, so they stay in the expected one.
        is_enough = search.convincing or (search.too_short and is_expected) or is_divided(search)
        if is_enough and not exhaustive:
            break
    return searches


def finish(searches: list[Search], refusals: list[InputError], other_layouts: bool = False) -> Race:
    """Search on until the best is settled, and so is each that might yet overtake it."""
    if not searches:
        raise refusals[0]
    expected = max(searches, key=lambda search: search.prior)
    while True:
        searches.sort(key=lambda search: -search.prior - search.log_odds)
        leader = searches[0]
        # Unless one convinces, those in the expected language may only have been slow to start.
        least = leader.prior + leader.log_odds - _IN_THE_RUNNING
        near = [s for s in searches if s.model is expected.model and s.prior + s.log_odds > least]
        owed = [s for s in searches if s.is_owed(expected)]
        has_won = leader.convincing or (leader.reads_well and expected.rounds >= _FAIR_TRY)
        rivals = [leader] if has_won else [*near * other_layouts, *owed, expected, leader]
        rivals.sort(key=lambda search: not isinstance(search, SpacedSearch))  # It is the cheaper.
        if (unsettled := next((rival for rival in rivals if not rival.settled), None)) is None:
            return searches
        yield _advance(unsettled)


def _advance(search: Search) -> Progress:
    search.advance()
    score, key, breaks = search.best
    puzzle, language = search.task.puzzle, search.model.language
    return Progress(search.steps, key, score, puzzle, language, breaks, search.log_odds)


def _begin(hypothesis: Hypothesis) -> Search:
    task, model, prior = hypothesis
    space = next((symbol for symbol, letter in task.known.items() if letter == BREAK), None)
    if (family := _family(task.puzzle, model, space)) != task.puzzle.family:
        task = in_family(task, family)
    if family == HOMOPHONIC:
        from cryptotui.solver.search.homophonic import HomophonicSearch

        return HomophonicSearch(task, model, prior)
    if space is None and task.puzzle.ciphertext.spacing is not Spacing.WORDS:
        return UnspacedSearch(task, model, prior)
    return SpacedSearch(task, model, prior, space)


def _family(puzzle: Puzzle, model: Model, space: int | None) -> Family:
    """The puzzle's own, unless that is a guess that does not suit this alphabet."""
    symbols, letters = len(puzzle.ciphertext.symbols), len(model.alphabet)
    if puzzle.cipher or puzzle.answer or space is not None or SIMPLE.clashes(puzzle.clues):
        return puzzle.family
    if symbols > letters:
        return HOMOPHONIC
    return SIMPLE if symbols > LARGEST_ALPHABET else puzzle.family
