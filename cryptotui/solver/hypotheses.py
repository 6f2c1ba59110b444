"""Which hypotheses about a puzzle are tried: its language, its layout, its family and its cribs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from cryptotui.errors import InputError
from cryptotui.language.alphabet import ENGLISH, LANGUAGES
from cryptotui.language.model import Model, load_model
from cryptotui.puzzle.breaks import break_candidates
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.cribs import Presence, distinct_placements, presence
from cryptotui.puzzle.family import HOMOPHONIC, SIMPLE
from cryptotui.puzzle.key import BREAK
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.confidence.coverage import explains_only_a_part, unexplained
from cryptotui.solver.confidence.homophones import wants_a_second_symbol
from cryptotui.solver.confidence.key_priors import likely_shifts
from cryptotui.solver.engine import Task
from cryptotui.solver.race import Hypothesis, Race, finish, glance, in_family, is_divided
from cryptotui.solver.search.search import PART_OF_A_WORD, SHORTEST, Search, crib_credit
from cryptotui.solver.search.spaced import SpacedSearch

# The evidence, in nats, that an unexpected language, layout or reading of the page needs beyond
# the expected one's.
FOREIGN, OTHER_LAYOUT, RIVAL = 6.0, 3.0, 15.0
_HOMOPHONES = 12.0
"""Likewise for a homophonic key, where a simple one has letters enough."""
_READS = 6.0
"""The log-odds from which a reading is taken to be language, however flawed."""
_SHIFTED = 20.0
"""What it adds to the prior of a layout that some shifted alphabet reads under it."""
_CRIB_CELLS = 3_000
"""A longer text needs no crib."""
# In a text without spaces, at most this many symbols are tried as the word break, and only
# with at least these log-odds.
_MOST_BREAKS, _BREAK_ODDS = 3, -3.0
_DOUBTED = -8.0
"""Log-odds that a true reading, however short, seldom falls to."""
_FAIR_A_LETTER = 0.2
"""Log-odds for each letter that a key seldom gets from a text whose layout was misread."""
_AMPLE = 60
"""So many letters of a true reading leave no doubt, and are worth trying in every language."""


def best_hypothesis(task: Task, model: Model | None) -> Race:
    """Search under the likeliest hypotheses: in the language of `model`, or in any shipped one."""
    refusals: list[InputError] = []
    searches = yield from glance(_hypotheses(task, _models(task, model)), refusals)
    if searches and is_divided(searches[-1]):
        return (yield from _with_homophones(searches[::-1], model))
    ranked = yield from finish(searches, refusals, other_layouts=True)
    ranked = yield from _with_homophones(ranked, model)
    if task.rivals and _explains_nothing(ranked[0]):
        rivals = yield from _rivals(task.rivals(), ranked[0], task, model)
        ranked = (yield from finish(rivals, [])) if rivals else ranked
    puzzle = ranked[0].task.puzzle
    if puzzle.family != SIMPLE:
        return (yield from _without_lost_cribs(ranked))
    pending = list(puzzle.cribs) if len(puzzle.ciphertext.ids) < _CRIB_CELLS else []
    # Placing one crib can undo another, so each is looked for again after the last was placed.
    while crib := next((crib for crib in pending if not _has(ranked[0], crib)), None):
        pending.remove(crib)
        ranked = yield from _with_crib(ranked, crib)
    return ranked


def _with_homophones(ranked: list[Search], model: Model | None) -> Race:
    """The searches, led by a homophonic one if that reads the text far better."""
    best, puzzle = ranked[0], ranked[0].task.puzzle
    is_closed = puzzle.family != SIMPLE or puzzle.cipher or puzzle.answer or best.task.brief
    if is_closed or best.length < _AMPLE or (best.convincing and best.is_clean):
        return ranked
    reads = best.log_odds > _READS or _is_misspelled(best)
    if reads and not wants_a_second_symbol(puzzle.ciphertext, best.best.key, best.model):
        return ranked
    task = replace(in_family(best.task, HOMOPHONIC), brief=True)
    models = [best.model] if reads else _models(task, model)
    searches = yield from glance(_hypotheses(task, models, -_HOMOPHONES), [])
    if not (searches and searches[-1].convincing):
        return ranked
    (found,) = yield from finish(searches[-1:], [])
    is_better = found.gain_over(best.best.key) > 2 * _HOMOPHONES
    is_whole = not explains_only_a_part(puzzle.ciphertext, found.best.key, found.model)
    return [found, *ranked] if is_better and is_whole else ranked


def _is_misspelled(search: Search) -> bool:
    """Whether the text reads well once misprints are allowed for. No misread layout does."""
    return search.forgiving_log_odds > max(2 * _READS, _FAIR_A_LETTER * search.length)


def _explains_nothing(search: Search) -> bool:
    """Whether the best key does so badly that the page may have been misread."""
    fair = _FAIR_A_LETTER * search.length if search.length > _AMPLE else 0.0
    if search.log_odds > fair or _is_misspelled(search):
        return False
    ciphertext = search.task.puzzle.ciphertext
    return search.log_odds < _DOUBTED or bool(
        unexplained(ciphertext, search.best.key, search.model)
    )


def _rivals(puzzles: Iterable[Puzzle], first: Search, task: Task, model: Model | None) -> Race:
    """Searches of other readings of the same text: those that do far better than the first."""
    long_enough = (puzzle for puzzle in puzzles if puzzle.ciphertext.counts.sum() > SHORTEST)
    tasks = [replace(task, puzzle=puzzle, divisible=False, brief=True) for puzzle in long_enough]
    least = RIVAL + max(0.0, first.log_odds)
    is_hopeless = first.length > _AMPLE and first.log_odds < 2 * _DOUBTED
    for chosen in islice(_models(task, model), None if is_hopeless else 1):
        searches: list[Search] = []
        for rival in tasks:
            searches += yield from glance(_hypotheses(rival, [chosen], -RIVAL), [])
        if better := [search for search in searches if search.log_odds > least]:
            return better
    return []


def _presence(search: Search, crib: str) -> Presence:
    return presence(crib, search.task.puzzle, search.best.key, search.model.alphabet)


def _has(search: Search, crib: str) -> bool:
    least = Presence.WHOLE if isinstance(search, SpacedSearch) else Presence.INSIDE
    return _presence(search, crib) >= least


def _with_crib(ranked: list[Search], crib: str) -> Race:
    """Searches with the crib at each place, unless all of them are far worse than the best now."""
    best, spaced = ranked[0], isinstance(ranked[0], SpacedSearch)
    task, now = best.task, _presence(best, crib)
    places = distinct_placements(crib, task.puzzle, task.known, best.model.alphabet)
    hypotheses = [
        Hypothesis(
            replace(task, fixed=letters),
            best.model,
            -PART_OF_A_WORD * (spaced and how is Presence.INSIDE),
        )
        for _, letters, how in places
        if how > now
    ]
    if not hypotheses:
        return ranked
    refusals: list[InputError] = []
    searches = yield from glance(hypotheses, refusals, exhaustive=True)
    placed = yield from finish(searches, refusals)
    bearable = PART_OF_A_WORD if now else crib_credit(crib)
    return placed if placed[0].prior + placed[0].log_odds > best.log_odds - bearable else ranked


def _without_lost_cribs(ranked: list[Search]) -> Race:
    """A homophonic search is bent by each crib, so it is made again without any that it lost."""
    best, puzzle = ranked[0], ranked[0].task.puzzle
    kept = tuple(crib for crib in puzzle.cribs if _presence(best, crib))
    if len(kept) == len(puzzle.cribs) or best.log_odds < 0:
        return ranked
    task = replace(best.task, puzzle=replace(puzzle, cribs=kept))
    searches = yield from glance([Hypothesis(task, best.model, best.prior)], [])
    (again,) = yield from finish(searches, [])
    again.task = best.task  # The verdict must still say which cribs the reading lacks.
    return [again, *ranked[1:]] if again.convincing or again.log_odds > best.log_odds else ranked


def _hypotheses(task: Task, models: Iterable[Model], prior: float = 0.0) -> Iterator[Hypothesis]:
    """Each layout in each language, the likeliest first."""
    layouts, ciphertext = _layouts(task), task.puzzle.ciphertext
    for rank, model in enumerate(models):
        base = prior - FOREIGN * bool(rank)
        each = [Hypothesis(layout, model, base + weight) for layout, weight in layouts]
        if len(each) > 1 and task.puzzle.family != HOMOPHONIC:
            shifts = (likely_shifts(ciphertext, layout.known, model) for layout, _ in layouts)
            odds = [max(keys.values(), default=0.0) for keys in shifts]
            if max(odds) > _READS:
                best = each.pop(odds.index(max(odds)))
                each.insert(0, best._replace(prior=best.prior + _SHIFTED))
        yield from each


def _layouts(task: Task) -> list[tuple[Task, float]]:
    """The task with each likely word break fixed, and then as it is, each with its prior."""
    ciphertext = task.puzzle.ciphertext
    if ciphertext.spacing is Spacing.WORDS or BREAK in task.known.values():
        return [(task, 0.0)]
    enciphered = ciphertext.spacing is Spacing.ENCIPHERED
    spaces = [s for s, odds in break_candidates(ciphertext) if enciphered or odds > _BREAK_ODDS]
    # Very long words, as German has, can make honest spaces look like letters.
    spaces[_MOST_BREAKS:] = [s for s, written in enumerate(ciphertext.symbols) if written == " "]
    fixed = [{**task.fixed, s: BREAK} for s in dict.fromkeys(spaces) if s not in task.known]
    layouts = [*(replace(task, fixed=letters) for letters in fixed), task]
    expected = layouts[0 if enciphered else -1]
    return [(layout, 0.0 if layout is expected else -OTHER_LAYOUT) for layout in layouts]


def _models(task: Task, model: Model | None) -> Iterable[Model]:
    """The language that is named; or all, with first any whose own letters the puzzle shows."""
    puzzle = task.puzzle
    if model or puzzle.language in LANGUAGES:
        return [model or load_model(puzzle.language or ENGLISH.code)]
    shown = {*puzzle.ciphertext.symbols, *task.known.values()}
    foreign = shown - set(ENGLISH.alphabet.letters)
    codes = sorted(LANGUAGES, key=lambda code: foreign.isdisjoint(LANGUAGES[code].alphabet.letters))
    return map(load_model, codes)
