"""The hint: what a person could deduce next, told in three stages.

The solver, or the stored answer, says which letter is right. The dictionary says which right
letter is the easiest to see from the board as it stands, and why.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import numpy as np

from cryptotui.game.analysis.analysis import ANALYSED_CELLS, Analysis
from cryptotui.game.coach.advice import name_of, odds, symbol_name, times, written
from cryptotui.game.coach.placing import Placing, pattern_of, placing
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import BLANK, Kind, Move
from cryptotui.language.alphabet import APOSTROPHE
from cryptotui.puzzle.ciphertext import MARK
from cryptotui.puzzle.key import BREAK, UNKNOWN, Key
from cryptotui.puzzle.printing import joiner_of
from cryptotui.puzzle.words import Word
from cryptotui.solver.solution import NEGLIGIBLE, Solution

CANDIDATES = 3
REPEAT_WEIGHT = 2.0
"""A word that recurs catches the eye, so it makes the better lesson."""
UNSPACED_SYMBOLS = 8
"""Without word breaks, only the commonest blank symbols give enough to go on."""
RUN = 3
"""Without word breaks, a run of so many symbols is worth a look if it occurs as often."""


@dataclass(frozen=True)
class Hint:
    """One letter, with the reasoning that leads to it."""

    symbol: int
    letter: str
    cells: frozenset[int]
    """Where to look."""
    why: str
    candidates: str
    then: frozenset[int] = frozenset()
    """Cells to point out with the candidates, where finding them is the lesson."""


def next_hint(game: Game, analysis: Analysis, key: Key, solution: Solution | None) -> Hint | None:
    """A hint toward `key`, or None if nothing is left to find.

    `solution` is given when `key` is only the solver's best, so that its doubts are respected.
    """
    hinter = _Hinter(game, analysis, key, solution)
    return (
        hinter.about_a_mistake()
        or hinter.about_the_space()
        or hinter.about_a_crib()
        or hinter.about_a_blank()
    )


class _Hinter:
    def __init__(self, game: Game, analysis: Analysis, key: Key, solution: Solution | None) -> None:
        self.puzzle, state = game.puzzle, game.state
        self.analysis, self.text = analysis, analysis.ciphertext
        self.state, self.key, self.solution = state, key, solution
        self.mistakes = [
            symbol
            for symbol, guess in enumerate(state.guesses)
            if guess and symbol not in state.given and not self.allows(symbol, guess)
        ]
        # Reasons are drawn only from guesses that are right.
        cleared = dict.fromkeys(self.mistakes, BLANK)
        self.known = replace(state, locked=state.given).after(Move.of(Kind.GUESS, cleared))

    def allows(self, symbol: int, guess: str) -> bool:
        if guess == self.key.letters[symbol]:
            return True
        if self.solution is None or symbol in self.state.clashes:
            return False
        likely = self.solution.candidates(symbol).get(guess, 0.0) >= NEGLIGIBLE
        return likely or bool(self.solution.warning)

    def doubts(self, symbol: int) -> dict[str, float]:
        """The solver's candidates, if it is unsure of this symbol."""
        return self.solution.doubts(symbol) if self.solution else {}

    def about_a_mistake(self) -> Hint | None:
        if not self.mistakes:
            return None
        symbol = max(self.mistakes, key=lambda s: (self.ease(s), self.text.counts[s]))
        span = self.best_word(symbol)
        cells = frozenset(span.cells) if span else self.copies(symbol)
        place = f"in {written(self.text, span.cells)}" if span else f"for {self.name(symbol)}"
        why = (
            f"Your letter {place} looks wrong."
            if span is None or len(span.cells) == 1
            else f"One of your letters {place} looks wrong."
        )
        if len(self.mistakes) > 1:
            why += " It is not the only one."
        guess = name_of(self.state.guesses[symbol])
        candidates = f"{self.name(symbol)} is unlikely to be {guess}. {self.options(symbol, span)}"
        return Hint(symbol, self.key.letters[symbol], cells, why, candidates)

    def about_the_space(self) -> Hint | None:
        symbol = self.key.letters.find(BREAK)
        if symbol < 0 or self.state.guesses[symbol]:
            return None
        share = self.text.counts[symbol] / self.text.counts.sum()
        why = (
            f"{self.name(symbol)} makes up {share:.0%} of the text, and is spread through it "
            "more evenly than any letter would be."
        )
        return Hint(symbol, BREAK, self.copies(symbol), why, self.options(symbol, None))

    def about_a_crib(self) -> Hint | None:
        alphabet = self.analysis.model.alphabet
        for crib in self.puzzle.cribs:
            found = placing(crib, self.puzzle, alphabet, self.known, self.key)
            blanks = [s for s in found.right if not self.state.guesses[s]] if found else []
            if found and blanks:
                return self.crib_hint(crib, found, max(blanks, key=lambda s: self.text.counts[s]))
        return None

    def crib_hint(self, crib: str, found: Placing, symbol: int) -> Hint:
        letter, here = self.key.letters[symbol], self.run(found.right)
        cells = frozenset(found.places[found.right])
        so = f"{self.name(symbol)} is {letter}"
        reads = "".join(self.known.guesses[s] or "_" for s in found.right)
        if len(found.places) == 1 and reads.strip("_"):
            why = f"{here} reads {reads} so far, and the text contains {crib}."
            return Hint(symbol, letter, cells, why, f"{crib} fits nowhere else, so {so}.")
        size = len(found.right)
        if len(set(found.right)) < size:
            why = (
                f"The letters of {crib} repeat as {pattern_of(found.right)}. "
                f"Look for {size} symbols in a row that repeat in the same way."
            )
        else:
            why = f"{crib} repeats no letter. Look for {size} different symbols in a row."
        if len(found.places) == 1:
            candidates = f"Only {here} fits the pattern of {crib}, so {so}."
            return Hint(symbol, letter, frozenset(), why, candidates, cells)
        shown = sorted(list(dict.fromkeys([found.right, *found.places]))[:CANDIDATES])
        among = ", among them" * (len(found.places) > len(shown))
        candidates = (
            f"{crib} fits {len(found.places)} places{among}: "
            f"{', '.join(map(self.run, shown))}. Type it in each, and watch the meter."
        )
        cells = frozenset(cell for run in shown for cell in found.places[run])
        return Hint(symbol, letter, frozenset(), why, candidates, cells)

    def about_a_blank(self) -> Hint | None:
        blanks = [
            symbol
            for symbol in np.argsort(-self.text.counts, kind="stable").tolist()
            if not self.state.guesses[symbol] and self.key.letters[symbol] != UNKNOWN
        ]
        if not blanks:
            return None
        if not self.analysis.division(self.known).words:
            blanks = blanks[:UNSPACED_SYMBOLS]
        symbol = max(blanks, key=self.ease)
        letter, span = self.key.letters[symbol], self.best_word(symbol)
        if span:
            cells, why = self.copies_of_word(span), self.word_reason(span, symbol)
        else:
            cells, why = self.copies(symbol), self.letter_reason(symbol)
        return Hint(symbol, letter, cells, why, self.options(symbol, span))

    def ease(self, symbol: int) -> tuple[bool, float]:
        """How plainly the board points at the right letter. Near-certainties count as equal."""
        chance = self.analysis.chances(symbol, self.known).get(self.key.letters[symbol], 0.0)
        return not self.doubts(symbol), min(chance, 0.9)

    def best_word(self, symbol: int) -> Word | None:
        """The word that speaks most clearly for the right letter."""
        spans = self.analysis.division(self.known).words
        words = list(
            islice({s.spelling: s for s in reversed(spans) if symbol in s.spelling}.values(), 60)
        )
        letter = self.analysis.model.alphabet.letters.find(self.key.letters[symbol])
        if not words or letter < 0:
            return None
        guesses = self.analysis.guesses(self.known)

        def support(span: Word) -> float:
            scores = self.analysis.dictionary.word_scores_for(span.spelling, symbol, guesses)
            repeats = sum(other.spelling == span.spelling for other in spans)
            return float(
                scores[letter] - np.logaddexp.reduce(scores) + REPEAT_WEIGHT * np.log(repeats)
            )

        return max(words, key=support)

    def word_reason(self, span: Word, symbol: int) -> str:
        word, name = span.spelling, written(self.text, span.cells)
        spans = self.analysis.division(self.known).words
        repeats = sum(other.spelling == word for other in spans)
        reads = span.read(self.known.guesses)
        if len(word) == 1:
            return f"{name} stands alone, and very few words have only one letter."
        if APOSTROPHE in word:
            return f"{name} has an apostrophe, and only a few letters go beside one."
        if reads.strip("_"):
            return f"{name} reads {reads} so far. What fits, with the letters still unused?"
        if repeats > 1:
            opens = " and opens the text" if span.cells.start == 0 else ""
            return (
                f"{name} occurs {times(repeats)}{opens}. "
                f"Think of the commonest words of {len(word)} letters."
            )
        if doubled := [a for a, b in pairwise(word) if a == b and isinstance(a, int)]:
            return f"{name} doubles its {self.name(doubled[0])}, and few letters double there."
        if len(set(word)) < len(word):
            return f"{name} repeats its letters in a pattern that few words share."
        return f"{self.frequency(symbol)} Look at where it stands in {name}."

    def letter_reason(self, symbol: int) -> str:
        ids = self.text.ids
        if symbol in self.analysis.set_aside:
            return (
                f"{self.name(symbol)} occurs only in a name or a code. See which letters are left."
            )
        known = np.array([*(bool(guess) for guess in self.known.guesses), False])
        before = ids[:-1][(ids[1:] == symbol) & known[ids[:-1]] & (ids[:-1] != MARK)]
        counts = np.bincount(before, minlength=1)
        if counts.max() < 2:
            return f"{self.frequency(symbol)} {self.company(symbol)}"
        letter = name_of(self.known.guesses[counts.argmax()])
        return f"{self.frequency(symbol)} It follows your {letter} {times(counts.max())}."

    def company(self, symbol: int) -> str:
        """What to notice about a symbol in a text without word breaks, before any guesses."""
        ids = self.text.ids[:ANALYSED_CELLS].tolist()
        runs = zip(*(ids[at:] for at in range(RUN)), strict=False)
        for run, count in Counter(r for r in runs if symbol in r and MARK not in r).most_common(1):
            if count >= RUN:
                return f"{self.run(run)} occurs {times(count)}, like a common word or ending."
        if doubled := list(pairwise(ids)).count((symbol, symbol)):
            return f"It is doubled {times(doubled)}, and few letters double."
        return f"# shows which letters are as common in {self.analysis.model.language.name}."

    def frequency(self, symbol: int) -> str:
        counts = self.text.counts
        rank = ", more than any other symbol" if (counts >= counts[symbol]).sum() == 1 else ""
        return f"{self.name(symbol)} occurs {times(counts[symbol])}{rank}."

    def options(self, symbol: int, span: Word | None) -> str:
        name, letter = self.name(symbol), self.key.letters[symbol]
        if doubts := self.doubts(symbol):
            return f"The solver is unsure too: {name} is {odds(islice(doubts.items(), 4))}."
        if letter == BREAK:
            return f"Words average four or five letters, so {name} may be what divides them."
        if letter == UNKNOWN:
            return f"{name} may not be a letter at all."
        chances = self.analysis.chances(symbol, self.known)
        chances.pop(self.state.guesses[symbol], None)
        likely = [c for c in islice(chances, CANDIDATES) if chances[c] >= NEGLIGIBLE]
        listed = [(c, chances.get(c, 0.0)) for c in dict.fromkeys([*likely, letter])]
        fits = self.analysis.fits(span, self.known, CANDIDATES) if span else []
        if span is None or len(span.spelling) == 1 or not fits:
            return f"{name} could be {odds(listed)}."
        word = written(self.text, span.cells)
        words = odds((fit.text, fit.probability) for fit in fits if fit.probability >= NEGLIGIBLE)
        return f"{word} could be {words}. By the whole text, {name} could be {odds(listed)}."

    def name(self, symbol: int) -> str:
        return symbol_name(self.text, symbol)

    def run(self, symbols: tuple[int, ...]) -> str:
        return joiner_of(self.text.symbols).join(map(self.name, symbols))

    def copies(self, symbol: int) -> frozenset[int]:
        return frozenset(np.flatnonzero(self.text.ids == symbol)[:500].tolist())

    def copies_of_word(self, span: Word) -> frozenset[int]:
        spans = self.analysis.division(self.known).words
        return frozenset(
            cell for other in spans if other.spelling == span.spelling for cell in other.cells
        )
