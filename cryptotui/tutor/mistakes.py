"""Showing a wrong guess by what it leads to."""

from collections.abc import Iterator, Mapping

import numpy as np

from cryptotui.tutor.position import GAP, Position, Slot
from cryptotui.tutor.step import Step, Technique
from cryptotui.tutor.techniques.counting import count_likelihoods
from cryptotui.tutor.techniques.runs import contact_odds
from cryptotui.tutor.wording import how_often, listed, name_of, times

UNLIKELY = 0.02
"""The probability below which a letter's count, or its company, tells against it."""
NEEDED = 0.9
"""The probability from which a word is plain enough to claim a letter."""


def wrong_turn(sound: Position, wrong: Mapping[int, str]) -> Step:
    """The plainest sign of one of the `wrong` guesses. `sound` has all the others."""
    lettered = {symbol: letter for symbol, letter in wrong.items() if letter in sound.letters}
    signs = (_broken_rules, _broken_words, _stolen_letters, _bad_company, _bad_counts)
    for sign in signs:
        if step := next(sign(sound, lettered), None):
            return step
    return _unrefuted(sound, *max(wrong.items(), key=lambda guess: sound.text.counts[guess[0]]))


def _broken_rules(sound: Position, wrong: Mapping[int, str]) -> Iterator[Step]:
    for symbol, letter in wrong.items():
        name = sound.spell([symbol])
        if sound.puzzle.no_self and name == letter:
            nudge = f"Look at {name}: in this puzzle no letter stands for itself."
            reason = f"No letter stands for itself here, so {name} cannot be {letter}."
            yield _step(sound, {symbol: letter}, 1.0, sound.copies(symbol), nudge, reason)


def _broken_words(sound: Position, wrong: Mapping[int, str]) -> Iterator[Step]:
    """Words that the wrong letters leave with no vowel or no fit, those with one to blame first."""
    for slot in sorted(sound.slots, key=lambda s: (sum(b in wrong for b in s.blanks), -s.filled)):
        blamed = {symbol: wrong[symbol] for symbol in slot.blanks if symbol in wrong}
        if not (blamed and slot.common):
            continue
        tried = Slot(sound.assuming(blamed), slot.outline, slot.word)
        if tried.common:
            continue
        likeliest = slot.choices(sound.way(slot.odds))
        relief = f" Left as {slot.reads}, it could be {likeliest}." * (slot.filled >= 0.5)
        yield _step(
            sound,
            blamed,
            1 - min(tried.total / slot.total, 1.0),
            slot.cells,
            f"Look at {tried.shown}. Can that be a word?",
            f"With {_guesses(sound, blamed)}, {slot.name} reads {tried.reads}, {_fault(tried)}."
            f"{relief}",
            slot.name,
        )


def _fault(slot: Slot) -> str:
    """What is the matter with a word that no common word fits."""
    position, vowels = slot.position, slot.position.usage.vowels
    if GAP not in slot.reads:
        ids = [at for at in map(position.letters.find, slot.reads) if at >= 0]
        if vowels.any() and not vowels[ids].any() and "Y" not in slot.reads:
            return "which has no vowel"
        return "which is hardly a word" if len(slot.odds.shares) else "which is no word"
    if len(slot.odds.shares):
        return f"which fits only the likes of {position.read(slot.word, position.way(slot.odds))}"
    return "and no word fits that" + " with the unused letters" * bool(len(slot.agreeing.letters))


def _stolen_letters(sound: Position, wrong: Mapping[int, str]) -> Iterator[Step]:
    """Words that plainly need a letter which a wrong guess has taken."""
    for slot in sound.slots if sound.distinct else ():
        if slot.odds.best < NEEDED or not slot.within_reach:
            continue
        letters = sound.way(slot.odds)
        for symbol, letter in wrong.items():
            if letter in letters.values() and letters.get(symbol) != letter:
                yield _step(
                    sound,
                    {symbol: letter},
                    slot.odds.best,
                    slot.cells,
                    f"Look at {slot.shown}. It needs a letter that you have used elsewhere.",
                    f"{slot.shown} is {sound.read(slot.word, letters)} {how_often(slot.odds.best)}"
                    f", and that needs the {letter} which you gave to {sound.spell([symbol])}.",
                    slot.name,
                )


def _bad_company(sound: Position, wrong: Mapping[int, str]) -> Iterator[Step]:
    for symbol, letter in wrong.items():
        odds, spans = contact_odds(sound, symbol)
        chance = float(odds.shares @ (odds.column(symbol) == sound.letters.index(letter)))
        if spans and chance < UNLIKELY and sound.outline is None:
            runs = listed(sound.read(sound.text.ids[s].tolist(), {symbol: letter}) for s in spans)
            yield _step(
                sound,
                {symbol: letter},
                1 - chance,
                frozenset(cell for span in spans for cell in span),
                f"Say {runs} aloud. Do those letters belong together?",
                f"With {_guesses(sound, {symbol: letter})}, the text has {runs}. "
                f"{letter} fills such places {how_often(chance)}.",
            )


def _bad_counts(sound: Position, wrong: Mapping[int, str]) -> Iterator[Step]:
    likelihoods, counts = count_likelihoods(sound), sound.text.counts
    for symbol, letter in wrong.items():
        at = sound.letters.index(letter)
        chance = float(likelihoods[symbol, at] / likelihoods[symbol].sum())
        if sound.distinct and chance < UNLIKELY / len(sound.letters):
            seen = f"{sound.spell([symbol])} comes {times(int(counts[symbol]))}"
            usual = int(np.ceil(sound.usage.letters[at] * counts.sum()))
            nudge = f"{seen}. Is {letter} about as common as that?"
            reason = f"{seen}, but in a text of this length {letter} comes about {times(usual)}."
            yield _step(sound, {symbol: letter}, 1 - chance, sound.copies(symbol), nudge, reason)


def _unrefuted(sound: Position, symbol: int, letter: str) -> Step:
    """Where only the key tells against a guess, say so."""
    name, guess = sound.spell([symbol]), _guesses(sound, {symbol: letter})
    reason = f"The board does not show it yet, but {guess} leads to a dead end."
    slots = [slot for slot in sound.slots if symbol in slot.blanks and slot.filled >= 0.5]
    for slot in slots[:1]:
        words = sound.readings(slot.word, slot.odds, range(min(len(slot.odds.shares), 4)))
        if others := [word for word in words if word[slot.word.index(symbol)] != letter]:
            reason += f" {slot.shown} could also be {listed(others, 'or')}."
    nudge = f"Think again about {name}. What else could it be?"
    return _step(sound, {symbol: letter}, 0.0, sound.copies(symbol), nudge, reason)


def _guesses(sound: Position, guesses: Mapping[int, str]) -> str:
    return listed(f"{name_of(letter)} for {sound.spell([s])}" for s, letter in guesses.items())


def _step(
    sound: Position,
    blamed: Mapping[int, str],
    chance: float,
    cells: frozenset[int],
    nudge: str,
    reason: str,
    word: str | None = None,
) -> Step:
    reason += f" Erase {'those' if len(blamed) > 1 else 'your ' + _guesses(sound, blamed)}."
    return Step(Technique.WRONG_TURN, dict.fromkeys(blamed, ""), chance, cells, nudge, reason, word)
