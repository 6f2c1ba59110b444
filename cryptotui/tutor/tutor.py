"""The tutor: the next step from any board, and the walk from the first board to the last."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from cryptotui.language.model import Model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK, MARKS, UNKNOWN, Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.puzzle.words import Role, Words, find_words
from cryptotui.tutor import ladder
from cryptotui.tutor.mistakes import wrong_turn
from cryptotui.tutor.outline import Outline
from cryptotui.tutor.position import NO_JOTTINGS, Jottings, Position
from cryptotui.tutor.step import SURE_ENOUGH, Step, Telling
from cryptotui.tutor.techniques.trial import trials
from cryptotui.tutor.usage import is_common
from cryptotui.tutor.wording import listed, several, unflagged

WORDS_CITED = 3
LONGEST_REASON = 195
"""With the name of its technique and a prompt, a reason this long is three lines of 80 columns."""


class Turn(NamedTuple):
    """A step, and the more inviting ones that were vetoed on the way to it."""

    step: Step
    vetoed: list[Step]


class Tutor:
    """Reasons about one puzzle. The key is only ever asked whether a guess is wrong."""

    def __init__(self, puzzle: Puzzle, model: Model) -> None:
        self.puzzle, self.model = puzzle, model
        self._outline = lru_cache(maxsize=4)(self._find_outline)

    def position(
        self,
        known: Mapping[int, str],
        skipped: frozenset[int] = frozenset(),
        jottings: Jottings = NO_JOTTINGS,
    ) -> Position:
        """The board with these letters. Words with a `skipped` cell are misprinted."""
        # A symbol that only a misprint has is set down as a mark, but it divides no word.
        misprints = {(s, UNKNOWN) for s in self.puzzle.ciphertext.ids[list(skipped)].tolist()}
        marks = frozenset(guess for guess in known.items() if not guess[1].isalpha()) - misprints
        if self.puzzle.ciphertext.spacing is Spacing.WORDS or BREAK in known.values():
            jottings = jottings._replace(breaks=frozenset(), words=())
        outline = self._outline(marks, skipped, jottings.words)
        return Position(self.puzzle, self.model, known, outline, jottings)

    def turn(self, position: Position, key: Key, lesson: str = "") -> Turn | None:
        """The most inviting step that `key` allows, by the `lesson`'s technique if there is one."""
        if all(key.letters[symbol] in MARKS for symbol in position.blanks):
            return None
        steps: list[Step] = []
        for rungs in (ladder.AT_A_GLANCE, ladder.ON_PAPER):
            steps += ladder.guesses(position, rungs)
            steps.sort(key=lambda step: (step.technique != lesson, ladder.cost(step, position)))
            vetoed = list(takewhile(lambda step: not step.agrees(key), steps))
            chance = steps[len(vetoed)].probability if len(vetoed) < len(steps) else 0.0
            if chance >= SURE_ENOUGH and not lesson:
                break
        if len(vetoed) < len(steps):
            step = steps[len(vetoed)]
            step = replace(step, letters={symbol: key.letters[symbol] for symbol in step.letters})
        else:
            step = min(trials(position, key), key=lambda step: ladder.cost(step, position))
        return Turn(replace(step, tell=partial(_with_remarks, step, position)), vetoed)

    def correction(self, position: Position, wrong: Mapping[int, str], key: Key) -> Step:
        """The step that takes back one of the `wrong` guesses, which `position` leaves out."""
        return wrong_turn(position, wrong, key)

    def walk(self, key: Key) -> Iterator[Turn]:
        """Every step from the clues to `key`."""
        known, lesson = dict(self.puzzle.clues), self.puzzle.technique.lower()
        while turn := self.turn(self.position(known), key, lesson):
            yield turn
            known = {**known, **turn.step.letters}
            lesson = "" if turn.step.technique == lesson else lesson

    def _find_outline(
        self, marks: frozenset[tuple[int, str]], skipped: frozenset[int], marked: tuple[range, ...]
    ) -> Outline | None:
        text = self.puzzle.ciphertext
        if text.spacing is not Spacing.WORDS and BREAK not in dict(marks).values() and not marked:
            return None
        words = find_words(text, self.model.alphabet, dict(marks))
        if marked:
            words = _marked_off(words, marked)
        matching = partial(self.puzzle.family.matching, lexicon=self.model.lexicon)
        return Outline(words, matching, skipped)


def _marked_off(runs: Words, words: tuple[range, ...]) -> Words:
    """Runs of symbols, cut at the ends of these words. What lies between is no word at all."""
    starts, stops = {word.start for word in words}, {word.stop for word in words}
    firsts, ends = set(runs.starts.tolist()), set(runs.stops.tolist())
    cut_starts = sorted(firsts | starts | (stops - ends))
    cut_stops = sorted(ends | stops | (starts - firsts))
    roles = np.array([Role.PROSE if at in starts else Role.CODE for at in cut_starts], np.uint8)
    return replace(runs, starts=np.array(cut_starts), stops=np.array(cut_stops), roles=roles)


def _with_remarks(step: Step, position: Position) -> Telling:
    """A step in words, with what a person would notice on filling it in."""
    reason, symbols = step.told.reason, position.text.symbols
    if same := [position.spell([s]) for s, letter in step.letters.items() if symbols[s] == letter]:
        stand = "stand for themselves" if same[1:] else "stands for itself"
        reason += f" Here {listed(same)} {stand}, which can happen."
    for remark in (_homophones(step, position), _borne_out(step, position)):
        if len(unflagged(reason + remark)) <= LONGEST_REASON:
            reason += remark
    return step.told._replace(reason=reason)


def _homophones(step: Step, position: Position) -> str:
    """A sentence on the first letter for which a step finds a further symbol."""
    guesses = [*position.known.values(), *step.letters.values()]
    for letter in () if position.distinct else step.letters.values():
        if letter.isalpha() and guesses.count(letter) > 1:
            return f" That makes {several(guesses.count(letter), 'symbol')} for {letter}."
    return ""


def _borne_out(step: Step, position: Position) -> str:
    """A sentence on the common words that a step completes, which is how a person checks it."""
    named = set(re.findall(r"[\w']+", step.told.reason))
    words = [
        word
        for slot in position.slots
        if step.letters.keys() >= set(slot.blanks)
        and slot.size > 1
        and (word := position.read(slot.word, step.letters)) not in named
        and is_common(word, position.model)
    ]
    also = "also " if position.read(step.word, step.letters) not in words else ""
    return f" This {also}completes {listed(words[:WORDS_CITED])}." if words else ""
