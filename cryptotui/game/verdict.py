"""How the board stands against the stored answer or, failing one, the solver's readings."""

from dataclasses import replace
from itertools import islice

from cryptotui.game.advice import Advice, Tone, counted, odds, symbol_name
from cryptotui.game.evidence import Evidence
from cryptotui.game.game import Game
from cryptotui.game.state import State
from cryptotui.puzzle.key import Key
from cryptotui.solver.solution import NEGLIGIBLE, Reading, Solution, percent

PLAUSIBLE_MARGIN = 6.0
"""How far below the solver's best a reading may score on the meter. A rarer word costs up to
about four nats; a string that is no word costs ten."""
WORDS_SHOWN = 4


def against_answer(game: Game, answer: Key) -> Advice:
    """Which of the guesses differ from the answer."""
    guesses = game.state.guesses
    wrong = [symbol for symbol in game.differences(answer) if guesses[symbol]]
    if wrong:
        return Advice(_differing(len(wrong)), Tone.WARNING, marks=dict.fromkeys(wrong, "wrong"))
    left = counted(len(game.differences(answer)), "letter")
    return Advice(f"All that you have is right, with {left} to go.", Tone.GOOD)


def full_but_unsolved(game: Game, answer: Key) -> Advice:
    """How many letters differ, without saying which."""
    text = _differing(len(game.differences(answer)))
    return Advice(f"The grid is full. {text} Enter shows where, and counts as a hint.")


def plausible(game: Game, evidence: Evidence, solution: Solution) -> bool:
    """Whether the board is a whole reading that a fair judge could not call wrong."""
    if any(game.reads_as(r.key) for r in solution.readings if r.probability >= NEGLIGIBLE):
        return True
    state = game.state
    if not state.full or state.clashes:
        return False
    best = replace(state, guesses=tuple(solution.best.key.letters))
    return evidence.score(state) >= evidence.score(best) - PLAUSIBLE_MARGIN


def against_solver(game: Game, evidence: Evidence, solution: Solution) -> Advice:
    """How well the guesses agree with the solver. The solver is no answer, so none is "wrong"."""
    guesses = game.state.guesses
    apart = [symbol for symbol in game.differences(solution.best.key) if guesses[symbol]]
    marks = dict.fromkeys(apart, "doubtful")
    if plausible(game, evidence, solution) and not solution.warning:
        rivals = doubts(evidence, solution) or _other(evidence, solution, apart)
        return Advice(f"Your reading is plausible. {rivals}", Tone.GOOD, marks=marks)
    filled = sum(map(bool, guesses))
    text = f"The solver agrees with {filled - len(apart)} of your {counted(filled, 'letter')}. "
    text += solution.warning or f"Its own confidence is {percent(solution.confidence)}."
    return Advice(text, Tone.WARNING if apart or solution.warning else Tone.GOOD, marks=marks)


def doubtful_symbols(solution: Solution) -> list[int]:
    """The symbols that the solver is unsure of."""
    symbols = solution.puzzle.ciphertext.symbols
    return [symbols.index(written) for written in solution.uncertain]


def doubt_marks(evidence: Evidence, solution: Solution) -> dict[int, str]:
    """Marks for the doubtful symbols, and for those that no word of the language confirms."""
    unconfirmed = set(evidence.set_aside) - solution.puzzle.clues.keys()
    return dict.fromkeys([*doubtful_symbols(solution), *unconfirmed], "doubtful")


def doubts(evidence: Evidence, solution: Solution) -> str:
    """A sentence on the most doubtful word or letter, and one on a word that may be misprinted."""
    text = ""
    if doubtful := doubtful_symbols(solution):
        symbol = min(doubtful, key=lambda s: max(solution.candidates(s).values()))
        more = f" ({len(doubtful)} letters in doubt)" if len(doubtful) > 1 else ""
        text = f"Rivals: {rivals_for(symbol, evidence, solution)}{more}."
    elif marks := doubt_marks(evidence, solution):
        names = ", ".join(symbol_name(evidence.ciphertext, symbol) for symbol in marks)
        text = f"Only a name or a code has {names}."
    if solution.odd_words:
        words = ", ".join(solution.odd_words[:WORDS_SHOWN])
        text += f" Not in the dictionary: {words}. If misprinted, * corrects one cell."
    return text.strip()


def rivals_for(symbol: int, evidence: Evidence, solution: Solution) -> str:
    """The readings of a doubtful symbol: as whole words where it stands in one."""
    words: dict[str, float] = {}
    for reading in solution.readings:
        word = _word_with(symbol, evidence, reading)
        words[word] = words.get(word, 0.0) + reading.probability
    ranked = sorted(words.items(), key=lambda word: -word[1])
    listed = odds(islice((word for word in ranked if word[1] >= NEGLIGIBLE), WORDS_SHOWN))
    if len(ranked[0][0]) > 1:
        return listed
    return f"{symbol_name(evidence.ciphertext, symbol)} is {listed}"


def _word_with(symbol: int, evidence: Evidence, reading: Reading) -> str:
    letters, text = reading.key.letters, evidence.ciphertext
    cell = int((text.ids == symbol).argmax())
    state = State(tuple(letters))
    span = evidence.span_at(cell, state)
    if span is None or any(cell in code for code in text.codes):
        return letters[symbol]
    return span.read(state)


def _other(evidence: Evidence, solution: Solution, apart: list[int]) -> str:
    words = dict.fromkeys(_word_with(symbol, evidence, solution.best) for symbol in apart)
    return f"The solver has {', '.join(words)}." if words else "The solver reads it the same way."


def _differing(count: int) -> str:
    subject = "One letter differs" if count == 1 else f"{count} letters differ"
    return f"{subject} from the answer."
