"""The reader proposes, and the evidence decides: what is ciphertext, and which remarks are true.

A paste comes with a first hypothesis. It is solved with nothing taken on trust, and the key then
judges each word of the page, each span that it leaves unexplained, and each remark.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Source, puzzle_of
from cryptotui.formats.paste.clipping import Clipping
from cryptotui.formats.paste.notations import is_ordinary
from cryptotui.formats.paste.read import already_plain
from cryptotui.formats.paste.remarks import Claim, Remark
from cryptotui.formats.readability import odds_as_written
from cryptotui.puzzle.ciphertext import UPPER, Spacing
from cryptotui.puzzle.cribs import presence
from cryptotui.puzzle.family import FAMILIES, SIMPLE
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.boundaries import in_other_case, relabelled
from cryptotui.solver.engine import Engine, Progress, Solutions, Solving, Task
from cryptotui.solver.keys_in_text import divided, pooled
from cryptotui.solver.other_ciphers import diagnosed
from cryptotui.solver.solution import Solution
from cryptotui.solver.tempered import TemperedEngine

_MOST_PASSES, _MOST_TRIES = 3, 3
_BELIEVED, _CLEARLY_BETTER = 25.0, 5.0
"""The log-odds that settle an unusual notation, and by which another must otherwise beat it."""
_OTHER_ORDER = 12.0
"""The same words in another order of lines may gain nearly so many nats by chance."""
_SLIP = 3.0
"""The nats that it costs to have left a space at the end of a text."""
_LONGEST_MARRED = 5_000
"""Any longer text has odd words, and has shown its notation beyond doubt."""
_A_LETTER = 1.5
"""A remark may cost a reading its credit, and this much more for each letter that it gives."""


class _Weighed(NamedTuple):
    clipping: Clipping
    solution: Solution


def weigh(source: Source, engine: Engine, seed: int, record: bool = False) -> Solutions:
    """A solution for each key in a source. Their puzzles need not be the one that it proposed."""
    search = _substitutions(source, engine, seed, record)
    if isinstance(engine, TemperedEngine):
        return diagnosed(source, search, engine.model)
    if (cipher := puzzle_of(source).cipher) and cipher not in FAMILIES:
        raise InputError(f"the classic engine is for substitutions, so not for the cipher {cipher}")
    return search


def _substitutions(source: Source, engine: Engine, seed: int, record: bool) -> Solutions:
    if isinstance(source, Puzzle) or not isinstance(engine, TemperedEngine):
        return [(yield from engine.search(Task(engine.read(source), seed=seed, record=record)))]
    clipping, solution = yield from _read(source, engine, seed)
    parts = [solution]
    if clipping.page:
        is_unchanged = all(symbol == letter for symbol, letter in solution.key.items())
        if is_unchanged and not solution.puzzle.was_reversed:
            raise already_plain(solution.language.code)
        if _is_divisible(clipping):
            parts = yield from divided(solution, engine, seed)
    for place, part in enumerate(parts if clipping.remarks else ()):
        parts[place] = yield from _with_remarks(
            part, clipping.remarks, engine, seed, len(parts) == 1
        )
    return parts


def weigh_all(sources: Iterable[Source], engine: Engine, seed: int) -> Solutions:
    """`weigh` for each, with neighbours that prove to share a key as one."""
    solutions: list[Solution] = []
    was_open = False
    for source in sources:
        parts = yield from weigh(source, engine, seed)
        if was_open and is_open(source):
            solutions = yield from pooled(solutions, parts, engine, seed)
        else:
            solutions += parts
        was_open = is_open(source)
    return solutions


def is_open(source: Source) -> bool:
    """Whether a source may yet prove to have its neighbour's key."""
    return not (isinstance(source, Puzzle) or source.stands_alone)


def _read(
    clipping: Clipping, engine: TemperedEngine, seed: int
) -> Generator[Progress, None, _Weighed]:
    """The hypothesis that a key explains best, with its words labelled afresh under that key."""
    tried = {clipping.bare.ciphertext: clipping}

    def rivals() -> Iterable[Puzzle]:
        for rival in clipping.rivals():
            try:
                tried[rival.bare.ciphertext] = rival
            except InputError:
                continue
            yield rival.bare

    task = Task(clipping.bare, seed=seed, rivals=rivals, divisible=_is_divisible(clipping))
    solution = yield from engine.search(task)
    held = _Weighed(tried[solution.puzzle.ciphertext], solution)
    held = yield from _challenged(held, _trimmed(*held), _outweighs_a_slip, engine, seed)
    held = yield from _challenged(held, _close_rivals(*held), _is_better_notation, engine, seed)
    held = yield from _relabelled(held, engine, seed)
    # A text that was turned round in the wrong way has all the right words, in the wrong order.
    orders = held.clipping.in_other_orders() if held.clipping.reversal else ()
    return (yield from _challenged(held, orders, _is_better_order, engine, seed))


def _challenged(
    held: _Weighed,
    rivals: Iterable[Clipping],
    beats: Callable[[Solution, Solution], bool],
    engine: TemperedEngine,
    seed: int,
) -> Generator[Progress, None, _Weighed]:
    """What is held after a brief search of each rival, which takes over if it `beats` that."""
    for rival in rivals:
        with suppress(InputError):
            other = yield from engine.search(Task(rival.bare, seed=seed, brief=True))
            if beats(other, held.solution):
                held = _Weighed(rival, other.after(held.solution))
    return held


def _relabelled(
    held: _Weighed, engine: TemperedEngine, seed: int
) -> Generator[Progress, None, _Weighed]:
    """Label the words under the key and solve again, until the labels stay as they are."""
    for _ in range(_MOST_PASSES):
        clipping, solution = held
        if not _may_be_mislabelled(clipping, solution):
            break
        anew = relabelled(clipping, solution.key, engine.model_of(solution))
        if anew is not clipping:
            held = yield from _challenged(held, [anew], _is_no_worse, engine, seed)
        if held.clipping is clipping:
            break
    return held


def _outweighs_a_slip(rival: Solution, first: Solution) -> bool:
    return rival.log_likelihood - _SLIP > first.log_likelihood


def _is_no_worse(rival: Solution, first: Solution) -> bool:
    """A key that is not believed is no judge of labels, so then the new ones must do as well."""
    return rival.log_odds >= min(first.log_odds, 0)


def _is_better_order(rival: Solution, first: Solution) -> bool:
    return rival.log_odds > first.log_odds + _OTHER_ORDER


def _is_better_notation(rival: Solution, first: Solution) -> bool:
    """Whether a rival notation scores so much better that it should replace the first.

    With more symbols it can turn any stray mark into a letter, so then it must also mend a word.
    """
    if rival.log_odds <= max(first.log_odds, 0) + _CLEARLY_BETTER:
        return False
    is_freer = len(rival.key) > len(first.key)
    if not is_freer or first.log_odds < _BELIEVED or first.unexplained or first.best.breaks:
        return True
    return len(rival.odd_words) < len(first.odd_words)


def _may_be_mislabelled(clipping: Clipping, solution: Solution) -> bool:
    """Whether any word may have been wrongly taken for clear text, or for ciphertext.

    In one plain line, that can only be an odd word that is a real one before it is deciphered.
    """
    if not clipping.is_whole or solution.unexplained or solution.best.breaks:
        return True
    page = clipping.page
    if page and not page.is_bare:
        return bool(solution.odd_words or in_other_case(page, clipping.reversal).any())
    if not (page and solution.odd_words):
        return False
    back = str.maketrans({letter: symbol for symbol, letter in solution.key.items()})
    return bool(odds_as_written([word.translate(back) for word in solution.odd_words])[0].max() > 0)


def _is_divisible(clipping: Clipping) -> bool:
    """Whether it may have several keys: not if the user says so, or gives a part of the key."""
    return clipping.page is not None and not clipping.options.clues


def _trimmed(clipping: Clipping, solution: Solution) -> Iterator[Clipping]:
    """The clipping without a space at its very end, which may be a symbol or only a slip."""
    if not (" " in solution.key and clipping.parts.body.endswith(" ")):
        return
    last = max(at for at, line in enumerate(clipping.lines) if line.is_cipher)
    lines = clipping.lines.copy()
    lines[last] = lines[last]._replace(text=lines[last].text.rstrip())
    yield replace(clipping, lines=lines, chosen=clipping.notation)


def _close_rivals(clipping: Clipping, solution: Solution) -> Iterator[Clipping]:
    """Other notations that might mend some odd words, or that are plainer than a doubtful one."""
    notation, ours = clipping.notation, clipping.bare.ciphertext
    is_doubtful = not notation.is_lettered and solution.log_odds < _BELIEVED
    is_marred = solution.odd_words and len(ours.ids) < _LONGEST_MARRED
    if solution.puzzle.family != SIMPLE and set(ours.template) == {UPPER}:
        is_marred = False  # Every character counts already, and no other notation has more.
    if not (is_doubtful or is_marred) or is_ordinary(clipping.parts.body):
        return
    for rival in clipping.in_other_notations():
        with suppress(InputError):
            theirs = rival.bare.ciphertext
            is_alike = bool(solution.best.breaks) == (theirs.spacing is Spacing.NONE)
            has_signs = not "".join(ours.symbols + theirs.symbols).replace(" ", "").isalpha()
            gained = set(theirs.symbols) - set(ours.symbols)
            lost_space = " " in gained and " " in solution.key.values()
            differs = has_signs or lost_space or rival.notation.cased != notation.cased
            if (is_alike and differs) or (is_doubtful and rival.notation.is_lettered):
                yield rival


def _with_remarks(
    bare: Solution, remarks: list[Remark], engine: TemperedEngine, seed: int, tell: bool
) -> Solving:
    """The solution with each remark that it bears out, or whose credit outweighs a worse reading.

    If `tell`, a note names each remark that is dropped.
    """
    solution, puzzle = bare, bare.puzzle
    for remark in remarks:
        possible: dict[Claim, Puzzle] = {}
        for claim in remark.claims:
            try:
                possible[claim] = claim.added_to(puzzle)
            except InputError:
                continue
        if borne_out := next((p for p in possible.values() if _bears_out(solution, p)), None):
            puzzle = borne_out
            continue
        tries = []
        for rank, (claim, candidate) in enumerate(list(possible.items())[:_MOST_TRIES]):
            try:
                tried = yield from engine.search(Task(candidate, seed=seed))
            except InputError:
                continue
            due = remark.credit + _A_LETTER * claim.letters - 2 * rank
            if _bears_out(tried, candidate):
                tries.append((tried.log_odds + due - solution.log_odds, tried))
        gain, tried = max(tries, key=lambda scored: scored[0], default=(0.0, solution))
        if gain > 0:
            solution, puzzle = tried.after(solution), tried.puzzle
        elif tell:
            puzzle = remark.dropped_from(puzzle)
    given = attrgetter("clues", "cribs", "no_self")
    if given(puzzle) != given(solution.puzzle):
        # What is given also rules out rival readings.
        known = replace(engine, model=engine.model_of(solution))
        again = yield from known.search(Task(puzzle, seed=seed, fixed=_held(solution)))
        return again.after(solution)
    return replace(solution, puzzle=puzzle)


def _held(solution: Solution) -> dict[int, str]:
    """The symbol that is the space, which need not be looked for again."""
    return {symbol: c for symbol, c in enumerate(solution.best.key.letters) if c.isspace()}


def _bears_out(solution: Solution, puzzle: Puzzle) -> bool:
    key, language = solution.best.key, solution.language
    return (
        puzzle.language in (None, language.code)
        and all(key.letters[s] == language.alphabet.fold(c) for s, c in puzzle.clues.items())
        and all(presence(crib, puzzle, key, language.alphabet) for crib in puzzle.cribs)
        and not (puzzle.no_self and any(symbol == c for symbol, c in solution.key.items()))
    )
