"""Placing a crib: by the pattern in which its letters repeat, and then by their counts."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cryptotui.puzzle.cribs import Placement, Presence, placements
from cryptotui.tutor.odds import Floats
from cryptotui.tutor.outline import OPENING
from cryptotui.tutor.position import Position
from cryptotui.tutor.step import WORTH_TRYING, Step, Technique, Telling
from cryptotui.tutor.techniques.counting import count_likelihoods
from cryptotui.tutor.techniques.words import shape_of
from cryptotui.tutor.wording import GAP, number, times, verdict

INSIDE_A_WORD = 0.05
"""Where words can be seen, how much less likely a crib is to be only a part of one."""


def cribs(position: Position) -> Iterator[Step]:
    """A word that the text is known to have. A long text is solved sooner without."""
    for crib in position.puzzle.cribs if len(position.text.ids) <= OPENING else ():
        found = placements(crib, position.puzzle, position.known, position.model.alphabet)
        places = {tuple(position.text.ids[place.cells].tolist()): place for place in found}
        if not places or not all(map(position.blanks_in, places)):
            continue
        weights = _weights(position, list(places.values()))
        run, place = list(places.items())[weights.argmax()]
        if (chance := float(weights.max() / weights.sum())) < WORTH_TRYING:
            continue
        letters = {symbol: place.letters[symbol] for symbol in position.blanks_in(run)}
        hidden = 3 * position.read(run).count(GAP) > 2 * len(run)
        tell = partial(_tell, position, crib, place, len(places), chance, hidden)
        yield Step(Technique.CRIB, letters, chance, tell, run, hidden=hidden)


def _tell(
    position: Position, crib: str, place: Placement, places: int, chance: float, hidden: bool
) -> Telling:
    run = tuple(position.text.ids[place.cells].tolist())
    name = position.spell(run)
    if not hidden:
        seen = f"The text contains {crib}, and the symbols {name} read {position.read(run)}"
        nudge = f"{seen}. Could it lie there?"
    elif not position.distinct:
        seen = f"The text contains {crib}"
        nudge = f"{seen}. Slide it along: where does it break no repeat, and suit your letters?"
    elif len(set(run)) < len(run):
        seen = f"The letters of {crib} repeat as {shape_of(run)}"
        nudge = f"{seen}. Look for {number(len(run))} symbols in a row that repeat in that way."
    else:
        seen = f"{crib} repeats no letter"
        nudge = f"{seen}. Look for {number(len(run))} different symbols in a row."
    reason = f"{seen}. It fits only at the symbols {name}."
    if places > 1:
        symbol = min(position.blanks_in(run), key=position.blanks.index)
        reason = (
            f"{seen}. It fits {number(places)} places, and the counts suit symbols {name} best: "
            f"its {place.letters[symbol]} would come {times(int(position.text.counts[symbol]))}. "
            + verdict("So it lies at", name, chance)
        )
    return Telling(frozenset(place.cells), nudge, reason)


def _weights(position: Position, places: list[Placement]) -> Floats:
    """How well each place suits the counts of the symbols that it fills."""
    likelihoods = count_likelihoods(position) * position.allowed
    lifts = likelihoods / (likelihoods.sum(axis=1, keepdims=True) + 1e-300) + 1e-9
    weights = np.ones(len(places))
    for row, place in enumerate(places):
        for symbol in place.letters.keys() - position.known.keys():
            weights[row] *= lifts[symbol, position.letters.find(place.letters[symbol])]
        if position.divided and place.presence is not Presence.WHOLE:
            weights[row] *= INSIDE_A_WORD
    return weights
