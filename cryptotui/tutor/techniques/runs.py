"""Runs of symbols, which are all that there is to go on without word breaks."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import numpy as np

from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor.decency import decent
from cryptotui.tutor.odds import Floats, Odds
from cryptotui.tutor.outline import OPENING
from cryptotui.tutor.position import Position
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling
from cryptotui.tutor.techniques.counting import count_likelihoods
from cryptotui.tutor.wording import CHOICES, GAP, listed, plural, times, verdict

RUN_NAMES = {2: "pair", 3: "triple"}
STRIKING = {2: 3, 3: 2}
"""How often a pair, or a triple, must come to catch the eye."""
WELL_KNOWN = {2: 0.008, 3: 0.002}
"""The shares of the twenty or so pairs, and triples, that solvers know by heart."""
RUNS_TRIED = 6
MOST_REPEATS = 5
"""More repeats than this say nothing new, since they come of a long text."""
TOPICAL = 0.008
"""The chance that a run recurs, at a given place, only because some word does."""
REACH = 3
"""The known letters on each side of a blank that the letter model can use."""
CONTACTS_SHOWN = 4
COPIES_READ = 30
MOST_SYMBOLS = 60
"""Of a homophonic cipher's hundreds of blanks, only the commonest are looked at one by one."""
TRUST = 0.8
"""Evidence is discounted, since repeated words make the places of a symbol far from independent."""


def repeated_runs(position: Position) -> Iterator[Step]:
    """A pair or a triple that keeps coming back is a common one: TH, THE, ING."""
    ids, likelihoods = position.text.ids[:OPENING].tolist(), count_likelihoods(position)
    for size in RUN_NAMES:
        starts: dict[Spelling, list[int]] = defaultdict(list)
        for start, symbols in enumerate(zip(*(ids[at:] for at in range(size)), strict=False)):
            starts[symbols].append(start)
        runs = [
            r
            for r in starts
            if len(starts[r]) >= STRIKING[size] and MARK not in r and position.blanks_in(r)
        ]
        for run in sorted(runs, key=lambda run: -len(starts[run]))[:RUNS_TRIED]:
            blanks, count = position.blanks_in(run), len(starts[run])
            letters, shares = position.fitting(run, position.usage.runs(size))
            weights = shares * (TOPICAL + shares) ** (min(count, MOST_REPEATS) - 1)
            for symbol, column in zip(blanks, letters.T, strict=True):
                weights *= (likelihoods[symbol] / position.usage.letters)[column]
            odds = Odds.of(blanks, letters, weights**TRUST)
            if odds.best < WORTH_TRYING or shares[weights.argmax()] < WELL_KNOWN[size]:
                continue
            tell = partial(_tell_run, position, run, starts[run], odds)
            yield Step(Technique.REPEAT, position.way(odds), odds.best, tell, run)


def _tell_run(position: Position, run: Spelling, starts: list[int], odds: Odds) -> Telling:
    kind, counts = RUN_NAMES[len(run)], position.text.counts.tolist()
    seen = f"The {kind} of symbols {position.shown(run)} comes "
    seen += position.at_least() + times(len(starts))
    best, *others = position.readings(run, odds, range(min(len(odds.shares), CHOICES)))
    usual = [best, *decent(others)]
    seen += f", so it is a common {kind} of letters, such as {listed(sorted(usual), 'or')}"
    tallies = listed(f"{position.spell([s])} {times(counts[s])}" for s in odds.symbols)
    return Telling(
        frozenset(start + at for start in starts for at in range(len(run))),
        f"{seen}. Which suits the counts of its symbols?",
        f"{seen}. The text has symbol {tallies}. {verdict('Those counts suit', best, odds.best)}",
    )


def contacts(position: Position) -> Iterator[Step]:
    """The letter that suits all the known letters that a symbol touches."""
    for symbol in position.blanks[:MOST_SYMBOLS]:
        odds, spans = contact_odds(position, symbol)
        if odds.best >= WORTH_TRYING and spans:
            tell = partial(_tell_contacts, position, symbol, spans, odds)
            yield Step(Technique.CONTACTS, position.way(odds), odds.best, tell)


def _tell_contacts(position: Position, symbol: int, spans: list[range], odds: Odds) -> Telling:
    runs = [position.text.ids[span].tolist() for span in spans]
    name, letters = position.spell([symbol]), position.way(odds)
    gaps = plural("fragment", list(map(position.read, runs)))
    seen = f"Symbol {name} comes {times(int(position.text.counts[symbol]))}, and fills the gap "
    seen += f"in the {gaps}"
    filled = decent(position.read(run, letters) for run in runs)
    making = f": {listed(filled)}" if filled else ""
    kind = "unused letter" if position.distinct else "letter"
    return Telling(
        frozenset(cell for span in spans for cell in span),
        f"{seen}, which may cross from word to word. Which {kind} sounds right?",
        f"{seen}. The letter {letters[symbol]} sounds best{making}. "
        + position.verdict(f"So {name} stands for", (symbol,), odds),
    )


def contact_odds(position: Position, symbol: int) -> tuple[Odds, list[range]]:
    """The odds for a symbol from its count and its longest known contacts, with those."""
    ids = position.text.ids
    found: dict[Spelling, tuple[range, int]] = {}
    for cell in np.flatnonzero(ids == symbol)[:COPIES_READ].tolist():
        before = _lettered(position, ids[max(cell - REACH, 0) : cell][::-1].tolist())
        after = _lettered(position, ids[cell + 1 : cell + 1 + REACH].tolist())
        if before or after:
            span = range(cell - before, cell + after + 1)
            found.setdefault(tuple(ids[span].tolist()), (span, before))
    longest = sorted(found.values(), key=lambda contact: -len(contact[0]))[:CONTACTS_SHOWN]
    log_lifts = np.zeros(len(position.letters))
    for span, at in longest:
        log_lifts += gap_log_lifts(position, position.read(ids[span].tolist()), at)
    weights = count_likelihoods(position)[symbol] * position.allowed[symbol]
    return Odds.of_symbol(symbol, weights * np.exp(TRUST * log_lifts)), [s for s, _ in longest]


def gap_log_lifts(position: Position, run: str, gap: int) -> Floats:
    """For each letter at one place of `run`, log P(letter | the others) - log P(letter)."""
    letters: list[int | slice] = [position.letters.find(letter) for letter in run]
    letters[gap] = slice(None)
    log_probs = np.zeros(len(position.letters))
    for end in range(gap + 1, len(run) + 1):
        gram = tuple(letters[max(end - REACH - 1, 0) : end])
        log_probs += position.usage.letter_log_probs(len(gram))[gram]
    return np.asarray(log_probs - np.logaddexp.reduce(log_probs) - np.log(position.usage.letters))


def _lettered(position: Position, symbols: list[int]) -> int:
    """How many of the first of these symbols are known letters."""
    return len(list(takewhile(lambda s: position.known.get(s, GAP) in position.letters, symbols)))
