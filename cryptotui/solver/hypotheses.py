"""Which theories of a puzzle are tried, and how the effort is shared between them."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from cryptotui.errors import InputError
from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.breaks import break_candidates
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.cribs import Presence, distinct_placements, presence
from cryptotui.puzzle.key import BREAK
from cryptotui.solver.engine import Progress, Task
from cryptotui.solver.search.search import Search
from cryptotui.solver.search.spaced import SpacedSearch
from cryptotui.solver.search.unspaced import UnspacedSearch

# The evidence, in nats, that an unexpected language or layout needs beyond the expected one's.
FOREIGN, OTHER_LAYOUT, PART_OF_A_WORD = 6.0, 3.0, 7.0
# A true crib costs a reading no more than random letters would. A dearer one is not believed.
_CRIB_NATS, _CRIB_LETTER_NATS = 15.0, 3.3
_CRIB_CELLS = 3_000
"""A longer text needs no crib."""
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


Contest: TypeAlias = Generator[Progress, None, list[Search]]
"""Ends with the searches that were made, the best first."""


def contest(task: Task, model: Model | None) -> Contest:
    """Find the best theory of a task: in the language of `model`, or else in any shipped one."""
    ranked = yield from _race(_theories(task, model))
    pending = list(task.puzzle.cribs) if len(task.puzzle.ciphertext.ids) < _CRIB_CELLS else []
    # Placing one crib can undo another, so each is looked for again after the last was placed.
    while crib := next((crib for crib in pending if not _has(ranked[0], crib)), None):
        pending.remove(crib)
        ranked = yield from _with_crib(ranked, crib)
    return ranked


def _presence(search: Search, crib: str) -> Presence:
    return presence(crib, search.task.puzzle, search.best.key, search.model.alphabet)


def _has(search: Search, crib: str) -> bool:
    least = Presence.WHOLE if isinstance(search, SpacedSearch) else Presence.INSIDE
    return _presence(search, crib) >= least


def _with_crib(ranked: list[Search], crib: str) -> Contest:
    """Attempts with the crib at each place, unless all of them are far worse than the best now."""
    best, spaced = ranked[0], isinstance(ranked[0], SpacedSearch)
    task, now = best.task, _presence(best, crib)
    theories = [
        Theory(
            replace(task, fixed=letters),
            best.model,
            -PART_OF_A_WORD * (spaced and how is Presence.INSIDE),
        )
        for _, letters, how in distinct_placements(
            crib, task.puzzle, task.known, best.model.alphabet
        )
        if how > now
    ]
    if not theories:
        return ranked
    placed = yield from _race(theories, exhaustive=True)
    bearable = PART_OF_A_WORD if now else _CRIB_NATS + _CRIB_LETTER_NATS * len(crib)
    return placed if placed[0].prior + placed[0].log_odds > best.log_odds - bearable else ranked


def _race(theories: Iterable[Theory], exhaustive: bool = False) -> Contest:
    """Give each theory a few rounds, by default until one convinces, and then finish the best."""
    searches: list[Search] = []
    refusals = []
    for theory in theories:
        try:
            searches.append(search := _begin(theory))
        except InputError as refusal:
            refusals.append(refusal)
            continue
        for _ in range(1 if exhaustive else _GLANCE if theory.prior else _FIRST_LOOK):
            yield _advance(search)
            if search.convincing or search.settled:
                break
        # A few letters fit something in every language, so they stay in the expected one.
        if not exhaustive and (search.convincing or (search.too_short and not theory.prior)):
            break
    if not searches:
        raise refusals[0]
    expected = max(searches, key=lambda search: search.prior)
    while True:
        searches.sort(key=lambda search: -search.prior - search.log_odds)
        leader = searches[0]
        # Unless another convinces, the expected theory may only have been slow to start.
        rivals = [leader] if leader.convincing else [expected, leader]
        if (unsettled := next((rival for rival in rivals if not rival.settled), None)) is None:
            return searches
        yield _advance(unsettled)


def _advance(search: Search) -> Progress:
    search.advance()
    return Progress(search.tempering.steps, search.best.key, search.best.log_likelihood)


def _theories(task: Task, model: Model | None) -> Iterator[Theory]:
    layouts = _layouts(task)
    models = [model] if model else map(load_model, _languages(task))
    for rank, chosen in enumerate(models):
        for layout, prior in layouts:
            yield Theory(layout, chosen, prior - FOREIGN * bool(rank))


def _begin(theory: Theory) -> Search:
    task, model, prior = theory
    space = next((symbol for symbol, letter in task.known.items() if letter == BREAK), None)
    if space is None and task.puzzle.ciphertext.spacing is not Spacing.WORDS:
        return UnspacedSearch(task, model, prior)
    return SpacedSearch(task, model, prior, space)


def _layouts(task: Task) -> list[tuple[Task, float]]:
    """The task with each likely word break fixed, and then as it is, each with its prior."""
    ciphertext = task.puzzle.ciphertext
    if ciphertext.spacing is Spacing.WORDS or BREAK in task.known.values():
        return [(task, 0.0)]
    enciphered = ciphertext.spacing is Spacing.ENCIPHERED
    spaces = [s for s, odds in break_candidates(ciphertext) if enciphered or odds > _BREAK_ODDS]
    # Very long words, as German has, can make honest spaces look like letters.
    spaces[_BREAK_THEORIES:] = [s for s, written in enumerate(ciphertext.symbols) if written == " "]
    fixed = [{**task.fixed, s: BREAK} for s in dict.fromkeys(spaces) if s not in task.known]
    layouts = [*(replace(task, fixed=letters) for letters in fixed), task]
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
