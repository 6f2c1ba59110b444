"""Showing a wrong guess by what it leads to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from cryptotui.puzzle.key import Key
from cryptotui.puzzle.words import Spelling
from cryptotui.tutor import ladder
from cryptotui.tutor.decency import decent, is_decent
from cryptotui.tutor.position import Position
from cryptotui.tutor.slot import Slot
from cryptotui.tutor.step import SURE_ENOUGH, Step, Technique, Telling
from cryptotui.tutor.techniques.counting import count_likelihoods
from cryptotui.tutor.techniques.runs import contact_odds
from cryptotui.tutor.wording import GAP, how_often, listed, name_of, plural, times

UNLIKELY = 0.02
"""The probability below which a letter's count, or its company, tells against it."""
FOLLOWED = 2
"""The words that a wrong guess is followed through, in search of a dead end."""
TELLING_RUN = 3
"""The fewest letters in a row that can sound wrong."""
Guesses = Mapping[int, str]


def wrong_turn(sound: Position, wrong: Guesses, key: Key) -> Step:
    """The plainest sign of one of the `wrong` guesses. `sound` has all the others."""
    lettered = {symbol: letter for symbol, letter in wrong.items() if letter in sound.letters}
    signs = (
        _broken_rules(sound, lettered),
        _broken_words(sound, lettered),
        _bad_company(sound, lettered),
        _dead_ends(sound, lettered),
        _contradictions(sound, wrong, key),
        _bad_counts(sound, lettered),
    )
    symbol = max(wrong, key=sound.text.counts.item)
    found = next((step for sign in signs for step in sign), None)
    return found or _unrefuted(sound, symbol, wrong[symbol])


def _broken_rules(sound: Position, wrong: Guesses) -> Iterator[Step]:
    for symbol, letter in wrong.items():
        if sound.puzzle.no_self and sound.text.symbols[symbol] == letter:
            nudge = (
                f"Look at symbol {sound.spell([symbol])}, and think of the rules of this puzzle."
            )
            reason = "In this puzzle no letter stands for itself."
            yield _step(sound, {symbol: letter}, 1.0, sound.copies(symbol), nudge, reason)


def _broken_words(sound: Position, wrong: Guesses) -> Iterator[Step]:
    """Words that the wrong letters leave with no vowel or no fit, those with one to blame first."""
    for slot in sorted(sound.slots, key=lambda s: (sum(b in wrong for b in s.blanks), -s.filled)):
        blamed = {symbol: wrong[symbol] for symbol in slot.blanks if symbol in wrong}
        if blamed and (tried := _broken(slot, sound.assuming(blamed))):
            reason = f"With {_guesses(sound, blamed)}, {_fault(tried)}."
            if slot.filled >= 0.5:
                likeliest = sound.likeliest(slot.word, slot.odds)
                if words := sorted(decent(likeliest)):
                    reason += f" {slot.reads} does fit a word, such as {listed(words, 'or')}."
            nudge = f"Cipher word {slot.name} now reads {tried.reads}. Can that be a word?"
            chance = 1 - min(tried.total / slot.total, 1.0)
            yield _step(sound, blamed, chance, slot.cells, nudge, reason, slot.word)


def _dead_ends(sound: Position, wrong: Guesses) -> Iterator[Step]:
    """A guess that makes one word plain, whose letters then break another."""
    for symbol, letter in wrong.items():
        tried: dict[int, str] = {symbol: letter}
        chain: list[str] = []
        cells: frozenset[int] = frozenset()
        chance = 1.0
        for _ in range(FOLLOWED):
            position = sound.assuming(tried)
            slots = [s for s in position.slots if s.within_reach and tried.keys() & set(s.word)]
            plain = max(slots, key=lambda slot: slot.odds.best, default=None)
            if plain is None or plain.odds.best < SURE_ENOUGH:
                break
            tried |= position.way(plain.odds)
            if not is_decent(word := position.read(plain.word, tried)):
                break
            chain.append(f"{plain.shown} must be {word}")
            cells, chance = cells | plain.cells, chance * plain.odds.best
            position = sound.assuming(tried)
            if broken := next(filter(None, (_broken(s, position) for s in sound.slots)), None):
                guess = _guesses(sound, {symbol: letter})
                nudge = f"Follow your {guess} into the marked words. Can they all be words?"
                reason = f"With {guess}, {listed(chain)}. But then {_fault(broken)}."
                cells |= broken.cells
                yield _step(sound, {symbol: letter}, chance, cells, nudge, reason, broken.word)
                break


def _broken(slot: Slot, position: Position) -> Slot | None:
    """The slot as it is in `position`, if a common word fitted it and now plainly none does."""
    tried = Slot(position, slot.outline, slot.word)
    changed = tried.reads != slot.reads and tried.within_reach
    hopeless = changed and slot.common and not tried.common and tried.total < UNLIKELY * slot.total
    return tried if hopeless else None


def _fault(slot: Slot) -> str:
    """What is the matter with a word that no common word fits."""
    if GAP in slot.reads:
        fault = "and no common word fits that" if len(slot.odds.shares) else "and no word fits that"
        if len(slot.agreeing.letters) > len(slot.odds.shares):
            fault += " with the unused letters"
    elif not slot.position.usage.has_vowel(slot.reads):
        fault = "which has no vowel"
    else:
        fault = "which is hardly a word" if len(slot.odds.shares) else "which is no word"
    return f"{slot.name} reads {slot.reads}, {fault}"


def _bad_company(sound: Position, wrong: Guesses) -> Iterator[Step]:
    """Without word breaks, runs of letters that the language does not have."""
    for symbol, letter in () if sound.divided else wrong.items():
        odds, spans = contact_odds(sound, symbol)
        chance = float(odds.shares @ (odds.column(symbol) == sound.letters.index(letter)))
        if chance < UNLIKELY and any(len(span) >= TELLING_RUN for span in spans):
            read = [sound.read(sound.text.ids[s].tolist(), {symbol: letter}) for s in spans]
            runs = f"the {plural('fragment', read)}"
            yield _step(
                sound,
                {symbol: letter},
                1 - chance,
                frozenset(cell for span in spans for cell in span),
                f"Say {runs} aloud. Do those letters belong together?",
                f"With {_guesses(sound, {symbol: letter})}, the text has {runs}. "
                f"{letter} fills such places {how_often(chance)}.",
            )


def _contradictions(sound: Position, wrong: Guesses, key: Key) -> Iterator[Step]:
    """A sure step from the other letters, which needs the symbol or the letter of a wrong guess."""
    steps = ladder.guesses(sound, ladder.AT_A_GLANCE + ladder.ON_PAPER)
    sure = (step for step in steps if step.probability >= SURE_ENOUGH and step.agrees(key))
    for step in sorted(sure, key=ladder.effort):
        taken = sound.puzzle.family.taken(step.letters.values())
        for symbol, letter in wrong.items():
            if symbol in step.letters or letter in taken:
                nudge = f"Set aside your {_guesses(sound, {symbol: letter})}. {step.told.nudge}"
                reason = step.told.reason
                if symbol not in step.letters:
                    reason += f" That takes the {letter}."
                cells = step.told.cells
                blame = _step(sound, {symbol: letter}, step.probability, cells, nudge, reason)
                yield replace(blame, word=step.word, hidden=step.hidden)


def _bad_counts(sound: Position, wrong: Guesses) -> Iterator[Step]:
    likelihoods, counts = count_likelihoods(sound), sound.text.counts
    for symbol, letter in wrong.items() if sound.distinct else ():
        at = sound.letters.index(letter)
        chance = float(likelihoods[symbol, at] / likelihoods[symbol].max())
        if chance < UNLIKELY:
            seen = f"Symbol {sound.spell([symbol])} comes {times(int(counts[symbol]))}"
            usual = int(np.ceil(sound.usage.letters[at] * counts.sum()))
            nudge = f"{seen}. Is the letter {letter} about as common as that?"
            reason = f"{seen}, but in a text of this length the letter {letter} comes "
            reason += f"about {times(usual)}."
            yield _step(sound, {symbol: letter}, 1 - chance, sound.copies(symbol), nudge, reason)


def _unrefuted(sound: Position, symbol: int, letter: str) -> Step:
    """Where only the key tells against a guess, say so."""
    reason = f"Nothing on the board refutes {_guesses(sound, {symbol: letter})} yet, "
    reason += "but it does not lead to the solution."
    slots = [slot for slot in sound.slots if symbol in slot.blanks and slot.filled >= 0.5]
    for slot in slots[:1]:
        words = sound.readings(slot.word, slot.odds, range(min(len(slot.odds.shares), 4)))
        if others := [word for word in decent(words) if word[slot.word.index(symbol)] != letter]:
            reason += f" {slot.shown} could also be {listed(others, 'or')}."
    nudge = f"Think again about symbol {sound.spell([symbol])}. What else could it stand for?"
    told = Telling(sound.copies(symbol), nudge, reason)
    return Step(Technique.WRONG_TURN, {symbol: ""}, 0.0, lambda: told)


def _guesses(sound: Position, guesses: Guesses) -> str:
    return listed(f"{name_of(c)} for symbol {sound.spell([s])}" for s, c in guesses.items())


def _step(
    sound: Position,
    blamed: Guesses,
    chance: float,
    cells: frozenset[int],
    nudge: str,
    reason: str,
    word: Spelling = (),
) -> Step:
    (symbol, letter), *others = blamed.items()
    ruling = f" So {sound.spell([symbol])} does not stand for {name_of(letter)}."
    told = Telling(cells, nudge, reason + (" Those must go." if others else ruling))
    return Step(Technique.WRONG_TURN, dict.fromkeys(blamed, ""), chance, lambda: told, word)
