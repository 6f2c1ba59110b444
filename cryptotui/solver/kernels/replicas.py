"""Parallel tempering: Metropolis chains at several temperatures, which trade places."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cryptotui.solver.compiling import Part
from cryptotui.solver.kernels.chains import EVERY_PLACE, TRIAL, Chains, Rules, adopt_trial, copy_key
from cryptotui.solver.kernels.intrinsics import copy
from cryptotui.solver.kernels.jit import inline, inner, kernel
from cryptotui.solver.kernels.letters import LetterText, propose_for_letters, score_letters
from cryptotui.solver.kernels.moves import propose_for_words
from cryptotui.solver.kernels.neighbours import explore
from cryptotui.solver.kernels.reference import by_reference
from cryptotui.solver.kernels.rng import Rng, uniform
from cryptotui.solver.kernels.shortlist import Shortlist, offer
from cryptotui.solver.kernels.words import WordText, score_words

STEPS_BETWEEN_EXCHANGES = 8
Text = TypeVar("Text", WordText, LetterText)


@by_reference
class Ladder(NamedTuple):
    """Replicas on the rungs of a ladder of temperatures. Arrays by replica have a row for TRIAL."""

    temperatures: NDArray[np.float64]
    """By rung, the coldest first."""
    replicas: NDArray[np.intp]
    """By rung: the row that is on it."""
    peaks: NDArray[np.float64]
    """By row: the best log-likelihood so far."""
    peak_steps: NDArray[np.intp]
    """By row: the step that reached it."""
    rng: Rng


@by_reference
class Log(NamedTuple):
    """Each proposal, by step and row. A log with no steps asks for none to be kept."""

    keys: NDArray[np.uint8]
    words: NDArray[np.int32]
    """The cipher word that was forced, if any."""
    numbers: NDArray[np.float64]
    """The change, the log-likelihood after the verdict, the temperature, the draw, the verdict."""


def new_log(steps: int, rows: int, places: int) -> Log:
    """Room for so many steps, the first of which only scores the starting keys."""
    shape = steps, rows
    return Log(
        np.zeros((*shape, places), np.uint8), np.zeros(shape, np.int32), np.zeros((*shape, 5))
    )


@kernel(Part.WORDS)
def temper_words(
    text: WordText,
    rules: Rules,
    chains: Chains,
    ladder: Ladder,
    shortlist: Shortlist,
    log: Log,
    steps: int,
) -> None:
    """`_temper`, for a text with word breaks, and then `explore` around the best readings."""
    _temper(propose_for_words, score_words, text, rules, chains, ladder, shortlist, log, steps)
    explore(text, rules, chains, shortlist)


@kernel(Part.NO_SPACES)
def temper_letters(
    text: LetterText,
    rules: Rules,
    chains: Chains,
    ladder: Ladder,
    shortlist: Shortlist,
    log: Log,
    steps: int,
) -> None:
    """`_temper`, for a text without word breaks."""
    _temper(propose_for_letters, score_letters, text, rules, chains, ladder, shortlist, log, steps)


@inline
def _temper(
    propose: Callable[[Text, Rules, Chains, int, Rng], tuple[np.uint64, int]],
    score: Callable[[Text, Chains, int, np.uint64, float], float],
    text: Text,
    rules: Rules,
    chains: Chains,
    ladder: Ladder,
    shortlist: Shortlist,
    log: Log,
    steps: int,
) -> None:
    """Take each replica this many steps, offering its good keys to the shortlist."""
    for step in range(steps + 1):
        for rung in range(len(ladder.replicas)):
            row, temperature = ladder.replicas[rung], ladder.temperatures[rung]
            copy_key(chains, row, TRIAL)
            if step == 0:  # The first step only scores the starting key.
                changed, word, draw, least = EVERY_PLACE, -1, 0.0, -np.inf
            else:
                changed, word = propose(text, rules, chains, row, ladder.rng)
                draw = uniform(ladder.rng)
                least = temperature * math.log(draw)
            total = score(text, chains, row, changed, least) if changed else -np.inf
            change = total - chains.totals[row]
            accepted = change > least
            if accepted:
                chains.totals[TRIAL] = total
                adopt_trial(chains, row)
                if total > ladder.peaks[row]:
                    ladder.peaks[row], ladder.peak_steps[row] = total, step
                if total > shortlist.bar[0]:
                    offer(shortlist, rules, chains)
            if len(log.words):
                numbers = (change, chains.totals[row], temperature, draw, 1.0 * accepted)
                _record(log, chains, step, row, word, numbers)
        if step % STEPS_BETWEEN_EXCHANGES == 0:
            _exchange(chains, ladder, step // STEPS_BETWEEN_EXCHANGES % 2)


@inner
def _exchange(chains: Chains, ladder: Ladder, parity: int) -> None:
    """Let every other pair of neighbours trade rungs, by the Metropolis rule."""
    for cold in range(parity, len(ladder.replicas) - 1, 2):
        colder, hotter = ladder.replicas[cold], ladder.replicas[cold + 1]
        gap = 1 / ladder.temperatures[cold] - 1 / ladder.temperatures[cold + 1]
        if math.log(uniform(ladder.rng)) < gap * (chains.totals[hotter] - chains.totals[colder]):
            ladder.replicas[cold], ladder.replicas[cold + 1] = hotter, colder


@inner
def _record(
    log: Log, chains: Chains, step: int, row: int, word: int, numbers: tuple[float, ...]
) -> None:
    copy(chains.keys[TRIAL], log.keys[step, row])
    log.words[step, row] = word
    for column in range(len(numbers)):
        log.numbers[step, row, column] = numbers[column]
