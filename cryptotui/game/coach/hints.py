"""The three presses of the hint key: where to look, why, and then the letters."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from cryptotui.game.analysis.keyword import whole_alphabet
from cryptotui.game.coach.advice import Advice, Tone, odds, symbol_name
from cryptotui.game.rules.game import Game
from cryptotui.game.rules.state import BLANK, Kind, Move, State, Symbol
from cryptotui.language.model import Model
from cryptotui.puzzle.key import Key
from cryptotui.solver.solution import NEGLIGIBLE, Solution
from cryptotui.tutor.step import SURE_ENOUGH, Step, Technique
from cryptotui.tutor.wording import flagged, standing_for

if TYPE_CHECKING:
    from cryptotui.game.coach.word_breaks import TrueBreaks
    from cryptotui.tutor.tutor import Tutor

COSTS = (0.25, 0.25, 0.5)
"""The share of a hint that each press costs."""
RIVALS_SHOWN = 3
PROMPTS = {
    Technique.WRONG_TURN: "Press ? to erase.",
    Technique.WRONG_BREAK: "Space removes it, as does another ?",
    Technique.SPACE: "The space bar enters it, as does another ?",
    Technique.MARK: "A full stop enters that, as does another ?",
}


class Hints:
    """The step that the player is being led through, and how far they have asked."""

    def __init__(self, game: Game, model: Model) -> None:
        self.game, self._model = game, model
        self._lesson = game.puzzle.technique.lower()
        self._step: Step | None = None
        self._grounds: Mapping[int, str] = {}
        """The guesses from which the step was reasoned."""
        self._blamed: Mapping[int, str] = {}
        """Those that it calls wrong, if it is about a wrong turn."""
        self._breaks: frozenset[int] = frozenset()
        """The word breaks as they were then."""
        self._true_breaks = lru_cache(maxsize=2)(self._find_breaks)
        self._presses = 0
        self._said: tuple[State, Advice] | None = None
        """The latest press's words, with the board as it was then."""

    @cached_property
    def tutor(self) -> "Tutor":
        """Imported when it is first wanted, so as not to hold up the first frame."""
        from cryptotui.tutor.tutor import Tutor

        return Tutor(self.game.puzzle, self._model)

    def press(self, key: Key, judge: Solution | None) -> Advice | None:
        """Go one press further. `judge` is given when `key` is only the solver's best."""
        if judge:
            key = self._nearest_reading(judge)
        sound, wrong = self._sort_guesses(key, judge)
        if not self._stands(sound, wrong):
            before, self._step = self._step, self._next(sound, wrong, key, judge)
            self._grounds, self._breaks = sound, self.game.state.breaks
            if not (before and self._step and before.told.nudge == self._step.told.nudge):
                self._presses = 0
        if (step := self._step) is None:
            return None
        self.game.count_hint(COSTS[self._presses])
        self._presses += 1
        if self._presses < len(COSTS):
            self._said = self.game.state, self._words(step, judge)
            return self._said[1]
        self._step = None
        if step.cell is not None:
            self.game.play(Move.of(Kind.DIVIDE, {step.cell: BLANK}))
            return Advice("Removed. Press ? for the next step.", Tone.HINT, step.told.cells)
        return self._erase(step) if step.technique is Technique.WRONG_TURN else self._fill(step)

    def wrong_breaks(self, key: Key) -> list[int]:
        """The cells before which the player has cut a word of this solution in two."""
        breaks = self.game.state.breaks
        return self._true_breaks(key).wrong(breaks) if breaks else []

    def wrong_absent(self, key: Key) -> list[str]:
        """The absent symbols whose guesses the text, or the stored keyword, rules out."""
        absent = self.game.state.absent
        truth: Mapping[Symbol, str] = {}
        if absent:
            truth = whole_alphabet(self.game.puzzle, key, self._model.alphabet)
        return [s for s, c in absent.items() if c in key.letters or truth.get(s, c) != c]

    def reminder(self) -> Advice:
        """What was last said, while its letters are being typed in, be they right or wrong."""
        if not (self._step and self._said) or self._step.technique is Technique.WRONG_TURN:
            return Advice()
        (before, advice), guesses = self._said, self.game.state.guesses
        changed = {
            symbol for symbol, guess in enumerate(guesses) if guess != before.guesses[symbol]
        }
        unfinished = not all(guesses[symbol] for symbol in self._step.letters)
        return advice if unfinished and changed <= self._step.letters.keys() else Advice()

    def _words(self, step: Step, judge: Solution | None) -> Advice:
        """The first press or the second."""
        title, ids = step.technique.capitalize(), self.game.puzzle.ciphertext.ids
        wrong, guesses = step.technique is Technique.WRONG_TURN, self.game.state.guesses
        wanted = [symbol for symbol in step.letters if wrong or not guesses[symbol]]
        cursor = min((cell for cell in step.told.cells if ids[cell] in wanted), default=step.cell)
        if self._presses == 1:
            nudge = f"{title}: {step.told.nudge} Press ? for why."
            hidden = Advice.tutored(nudge, frozenset())
            return hidden if step.hidden else Advice.tutored(nudge, step.told.cells, cursor)
        prompt = PROMPTS.get(step.technique, "Press ? to fill it in.")
        reason = step.told.reason + self._doubt(step, judge)
        return Advice.tutored(f"{title}: {reason} {prompt}", step.told.cells, cursor)

    def _doubt(self, step: Step, judge: Solution | None) -> str:
        """With no answer, a step is only as sure as the solver that let it pass."""
        for symbol, letter in step.letters.items():
            if judge and letter and judge.candidates(symbol).get(letter, 0.0) < SURE_ENOUGH:
                name = flagged(symbol_name(self.game.puzzle.ciphertext, symbol))
                rivals = odds(islice(judge.candidates(symbol).items(), RIVALS_SHOWN))
                return f" The solver is unsure: symbol {name} could be {rivals}."
        return ""

    def _stands(self, sound: Mapping[int, str], wrong: Mapping[int, str]) -> bool:
        """Whether the step is still unfinished, with nothing new that should come before it."""
        if (step := self._step) is None or self._breaks != self.game.state.breaks:
            return False
        if step.technique is Technique.WRONG_BREAK:
            return sound == self._grounds and not wrong
        if step.technique is Technique.WRONG_TURN:
            return sound == self._grounds and self._blamed.items() <= wrong.items()
        others = {symbol: guess for symbol, guess in sound.items() if symbol not in step.letters}
        return others == self._grounds and not wrong and not step.letters.keys() <= sound.keys()

    def _next(
        self, sound: Mapping[int, str], wrong: Mapping[int, str], key: Key, judge: Solution | None
    ) -> Step | None:
        from cryptotui.tutor.position import Jottings

        state = self.game.state
        cutting = [] if judge and judge.warning else self.wrong_breaks(key)
        breaks, ruled_out = state.breaks - set(cutting), {*self.wrong_absent(key), *state.contested}
        jottings = Jottings(
            breaks,
            self._true_breaks(key).words(breaks) if breaks else (),
            tuple(pair for pair in state.absent.items() if pair[0] not in ruled_out),
        )
        position = self.tutor.position(sound, frozenset(state.corrections), jottings)
        if wrong:
            step = self.tutor.correction(position, wrong, key)
            self._blamed = {symbol: wrong[symbol] for symbol in step.letters}
            return step
        if cutting:
            return self._true_breaks(key).correction(position, state.breaks, cutting[0])
        turn = self.tutor.turn(position, key, self._lesson)
        if turn and turn.step.technique == self._lesson:
            self._lesson = ""
        return turn.step if turn else None

    def _find_breaks(self, key: Key) -> "TrueBreaks":
        from cryptotui.game.coach.word_breaks import TrueBreaks

        return TrueBreaks(self.game.puzzle, self._model, key)

    def _sort_guesses(
        self, key: Key, judge: Solution | None
    ) -> tuple[dict[int, str], dict[int, str]]:
        """Those to reason from, and those that are wrong. A solver at a loss calls none wrong."""
        state = self.game.state
        guesses = {symbol: guess for symbol, guess in enumerate(state.guesses) if guess}
        apart = set(self.game.differences(key))
        if judge and judge.warning:
            apart &= state.clashes
        wrong = {symbol: guess for symbol, guess in guesses.items() if symbol in apart}
        return {symbol: guess for symbol, guess in guesses.items() if symbol not in apart}, wrong

    def _nearest_reading(self, judge: Solution) -> Key:
        """Of the readings worth believing, the one that the guesses differ from least."""
        guesses = self.game.state.guesses
        keys = [rival.key for rival in judge.readings[1:] if rival.probability >= NEGLIGIBLE]
        return min(
            [judge.best.key, *keys],
            key=lambda key: sum(bool(guesses[symbol]) for symbol in self.game.differences(key)),
        )

    def _fill(self, step: Step) -> Advice:
        guesses, text = self.game.state.guesses, self.game.puzzle.ciphertext
        lacking = {symbol: letter for symbol, letter in step.letters.items() if not guesses[symbol]}
        self.game.play(Move.of(Kind.REVEAL, lacking))
        found = standing_for((flagged(symbol_name(text, s)), c) for s, c in lacking.items())
        return Advice.tutored(f"Symbol {found}.", step.told.cells)

    def _erase(self, step: Step) -> Advice:
        self.game.play(Move.of(Kind.UNLOCK, step.letters))
        self.game.play(Move.of(Kind.GUESS, step.letters))
        return Advice("Erased. Press ? for the next step.", Tone.HINT, step.told.cells)
