"""The player's adviser through one game: hints, checks, and knowing a win when it sees one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cryptotui.game.analysis.analysis import Analysis
from cryptotui.game.analysis.keyword import keywords_of
from cryptotui.game.coach import checking, tools
from cryptotui.game.coach.advice import Advice, Tone, symbol_name
from cryptotui.game.coach.hints import Hints
from cryptotui.game.progress.share import result
from cryptotui.game.rules.game import Game, Outcome
from cryptotui.game.rules.state import Kind, Move, Symbol
from cryptotui.language.model import Model, load_model
from cryptotui.phrasing import counted
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import BREAK, Key
from cryptotui.solver.solution import Solution, percent
from cryptotui.tutor.wording import listed, name_of

if TYPE_CHECKING:
    from cryptotui.game.coach.word_list import Fit

SURE = 0.9
"""The solver's confidence from which its reading is shown as solved, and not as a best guess."""
WORD_LIST = 0.5
"""The share of a hint that a list of words costs."""


class Coach:
    """Advice on a game. Without a stored answer, most of it must wait for `learn`."""

    def __init__(self, game: Game, model: Model) -> None:
        self.game = game
        self.analysis = Analysis(game.puzzle, model)
        self.solution: Solution | None = None
        self.timed = True
        """Whether a win may mention the time."""
        self.hints = Hints(game, model)
        self._listed: set[object] = set()

    @property
    def key(self) -> Key | None:
        """The answer, or else the solver's best guess, or None while it has none."""
        return self.game.puzzle.answer or (self.solution.best.key if self.solution else None)

    @property
    def reading(self) -> Key | None:
        """The key to review: the player's own, if it was accepted in place of the solver's."""
        state = self.game.state
        own = self.solved and state.full and not state.corrections
        return Key("".join(state.guesses)) if own else self.key

    @property
    def solved(self) -> bool:
        """Whether the board now shows the answer, or a reading that was accepted as one."""
        game, solution = self.game, self.solution
        if game.puzzle.answer:
            return game.reads_as(game.puzzle.answer)
        return game.over and solution is not None and self._acceptable(solution)

    @property
    def guessed(self) -> bool:
        """Whether the reading on the board rests on the word of a solver that has its doubts."""
        solution = self._judge()
        sure = solution is None or solution.confidence >= SURE
        return not sure and self.game.outcome is Outcome.AUTOSOLVED

    @property
    def has_space(self) -> bool:
        """Whether one of the symbols is the word break."""
        spacing, key = self.game.puzzle.ciphertext.spacing, self.key
        return spacing is Spacing.ENCIPHERED or (key is not None and BREAK in key.letters)

    def learn(self, solution: Solution) -> None:
        """Take the solver's readings, and the language in which it found them."""
        self.solution = solution
        if solution.language != self.analysis.model.language:
            model = load_model(solution.language.code)
            self.analysis = Analysis(self.game.puzzle, model)
            self.hints = Hints(self.game, model)

    def remark(self) -> Advice:
        """What there is to say after a move, unasked. This is where a win is noticed."""
        game, solution = self.game, self.solution
        answer, state = game.puzzle.answer, game.state
        if not answer and solution and not solution.warning and game.reads_as(solution.best.key):
            game.win()
        if self.solved:
            return self._ending()
        if state.contested:
            entries = state.entries
            letter = next(entries[symbol] for symbol in entries if symbol in state.contested)
            holders = [self._name(symbol) for symbol in entries if entries[symbol] == letter]
            text = f"{listed(holders)} {'all' if holders[2:] else 'both'} stand for"
            return Advice(f"{text} {name_of(letter)}, but only one can.", Tone.WARNING)
        if game.unchanged:
            name = self._name(game.unchanged[0])
            text = f"{name} cannot be {name}: in this puzzle no letter stands for itself."
            return Advice(text, Tone.WARNING)
        if not state.full:
            reminder = self.hints.reminder()
            return reminder if reminder.text else tools.pencil_tip(game)
        if answer:
            return checking.full_but_unsolved(game, answer)
        if solution is None:
            return Advice("The grid is full. The solver is still reading the puzzle.")
        advice = checking.against_solver(game, self.analysis, solution)
        if self._acceptable(solution):
            return replace(advice, text=f"Enter accepts it as solved. {advice.text}", marks={})
        return replace(advice, marks={})

    def hint(self, key: Key) -> Advice:
        """The next press of a hint: where to look, then the reasoning, then the letters."""
        state, judge = self.game.state, self._judge()
        if self.solved or (judge and self._acceptable(judge)):
            return self.remark()
        if (advice := self.hints.press(key, judge)) is None:
            return self.check()
        if self.game.state is state:
            return advice
        remark = self.remark()
        if self.solved:
            return remark
        if judge and judge.warning:
            text = f"{advice.text} That rests on the solver's best guess. {judge.warning}"
            return replace(advice, text=text)
        return advice

    def words(self, cell: int, most: int) -> "list[Fit]":
        """The words that fit at a cell. That is help, though the same list is charged only once."""
        from cryptotui.game.coach.word_list import words_at

        fits = words_at(cell, self.game.puzzle, self.analysis, self.game.state, most)
        offered = tuple((fit.cells, fit.text) for fit in fits) or (cell, self.game.state.guesses)
        if offered not in self._listed:
            self._listed.add(offered)
            self.game.count_hint(WORD_LIST)
        return fits

    def reveal(self, symbol: int, key: Key) -> Advice:
        """Fill one chosen letter, at the cost of a hint."""
        self.game.count_hint()
        return self._fill(symbol, key.letters[symbol])

    def check(self) -> Advice:
        """Compare the board with the answer or the solver, and accept a plausible reading."""
        game, solution = self.game, self.solution
        if self.solved:
            return self.remark()
        if game.state.entries.keys() <= game.state.given and not game.state.breaks:
            return Advice("There is nothing to check yet. Type a letter, or press ? for a hint.")
        if game.puzzle.answer:
            game.count_hint()
            advice = checking.against_answer(game, game.puzzle.answer)
            return self._with_jottings(advice, game.puzzle.answer)
        if solution is None:
            return Advice("The solver is still reading the puzzle.")
        if self._acceptable(solution):
            game.win()
            return self._ending()
        game.count_hint()
        advice = checking.against_solver(game, self.analysis, solution)
        return advice if solution.warning else self._with_jottings(advice, solution.best.key)

    def keywords(self) -> tuple[str, ...]:
        """The puzzle's keywords: those that it stores, or one that its solution makes certain."""
        puzzle, solution, key = self.game.puzzle, self._judge(), self.reading
        if key is None or (solution and solution.warning):
            return puzzle.keywords
        return keywords_of(puzzle, key, self.analysis.model)

    def tell_keyword(self) -> Advice:
        """Name the keyword, at the cost of a hint. Not knowing it costs nothing."""
        if not (keywords := self.keywords()):
            return Advice("No keyword came with this puzzle, and its key shows none for certain.")
        self.game.count_hint()
        self.game.play(Move.of(Kind.KEYWORD, {}, " ".join(keywords)))
        text = f"The keyword{'s are' if keywords[1:] else ' is'} {' and '.join(keywords)}."
        if not self.solved:
            text += " @ and Enter lay that in the key."
        return Advice(text, Tone.HINT)

    def give_up(self, key: Key) -> Advice:
        """End the game without a win, and show the answer."""
        self.game.play(Move.of(Kind.GIVE_UP, dict(enumerate(key.letters))))
        solution = self._judge()
        return self._on_guess(solution) if solution else Advice("Gave up. This is the answer.")

    def after_autosolve(self, solution: Solution | None) -> Advice:
        """What to say when a run has ended with `solution`, or was stopped short of one."""
        judge = self._judge()
        if solution and judge and self._acceptable(judge):
            self.game.win()
        remark = self.remark()
        if solution is None:
            return Advice("Stopped. Edit or lock letters, and ! goes on. ctrl+z undoes the run.")
        if answer := self.game.puzzle.answer:
            if not self.solved:
                return checking.against_answer(self.game, answer)
            return replace(remark, text=f"{remark.text} It matches the answer.")
        if judge and self.game.reads_as(judge.best.key):
            return self._on_guess(judge)
        if judge and not self.solved and not judge.warning:
            advice = checking.against_solver(self.game, self.analysis, judge)
            apart = counted(len(advice.marks), "letter")
            text = f"This run's best differs from the solver's in {apart}. ! goes on from here."
            return replace(advice, text=text, tone=Tone.WARNING) if advice.marks else advice
        return self._on_guess(solution)

    def _with_jottings(self, advice: Advice, key: Key) -> Advice:
        """A verdict on the letters of the text, with one on the breaks and the absent symbols."""
        cells, absent = self.hints.wrong_breaks(key), self.hints.wrong_absent(key)
        faults = [counted(len(cells), "word break")] if cells else []
        if absent:
            faults.append(f"{', '.join(absent)} in the key")
        if not faults:
            return advice
        pointed = frozenset(cell - side for cell in cells for side in (0, 1))
        text = f"{advice.text} Look again at {' and at '.join(faults)}."
        return replace(advice, text=text, tone=Tone.WARNING, pointed=pointed)

    def _on_guess(self, solution: Solution) -> Advice:
        agreement = (
            f", and {solution.agreeing} of {counted(solution.runs, 'run')} found it"
            if solution.runs > 1
            else ""
        )
        text = f"The solver's best guess. Confidence {percent(solution.confidence)}{agreement}. "
        if solution.warning:
            return Advice(text + solution.warning, Tone.WARNING)
        text += checking.doubts(self.analysis, solution)
        tone = Tone.GOOD if solution.confidence >= SURE else Tone.WARNING
        return Advice(text, tone, marks=checking.doubt_marks(self.analysis, solution))

    def _fill(self, symbol: int, letter: str) -> Advice:
        self.game.play(Move.of(Kind.REVEAL, {symbol: letter}))
        remark = self.remark()
        if self.solved:
            return remark
        text = f"{self._name(symbol)} is {name_of(letter)}."
        if solution := self._judge():
            share = percent(solution.candidates(symbol)[letter])
            end = f", but it is a guess. {solution.warning}" if solution.warning else f" ({share})."
            text = f"The solver reads {self._name(symbol)} as {name_of(letter)}{end}"
        return Advice(text, Tone.HINT)

    def _ending(self) -> Advice:
        game, solution = self.game, self._judge()
        news = f"{result(game, self.timed)}."
        if solution is None:
            return Advice(news, Tone.PLAIN if game.outcome is Outcome.GAVE_UP else Tone.GOOD)
        if self.guessed and game.reads_as(solution.best.key):
            return self._on_guess(solution)
        doubts = checking.doubts(self.analysis, solution)
        if game.reads_as(solution.best.key) and not solution.uncertain:
            confidence = percent(solution.confidence)
            text = f"The solver reads it the same way, with confidence {confidence}."
            return Advice(f"{news} {text} {doubts}", Tone.GOOD)
        advice = checking.against_solver(game, self.analysis, solution)
        marks = checking.doubt_marks(self.analysis, solution)
        tone = Tone.WARNING if self.guessed else advice.tone
        return Advice(f"{news} {advice.text}", tone, marks=marks)

    def _acceptable(self, solution: Solution) -> bool:
        return not solution.warning and checking.plausible(self.game, self.analysis, solution)

    def _judge(self) -> Solution | None:
        """The solver's reading, where it must stand in for an answer."""
        return None if self.game.puzzle.answer else self.solution

    def _name(self, symbol: Symbol) -> str:
        return symbol_name(self.game.puzzle.ciphertext, symbol)
